"""What a ranker can learn from an archived bill."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Protocol

from annotation.archive.dump import Classification, DumpedBill
from annotation.notation import Place, converts_decree, read_places
from annotation.readers.parsed import ParsedArticle, ParsedBill
from inference.texts import Example, Outline, Text


class Classified(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def classifications(self) -> Sequence[Classification]: ...


def codes_by_place(bill: Classified) -> dict[Place, set[str]]:
    codes = defaultdict(set)
    for classification in bill.classifications:
        for place in read_places(classification.notation).places:
            codes[place].add(classification.code)
    return codes


def articles_at(bill: Classified, text: ParsedBill) -> dict[Place, ParsedArticle]:
    """The article that each of the bill's places stands for, where `text` has it."""
    own = {article.number: article for article in text.articles}
    decree = {article.number: article for article in text.decree_articles}
    converts = converts_decree(bill.title, text.articles[0].text, bool(decree))
    return {
        place: article
        for place in codes_by_place(bill)
        if (article := (decree if converts and not place.of_the_bill else own).get(place.article))
    }


def codes_by_article(bill: Classified, text: ParsedBill) -> dict[tuple[str, str], set[str]]:
    """By the article's name and text, with the descriptors of all its commi."""
    found: dict[tuple[str, str], set[str]] = defaultdict(set)
    codes_at = codes_by_place(bill)
    texts = {id(article): article.text for article in text.all_articles}
    for place, article in articles_at(bill, text).items():
        name = Place(article.number, of_the_bill=place.of_the_bill)
        found[str(name), texts[id(article)]] |= codes_at[place]
    return found


def outline_of(bill: DumpedBill) -> Outline:
    articles = sorted(tuple(sorted(codes)) for codes in codes_by_place(bill).values())
    presented = bill.date.isoformat() if bill.date else ""
    return Outline(str(bill.phase_id), bill.title, tuple(articles), presented)


def examples_of(bill: DumpedBill, text: ParsedBill | None) -> Iterator[Example]:
    """Its title and, if its text is here, its articles."""
    labelled = [(Text(bill.title, "bill"), {c.code for c in bill.classifications if c.whole_bill})]
    if text:
        labelled += [
            (Text(each), codes) for (_, each), codes in codes_by_article(bill, text).items()
        ]
    for each, codes in labelled:
        if each.text and codes:
            yield Example(each, tuple(sorted(codes)), str(bill.phase_id), "", bill.legislature)
