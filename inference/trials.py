"""What to train on and what to score."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from inference.datasets import read_dataset, with_bill_titles
from inference.texts import Example, TrainingSet
from thesaurus.concepts import Concept
from thesaurus.errors import Refusal


@dataclass(frozen=True)
class Trial:
    training: TrainingSet
    tests: dict[str, list[Example]]


def dealt_split(bill: str) -> str:
    """80-10-10, a whole bill at a time."""
    return {0: "TEST", 1: "DEV"}.get(zlib.crc32(bill.encode()) % 10, "TRAIN")


def split_rows(examples: Sequence[Example]) -> dict[str, list[Example]]:
    rows: dict[str, list[Example]] = {"TRAIN": [], "DEV": [], "TEST": []}
    for example in examples:
        rows[example.split or dealt_split(example.bill)].append(example)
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
