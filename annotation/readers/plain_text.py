"""Bills as plain text."""

from annotation.readers.parsed import ParsedBill, Unsplit
from annotation.readers.splitting.cover import read_cover
from annotation.readers.splitting.other_documents import check_is_a_bill
from annotation.readers.splitting.splitter import split_articles
from thesaurus.errors import Refusal
from thesaurus.text import repair


def read_plain_text(text: str) -> ParsedBill:
    # Converters on Windows double the carriage return, which is not a blank line.
    text = repair(text.replace("\r\r\n", "\n"))
    check_is_a_bill(text)
    try:
        split = split_articles(text)
    except Refusal as error:
        raise Unsplit(str(error), text) from error
    cover = read_cover(text)
    return ParsedBill(
        title=cover.title,
        articles=split.articles,
        decree_articles=split.decree_articles,
        number=cover.number,
        chamber=cover.chamber,
        legislature=cover.legislature,
        date=cover.date,
        source_text=text,
    )
