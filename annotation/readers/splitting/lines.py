"""The lines of a printed text, with and without what the page adds to them."""

import re
from itertools import groupby
from typing import NamedTuple

from annotation.readers.numbering import DASHES

INVISIBLE = re.compile("[\x00-\x08\x0e-\x1b\u00ad\u200b-\u200f\u2060\ufeff]")
_CHAMBER = r"(?i:Senato della Repubblica|Camera dei deputati)"
_PAGE_NUMBER = rf"[{DASHES}] ?[0-9]{{1,4}} ?[{DASHES}]"
RULE = re.compile(rf"[{DASHES}_=*. ]+")
PAGE_HEADER = re.compile(
    rf"(?i:Pag(?:\.|ina)) ?[0-9]{{1,4}}(?: ?(?:di|/) ?[0-9]{{1,4}})?|{_PAGE_NUMBER}"
    rf"|Atti [Pp]arlamentari(?: {_PAGE_NUMBER})?(?: {_CHAMBER}.{{0,20}})?"
    rf"|(?:{_CHAMBER} )?[IVXL]{{1,8}} LEGISLATURA(?:[^a-z]{{0,90}})"
    r"|PAGINA BIANCA|TIPOGRAFIA DEL SENATO.{0,20}|\*[0-9A-Z]{8,20}\*"
)
# These could be text or a table cell, so they only go along with a sure header.
HEADER_COMPANION = re.compile(
    rf"{_CHAMBER}(?: [{DASHES}] N\. .{{1,20}})?|(?:A\.[SC]\.|N\.) ?[0-9]\S{{0,15}}|[0-9]{{1,4}}"
)


class Line(NamedTuple):
    text: str  # never empty, with single spaces
    number: int  # in the file, from 1
    width: int  # as printed, before spaces were collapsed
    after_blank: bool
    starts_page: bool = False


def read_lines(text: str) -> list[Line]:
    lines = []
    after_blank, starts_page = True, False
    for number, raw in enumerate(re.split(r"\r\n|[\n\r]", text), start=1):
        for piece in raw.splitlines(keepends=True) or [""]:
            printed = INVISIBLE.sub("", piece.rstrip()) + "-" * piece.rstrip().endswith("\u00ad")
            if words := printed.split():
                lines.append(Line(" ".join(words), number, len(printed), after_blank, starts_page))
            after_blank = not words
            starts_page = piece.endswith("\f") or (starts_page and not words)
    return lines


def without_page_headers(lines: list[Line]) -> list[Line]:
    kept: list[Line] = []
    for suspect, neighbours in groupby(lines, key=_may_be_header):
        group = list(neighbours)
        if not (suspect and any(_is_header(line) for line in group)):
            kept += group
    if len(kept) > 1 and kept[-1].text.isdigit() and kept[-2].text.endswith("."):
        kept.pop()  # the number of the last page
    return [line for line in kept if not RULE.fullmatch(line.text)]


def _may_be_header(line: Line) -> bool:
    return bool(PAGE_HEADER.fullmatch(line.text) or HEADER_COMPANION.fullmatch(line.text))


def _is_header(line: Line) -> bool:
    return line.starts_page or PAGE_HEADER.fullmatch(line.text) is not None
