"""Files in, bills out. The format is decided from the content, never from the name."""

from dataclasses import replace
from pathlib import Path

from django.utils.translation import gettext as _

from annotation.readers.akn import read_akn
from annotation.readers.formats import is_xml, supported_text
from annotation.readers.origin import read_origin
from annotation.readers.parsed import ParsedBill
from annotation.readers.plain_text import read_plain_text
from thesaurus.errors import Refusal
from thesaurus.files import blaming, read_bytes

__all__ = ["MAX_FILE_BYTES", "read_bill", "read_bill_file"]

MAX_FILE_BYTES = 20_000_000


def read_bill(name: str, content: bytes) -> ParsedBill:
    """Read a bill or raise `Refusal`. `name` can only add the legislature and the phase id."""
    if len(content) > MAX_FILE_BYTES:
        raise Refusal(
            _("The file is larger than %(megabytes)s MB.") % {"megabytes": MAX_FILE_BYTES // 10**6}
        )
    if not content.strip():
        raise Refusal(_("The file is empty."))
    text = supported_text(content)
    bill = read_akn(text) if is_xml(text) else read_plain_text(text)
    origin = read_origin(name)
    # A name that contradicts the cover is not one of the Senate's: it may well be a date.
    if origin is None or bill.legislature not in (None, origin.legislature):
        return bill
    return replace(bill, legislature=origin.legislature, phase_id=origin.phase_id)


def read_bill_file(path: Path) -> ParsedBill:
    with blaming(path):
        return read_bill(str(path.absolute()), read_bytes(path, MAX_FILE_BYTES))
