"""The articles and commi in the body of an Akoma Ntoso document."""

import re
from collections.abc import Iterator
from typing import cast

from annotation.readers.akn.acts import act_article
from annotation.readers.akn.text import paragraphs_of, text_of
from annotation.readers.numbering import NUMBER, parse_number, repeated_article, within_limit
from annotation.readers.parsed import ParsedArticle, ParsedComma
from annotation.readers.safe_xml import Element
from annotation.readers.splitting.headings import without_parentheses

LABEL = re.compile(r"^art(?:icolo|\.)? ?", re.IGNORECASE)


def read_articles(body: Element, consolidated: bool = False) -> tuple[ParsedArticle, ...]:
    articles: dict[str, ParsedArticle] = {}
    for position, element in enumerate(_own_articles(body), start=1):
        number = _number(element) or str(position)
        if number in articles:
            raise repeated_article(number, cast(int, element.sourceline))
        articles[number] = (act_article if consolidated else _article)(element, number)
    return tuple(articles.values())


def _article(element: Element, number: str) -> ParsedArticle:
    heading = without_parentheses(text_of(element.find("heading")))
    return ParsedArticle(number, heading, _commi(element))


def _own_articles(division: Element) -> Iterator[Element]:
    """An article inside another one is quoted text."""
    for child in division:
        if child.tag == "article":
            yield child
        else:
            yield from _own_articles(child)


def _number(element: Element) -> str:
    printed = LABEL.sub("", text_of(element.find("num"))).strip(" .()-–")
    if printed.lower() == "unico":
        return "1"
    return within_limit(parse_number(printed).label if re.fullmatch(NUMBER, printed) else printed)


def _commi(article: Element) -> tuple[ParsedComma, ...]:
    """Text that has no number of its own stays with the comma before it."""
    numbered = any(_number(paragraph) for paragraph in article.iterfind("paragraph"))
    labels = (article.find("num"), article.find("heading"))
    commi: dict[str, list[str]] = {}
    current = _loose(article.text)
    for child in article:
        paragraphs = [] if child in labels else paragraphs_of(child)
        if child.tag == "paragraph" and paragraphs:
            number = _number(child) if numbered else str(len(commi) + 1)
            if not commi and current and number == "2":
                commi["1"] = current
            if number and number not in commi:
                current = commi[number] = [] if commi else current
        current += paragraphs + _loose(child.tail)
    if current and not commi:
        commi["1"] = current
    return tuple(ParsedComma(number, "\n".join(lines)) for number, lines in commi.items())


def _loose(text: str | None) -> list[str]:
    return [" ".join(text.split())] if text and text.strip() else []
