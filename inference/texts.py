"""What rankers read and learn from."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from thesaurus.concepts import Concept

Level = Literal["bill", "article"]
Span = tuple[int, int]  # code points, end excluded


@dataclass(frozen=True)
class Text:
    """A bill's title, or one article."""

    text: str
    level: Level = "article"
    bill_title: str = ""


@dataclass(frozen=True)
class Example:
    text: Text
    codes: tuple[str, ...]
    bill: str  # the same for all texts of one bill
    split: str = ""  # TRAIN, DEV or TEST, where the data set has one


@dataclass(frozen=True)
class TrainingSet:
    concepts: Sequence[Concept]
    examples: Sequence[Example]
    validation: Sequence[Example] = ()  # never trained on; if empty, rankers make their own
    corpus: Sequence[Path] = ()  # unlabelled text, one paragraph a line


def within(concepts: Iterable[Concept], examples: Iterable[Example]) -> list[Example]:
    """Keep only codes that the thesaurus has, and only examples that are left with one."""
    known = {concept.code for concept in concepts}
    return [
        replace(example, codes=codes)
        for example in examples
        if (codes := tuple(code for code in example.codes if code in known))
    ]


def hold_out(examples: Sequence[Example], share: float) -> tuple[list[Example], list[Example]]:
    """Set aside about this share of the bills, always the same ones, and never all."""
    bills = sorted({example.bill for example in examples})
    aside = set(random.Random(0).sample(bills, int(share * len(bills))))
    kept = [example for example in examples if example.bill not in aside]
    return kept, [example for example in examples if example.bill in aside]


def count_uses(examples: Iterable[Example]) -> Counter[str]:
    return Counter(code for example in examples for code in example.codes)
