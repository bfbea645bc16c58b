"""The project's three accuracy benchmarks, from the files of a data folder."""

from dataclasses import replace
from pathlib import Path

from annotation.archive.dump import read_dump
from annotation.archive.lessons import outline_of
from inference.corpus import corpus_files
from inference.datasets import read_dataset, with_bill_titles
from inference.texts import TrainingSet
from inference.trials import Trial, dataset_trial, split_rows
from thesaurus.teseo_json import read_teseo

BENCHMARKS = ("titles", "future")
# The XIX files are split on this date. The dump goes beyond it, and so holds the test labels.
FUTURE_STARTS = "2023-03-01"
# Settings are chosen on the last three months before the future.
VALIDATION_STARTS = "2022-12-01"


def benchmark_trial(folder: Path, name: str, scored: str = "TEST") -> Trial:
    concepts, corpus = read_teseo(folder / "teseo.json"), corpus_files(folder)
    if name == "titles":
        trial = dataset_trial([folder / "titles_dataset.csv"], concepts, corpus, scored)
        return replace(trial, tests={"titles": next(iter(trial.tests.values()))})

    archive = list(map(outline_of, read_dump(folder / "dump-ddl-19.zip").bills))
    rows = read_dataset(folder / "titles_xix.csv") + read_dataset(folder / "articles_xix.csv")
    recent = split_rows(with_bill_titles(rows, archive))
    known, future = recent["TRAIN"], recent["TEST"]
    until = FUTURE_STARTS if scored == "TEST" else VALIDATION_STARTS
    if scored != "TEST":
        later = {outline.bill for outline in archive if outline.presented >= until}
        future = [example for example in known if example.bill in later]
        known = [example for example in known if example.bill not in later]
    past = [outline for outline in archive if "" < outline.presented < until]
    examples = read_dataset(folder / "titles_dataset.csv") + known
    tests = {
        "future titles": [example for example in future if example.text.level == "bill"],
        "future articles": [example for example in future if example.text.level == "article"],
    }
    return Trial(TrainingSet(concepts, examples, (), corpus, past), tests)
