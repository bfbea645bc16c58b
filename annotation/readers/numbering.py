"""The numbers of articles and commi: 2, 2-bis, 2-bis.1, 01."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _

from thesaurus.errors import Refusal

MAX_NUMBER_LENGTH = 40
MAX_BILL_NUMBER_LENGTH = 200

UNITS = {
    "semel": 1, "un": 1, "bis": 2, "duo": 2, "ter": 3, "quater": 4, "quinquies": 5, "quin": 5,
    "sexies": 6, "sex": 6, "septies": 7, "octies": 8, "novies": 9, "nonies": 9,
    "duode": -2, "unde": -1,
}  # fmt: skip
TENS = {
    "decies": 10, "vicies": 20, "vigies": 20, "tricies": 30, "trigies": 30, "quadragies": 40,
    "quinquagies": 50, "sexagies": 60, "septuagies": 70, "octogies": 80, "nonagies": 90,
}  # fmt: skip
ADVERBS = UNITS | TENS
DASHES = r"\-‐‑‒–—"  # for use inside a character class

_TEN = "|".join(TENS)
_UNIT = "semel|bis|ter|quater|quinquies|sexies|septies|octies|no[vn]ies"
_ANY_ADVERB = "|".join(sorted(ADVERBS, key=len, reverse=True))
_JOINT = rf" ?[{DASHES}]? ?"
SUFFIX = rf"(?i:(?:{_ANY_ADVERB})?(?:{_TEN})(?:{_JOINT}(?:{_UNIT}))?|{_UNIT})(?![^\W\d])"
NUMBER = rf"[0-9]{{1,5}}(?:{_JOINT}{SUFFIX})?(?:\.[0-9]{{1,2}})?(?![0-9])"
PARTS = re.compile(rf"([0-9]+)(?:{_JOINT}({SUFFIX}))?(?:\.([0-9]+))?")
# "undecies" is un + decies, not unde + cies.
ADVERB = re.compile(rf"(?:un|duo)(?=decies)|{_ANY_ADVERB}")


@dataclass(frozen=True)
class Number:
    label: str
    base: int
    order: tuple[int, int, int]

    def follows(self, previous: Number) -> bool:
        """Whether it can come right after `previous`, as 2-bis and 3 do after 2."""
        return self.order > previous.order and self.base <= previous.base + 1


NO_NUMBER = Number("", 0, (-1, 0, 0))


def parse_number(printed: str) -> Number:
    """`printed` is a match of NUMBER."""
    match = PARTS.fullmatch(printed)
    assert match is not None
    digits, suffix, decimal = match.groups("")
    suffix = re.sub(rf"[ {DASHES}]+", "-", suffix.lower())
    label = digits + (suffix and f"-{suffix}") + (decimal and f".{decimal}")
    if digits.startswith("0"):
        # Amendments put 01 and 02 before 1.
        return Number(label, 0, (0, int(digits), int(decimal or 0)))
    rank = sum(ADVERBS[adverb] for adverb in ADVERB.findall(suffix))
    return Number(label, int(digits), (int(digits), rank, int(decimal or 0)))


def within_limit(number: str, limit: int = MAX_NUMBER_LENGTH) -> str:
    if len(number) > limit:
        raise Refusal(
            _("The number that begins “%(start)s” is longer than %(limit)s characters.")
            % {"start": number[:20], "limit": limit}
        )
    return number


def repeated_article(number: str, line: int) -> Refusal:
    return Refusal(
        _("Article %(number)s appears a second time at line %(line)s.")
        % {"number": number, "line": line}
    )
