"""Which lines begin inside quotation marks, in a text that may leave some unbalanced."""

import re
from collections.abc import Sequence
from typing import NamedTuple

MARK = re.compile(r'[«»“”"]|<<|>>')
OPENER_OF = {"»": "«", "”": "“", ">>": "<<"}


class Quoting(NamedTuple):
    opened_at: tuple[int, int] | None  # line and end column of the outermost mark that is closed
    last_unclosed: int  # the latest earlier line with a mark that is never closed, or -1


def find_quoting(texts: Sequence[str]) -> list[Quoting]:
    closed, unclosed = _pair_marks(texts)
    quoting = []
    opened_at, closing_line, last_unclosed = None, -1, -1
    for index in range(len(texts)):
        quoting.append(Quoting(opened_at if index <= closing_line else None, last_unclosed))
        if index in closed and index >= closing_line:
            column, closing_line = closed[index]
            opened_at = (index, column)
        if index in unclosed:
            last_unclosed = index
    return quoting


def _pair_marks(texts: Sequence[str]) -> tuple[dict[int, tuple[int, int]], set[int]]:
    """The column and closing line of each line's longest quotation, and the unclosed lines."""
    open_marks: dict[str, list[tuple[int, int]]] = {"«": [], "“": [], "<<": [], '"': []}
    closed = {}
    for index, text in enumerate(texts):
        for match in MARK.finditer(text):
            mark = match[0]
            stack = open_marks[OPENER_OF.get(mark, mark)]
            opens = _opens(text, match.start(), bool(stack)) if mark == '"' else mark in open_marks
            if opens:
                stack.append((index, match.end()))
            elif stack:
                line, column = stack.pop()
                closed[line] = (column, index)
    return closed, {line for stack in open_marks.values() for line, _column in stack}


def _opens(text: str, position: int, inside: bool) -> bool:
    """A straight quote has no direction, so its neighbours decide."""
    before, after = text[max(position - 2, 0) : position], text[position + 1 : position + 2]
    if after.isalnum() or before == ": ":
        return True
    if before and not before.endswith(" "):
        return False
    return not inside
