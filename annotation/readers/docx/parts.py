"""The XML parts of a Word document, unpacked within bounds."""

import io
import zipfile
import zlib

from django.utils.translation import gettext as _

from annotation.readers.formats import WORD_PART, protected
from annotation.readers.safe_xml import Element, parse_xml
from thesaurus.errors import Refusal
from thesaurus.text import NotText, decode

MAX_PART_BYTES = 60_000_000
# Beyond the ordinary sizes, only a part that is packed no tighter than real text is read.
ORDINARY_BYTES, MAX_EXPANSION = 12_000_000, 100
ORDINARY_TAGS, MAX_TAGS_A_PACKED_BYTE = 150_000, 5
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, NotText)


def read_parts(content: bytes) -> tuple[Element, Element | None, Element | None]:
    """The document, its numbering and its styles."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > 4 * MAX_PART_BYTES:
                raise _too_inflated()
            main = next(filter(WORD_PART.fullmatch, sorted(archive.namelist())), "")
            document = _part(archive, main)
            numbering = _part(archive, "word/numbering.xml")
            styles = _part(archive, "word/styles.xml")
    except DAMAGE as error:
        raise _damaged() from error
    if document is None:
        raise _damaged()
    return document, numbering, styles


def attribute(element: Element | None, name: str = "val") -> str | None:
    """By its local name, as strict and transitional documents have different namespaces."""
    for key, value in element.items() if element is not None else ():
        if str(key).rpartition("}")[2] == name:
            return str(value)
    return None


def _part(archive: zipfile.ZipFile, name: str) -> Element | None:
    if name not in archive.namelist():
        return None
    member = archive.getinfo(name)
    if member.flag_bits & 1:
        raise protected()
    # Other methods unpack without a bound, whatever size is declared.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _damaged()
    packed = member.compress_size
    if member.file_size > min(MAX_PART_BYTES, max(ORDINARY_BYTES, MAX_EXPANSION * packed)):
        raise _too_inflated()
    with archive.open(member) as file:
        xml = file.read(member.file_size + 1)
    if xml.count(b"<") > max(ORDINARY_TAGS, MAX_TAGS_A_PACKED_BYTE * packed):
        raise _too_inflated()
    return parse_xml(decode(xml).lstrip("\ufeff"))


def _too_inflated() -> Refusal:
    return Refusal(_("The DOCX unpacks to far more than a bill needs, and is not read."))


def _damaged() -> Refusal:
    return Refusal(_("The DOCX is damaged or cut short."))
