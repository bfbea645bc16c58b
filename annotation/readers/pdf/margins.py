"""Leave out what is printed around the text of each page: headers, footers and page numbers."""

import re
from collections import Counter
from dataclasses import dataclass

from annotation.readers.pdf.lines import Type
from annotation.readers.pdf.pages import Page, Piece, line_of, rows_of
from annotation.readers.splitting.landmarks import DIVISION
from annotation.readers.splitting.lines import PAGE_HEADER
from annotation.readers.splitting.outline import ARTICLE
from annotation.readers.splitting.paragraphs import is_numbered

MARGIN = 0.2  # of the height of the page
MAX_ROWS = 4
DETACHED, APART, FAR_APART = 1.25, 2.5, 3.5  # times the distance between the lines of a paragraph
SMALLER = 0.93
SLOT = 4  # points
DIGITS = re.compile(r"[0-9]+")
PAGE_NUMBER = re.compile(r"(?:^\W*|[Pp]ag\w*\.? ?|[-–—|] )([0-9]+)(?=\W*$| ?/| di [0-9])")
FOOTNOTE = re.compile(r"\((?:\*+|[0-9]{1,2})\) |[0-9]{1,2} ?[A-Z]")


@dataclass(frozen=True)
class Suspect:
    """A line near the top or the bottom of a page."""

    text: str
    page: int
    pages: int
    repeats: int  # pages that have it in the same place, whatever its numbers
    on_cover: bool
    depth: float  # from the edge, as a share of the page
    gap: float  # to the next line inwards
    smaller: bool  # than the body

    def is_everywhere(self) -> bool:
        return self.repeats >= max(3, 0.8 * self.pages)

    def can_be_last(self) -> bool:
        """Whether the body can begin right after it."""
        is_fixed = self.repeats >= max(2, min(self.pages - 1, 0.8 * self.pages))
        is_sure = PAGE_HEADER.fullmatch(self.text) or (is_fixed and self.text[0].isupper())
        return self.gap > DETACHED or self.smaller or bool(is_sure) or self.text == str(self.page)

    def is_running(self) -> bool:
        text = self.text
        has_page_number = str(self.page) in PAGE_NUMBER.findall(text)
        if self.depth > MARGIN or ARTICLE.fullmatch(text):
            return False
        if PAGE_HEADER.fullmatch(text):
            return True
        if ARTICLE.match(text) or DIVISION.match(text) or is_numbered(text) or text[0] in "(«":
            if not any(map(str.isalpha, text)):
                return has_page_number and not text.endswith(".")
            return self.is_everywhere() and self.smaller and self.gap > DETACHED
        is_prose = text.endswith((".", ",", ";", ":")) and not self.smaller
        stands_out = self.smaller or self.gap > APART
        if self.repeats >= max(2, 0.3 * self.pages) or (self.repeats > 1 and stands_out):
            return not is_prose or stands_out or (self.is_everywhere() and text[0].isupper())
        if self.on_cover:
            return self.smaller and self.depth < MARGIN / 3 and self.gap > DETACHED
        is_far_out = self.depth < MARGIN / 2 and self.gap > (
            DETACHED if self.smaller else FAR_APART
        )
        return not is_prose and (is_far_out or has_page_number)


def without_margins(pages: list[Page], body: Type) -> list[Page]:
    rows = [rows_of(page.pieces) for page in pages]
    for from_top in (True, False):
        edges = [[line_of(row) for row in each[: MAX_ROWS + 1]] for each in rows]
        wordings = Counter(_wording(line) for lines in edges for line in lines)
        for index, (page, lines) in enumerate(zip(pages, edges, strict=True)):
            count = 0
            for position, line in enumerate(lines[:MAX_ROWS], 1):
                gaps = [abs(inner.middle - line.middle) for inner in lines[position:]]
                suspect = Suspect(
                    line.text,
                    index + 1,
                    len(pages),
                    repeats=sum(wordings[_wording(line, step)] for step in (-1, 0, 1)),
                    on_cover=from_top and index == 0,
                    depth=(line.middle if from_top else page.height - line.middle) / page.height,
                    gap=min(gaps, default=2 * body.pitch) / body.pitch,
                    smaller=line.height < SMALLER * body.height,
                )
                if not suspect.is_running():
                    break
                count = position if suspect.can_be_last() else count
            rows[index] = rows[index][count:][::-1]
    return [
        page._replace(pieces=[piece for row in _without_footnotes(each, body) for piece in row])
        for page, each in zip(pages, rows, strict=True)
    ]


def _wording(line: Piece, step: int = 0) -> tuple[str, int]:
    return DIGITS.sub("#", line.text), round(line.middle / SLOT) + step


def _without_footnotes(rows: list[list[Piece]], body: Type) -> list[list[Piece]]:
    """Small type that closes a page of ordinary type, and opens with the mark of a note."""
    for index in reversed(range(1, len(rows))):
        line, above = line_of(rows[index]), line_of(rows[index - 1])
        if line.height >= SMALLER * body.height or ARTICLE.match(line.text):
            break
        if above.height >= SMALLER * body.height:
            return rows[:index] if FOOTNOTE.match(line.text) else rows
    return rows
