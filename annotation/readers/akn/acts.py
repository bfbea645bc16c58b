"""The articles of an act from Normattiva, whose markup stops short of most amended commi."""

from annotation.readers.akn.text import paragraphs_of, text_of
from annotation.readers.amendment_marks import without_amendment_marks, without_update_notes
from annotation.readers.parsed import ParsedArticle
from annotation.readers.safe_xml import Element
from annotation.readers.splitting.commi import split_commi
from annotation.readers.splitting.headings import split_heading, without_parentheses
from annotation.readers.splitting.lines import RULE, Line, read_lines
from annotation.readers.splitting.paragraphs import (
    COMMA_START,
    continues,
    ends_sentence,
    join_lines,
)


def act_article(article: Element, number: str) -> ParsedArticle:
    parts = [child for child in article if child.tag not in ("num", "heading")]
    printed = [line for part in parts for line in paragraphs_of(part, keep_lines=True)]
    # The brackets can open in the heading and close in the text.
    text = without_amendment_marks("\n".join([text_of(article.find("heading")), *printed]))
    heading, _newline, text = text.partition("\n")
    lines = [line for line in read_lines(text) if not RULE.fullmatch(line.text)]
    lines = without_update_notes(lines)
    heading = without_parentheses(heading.strip())
    if not heading and _opens_with_heading(lines):
        heading, lines = split_heading(lines)
    return ParsedArticle(number, heading, split_commi(_paragraphs(lines)))


def _opens_with_heading(lines: list[Line]) -> bool:
    if len(lines) < 2:
        return False
    first = lines[0].text
    numbered = any(COMMA_START.match(line.text) for line in lines[1:4])
    return first.startswith("(") or numbered or not ends_sentence(first)


def _paragraphs(lines: list[Line]) -> list[str]:
    paragraphs: list[list[str]] = []
    for line in lines:
        if paragraphs and continues(paragraphs[-1][-1], line.text):
            paragraphs[-1].append(line.text)
        else:
            paragraphs.append([line.text])
    return [join_lines(texts) for texts in paragraphs]
