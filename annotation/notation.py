"""The Senate's way of naming articles and commi: "2, 4-6; 7c3; 1c396-401; 1c2-ddl"."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from annotation.readers.numbering import DASHES, NUMBER, SUFFIX, parse_number

MAX_LENGTH = 100_000
MAX_EXPANDED = 2000  # articles that the ranges of one text may stand for

SEPARATOR = re.compile(r"([,;]|\.(?![0-9])|(?<![a-z])ed?(?![a-bd-z]))")
_RUN = rf"(?P<first>{NUMBER}|{SUFFIX})(?:-(?P<last>{NUMBER}|{SUFFIX}))?"
RUN = re.compile(_RUN)
COMMI = re.compile(rf"(?P<article>{NUMBER})?-? ?c{_RUN}")
OF_THE_BILL = re.compile(r"[- ]?\(?ddl\)?$")
SPELLINGS = {
    rf" ?[{DASHES}] ?": "-",
    r"\bart(?:icol[oi]|t)?\.? ?unico": "1",
    r"\bart(?:icol[oi]|t)?\.? ?(?=[0-9])": "",
    r"(?:, ?)?(?:comm[ai]|co\.) ?(?=[0-9])|c[.;]? ?(?=[0-9])": " c",
    "  ": " ",
}


@dataclass(frozen=True)
class Place:
    """An article, one of its commi, or a run of them."""

    article: str
    comma: str = ""
    last_comma: str = ""
    # In a bill that converts a decree, bare numbers are the decree's and "-ddl" the bill's own.
    of_the_bill: bool = False

    def __str__(self) -> str:
        commi = "-".join(filter(None, (self.comma, self.last_comma)))
        gap = " " if self.article[-1:].isalpha() else ""
        return self.article + (commi and f"{gap}c{commi}") + "-ddl" * self.of_the_bill


@dataclass(frozen=True)
class Reading:
    places: tuple[Place, ...]
    unread: tuple[str, ...]  # the pieces that name no place


def converts_decree(title: str, first_article: str, has_decree: bool) -> bool:
    """Whether bare numbers are a decree's. They are even if the file came without the decree."""
    converts = re.search(r"[èe]'? convertito in legge", first_article[:2000], re.IGNORECASE)
    return has_decree or bool(converts and title.lower().startswith("conversione"))


def write_places(places: Iterable[Place]) -> str:
    return ", ".join(map(str, places))


def read_places(notation: str) -> Reading:
    if len(notation) > MAX_LENGTH:
        return Reading((), (notation,))
    text = " ".join(notation.lower().split())
    for spelling, plain in SPELLINGS.items():
        text = re.sub(spelling, plain, text)
    places: list[Place] = []
    unread: list[str] = []
    previous, room = None, MAX_EXPANDED
    pieces = SEPARATOR.split(text)
    for separator, piece in zip(["", *pieces[1::2]], map(str.strip, pieces[::2]), strict=True):
        if not piece:
            continue
        goes_on = separator.startswith("e")
        bare = OF_THE_BILL.sub("", piece)
        # "7c3 e 4" stays among the commi, where "7c3, 4" goes back to articles.
        if goes_on and (previous.comma if previous else unread) and RUN.fullmatch(bare):
            found = _commi(f"c{bare}", previous)
        else:
            found = _commi(bare, previous) or _articles(bare, previous, room)
        if bare != piece:
            found = [replace(place, of_the_bill=True) for place in found]
        places += found
        unread += [] if found else [piece]
        previous, room = (found[-1], room - len(found) + 1) if found else (None, room)
    return Reading(tuple(dict.fromkeys(places)), tuple(unread))


def _commi(piece: str, previous: Place | None) -> list[Place]:
    match = COMMI.fullmatch(piece)
    owner = match and (Place(_label(match["article"])) if match["article"] else previous)
    if not (match and owner):
        return []
    first, last = _ends(match, owner.last_comma or owner.comma)
    return [replace(owner, comma=first, last_comma=last)] if first else []


def _articles(piece: str, previous: Place | None, room: int) -> list[Place]:
    match = RUN.fullmatch(piece)
    if match is None:
        return []
    if previous and previous.comma and not match["first"][0].isdigit():
        return _commi(f"c{piece}", previous)
    first, last = _ends(match, previous.article if previous else "")
    if not last:
        return [Place(first)] if first else []
    start, end = parse_number(first).base, parse_number(last).base
    if not 0 < end - start <= room:
        return []
    between = map(str, range(start + 1, end + 1))
    return [Place(number) for number in dict.fromkeys((first, *between, last))]


def _ends(run: re.Match[str], before: str) -> tuple[str, str]:
    """The first and last number of a run. Both are empty if it goes backwards."""
    first = _label(run["first"], before)
    if not (first and run["last"]):
        return first, ""
    last = _label(run["last"], first)
    if last == first:
        return first, ""
    return (first, last) if parse_number(first).order < parse_number(last).order else ("", "")


def _label(printed: str, before: str = "") -> str:
    """A suffix alone, as in "9-bis e ter", takes the digits of the number before it."""
    if not printed[0].isdigit():
        digits = re.match("[0-9]+", before)
        return parse_number(f"{digits[0]}-{printed}").label if digits else ""
    return parse_number(printed).label
