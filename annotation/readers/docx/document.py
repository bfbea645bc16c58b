"""The text of a Word document, as it reads with every tracked change accepted."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from annotation.readers.blocks import Block, Row, lines_of, text_of_blocks
from annotation.readers.docx.numbering import Numbering
from annotation.readers.docx.parts import attribute, read_parts
from annotation.readers.safe_xml import Element
from thesaurus.errors import Refusal

CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Fallback repeats a text box for older programs.
UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "instrText", "sdtPr", "sectPr"}
UNSEEN_FORMATS = {"vanish", "strike", "dstrike"}
OFF = ("0", "false", "off")


def docx_text(content: bytes) -> str:
    document, numbering, styles = read_parts(content)
    if document.find(".//altChunk") is not None:
        raise Refusal(_("The DOCX embeds another document. Open it in Word and save it again."))
    text = text_of_blocks(_blocks(document, Numbering(numbering, styles)))
    if not text.strip() and next(document.iter("drawing", "pict"), None) is not None:
        raise Refusal(
            _("The DOCX holds only pictures.")
            + " "
            + _("Run text recognition (OCR) on it, or import the original document.")
        )
    return text


def _blocks(container: Element, numbering: Numbering) -> list[Block]:
    blocks: list[Block] = []
    carried = ""
    for element in _own(container, ("p", "tr")):
        if element.tag == "tr":
            if element.find("trPr/del") is None:
                blocks.append(_row(element, numbering))
            continue
        boxes: list[Element] = []
        text = carried + "".join(_pieces(element, boxes))
        # With its closing mark deleted, a paragraph joins the next one and takes no number.
        if _is_mark_deleted(element):
            carried = text
        else:
            carried, label = "", numbering.label(element)
            blocks += (f"{label} {text}" if label else text).split("\n")
        blocks += [block for box in boxes for block in _blocks(box, numbering)]
    return [*blocks, carried] if carried else blocks


def _row(row: Element, numbering: Numbering) -> Row:
    skipped = [[] if attribute(row.find(f"trPr/grid{side}")) in (None, "0") else [[""]]
               for side in ("Before", "After")]  # fmt: skip
    cells = [list(lines_of(_blocks(cell, numbering))) for cell in _own(row, ("tc",))]
    return [*skipped[0], *cells, *skipped[1]]


def _own(container: Element, tags: tuple[str, ...]) -> Iterator[Element]:
    """Content controls and tracked insertions can wrap any of them."""
    for child in container:
        if child.tag in tags:
            yield child
        elif child.tag not in UNSEEN:
            yield from _own(child, tags)


def _pieces(element: Element, boxes: list[Element]) -> Iterator[str]:
    for child in element:
        tag = child.tag
        if tag == "t":
            yield (child.text or "").replace("\u2011", "-")
        elif tag in CHARACTERS:
            yield CHARACTERS[tag]
        elif tag == "txbxContent":
            boxes.append(child)
        elif tag == "rPr":
            if any(each.tag in UNSEEN_FORMATS and attribute(each) not in OFF for each in child):
                return
        elif tag not in UNSEEN:
            yield from _pieces(child, boxes)


def _is_mark_deleted(paragraph: Element) -> bool:
    mark = paragraph.find("pPr/rPr")
    return mark is not None and any(each.tag in ("del", "moveFrom") for each in mark)
