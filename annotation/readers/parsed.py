"""What every reader returns, whatever the format of the file."""

import datetime
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from thesaurus.errors import Refusal


@dataclass(frozen=True)
class ParsedComma:
    number: str  # "1", "2-bis"; unique in its article
    text: str  # as printed, from its number on, one paragraph a line


@dataclass(frozen=True)
class ParsedArticle:
    number: str  # "1", "2-bis"; unique among the bill's articles, or among the decree's
    heading: str  # without parentheses; empty when the article has none
    commi: tuple[ParsedComma, ...]

    @property
    def text(self) -> str:
        """As the training data has it."""
        heading = [f"({self.heading})"] if self.heading else []
        return "\n".join(heading + [comma.text for comma in self.commi])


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
    # What the splitter was given, for a person to correct. Empty for a structured file.
    source_text: str = field(default="", compare=False, repr=False)

    @property
    def all_articles(self) -> tuple[ParsedArticle, ...]:
        return self.articles + self.decree_articles

    @property
    def content(self) -> dict[str, Any]:
        """The words alone, as JSON."""
        return {
            "title": self.title,
            "articles": [asdict(article) for article in self.articles],
            "decree_articles": [asdict(article) for article in self.decree_articles],
        }

    @property
    def summary(self) -> dict[str, Any]:
        def outline(articles: tuple[ParsedArticle, ...]) -> list[dict[str, str | None]]:
            return [{"number": each.number, "heading": each.heading or None} for each in articles]

        return {
            "number": self.number or None,
            "title": self.title or None,
            "articles": outline(self.articles),
            "decree_articles": outline(self.decree_articles),
        }

    @classmethod
    def from_content(cls, content: dict[str, Any], **particulars: Any) -> Self:
        def articles(part: str) -> tuple[ParsedArticle, ...]:
            return tuple(
                ParsedArticle(**each | {"commi": tuple(ParsedComma(**c) for c in each["commi"])})
                for each in content[part]
            )

        return cls(
            content["title"], articles("articles"), articles("decree_articles"), **particulars
        )


class Unsplit(Refusal):
    """A text whose articles could not be told apart. A person can correct it and try again."""

    def __init__(self, reason: str, text: str) -> None:
        super().__init__(reason)
        self.text = text  # the one that the line numbers in `reason` count in
