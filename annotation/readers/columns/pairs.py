"""Pair each paragraph of the newer column with the older one that it stands beside."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from annotation.readers.columns.marks import (
    ARTICLE_LEVEL,
    is_article_line,
    label_of,
    level_of,
    read_mark,
)
from annotation.readers.numbering import NUMBER
from annotation.readers.splitting.landmarks import DIVISION, opens_other_part

Columns = Sequence[tuple[list[str], list[str]]]


class Pair(NamedTuple):
    older: str  # either can be empty
    newer: str


def passages(rows: Columns) -> list[list[Pair]]:
    """The articles, and what stands before and between them."""
    found: list[list[Pair]] = []
    for older, newer in rows:
        for pair in _pairs(older, newer):
            if not found or any(map(_opens_passage, pair)):
                found.append([])
            found[-1].append(pair)
    return found


def _opens_passage(text: str) -> bool:
    return is_article_line(text) or bool(DIVISION.match(text)) or opens_other_part(text)


def _pairs(older: list[str], newer: list[str]) -> Iterator[Pair]:
    """A row holds one paragraph, as in the Senate's texts, or as much as a whole article."""
    if not newer or not any(map(read_mark, newer)):
        kept = older[: len(newer)] if newer else older
        yield from (Pair(*pair) for pair in zip_longest(kept, newer, fillvalue=""))
        return
    position, renumbered = 0, False
    for index, text in enumerate(newer):
        while index and position < len(older) and level_of(older[position]) > level_of(text):
            yield Pair(older[position], "")
            position += 1
        beside = older[position] if position < len(older) else ""
        opens_row = not index and (
            len(newer) == 1 or level_of(beside) == level_of(text) == ARTICLE_LEVEL
        )
        is_paired = opens_row or _correspond(beside, text, renumbered or not index)
        yield Pair(beside if is_paired else "", text)
        position += is_paired
        mark = read_mark(text)
        renumbered |= not is_paired or (mark is not None and not mark.identical)
    yield from (Pair(text, "") for text in older[position:])


def _correspond(older: str, newer: str, renumbered: bool) -> bool:
    """An "Identico" that is left unpaired makes the text be refused, which is the safe side."""
    if ARTICLE_LEVEL in (level_of(older), level_of(newer)):
        numbers = [re.findall(NUMBER, text)[:1] for text in (older, newer)]
        return level_of(older) == level_of(newer) and numbers[0] == numbers[1]
    if read_mark(newer) and (renumbered or not label_of(newer)):
        return not label_of(newer) or level_of(older) == level_of(newer)
    return label_of(older) == label_of(newer)
