"""Trains and times Annif. `versus_annif.py` runs this with the Python that has Annif installed."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

PROJECTS = """
[DEFAULT]
language=it
vocab=teseo
analyzer=snowball(italian)
[bonsai]
name=bonsai
backend=omikuji
ngram=2
cluster_balanced=False
cluster_k=100
max_depth=3
[mllm]
name=mllm
backend=mllm
[tfidf]
name=tfidf
backend=tfidf
[ensemble]
name=ensemble
backend=ensemble
sources=bonsai:12,mllm:6,tfidf:1
"""
BATCH_SIZE = 32  # the most that Annif's API takes
SENTENCE_FILES = ("collocations.tab", "sent_starters.txt", "abbrev_types.txt", "ortho_context.tab")


def train() -> None:
    Path("projects.cfg").write_text(PROJECTS)
    annif = Path(sys.executable).with_name("annif")
    subprocess.run([annif, "load-vocab", "teseo", "teseo.ttl"], check=True)
    for project in ("bonsai", "mllm", "tfidf"):
        subprocess.run([annif, "train", project, "train.tsv", "--jobs", "2"], check=True)
    Path("trained").touch()


def main() -> None:
    os.chdir(sys.argv[1])
    # Annif wants NLTK's sentence model. Empty files split at every full stop, with no download.
    sentences = Path("nltk/tokenizers/punkt_tab/english")
    sentences.mkdir(parents=True, exist_ok=True)
    for name in SENTENCE_FILES:
        (sentences / name).touch()
    os.environ["NLTK_DATA"] = str(Path("nltk").resolve())
    if not Path("trained").exists():
        train()

    from annif.corpus import Document
    from annif.registry import AnnifRegistry

    project = AnnifRegistry("projects.cfg", "data", init_projects=True).get_project("ensemble")
    answers = {}
    for test, texts in json.loads(Path("tests.json").read_text()).items():
        documents = [Document(text=text) for text in texts]
        project.suggest(documents[:BATCH_SIZE])  # warms it up
        start = time.perf_counter()
        shortlists = [
            [project.subjects[hit.subject_id].uri[-8:] for hit in hits]
            for at in range(0, len(texts), BATCH_SIZE)
            for hits in project.suggest(documents[at : at + BATCH_SIZE]).filter(15)
        ]
        answers[test] = {"seconds": time.perf_counter() - start, "shortlists": shortlists}
    Path("answers.json").write_text(json.dumps(answers))


if __name__ == "__main__":
    main()
