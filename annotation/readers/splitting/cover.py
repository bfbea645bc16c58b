"""What the first page of a printed bill says: number, chamber, legislature, title and date."""

import datetime
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from annotation.readers.numbering import DASHES, MAX_BILL_NUMBER_LENGTH, within_limit
from annotation.readers.splitting.cover_title import find_title
from annotation.readers.splitting.landmarks import COMMENTARY, DIVISION
from annotation.readers.splitting.lines import read_lines
from annotation.readers.splitting.outline import ARTICLE

MAX_COVER_LINES = 300
PREAMBLE = re.compile(r"IL PRESIDENTE DELLA REPUBBLICA|Vist[aeio] ")
_CHAMBER = r"senato della repubblica|camera dei deputati"
_ONE_NUMBER = rf"[0-9]{{1,5}}(?:[{DASHES}/ ](?:bis|ter|quater|[A-Z]{{1,2}})\b){{0,3}}"
BILL_NUMBER = re.compile(
    rf"(?:[0-9] |(?:{_CHAMBER}|(?:disegno|proposta) di legge|ddl|.{{0,40}}legislatura)\W{{1,5}})?"
    r"(?:nn?[.°º]{1,2}|a\.? ?(?P<initial>[sc])\.?(?: n\.)?|atto (?P<name>senato|camera)(?: n\.)?)"
    rf" ?(?P<number>{_ONE_NUMBER}(?:(?:, ?| e |-){_ONE_NUMBER})*)\.?",
    re.IGNORECASE,
)
CHAMBER = re.compile(rf"({_CHAMBER})(?![a-z,]| il )", re.IGNORECASE)
LEGISLATURE = re.compile(
    rf"(?:{_CHAMBER})?\W{{0,99}}"
    r"(?:([IVXL]{1,8}|[0-9]{1,2})[ªa°]? legislatura|legislatura ([IVXL]{1,8}|[0-9]{1,2}))\b",
    re.IGNORECASE,
)
MONTHS = (
    "gennaio", "febbraio", "marzo", "aprile", "maggio", "giugno",
    "luglio", "agosto", "settembre", "ottobre", "novembre", "dicembre",
)  # fmt: skip
DATE = re.compile(
    r"^(?:(?:comunicat|presentat)[oa](?: alla presidenza)?|trasmess[oa] .{0,90}?)"
    r"\s(?:il\s|l['’] ?)?"
    rf"([0-9]{{1,2}})[°ºo]?[ /.-]({'|'.join(MONTHS)}|[0-9]{{1,2}})[ /.-]([0-9]{{4}})",
    re.IGNORECASE | re.MULTILINE,
)
ROMAN = {"I": 1, "V": 5, "X": 10, "L": 50}


@dataclass(frozen=True)
class Cover:
    title: str
    number: str
    chamber: str
    legislature: int | None
    date: datetime.date | None


def read_cover(text: str) -> Cover:
    lines = list(takewhile(lambda line: not _ends_cover(line.text), read_lines(text)))
    del lines[MAX_COVER_LINES:]
    texts = [line.text for line in lines]
    printed = next(filter(None, map(BILL_NUMBER.fullmatch, texts)), None)
    number = re.sub(f"[{DASHES}]", "-", printed["number"]) if printed else ""
    named = printed and (printed["initial"] or printed["name"])
    chamber = named or next((match[1] for match in map(CHAMBER.match, texts) if match), "")
    return Cover(
        title=find_title(lines),
        number=within_limit(number, MAX_BILL_NUMBER_LENGTH),
        chamber=chamber[:1].upper(),
        legislature=_legislature(texts),
        date=_date(texts),
    )


def _ends_cover(text: str) -> bool:
    starts_article = text[0].isupper() and ARTICLE.match(text)
    return bool(starts_article) or any(p.match(text) for p in (COMMENTARY, DIVISION, PREAMBLE))


def _legislature(texts: Sequence[str]) -> int | None:
    match = next(filter(None, map(LEGISLATURE.match, texts)), None)
    return legislature_number(match[1] or match[2]) if match else None


def legislature_number(printed: str) -> int | None:
    if (match := re.search(r"\b(?:[IVXL]{1,8}|[0-9]{1,2})(?![0-9A-Z])", printed.upper())) is None:
        return None
    numeral = match[0]
    if numeral.isdigit():
        return int(numeral) or None
    values = [ROMAN.get(letter, 1) for letter in numeral]
    pairs = zip(values, [*values[1:], 0], strict=True)
    total = sum(-value if value < following else value for value, following in pairs)
    return total if 1 <= total <= 99 else None


def _date(texts: Sequence[str]) -> datetime.date | None:
    """The last date: a bill that went back and forth lists its earlier steps first."""
    dates = DATE.findall("\n".join(texts))
    if not dates:
        return None
    day, month, year = dates[-1]
    try:
        number = int(month) if month.isdigit() else MONTHS.index(month.lower()) + 1
        return datetime.date(int(year), number, int(day))
    except ValueError:
        return None
