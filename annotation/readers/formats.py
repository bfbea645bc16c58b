"""Tell from its content what a file is, and refuse the formats that have no reader."""

import io
import re
import zipfile

from django.utils.translation import gettext as _

from thesaurus.errors import Refusal
from thesaurus.text import NotText, decode

WORD_PROCESSORS = {
    "DOC": rb"\xd0\xcf\x11\xe0",
    "RTF": rb"\{\\rtf",
    "MHTML": rb"(?:[\w-]+: [^\n]*\n){0,9}MIME-Version: ",
}
PICTURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "TIFF": rb"II\*\x00|MM\x00\*",
    "WebP": rb"RIFF.{4}WEBP",
}
ZIP = (b"PK\x03\x04", b"PK\x05\x06")
COMPRESSED = (*ZIP, b"\x1f\x8b", b"Rar!\x1a", b"7z\xbc\xaf")
PDF = re.compile(rb"\s{0,99}%PDF-|.{0,1000}%PDF-[12]\.[0-9]\s+%[\x80-\xff]", re.DOTALL)
WORD_PART = re.compile(r"word/document[0-9]*\.xml")
ENCRYPTED_OFFICE = "EncryptedPackage".encode("utf-16-le")
XML_START = re.compile(r"\s*<(?:[?!]|[A-Za-z_][\w:.-]*[\s/>])")
PROLOG = re.compile(r"(?:\s|<\?.*?>|<!--.*?-->)*+", re.DOTALL)
HTML_START = re.compile(
    r"<(?:!doctype\s+)?(?:html|head|body|meta|title|link|style|script|base|div|p|span|table|tbody"
    r"|h[1-6]|main|article|section|header|nav|center|font|pre|[ou]l|[abiu]|[bh]r|strong|em|img"
    r"|blockquote|form)[\s/>]",
    re.IGNORECASE,
)
# A fragment copied out of a page can begin with bare text.
HTML_BREAK = re.compile(r"<br ?/?>|</(?:p|div)>", re.IGNORECASE)


def is_pdf(content: bytes) -> bool:
    return not content.startswith(ZIP) and PDF.match(content) is not None


def is_docx(content: bytes) -> bool:
    return _packaged_document(content) == "DOCX"


def is_plain_zip(content: bytes) -> bool:
    """A zip of files, as opposed to a document that is stored as one."""
    return content.startswith(ZIP) and not _packaged_document(content)


def is_xml(text: str) -> bool:
    return XML_START.match(text) is not None


def is_html(text: str) -> bool:
    if prolog := is_xml(text) and PROLOG.match(text):
        return HTML_START.match(text, prolog.end()) is not None
    return len(HTML_BREAK.findall(text, 0, 20_000)) > text.count("\n", 0, 20_000) // 10 + 1


def supported_text(content: bytes) -> str:
    _refuse_other_formats(content)
    try:
        return decode(content).lstrip("\ufeff")
    except NotText as error:
        raise Refusal(
            _("The file is not text in UTF-8, UTF-16 or Windows-1252.") + " " + _accepted()
        ) from error


def _refuse_other_formats(content: bytes) -> None:
    name = _packaged_document(content) or _signature(content, WORD_PROCESSORS | PICTURES)
    if name == "DOC" and ENCRYPTED_OFFICE in content:
        raise protected()
    if name:
        advice = _accepted()
        if name in (*WORD_PROCESSORS, "ODT"):
            advice = _("Open it and save it as DOCX.")
        elif name in PICTURES:
            advice = _("Run text recognition (OCR) on it, or import the original document.")
        cause = _("The file is in %(format)s format, which cannot be read.") % {"format": name}
        raise Refusal(f"{cause} {advice}")
    if content.startswith(COMPRESSED):
        raise Refusal(_("The file is a compressed archive. Unpack it and import the files in it."))


def protected() -> Refusal:
    return Refusal(_("The file is encrypted. Save a copy without the password and import that."))


def _accepted() -> str:
    return _("Accepted formats are Akoma Ntoso XML, plain text, HTML, DOCX and PDF.")


def _signature(content: bytes, signatures: dict[str, bytes]) -> str:
    found = (name for name, start in signatures.items() if re.match(start, content, re.DOTALL))
    return next(found, "")


def _packaged_document(content: bytes) -> str:
    """The format of an office document that is stored as a zip, or nothing."""
    if not content.startswith(ZIP):
        return ""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            names = set(archive.namelist())
    except zipfile.BadZipFile, NotImplementedError, ValueError:
        # The list of members is at the end, and is lost when a file is cut short.
        return "DOCX" if re.search(rb"\[Content_Types]\.xml|word/document", content) else ""
    if any(map(WORD_PART.fullmatch, names)):
        return "DOCX"
    if "[Content_Types].xml" in names:
        return "XLSX" if any(name.startswith("xl/") for name in names) else "Office Open XML"
    if {"mimetype", "content.xml"} <= names:
        return "OpenDocument" if re.search(rb"opendocument\.[^t]", content[:200]) else "ODT"
    return ""
