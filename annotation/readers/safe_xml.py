"""Parse XML and HTML from strangers: no DTD, no entity, no network, bounded depth."""

import re

from django.utils.translation import gettext as _
from lxml import etree

from thesaurus.errors import Refusal

Element = etree._Element

DECLARATION = re.compile(r"\A(\s*)<\?xml\s[^>]*>")
# The parser would drop whatever follows them, which browsers show.
PAGE_END = re.compile(r"</(?:body|html)\s*>", re.IGNORECASE)


def parse_xml(text: str) -> Element:
    """The root element, with namespaces removed so that every version reads alike."""
    if "<!DOCTYPE" in text or "<!ENTITY" in text:
        raise _entities()
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        # The text is already decoded, so the encoding that it declares no longer applies.
        root = etree.fromstring(DECLARATION.sub(r"\1", text).encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in str(error):
            raise _too_deep() from error
        raise Refusal(
            _("The XML is malformed or truncated at line %(line)s.") % {"line": error.lineno}
        ) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def parse_html(text: str) -> Element:
    if "<!ENTITY" in text:
        raise _entities()
    parser = etree.HTMLParser(
        encoding="utf-8", no_network=True, remove_comments=True, remove_pis=True
    )
    root = etree.fromstring(PAGE_END.sub("", text).encode(errors="replace"), parser)
    # At one of its limits the parser stops, and returns what it has read so far.
    for error in parser.error_log:
        if "Excessive depth" in error.message:
            raise _too_deep()
        if error.level_name == "FATAL" or error.type_name in (
            "ERR_RESOURCE_LIMIT",
            "ERR_NO_MEMORY",
        ):
            raise Refusal(_("The HTML cannot be read beyond line %(line)s.") % {"line": error.line})
    return etree.Element("html") if root is None else root


def _entities() -> Refusal:
    return Refusal(_("The XML declares a DTD or entities, which are not accepted."))


def _too_deep() -> Refusal:
    return Refusal(_("The elements of the document are nested too deeply."))
