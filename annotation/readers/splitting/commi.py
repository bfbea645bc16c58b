"""Divide the paragraphs of one article into commi."""

import re
from collections.abc import Sequence
from itertools import pairwise

from annotation.readers.numbering import NO_NUMBER, NUMBER, Number, parse_number
from annotation.readers.parsed import ParsedComma
from annotation.readers.splitting.paragraphs import (
    COMMA_START,
    OPENING_QUOTES,
    POINT_START,
    ends_sentence,
)
from annotation.readers.splitting.quotes import Quoting, find_quoting

# Only where the article opens this way: elsewhere "1)" is a point.
INFORMAL_START = re.compile(rf"({NUMBER})(?:\)| ?[-–] )")
# Anything shorter is a signature or a table cell.
SHORTEST_UNPUNCTUATED_COMMA = 30


def split_commi(paragraphs: Sequence[str]) -> tuple[ParsedComma, ...]:
    if not paragraphs:
        return ()
    quoting = find_quoting(paragraphs)
    starts = _numbered_starts(paragraphs, quoting) or _starts_by_position(paragraphs, quoting)
    bounds = pairwise([0, *list(starts)[1:], len(paragraphs)])
    return tuple(
        ParsedComma(number, "\n".join(paragraphs[start:end]))
        for number, (start, end) in zip(starts.values(), bounds, strict=True)
    )


def _numbered_starts(paragraphs: Sequence[str], quoting: list[Quoting]) -> dict[int, str]:
    numbers = _printed_numbers(paragraphs)
    last_unquoted = {
        number.base: index for index, number in numbers.items() if not quoting[index].opened_at
    }
    starts: dict[int, str] = {}
    last, last_index = NO_NUMBER, 0
    for index, number in numbers.items():
        if quoting[index].opened_at or number.order <= last.order:
            continue
        if index and not number.follows(last):
            in_doubt = (
                quoting[index].last_unclosed >= last_index
                or last_unquoted.get(last.base + 1, -1) > index
                or not ends_sentence(paragraphs[index - 1])
            )
            if in_doubt:
                continue
        if index and not starts and number.base > 1:
            starts[0] = "1"  # the first comma lost its number
        starts[index] = number.label
        last, last_index = number, index
    return starts


def _printed_numbers(paragraphs: Sequence[str]) -> dict[int, Number]:
    pattern = INFORMAL_START if INFORMAL_START.match(paragraphs[0]) else COMMA_START
    numbers = {}
    for index, text in enumerate(paragraphs):
        if match := pattern.match(text):
            in_list = index > 0 and paragraphs[index - 1].endswith((":", ";"))
            if not (in_list and text[match.end() :].lstrip()[:1].islower()):
                numbers[index] = parse_number(match[1])
    return numbers


def _starts_by_position(paragraphs: Sequence[str], quoting: list[Quoting]) -> dict[int, str]:
    starts = {0: "1"}
    for index, (previous, text) in enumerate(pairwise(paragraphs), start=1):
        is_dependent = (
            quoting[index].opened_at
            or previous.endswith(":")
            or text.startswith(OPENING_QUOTES)
            or POINT_START.match(text)
            or COMMA_START.match(text)
            or (len(text) < SHORTEST_UNPUNCTUATED_COMMA and text[-1].isalnum())
        )
        if not is_dependent:
            starts[index] = str(len(starts) + 1)
    return starts
