"""Refuse a text that shows an article whose first line was not recognised."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from annotation.readers.headings import split_heading
from annotation.readers.lines import Line
from annotation.readers.numbering import DASHES, NO_NUMBER, NUMBER, Number, parse_number
from annotation.readers.outline import INTRODUCES_QUOTATION
from annotation.readers.paragraphs import (
    COMMA_START,
    OPENING_QUOTES,
    POINT_START,
    TAIL,
    continues,
    ends_sentence,
)
from annotation.readers.quotes import find_quoting
from thesaurus.errors import Refusal

# "Art." misspelt, in markup, with letters for digits, or joined to the sentence before it.
DAMAGED = re.compile(
    r"(?:^|(?<=[.»”)] )|(?<=\w\w\.))[#*_>|\[ ]{0,8}"
    r"A(?i: ?[rt] ?[rtl]?|[a-z]t|[rt][a-z]{2,5}lo)\.?[*_ ]{0,3}"
    rf"(?:({NUMBER})|[0-9lIOSVXZ|]{{1,5}}|(?i:primo|secondo|terzo|unico))"
    rf"[*_\]°º]{{0,3}}(?:[ .,:*_\]{DASHES}]*$|[ .:*_\]{DASHES}]+(?=[(A-ZÈ]|1\. ))"
)
QUOTATION = re.compile(r'«[^»]*»?|“[^”]*”?|"[^"]*"?')
RUBRIC = re.compile(r"[*_]{0,3}\([A-Z].{2,700}\)[.*_]{0,4}")
COMMA_ONE = re.compile(r"1 ?\.(?: ?[A-ZÈ]| [0-9])")


def check_preamble(lines: Sequence[Line], first: Number | None) -> None:
    """`lines` come before article `first`, or after a cover that has no article."""
    if first is not None and first.base <= 1:
        return
    for line in lines:
        if COMMA_ONE.match(line.text) or _hides_heading(line.text, NO_NUMBER, first, False):
            raise _missed_heading(line)


def check_article(lines: Sequence[Line], number: Number, following: Number | None) -> None:
    """A gap in the numbering is not enough, as articles can be suppressed or excerpted."""
    gap = following is not None and following.base > number.base + 1
    _heading, commi = split_heading(lines)
    start = len(lines) - len(commi)
    texts = [line.text for line in [*lines[:start], *commi]]
    introduced = numbered = False
    for index, (text, quoting) in enumerate(zip(texts, find_quoting(texts), strict=True)):
        previous = texts[index - 1] if index else ""
        # A quotation with a missing mark brings headings and commi of its own.
        if INTRODUCES_QUOTATION.search(previous[-TAIL:]):
            introduced = not (text.startswith(OPENING_QUOTES) or POINT_START.match(text))
        in_doubt = introduced or quoting.last_unclosed >= 0
        if quoting.opened_at:
            continue
        if _hides_heading(text, number, following, in_doubt):
            raise _missed_heading(lines[index])
        if index > start and (gap or not in_doubt):
            opens = COMMA_ONE.match(text) and _can_precede_article(previous, text)
            if RUBRIC.fullmatch(previous) and (opens or (gap and ends_sentence(texts[index - 2]))):
                raise _missed_heading(lines[index - 1])
            # Between consecutive articles, a second comma 1 is more likely a misprint.
            if opens and numbered and (gap or following is None):
                raise _missed_heading(lines[index])
        if comma := COMMA_START.match(text):
            numbered |= parse_number(comma[1]).base > 0


def _hides_heading(text: str, last: Number, following: Number | None, in_doubt: bool) -> bool:
    for match in DAMAGED.finditer(QUOTATION.sub("«»", text)):
        if match[1] is None:
            return True
        number = parse_number(match[1])
        in_time = following is None or number.order < following.order
        if in_time and (number.base == last.base + 1 if in_doubt else number.order > last.order):
            return True
    return False


def _can_precede_article(previous: str, text: str) -> bool:
    return not (previous.endswith((":", ";")) or continues(previous, text))


def _missed_heading(line: Line) -> Refusal:
    return Refusal(
        _(
            "An article seems to start at line %(line)s, but its number is missing or cannot be "
            "read. Write it on a line of its own, as in “Art. 2.”."
        )
        % {"line": line.number}
    )
