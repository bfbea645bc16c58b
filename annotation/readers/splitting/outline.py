"""Find the lines that open an article, and group them into runs of one numbering."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from annotation.readers.numbering import DASHES, NUMBER, Number, parse_number
from annotation.readers.splitting.landmarks import DIVISION, opens_other_part
from annotation.readers.splitting.lines import Line
from annotation.readers.splitting.paragraphs import TAIL, ends_sentence
from annotation.readers.splitting.quotes import find_quoting

ARTICLE = re.compile(
    rf"(?i:art(?:icolo|\.)? ?(?:n\. ?)?)(?:({NUMBER})[°º]?|(?i:unico))(?!\w)[ .:{DASHES}]*"
)
INTRODUCES_QUOTATION = re.compile(r"(?:seguent[ei]|segue|articol[oi]) ?:$")
MAX_DOUBTFUL_GAP = 3


@dataclass(frozen=True)
class Opening:
    """A line that reads like the start of an article."""

    index: int
    number: Number
    rest: str  # what follows the number on the same line
    quoted: bool  # inside a closed quotation that itself starts with an article or a Capo
    doubt_from: int  # the latest line that may have opened a quotation around it, or -1
    part_from: int  # the latest line that opens a relazione, an annex or the like, or -1


def find_runs(lines: Sequence[Line]) -> list[list[Opening]]:
    """An index, a relazione, the bill and a decree each count their articles from 1."""
    openings = list(_openings(lines))
    runs: list[list[Opening]] = []
    for opening, upcoming in zip(openings, _next_unquoted(openings), strict=True):
        if not runs or _restarts(opening, runs[-1][-1]):
            if not opening.quoted:
                runs.append([opening])
        elif _is_own(opening, runs[-1][-1], upcoming):
            runs[-1].append(opening)
    return runs


def _openings(lines: Sequence[Line]) -> Iterator[Opening]:
    texts = [line.text for line in lines]
    part_from = introduced_at = -1
    for index, (text, quoting) in enumerate(zip(texts, find_quoting(texts), strict=True)):
        previous = texts[index - 1] if index else "."
        if opens_other_part(text):
            part_from = index
        match = ARTICLE.match(text)
        if match is None:
            continue
        rest = text[match.end() :]
        # References that the wrapping brought to the start of a line.
        if rest[:1].islower() or rest.startswith((",", ";", ")", "»")):
            continue
        if text[0].islower() and not (lines[index].after_blank or ends_sentence(previous)):
            continue
        if INTRODUCES_QUOTATION.search(previous[-TAIL:]):
            introduced_at = index
        doubt_from, quoted = max(quoting.last_unclosed, introduced_at), False
        if quoting.opened_at:
            line, column = quoting.opened_at
            start = texts[line][column : column + 60].lstrip()
            quoted = bool(ARTICLE.match(start) or DIVISION.match(start))
            doubt_from = max(doubt_from, line)
        yield Opening(index, parse_number(match[1] or "1"), rest, quoted, doubt_from, part_from)


def _next_unquoted(openings: list[Opening]) -> list[Opening | None]:
    upcoming: list[Opening | None] = [None] * len(openings)
    for position in reversed(range(len(openings) - 1)):
        following = openings[position + 1]
        upcoming[position] = upcoming[position + 1] if following.quoted else following
    return upcoming


def _restarts(opening: Opening, last: Opening) -> bool:
    if opening.number.order > last.number.order:
        return False
    if opening.part_from > max(last.index, opening.doubt_from):
        return True
    in_doubt = opening.doubt_from >= last.index and bool(opening.rest)
    introduced = opening.doubt_from == opening.index
    return opening.number.label in ("1", "01") and not (in_doubt or introduced)


def _is_own(opening: Opening, last: Opening, upcoming: Opening | None) -> bool:
    """Quotation marks decide where they are sound, and the numbering where they are not."""
    number = opening.number
    if opening.quoted:
        # Two stray marks far apart look like a quotation, but leave a hole in the numbering.
        return upcoming is not None and last.number.base + 1 == number.base < upcoming.number.base
    in_doubt = opening.doubt_from >= last.index
    odd_layout = bool(opening.rest) and not last.rest
    if not in_doubt and not odd_layout:
        return True
    if number.order <= last.number.order or (in_doubt and odd_layout):
        return False
    if upcoming is not None and last.number.order < upcoming.number.order <= number.order:
        return False
    if opening.doubt_from == opening.index:
        return number.base == last.number.base + 1
    return number.base <= last.number.base + (1 if odd_layout else MAX_DOUBTFUL_GAP)
