"""Tell from the layout where the paragraphs of a PDF end."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from annotation.readers.numbering import parse_number
from annotation.readers.pdf.lines import FLUSH, SetLine
from annotation.readers.splitting.landmarks import BILL_LABEL, DIVISION
from annotation.readers.splitting.lines import RULE
from annotation.readers.splitting.outline import ARTICLE
from annotation.readers.splitting.paragraphs import (
    COMMA_START,
    continues,
    ends_sentence,
    is_numbered,
    is_unfinished,
)

INDENT = 4  # points
DEEPEST_INDENT = 4  # times the height of a line
SPACED = 1.12  # times the distance between the lines of a paragraph
FAR = 1.45
BLANK_LINE = 1.8
SPACE = 0.5  # of the height of a line: a space, and some tolerance
QUOTED_BLOCK = re.compile(r'[«“"] ?(?:[A-ZÈ0-9]|[a-z-]{1,15}\))')
RUN_IN_COMMA = re.compile(r"^(?:. )?[-–] 1\. ")  # after the heading of a quoted article
HYPHENATED = re.compile(r"[^\W_][-\u00ad]$")


class Habits(NamedTuple):
    """Which signs of a new paragraph this document gives."""

    justified: bool
    spaced: bool
    indented: bool


def paragraphs_of(lines: list[SetLine]) -> Iterator[list[SetLine]]:
    habits, paragraph = _habits(lines), lines[:1]
    open_quotes, next_comma = 0, "1. "
    for previous, line in pairwise(lines):
        open_quotes += previous.piece.text.count("«") - previous.piece.text.count("»")
        if comma := COMMA_START.match(paragraph[0].piece.text):
            next_comma = f"{parse_number(comma[1]).base + 1}. "
        before, text = previous.piece.text, line.piece.text
        # Even where the comma before it lacks its full stop.
        is_next = text.startswith(next_comma) and before[-1].isalnum() and not open_quotes
        is_next = is_next and not (continues(before, text) or is_unfinished(before))
        if is_next or not _runs_on(previous, line, habits, open_quotes > 0):
            yield paragraph
            paragraph, open_quotes = [], 0
        paragraph.append(line)
    yield from [paragraph] if paragraph else []


def _habits(lines: list[SetLine]) -> Habits:
    """Learnt where the words leave no doubt: at numbered paragraphs, and in mid-sentence."""
    seen: Counter[str] = Counter()
    for previous, line in pairwise(lines):
        before, text = previous.piece.text, line.piece.text
        if is_numbered(text) and before.endswith((".", ";", ":")) and not is_unfinished(before):
            seen.update(starts=1, spaced=(line.step or 9) > SPACED, indented=line.indent > INDENT)
        elif continues(before, text):
            seen.update(wraps=1, flush=abs(previous.room) < FLUSH, hanging=line.indent > INDENT)
    return Habits(
        justified=seen["flush"] > max(2, 0.85 * seen["wraps"]),
        spaced=seen["spaced"] > max(1, 0.9 * seen["starts"]),
        indented=seen["indented"] > 0.9 * seen["starts"] and seen["hanging"] < 0.2 * seen["wraps"],
    )


def _runs_on(previous: SetLine, line: SetLine, habits: Habits, quoting: bool) -> bool:
    before, text = previous.piece.text, line.piece.text
    if HYPHENATED.search(before[-2:]) and text[0].isalnum() and not ARTICLE.fullmatch(text):
        return True
    # A line with a hanging indent can look centred by chance.
    is_centred = previous.is_centred and previous.indent > DEEPEST_INDENT * previous.piece.height
    room = previous.room + previous.indent * is_centred
    had_room = room > line.piece.first_word + SPACE * previous.piece.height
    if had_room or (line.step or 0) > FAR or _stands_alone(before):
        return False
    if is_unfinished(before) or RUN_IN_COMMA.search(f"{before[-1]} {text[:5]}"):
        return True
    if _stands_alone(text) or (before.isupper() and text[:2].istitle() and not text.isupper()):
        return False
    if ends_sentence(before) or before.endswith((":", ";", ")")):
        return _follows_full_stop(previous, line, habits, quoting)
    if is_numbered(text):
        return continues(before, text) or not text.startswith("1.")
    return (line.step or 0) < SPACED or continues(before, text)


def _follows_full_stop(previous: SetLine, line: SetLine, habits: Habits, quoting: bool) -> bool:
    """The line is full, and its last words could end a paragraph."""
    before, text = previous.piece.text, line.piece.text
    # A comma that is missed costs more than a quotation with one line too many.
    if is_numbered(text) and not (quoting and (habits.spaced or habits.indented)):
        return False
    stops_short = habits.justified and previous.room > FLUSH and not previous.is_centred
    if (line.step or 0) > SPACED or stops_short:
        return False
    if habits.spaced and line.step is not None:
        return True
    if habits.indented:
        return line.indent < INDENT
    opens_quotation = QUOTED_BLOCK.match(text) and not before.endswith(("parola:", "parole:", ")"))
    return not (is_numbered(text) or opens_quotation or (text[0] == "A" and ARTICLE.match(text)))


def _stands_alone(text: str) -> bool:
    whole = ARTICLE.fullmatch(text) or BILL_LABEL.fullmatch(text)
    is_landmark = text[0].isupper() and (whole or (DIVISION.match(text) and len(text) < 20))
    return bool(is_landmark or RULE.fullmatch(text))
