"""Tell from its first bytes what a file is, and refuse the formats that have no reader."""

import re

from django.utils.translation import gettext as _

from thesaurus.errors import Refusal
from thesaurus.text import NotText, decode

SIGNATURES = {
    "PDF": rb"\s{0,99}%PDF-",
    "DOCX": rb"PK\x03\x04.{0,4000}word/",
    "ODT": rb"PK\x03\x04.{0,99}opendocument\.text",
    "ZIP": rb"PK(?:\x03\x04|\x05\x06)",
    "GZIP": rb"\x1f\x8b",
    "DOC": rb"\xd0\xcf\x11\xe0",
    "RTF": rb"\{\\rtf",
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "GIF": rb"GIF8[79]a",
    "TIFF": rb"II\*\x00|MM\x00\*",
    "WebP": rb"RIFF.{4}WEBP",
}
XML_START = re.compile(r"\s*<(?:[?!]|[A-Za-z_][\w:.-]*[\s/>])")
FIRST_TAG = re.compile(r"<(?:!doctype\s+)?([A-Za-z_][\w:.-]*)", re.IGNORECASE)
HTML_ROOTS = {"html", "head", "body", "meta", "div", "p", "table", "h1"}


def supported_text(content: bytes) -> str:
    for name, signature in SIGNATURES.items():
        if re.match(signature, content, re.DOTALL):
            raise unsupported(name)
    try:
        text = decode(content).lstrip("\ufeff")
    except NotText as error:
        raise Refusal(
            _(
                "The file is not text in UTF-8, UTF-16 or Windows-1252. "
                "Accepted formats are the Senate's Akoma Ntoso XML and plain text."
            )
        ) from error
    if is_xml(text) and (tag := FIRST_TAG.search(text)) and tag[1].lower() in HTML_ROOTS:
        raise unsupported("HTML")
    return text


def is_xml(text: str) -> bool:
    return XML_START.match(text) is not None


def unsupported(format_name: str) -> Refusal:
    return Refusal(
        _(
            "The file is in %(format)s format, which cannot be read. "
            "Accepted formats are the Senate's Akoma Ntoso XML and plain text."
        )
        % {"format": format_name}
    )
