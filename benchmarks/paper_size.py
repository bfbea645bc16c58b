"""Time and memory of training at the paper's size. The articles are made up, for timing only."""

import argparse
import random
import resource
import time
from dataclasses import replace
from pathlib import Path

from inference.corpus import corpus_files, read_corpus
from inference.datasets import read_dataset
from inference.model import Model
from inference.model_files import save_model
from inference.progress import terminal_progress
from inference.rankers import DEFAULT_RANKER, RANKERS
from inference.rankers.base import TrainingOptions
from inference.texts import Text, TrainingSet
from thesaurus.teseo_json import read_teseo

ARTICLES, WORDS = 29_000, 230


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--ranker", choices=RANKERS, default=DEFAULT_RANKER)
    parser.add_argument("--save", type=Path, help="a new folder to keep the model in")
    options = parser.parse_args()

    titles, corpus = read_dataset(options.data / "titles_dataset.csv"), corpus_files(options.data)
    words = [word for path in corpus for line in read_corpus(path) for word in line.split()]
    chance = random.Random(0)
    articles = []
    for title in chance.choices(titles[: ARTICLES // 6], k=ARTICLES):
        start = chance.randrange(len(words) - WORDS)
        heading, body = words[start : start + 7], words[start + 7 : start + WORDS]
        text = Text(f"({' '.join(heading)})\n{' '.join(body)}", "article", title.text.text)
        articles.append(replace(title, text=text, codes=chance.choice(titles).codes))
    del words

    data = TrainingSet(read_teseo(options.data / "teseo.json"), titles + articles, corpus=corpus)
    start = time.perf_counter()
    with terminal_progress() as progress:
        model = Model.train(options.ranker, data, TrainingOptions(), progress)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6
    print(f"{(time.perf_counter() - start) / 60:.1f} minutes (target 60), {peak:.1f} GB (target 8)")
    if options.save:
        save_model(model, options.save)


if __name__ == "__main__":
    main()
