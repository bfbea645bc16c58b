"""Where each line of a PDF stands in its column."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from annotation.readers.pdf.pages import Page, Piece

FLUSH = 1.5  # points


class Type(NamedTuple):
    """How the body is set."""

    height: float
    pitch: float  # the distance between the lines of a paragraph


class SetLine(NamedTuple):
    piece: Piece
    page: int
    indent: float  # from the left edge of its column
    room: float  # left before the right edge
    step: float | None  # from the line above, in lines; None at the top of a column

    @property
    def is_centred(self) -> bool:
        return self.indent > FLUSH and abs(self.indent - self.room) < 2 * FLUSH


def body_type(pages: list[Page]) -> Type:
    heights: Counter[float] = Counter()
    for page in pages:
        for piece in page.pieces:
            heights[round(piece.height, 1)] += len(piece.text)
    height = max(heights, key=heights.__getitem__, default=10) or 10
    steps = (b.middle - a.middle for page in pages for a, b in pairwise(page.pieces))
    pitches = sorted(step for step in steps if 0.8 * height < step < 3 * height)
    return Type(height, pitches[len(pitches) // 4] if pitches else 1.2 * height)


def set_lines(columns: Sequence[tuple[int, object, list[Piece]]], body: Type) -> list[SetLine]:
    """Each column comes with its page, and a key that it shares with those set like it."""
    alike: dict[object, list[Piece]] = {}
    for _page, key, pieces in columns:
        alike.setdefault(key, []).extend(pieces)
    usual = {key: _edges(pieces) for key, pieces in alike.items()}
    lines = []
    for page, key, pieces in columns:
        left, right = _edges(pieces) if _is_justified(pieces) else usual[key]
        steps = [None, *(_step(above, below, body) for above, below in pairwise(pieces))]
        for piece, step in zip(pieces, steps, strict=True):
            lines.append(SetLine(piece, page, piece.left - left, right - piece.right, step))
    return lines


def _step(above: Piece, below: Piece, body: Type) -> float:
    enlarged = max(min(above.height, below.height) / body.height, 1)
    return (below.middle - above.middle) / (body.pitch * enlarged)


def _edges(pieces: list[Piece]) -> tuple[float, float]:
    """Those of the longest lines, but for the odd one that sticks out."""
    odd = len(pieces) // 50
    return sorted(p.left for p in pieces)[odd], sorted(p.right for p in pieces)[-1 - odd]


def _is_justified(pieces: list[Piece]) -> bool:
    right = _edges(pieces)[1]
    return sum(abs(piece.right - right) < FLUSH for piece in pieces) >= max(4, len(pieces) / 3)
