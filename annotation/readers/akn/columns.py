"""Akoma Ntoso that has no articles, only a table with the older and the newer text."""

from collections.abc import Iterator

from annotation.readers.akn.text import paragraphs_of
from annotation.readers.blocks import Block, text_of_blocks
from annotation.readers.parsed import ParsedArticle
from annotation.readers.safe_xml import Element
from annotation.readers.splitting.splitter import Split, split_articles, two_columns


def is_in_columns(body: Element) -> bool:
    named = any("a fronte" in part.get("name", "").lower() for part in body.iter("hcontainer"))
    return named or (body.find(".//article") is None and body.find(".//tr") is not None)


def split_columns(body: Element) -> Split:
    return split_articles(text_of_blocks(_blocks(body)))


def decree_in_columns(bill: Element) -> tuple[ParsedArticle, ...]:
    """As the first chamber amended it. Other attachments can be tables of other bills."""
    for attachments in bill.iterfind("attachments"):
        for attachment in attachments.iter("body", "mainBody"):
            first_rows = attachment.findall(".//tr")[:5]
            captions = " ".join(text for row in first_rows for text in paragraphs_of(row)).lower()
            is_table_of_text = attachment.tag == "body" and is_in_columns(attachment)
            if "testo del decreto-legge" in captions or (
                is_table_of_text and "decreto" in captions
            ):
                return split_columns(attachment).articles
    return ()


def _blocks(element: Element) -> Iterator[Block]:
    for child in element:
        if child.tag == "article":
            raise two_columns()  # part in articles and part in a table
        if child.tag == "tr":
            yield [paragraphs_of(cell) for cell in child]
        elif next(child.iter("tr", "article"), None) is not None:
            yield from _blocks(child)
        else:
            yield from paragraphs_of(child)
