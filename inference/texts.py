"""What rankers read and learn from."""

import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import shorten
from typing import Literal, Self

from thesaurus.concepts import Concept

Level = Literal["bill", "article"]
Span = tuple[int, int]  # code points, end excluded
# Reasons outside the text: the bill's title, a similar text, or descriptors that go together.
Source = Literal["title", "precedent", "company"]

EXCERPT_LENGTH = 300
HEADING = re.compile(r"\s*\([^\n]{1,400}\)\.?[ \t\r]*\n")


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
    legislature: int | None = None


@dataclass(frozen=True)
class Outline:
    """A bill's title and the descriptors of each of its articles, without their text."""

    bill: str
    title: str
    articles: tuple[tuple[str, ...], ...]
    presented: str = ""  # an ISO date


@dataclass(frozen=True)
class Evidence:
    spans: list[Span]  # strongest first
    elsewhere: tuple[Source, ...] = ()


@dataclass(frozen=True)
class Precedent:
    """A text that was indexed before."""

    excerpt: str
    bill_title: str
    legislature: int | None
    codes: tuple[str, ...]

    @classmethod
    def of(cls, example: Example) -> Self:
        excerpt, title = (
            shorten(text[: 2 * EXCERPT_LENGTH], EXCERPT_LENGTH, placeholder=" …")
            for text in (example.text.text, example.text.bill_title)
        )
        return cls(excerpt, title, example.legislature, example.codes)


@dataclass(frozen=True)
class TrainingSet:
    concepts: Sequence[Concept]
    examples: Sequence[Example]
    validation: Sequence[Example] = ()  # never trained on; if empty, rankers make their own
    corpus: Sequence[Path] = ()  # unlabelled text, one paragraph a line
    archive: Sequence[Outline] = ()


def heading_of(article: str) -> str:
    """The line in parentheses that opens an article, with its line end, or nothing."""
    match = HEADING.match(article)
    return match[0] if match else ""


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
