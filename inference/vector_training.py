"""Training fastText vectors on the text at hand."""

import random
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from inference.corpus import read_corpus, thesaurus_lines
from inference.fasttext_files import read_vectors
from inference.progress import Progress
from inference.texts import TrainingSet
from inference.vectors import WordVectors
from thesaurus.errors import Refusal
from thesaurus.text import words

STAGE = "Training word vectors"
# Epochs are chosen to read about this many words, however much text there is.
WORDS_TO_READ = 21_000_000
MAX_EPOCHS = 30
# Titles and descriptors are few, and matter most.
SHORT_TEXT_REPEATS = 3
MAX_BUCKETS = 100_000


def train_vectors(data: TrainingSet, seed: int, progress: Progress) -> WordVectors:
    progress(STAGE, 0, 100)
    lines = [" ".join(words(line)) for line in _lines(data)]
    random.Random(seed).shuffle(lines)
    size = sum(line.count(" ") + 1 for line in lines)
    epochs = min(MAX_EPOCHS, max(1, round(WORDS_TO_READ / size)))
    with tempfile.TemporaryDirectory() as scratch:
        text, model = Path(scratch, "text.txt"), Path(scratch, "vectors.bin")
        with text.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
        _run_fasttext([text, model, epochs, min(MAX_BUCKETS, size)], progress)
        return read_vectors(model)


def _lines(data: TrainingSet) -> Iterator[str]:
    for path in data.corpus:
        yield from read_corpus(path)
    by_code = {concept.code: concept for concept in data.concepts}
    yield from list(thesaurus_lines(data.concepts)) * SHORT_TEXT_REPEATS
    for example in data.examples:
        # Beside its descriptors, a text draws its words' vectors towards theirs.
        line = " ".join([example.text.text, *(by_code[code].label for code in example.codes)])
        yield from [line] * (SHORT_TEXT_REPEATS if example.text.level == "bill" else 1)


def _run_fasttext(arguments: list[object], progress: Progress) -> None:
    """In a process of its own: the library cannot be interrupted, and reports only on stderr."""
    command = [sys.executable, "-P", "-m", "inference.fasttext_process", *map(str, arguments)]
    last_line = ""
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        for last_line in process.stderr or ():
            if percent := re.match(r"Progress: +([\d.]+)%", last_line):
                progress(STAGE, float(percent[1]), 100)
    if process.returncode:
        raise Refusal(f"fastText stopped with status {process.returncode}: {last_line.strip()}")
