"""Cutting a text into the plain and highlighted pieces that a page shows."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Piece:
    text: str
    rank: int | None = None  # 0 for the strongest evidence, None for plain text


def paragraphs(
    text: str, start: int, end: int, evidence: Sequence[Sequence[int]]
) -> list[list[Piece]]:
    """The lines of text[start:end], each cut where evidence begins and ends."""
    spans = sorted((left, right, rank) for rank, (left, right) in enumerate(evidence))
    lines = []
    for line in text[start:end].split("\n"):
        cursor, stop = start, start + len(line)
        pieces = []
        for left, right, rank in spans:
            left, right = max(left, cursor), min(right, stop)
            if left < right:
                pieces += [Piece(text[cursor:left]), Piece(text[left:right], rank)]
                cursor = right
        lines.append([*pieces, Piece(text[cursor:stop])])
        start = stop + 1
    return lines
