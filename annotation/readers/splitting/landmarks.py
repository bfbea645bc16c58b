"""Lines that open the parts of a printed bill, and where they end an article."""

import re
from collections.abc import Sequence

from annotation.readers.numbering import DASHES, SUFFIX
from annotation.readers.splitting.lines import Line
from annotation.readers.splitting.paragraphs import (
    COMMA_START,
    ends_sentence,
    is_numbered,
    is_unfinished,
)
from annotation.readers.splitting.quotes import find_quoting

BILL_LABEL = re.compile(r"(?:disegno|proposta|progetto) di legge(?: costituzionale)?", re.I)
DIVISION = re.compile(
    r"(?=[A-Z])(?i:libro|parte|titolo|capo|sezione) "
    r"(?:[IVXLC]{1,8}|[0-9]{1,2}|(?i:(?:prim|second|terz|quart|quint|sest|unic)[oa]))"
    rf"(?:[- ]{SUFFIX})?(?:\.?$|\.? ?[{DASHES}:(]|\.? [A-Z])"
)
ADDRESS = re.compile(r"(?i:onorevol[ei] (?:senat|colleg|deputat))")
COMMENTARY = re.compile(
    rf"{ADDRESS.pattern}|(?i:(?:indice|sommario)[.:]?$"
    r"|relazione(?: illustrativa| introduttiva| tecnic[a-z-]{1,20})?[.:]?$"
    r"|analisi (?:tecnico-normativa|d.{1,5}impatto.{0,40})$)"
)
ANNEX = re.compile(
    r"(?=[A-Z])(?i:allegat[oi]|tabell[ae]|annesso)(?: (?:n\. )?[A-Z0-9][\w.-]{0,9})?"
    rf"(?:$| ?\(| [{DASHES}])|(?:ACCORDO|CONVENZIONE|TRATTATO|PROTOCOLLO)\b[^a-z]*$"
)
DECREE = re.compile(
    r"(?:Decreto-legge|DECRETO-LEGGE)(?:$| [0-9].{5,40}n\. ?[0-9]+(?:[ .(*)]*$|,? pubblicato))"
    r"|(?i:testo del decreto-legge)"
)
CLOSING = re.compile(
    r"IL PRESIDENTE(?: DELLA REPUBBLICA)?$|Dat[oa] a .{2,40}add[iì]|NOTE$|LAVORI PREPARATORI$"
    r"|(?:Il|La) [Pp]resente (?:decreto|legge(?: costituzionale)?),? munit[oa] del sigillo"
)
MAX_DIVISION_LINES = 6


def opens_other_part(text: str) -> bool:
    parts = (COMMENTARY, ANNEX, DECREE, CLOSING)
    return bool(BILL_LABEL.fullmatch(text)) or any(part.match(text) for part in parts)


def opens_attachment(text: str) -> bool:
    return bool(ANNEX.match(text) or DECREE.match(text))


def last_part(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines from the last one that opens a part, or all of them if none does."""
    starts = (index for index, line in enumerate(lines) if opens_other_part(line.text))
    return lines[max(starts, default=0) :]


def has_cover(lines: Sequence[Line]) -> bool:
    """Whether `lines` lead to a bill's title or relazione, with no attachment after it."""
    for distance, line in enumerate(reversed(without_divisions(lines))):
        if opens_attachment(line.text):
            break
        # With no title below it, the label only announces the articles.
        if (distance and BILL_LABEL.fullmatch(line.text)) or ADDRESS.match(line.text):
            return True
    return False


def without_divisions(lines: Sequence[Line]) -> Sequence[Line]:
    """Leave out the Capo or Titolo headings that lead to the next article."""
    end = len(lines)
    for index in reversed(range(len(lines))):
        text = lines[index].text
        previous = lines[index - 1].text if index else ""
        if DIVISION.match(text) and not (is_unfinished(previous) or previous.endswith((":", ";"))):
            end = index
        elif end - index > MAX_DIVISION_LINES or not _may_be_division_heading(text):
            break
    return lines[:end]


def _may_be_division_heading(text: str) -> bool:
    is_sentence = ends_sentence(text) and not text.isupper() and len(text.split()) > 8
    return not (is_sentence or is_numbered(text) or text.endswith((":", ";", "».", "”.", '".')))


def without_back_matter(lines: Sequence[Line]) -> Sequence[Line]:
    """Leave out the signatures, annexes or decree that follow the last article."""
    quoting = find_quoting([line.text for line in lines])
    end, comma_ahead = len(lines), False
    for index in reversed(range(1, len(lines))):
        text = lines[index].text
        if quoting[index].opened_at:
            continue
        if comma := COMMA_START.match(text):
            comma_ahead = comma[1] != "1"
        elif opens_other_part(text) and ends_sentence(lines[index - 1].text) and not comma_ahead:
            end = index
    return lines[:end]
