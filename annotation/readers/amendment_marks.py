"""What Normattiva adds to a consolidated act: double brackets and notes on each update."""

import re
from collections.abc import Sequence
from itertools import takewhile

from annotation.readers.splitting.lines import Line

# Stand-ins for deleted words and references to notes go whole.
BRACKETS = re.compile(r" ?\(\( ?(?:\.\.\.|[0-9]{1,3}[a-z]?) ?\)\)|(\(\( ?)|( ?\)\)(?!\)))")
UPDATE_NOTE = re.compile(r"[- ]*AGGIORNAMENTO \([0-9]")


def without_amendment_marks(text: str) -> str:
    if "((" not in text:
        return text
    inside = False

    def replacement(match: re.Match[str]) -> str:
        nonlocal inside
        if match[2] and not inside:
            return match[0]  # as in "(lettera a))"
        if match[1] or match[2]:
            inside = bool(match[1])
        return ""

    return BRACKETS.sub(replacement, text)


def without_update_notes(lines: Sequence[Line]) -> list[Line]:
    """`lines` are those of one article, where the notes come last."""
    return list(takewhile(lambda line: not UPDATE_NOTE.match(line.text), lines))
