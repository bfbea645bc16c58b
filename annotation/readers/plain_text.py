"""Bills as plain text."""

from annotation.readers.cover import read_cover
from annotation.readers.parsed import ParsedBill
from annotation.readers.splitter import split_articles
from thesaurus.text import repair


def read_plain_text(text: str) -> ParsedBill:
    # Converters on Windows double the carriage return, which is not a blank line.
    text = repair(text.replace("\r\r\n", "\n"))
    split = split_articles(text)
    cover = read_cover(text)
    return ParsedBill(
        title=cover.title,
        articles=split.articles,
        decree_articles=split.decree_articles,
        number=cover.number,
        chamber=cover.chamber,
        legislature=cover.legislature,
        date=cover.date,
    )
