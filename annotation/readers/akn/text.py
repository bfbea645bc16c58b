"""The printed text of Akoma Ntoso elements, one paragraph a line."""

import re

from annotation.readers.numbering import SUFFIX
from annotation.readers.safe_xml import Element
from thesaurus.text import repair

BLOCKS = {
    "p", "paragraph", "subparagraph", "content", "list", "intro", "wrapUp", "wrap", "point",
    "indent", "alinea", "clause", "blockList", "item", "listIntroduction", "listWrapUp", "ul",
    "ol", "li", "block", "tblock", "table", "tr", "caption", "hcontainer", "article", "heading",
    "subheading", "quotedStructure",
}  # fmt: skip
SPACED = {"eol", "eop", "br", "td", "th", "authorialNote"}
POINTS = {"point", "item", "indent"}
# Control characters, which XML forbids, so no text can be taken for them.
BREAK = "\x01"
NUMBER_END = "\x02"
BREAKS_AFTER_NUMBER = re.compile(rf"{NUMBER_END}[\s{BREAK}]*")
# What is left of indentation made of spaces, which cannot be told from real ones.
STRAY_SPACE = re.compile(rf"(?<=[0-9]-)\n\s*(?={SUFFIX})|(?<=\S)\n\s*(?=[.,;:)])")


def text_of(element: Element | None) -> str:
    return " ".join(paragraphs_of(element)) if element is not None else ""


def paragraphs_of(element: Element, keep_lines: bool = False) -> list[str]:
    """`keep_lines` where a newline inside an element ends a paragraph."""
    pieces: list[str] = []
    _collect(element, pieces, in_row=False)
    text = STRAY_SPACE.sub("", BREAKS_AFTER_NUMBER.sub(" ", "".join(pieces)))
    if keep_lines:
        text = text.replace("\n", BREAK)
    paragraphs = (" ".join(repair(part).split()) for part in text.split(BREAK) if part.strip())
    return [paragraph for paragraph in paragraphs if paragraph]


def _collect(element: Element, pieces: list[str], in_row: bool) -> None:
    pieces.append(_unindented(element.text))
    for child in element:
        if child.tag == "num":
            pieces.append(_printed_number(child, element.tag) + NUMBER_END)
        else:
            edge = " " if child.tag in SPACED else ""
            if child.tag in BLOCKS:
                edge = " " if in_row else BREAK
            pieces.append(edge)
            _collect(child, pieces, in_row or child.tag == "tr")
            pieces.append(edge)
        pieces.append(_unindented(child.tail))


def _printed_number(num: Element, parent: str) -> str:
    number = " ".join("".join(_unindented(str(text)) for text in num.itertext()).split())
    if not number[-1:].isalnum():
        return number
    return number + (")" if parent in POINTS else ".")


def _unindented(text: str | None) -> str:
    """The Senate's files put a newline and tabs around inline elements, even inside a word."""
    text = text or ""
    if text.startswith("\n\t"):
        text = text.lstrip("\n\t")
    trimmed = text.rstrip("\n\t")
    return trimmed if "\n\t" in text[len(trimmed) :] else text
