"""Parse XML from strangers: no DTD, no entity, no network, bounded depth."""

import re

from django.utils.translation import gettext as _
from lxml import etree

from thesaurus.errors import Refusal

Element = etree._Element

DECLARATION = re.compile(r"\A(\s*)<\?xml\s[^>]*>")


def parse_xml(text: str) -> Element:
    """The root element, with namespaces removed so that every version reads alike."""
    if "<!DOCTYPE" in text or "<!ENTITY" in text:
        raise Refusal(_("The XML declares a DTD or entities, which are not accepted."))
    parser = etree.XMLParser(
        resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        # The text is already decoded, so the encoding that it declares no longer applies.
        root = etree.fromstring(DECLARATION.sub(r"\1", text).encode(errors="replace"), parser)
    except etree.XMLSyntaxError as error:
        if "Excessive depth" in str(error):
            raise Refusal(_("The XML elements are nested too deeply.")) from error
        raise Refusal(
            _("The XML is malformed or truncated at line %(line)s.") % {"line": error.lineno}
        ) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root
