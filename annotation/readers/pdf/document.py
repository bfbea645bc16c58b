"""Bills in a PDF with a text layer."""

import re

from django.utils.translation import gettext as _

from annotation.readers.parsed import ParsedBill, Unsplit
from annotation.readers.pdf.columns import columns_of
from annotation.readers.pdf.hyphenation import Hyphenation
from annotation.readers.pdf.lines import body_type, set_lines
from annotation.readers.pdf.margins import without_margins
from annotation.readers.pdf.pages import Page, read_pages
from annotation.readers.pdf.paragraphs import BLANK_LINE, paragraphs_of
from annotation.readers.plain_text import read_plain_text
from annotation.readers.splitting.splitter import CONVERSION, split_articles
from thesaurus.errors import Refusal

ENTRY_INTO_FORCE = re.compile(r"entra(?:no|ta)? in vigore", re.IGNORECASE)


def read_pdf(content: bytes) -> ParsedBill:
    pages = read_pages(content)
    lines = _lines(pages)
    if not lines or all(page.is_picture and not page.pieces for page in pages):
        raise _scanned()
    scans = [number for number, page in enumerate(pages, 1) if page.is_picture]
    try:
        bill = read_plain_text("\n".join(text for text, _page in lines))
    except Unsplit as error:
        if len(scans) == len(pages):
            raise _scanned() from error
        if scans:
            raise Unsplit(f"{error} {_partly_scanned(scans[0])}", error.text) from error
        raise
    if scans:
        _check_scans(bill, scans, [page for _text, page in lines])
    return bill


def _lines(pages: list[Page]) -> list[tuple[str, int]]:
    """One paragraph a line, with the page on which it starts."""
    body = body_type(pages)
    columns = [
        (number, (column.side, round(page.width)), column.lines)
        for number, page in enumerate(without_margins(pages, body), 1)
        for column in columns_of(page)
    ]
    printed = set_lines(columns, body)
    hyphenation = Hyphenation([line.piece.text for line in printed])
    lines = []
    for paragraph in paragraphs_of(printed):
        first = paragraph[0]
        if first.step is None or first.step > BLANK_LINE:
            lines.append(("", first.page))
        lines.append((hyphenation.join([line.piece.text for line in paragraph]), first.page))
    return lines


def _check_scans(bill: ParsedBill, scans: list[int], page_of_line: list[int]) -> None:
    """Annexes and technical reports are often scans. Articles must not be."""
    extents = split_articles(bill.source_text).extents
    lacks_decree = not bill.decree_articles and CONVERSION.search(bill.articles[0].text)
    parts = (bill.articles, bill.decree_articles)
    for articles, (first, last) in zip(parts, extents, strict=False):
        start, end = page_of_line[first - 1], page_of_line[last - 1]
        has_start = articles[0].number in ("1", "01")
        is_followed = bool(bill.decree_articles) and articles is bill.articles
        has_end = is_followed or ENTRY_INTO_FORCE.search(articles[-1].text[:300])
        for scan in scans:
            has_back_matter = last < len(page_of_line) and page_of_line[last] < scan
            is_before = scan <= start and (has_start or scan == start)
            is_after = scan >= end and (has_end or has_back_matter) and not lacks_decree
            if not (is_before or is_after):
                raise Unsplit(_partly_scanned(scan), bill.source_text)


def _scanned() -> Refusal:
    return Refusal(
        _("The PDF has no text, as happens with a scan.")
        + " "
        + _("Run text recognition (OCR) on it, or import the original document.")
    )


def _partly_scanned(page: int) -> str:
    return _(
        "Page %(page)s of the PDF is a scan, and may hold articles. "
        "Check the text against it, or run text recognition (OCR) on the file."
    ) % {"page": page}
