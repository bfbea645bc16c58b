"""What to train on and what to score: any data set, or the project's three benchmarks."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from inference.archive import read_archive
from inference.corpus import corpus_files
from inference.datasets import read_dataset, with_bill_titles
from inference.texts import Example, TrainingSet
from thesaurus.concepts import Concept
from thesaurus.errors import Refusal
from thesaurus.teseo_json import read_teseo

BENCHMARKS = ("titles", "future")
# The XIX files are split on this date. The dump goes beyond it, and so holds the test labels.
FUTURE_STARTS = "2023-03-01"
# The dump has a bill of the year 0202, which may be on either side.
PLAUSIBLE_FROM = "1948"
# Settings are chosen on the last three months before the future.
VALIDATION_STARTS = "2022-12-01"


@dataclass(frozen=True)
class Trial:
    training: TrainingSet
    tests: dict[str, list[Example]]


def split_rows(examples: Sequence[Example]) -> dict[str, list[Example]]:
    """Rows by their split. Those without one are dealt 80-10-10, a whole bill at a time."""
    rows: dict[str, list[Example]] = {"TRAIN": [], "DEV": [], "TEST": []}
    for example in examples:
        dealt = {0: "TEST", 1: "DEV"}.get(zlib.crc32(example.bill.encode()) % 10, "TRAIN")
        rows[example.split or dealt].append(example)
    return rows


def dataset_trial(
    files: Sequence[Path], concepts: Sequence[Concept], corpus: Sequence[Path], scored: str
) -> Trial:
    rows = split_rows(with_bill_titles([row for path in files for row in read_dataset(path)]))
    for needed in ("TRAIN", scored):
        if not rows[needed]:
            raise Refusal(f"The data set has no {needed} rows.")
    name = ", ".join(path.name for path in files)
    return Trial(TrainingSet(concepts, rows["TRAIN"], rows["DEV"], corpus), {name: rows[scored]})


def benchmark_trial(folder: Path, name: str, scored: str = "TEST") -> Trial:
    concepts, corpus = read_teseo(folder / "teseo.json"), corpus_files(folder)
    if name == "titles":
        trial = dataset_trial([folder / "titles_dataset.csv"], concepts, corpus, scored)
        return replace(trial, tests={"titles": next(iter(trial.tests.values()))})

    archive = read_archive(folder / "dump-ddl-19.zip")
    rows = read_dataset(folder / "titles_xix.csv") + read_dataset(folder / "articles_xix.csv")
    recent = split_rows(with_bill_titles(rows, archive))
    known, future = recent["TRAIN"], recent["TEST"]
    until = FUTURE_STARTS if scored == "TEST" else VALIDATION_STARTS
    if scored != "TEST":
        later = {outline.bill for outline in archive if outline.presented >= until}
        future = [example for example in known if example.bill in later]
        known = [example for example in known if example.bill not in later]
    past = [outline for outline in archive if PLAUSIBLE_FROM <= outline.presented < until]
    examples = read_dataset(folder / "titles_dataset.csv") + known
    tests = {
        "future titles": [example for example in future if example.text.level == "bill"],
        "future articles": [example for example in future if example.text.level == "article"],
    }
    return Trial(TrainingSet(concepts, examples, (), corpus, past), tests)
