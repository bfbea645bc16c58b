"""The text of a web page or of a fragment of one, as a browser shows it."""

import re

from annotation.readers.blocks import Block, Row, lines_of, text_of_blocks
from annotation.readers.list_numbers import BULLET, printed_count, whole_number
from annotation.readers.safe_xml import Element, parse_html
from annotation.readers.splitting.outline import ARTICLE
from annotation.readers.splitting.paragraphs import is_numbered

BLOCKS = {
    "p", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "ol", "ul", "dl", "dd", "dt", "pre",
    "table", "tr", "caption", "blockquote", "center", "section", "article", "header", "main",
    "aside", "address", "figure", "form", "hr", "details", "summary", "body",
}  # fmt: skip
UNSEEN = {
    "title", "script", "style", "template", "noscript", "xml", "svg", "iframe", "select", "button",
    "nav", "footer", "del", "s", "strike",
}  # fmt: skip
UNSEEN_STYLE = re.compile(
    r"display: ?none|line-through|mso-(?:foot|end)note-id"
    r"|mso-element: ?(?:header|footer|footnote|endnote|comment)"
)
UNSEEN_ID = re.compile(r"(?:ftn|edn|sdfootnote)[0-9]+|_(?:ftn|edn)ref[0-9]+")
FONT_TAG = re.compile(r"</?font\b[^<>]*>", re.IGNORECASE)
LIST_STYLE = re.compile(r"list-style(?:-type)?: ?([a-z-]+)")
STYLES = {
    "lower-alpha": "a", "lower-latin": "a", "upper-alpha": "A", "upper-latin": "A",
    "lower-roman": "i", "upper-roman": "I", "decimal": "1", "none": "",
}  # fmt: skip


def html_text(text: str) -> str:
    # Old pages leave these open, and the parser then nests each paragraph in the one before.
    root = parse_html(FONT_TAG.sub("", text))
    mains = root.findall(".//main")
    return text_of_blocks(_Flow().read(mains[0] if len(mains) == 1 else root))


class _Flow:
    """Collects the blocks of the page, or of one cell."""

    def __init__(self) -> None:
        self.blocks: list[Block] = []
        self.pieces: list[str] = []
        self.label = ""  # of a list item whose text has not begun
        self.counts: dict[Element, int] = {}

    def read(self, element: Element) -> list[Block]:
        self._children(element, preformatted=False)
        self._end_line()
        return self.blocks

    def _children(self, element: Element, preformatted: bool) -> None:
        self._text(element.text, preformatted)
        for child in element:
            if not _is_unseen(child):
                self._element(child, preformatted)
            self._text(child.tail, preformatted)

    def _element(self, element: Element, preformatted: bool) -> None:
        tag = element.tag
        if tag == "br" or tag in BLOCKS:
            self._end_line(even_empty=tag == "br")
        if tag == "tr" and (row := _row(element)):
            self.blocks.append(row)
            return
        if tag == "li":
            self.label = self._label(element)
        keeps_lines = re.search(r"white-space: ?pre", element.get("style", "")) is not None
        self._children(element, preformatted or keeps_lines or tag == "pre")
        if tag in BLOCKS:
            self._end_line()

    def _text(self, text: str | None, preformatted: bool) -> None:
        first, *others = (text or "").split("\n") if preformatted else [text or ""]
        self.pieces.append(first)
        for line in others:
            self._end_line(even_empty=True)
            self.pieces.append(line)

    def _end_line(self, even_empty: bool = False) -> None:
        raw = "".join(self.pieces)
        self.pieces.clear()
        if line := " ".join(raw.split()):
            # A style sheet may hide the list's own numbers, and the text then has them.
            has_own = is_numbered(line) or (line[0].isupper() and ARTICLE.match(line))
            if self.label and not has_own and (self.label != BULLET or line[0].islower()):
                line = f"{self.label} {line}"
            self.label = ""
        if line or even_empty or "\xa0" in raw:
            self.blocks.append(line)

    def _label(self, item: Element) -> str:
        owner = next(item.iterancestors("ol", "ul"), None)
        if owner is None or owner.tag == "ul":
            return BULLET
        following = self.counts.get(owner, whole_number(owner.get("start"), 1) - 1) + 1
        count = self.counts[owner] = whole_number(item.get("value"), following)
        named = LIST_STYLE.search(f"{item.get('style', '')};{owner.get('style', '')}")
        style = STYLES.get(named[1], "1") if named else owner.get("type", "1")
        if style not in ("1", "a", "A", "i", "I"):
            return ""
        # Only commi end in a full stop, and they are never inside another list.
        is_comma = style == "1" and next(owner.iterancestors("ol"), None) is None
        return printed_count(count, style) + ("." if is_comma else ")")


def _row(row: Element) -> Row:
    return [list(lines_of(_Flow().read(cell))) for cell in row if cell.tag in ("td", "th")]


def _is_unseen(element: Element) -> bool:
    if not isinstance(element.tag, str) or element.tag in UNSEEN:
        return True
    name = element.get("id") or element.get("name") or ""
    style = element.get("style", "").lower()
    return "hidden" in element.attrib or bool(
        UNSEEN_STYLE.search(style) or UNSEEN_ID.fullmatch(name)
    )
