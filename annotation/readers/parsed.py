"""What every reader returns, whatever the format of the file."""

import datetime
from dataclasses import dataclass


@dataclass(frozen=True)
class ParsedComma:
    number: str  # "1", "2-bis"; unique in its article
    text: str  # as printed, from its number on, one paragraph a line


@dataclass(frozen=True)
class ParsedArticle:
    number: str  # "1", "2-bis"; unique among the bill's articles, or among the decree's
    heading: str  # without parentheses; empty when the article has none
    commi: tuple[ParsedComma, ...]


@dataclass(frozen=True)
class ParsedBill:
    title: str  # empty when the file gives none
    articles: tuple[ParsedArticle, ...]
    decree_articles: tuple[ParsedArticle, ...] = ()
    number: str = ""
    chamber: str = ""  # "S" for the Senate, "C" for the Camera, empty when unknown
    legislature: int | None = None
    phase_id: int | None = None
    date: datetime.date | None = None
