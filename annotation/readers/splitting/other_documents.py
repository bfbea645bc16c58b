"""Refuse the parliamentary papers that are not bills, though they quote articles."""

import re
from itertools import takewhile

from django.utils.translation import gettext as _

from annotation.readers.splitting.landmarks import ADDRESS
from annotation.readers.splitting.lines import read_lines
from annotation.readers.splitting.missed_headings import COMMA_ONE
from thesaurus.errors import Refusal

OPENING_LENGTH = 20_000
CAPTION_LINES = 15
AMENDMENT_CAPTION = re.compile(
    r"(?i:(?:(?:sub)?emendament[oi]|propost[ae] (?:di modifica|emendativ[ae]))"
    r"(?:$| (?:n\.|[0-9]|al |ai |e ordini |riferit)))"
)
AMENDMENT_NUMBER = re.compile(r"\*{0,2}[0-9]{1,3}\.(?:0\.)? ?[0-9]{1,4}(?:/[0-9]+)?\.?(?: \(.*)?")
# Amendments give orders in the infinitive, which laws never do.
INSTRUCTION = re.compile(
    r"(?:(?:Al|Alla|All['’]|Ai|Dopo|Nel|Prima) ?[^«:]{0,200}?\b)?"
    r"(?i:sostituire|sopprimere|aggiungere|inserire|premettere|apportare)\b"
)
SITTING = re.compile(r"La seduta (?:inizia|comincia|è aperta) \(?(?:alle|ore)")
RECORD = re.compile(r"(?i:resoconto (?:sommario|stenografico|di commissione|d['’]aula))")
RDF = re.compile(r"\s*(?:@prefix \S*: <|<https?://\S+> <https?://)")


def check_is_a_bill(text: str) -> None:
    if RDF.match(text):
        raise rdf_dump()
    lines = (line.text for line in read_lines(text[:OPENING_LENGTH]))
    opening = list(
        takewhile(lambda line: not (COMMA_ONE.match(line) or ADDRESS.match(line)), lines)
    )
    captions = opening[:CAPTION_LINES]
    if any(map(SITTING.match, opening)) or any(map(RECORD.match, captions)):
        raise debate()
    announced = any(map(AMENDMENT_CAPTION.match, captions))
    for index, line in enumerate(opening):
        above = opening[max(index - 6, 0) : index]
        if INSTRUCTION.match(line) and (announced or any(map(AMENDMENT_NUMBER.fullmatch, above))):
            raise amendment()


def amendment() -> Refusal:
    return Refusal(_("The file is an amendment, not a bill."))


def debate() -> Refusal:
    return Refusal(_("The file is the record of a debate, not a bill."))


def rdf_dump() -> Refusal:
    return Refusal(
        _("The file is RDF, not a bill. Load the Senate's dump with “senato import_archive”.")
    )
