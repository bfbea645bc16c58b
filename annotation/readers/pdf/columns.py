"""The lines of a page in reading order, where all or part of it is set in two columns."""

from bisect import bisect
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from annotation.readers.pdf.pages import Page, Piece, line_of, rows_of
from annotation.readers.splitting.outline import ARTICLE
from annotation.readers.splitting.splitter import two_columns

OFFSETS = sorted(range(-16, 17), key=abs)  # from the middle, in two hundredths of the width
FILLED = 0.25  # of the width of the page: a line of running text in a column is longer


class Column(NamedTuple):
    side: str  # "left", "right", or empty where the page is not divided
    lines: list[Piece]


def columns_of(page: Page) -> Iterator[Column]:
    rows = rows_of(page.pieces)
    places = [page.width * (0.5 + offset / 200) for offset in OFFSETS]
    gutter = min(places, key=lambda x: sum(p.left < x < p.right for p in page.pieces))
    undivided: list[Piece] = []
    for crossed, group in groupby(rows, lambda row: any(p.left < gutter < p.right for p in row)):
        band = list(group)
        pieces = [] if crossed else [piece for row in band for piece in row]
        left = [line_of(row) for row in rows_of(p for p in pieces if p.left < gutter)]
        right = [line_of(row) for row in rows_of(p for p in pieces if p.left >= gutter)]
        _check_is_one_text(left, right)
        if _are_columns(left, right, page.width, 2 if 2 * len(band) > len(rows) else 3):
            yield from [Column("", undivided)] if undivided else []
            yield from (Column("left", left), Column("right", right))
            undivided = []
        else:
            undivided += map(line_of, band)
    yield from [Column("", undivided)] if undivided else []


def _are_columns(left: list[Piece], right: list[Piece], width: float, fewest: int) -> bool:
    """Short lines, the cells of a table and wide spaces also leave the middle of a page empty."""
    if len(left) < fewest or len(right) < fewest - 1 or right[0].middle > left[-1].middle:
        return False
    filled = [
        sum(line.right - line.left > FILLED * width for line in side) for side in (left, right)
    ]
    facing = 2 * sum(_is_beside(line, left) for line in right) >= min(len(left), len(right))
    gap = min(line.left for line in right) - max(line.right for line in left)
    is_running_text = min(filled) >= 2 or (facing and sum(filled) >= fewest - 1)
    return is_running_text and gap > left[0].height / 2


def _is_beside(line: Piece, others: list[Piece]) -> bool:
    nearest = bisect(others, line.middle, key=lambda other: other.middle)
    neighbours = others[max(nearest - 1, 0) : nearest + 1]
    return any(abs(other.middle - line.middle) < 0.8 * line.height for other in neighbours)


def _check_is_one_text(left: list[Piece], right: list[Piece]) -> None:
    """In running text, the right column never goes back to an article of the left one."""
    older, newer = (
        {
            (match[1], round(line.middle / 10))
            for line in side
            if (match := ARTICLE.fullmatch(line.text))
        }
        for side in (left, right)
    )
    if older & newer:
        raise two_columns()
