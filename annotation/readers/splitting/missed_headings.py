"""Refuse a text that shows an article whose first line was not recognised."""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from annotation.readers.numbering import DASHES, NO_NUMBER, NUMBER, Number, parse_number
from annotation.readers.splitting.headings import VERB, split_heading
from annotation.readers.splitting.landmarks import ANNEX, DIVISION
from annotation.readers.splitting.lines import Line
from annotation.readers.splitting.outline import INTRODUCES_QUOTATION
from annotation.readers.splitting.paragraphs import (
    COMMA_START,
    OPENING_QUOTES,
    POINT_START,
    TAIL,
    continues,
    ends_sentence,
    is_numbered,
)
from annotation.readers.splitting.quotes import find_quoting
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
    heading, commi = split_heading(lines)
    start = len(lines) - len(commi)
    texts = [line.text for line in [*lines[:start], *commi]]
    # Sentences that run up to a comma 1 were taken for a heading, but are an article's text.
    is_prose = start and lines[0].text[0] != "(" and ends_sentence(lines[start - 1].text)
    if gap and is_prose and VERB.search(heading) and commi and COMMA_ONE.match(commi[0].text):
        raise _missed_heading(commi[0])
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
            if opens and ((gap and not in_doubt) or (numbered and (gap or following is None))):
                raise _missed_heading(lines[index])
            if (
                gap
                and not in_doubt
                and _is_bare_rubric(previous, text, texts[index + 1 : index + 2])
            ):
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


def _is_bare_rubric(previous: str, text: str, following: Sequence[str]) -> bool:
    """A heading without parentheses: words that are no sentence, between two that are."""
    is_title = text.isupper() or not (text.endswith((".", ":", ";", ",")) or VERB.search(text))
    stands_apart = ends_sentence(previous) and not is_numbered(text) and text[0].isupper()
    has_text = any(not continues(text, line) and len(line.split()) > 4 for line in following)
    return (
        is_title and stands_apart and has_text and not (DIVISION.match(text) or ANNEX.match(text))
    )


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
