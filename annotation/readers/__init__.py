"""Files in, bills out. The format is decided from the content, never from the name."""

from dataclasses import replace

from django.utils.translation import gettext as _

from annotation.readers.akn.document import read_akn
from annotation.readers.docx.document import docx_text
from annotation.readers.formats import is_docx, is_html, is_pdf, is_xml, supported_text
from annotation.readers.html import html_text
from annotation.readers.origin import read_origin
from annotation.readers.parsed import ParsedBill
from annotation.readers.pdf.document import read_pdf
from annotation.readers.plain_text import read_plain_text
from thesaurus.errors import Refusal

__all__ = ["MAX_FILE_BYTES", "read_bill", "too_large"]

MAX_FILE_BYTES = 20_000_000


def read_bill(name: str, content: bytes) -> ParsedBill:
    """Read a bill or raise `Refusal`. `name` can only add the legislature and the phase id."""
    if len(content) > MAX_FILE_BYTES:
        raise too_large(MAX_FILE_BYTES)
    if not content.strip():
        raise Refusal(_("The file is empty."))
    bill = _read(content)
    origin = read_origin(name)
    # A name that contradicts the cover is not one of the Senate's: it may well be a date.
    if origin is None or bill.legislature not in (None, origin.legislature):
        return bill
    return replace(bill, legislature=origin.legislature, phase_id=origin.phase_id)


def too_large(limit: int) -> Refusal:
    return Refusal(_("The file is larger than %(megabytes)s MB.") % {"megabytes": limit // 10**6})


def _read(content: bytes) -> ParsedBill:
    if is_docx(content):
        return read_plain_text(docx_text(content))
    if is_pdf(content):
        return read_pdf(content)
    text = supported_text(content)
    if is_html(text):
        return read_plain_text(html_text(text))
    return read_akn(text) if is_xml(text) else read_plain_text(text)
