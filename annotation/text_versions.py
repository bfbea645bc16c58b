"""Laying a bill's new text over its stored articles and commi.

Rows are updated or marked withdrawn, never deleted, because decisions point to them. A row follows
its words: when an inserted article or comma shifts the numbers, its decisions move with it.
"""

from collections import defaultdict
from collections.abc import Sequence

from django.db.models import F, OuterRef

from annotation.models import Article, Assignment, Bill, Comma
from annotation.pairing import Pairing, wording
from annotation.readers.parsed import ParsedArticle, ParsedBill


def store_articles(bill: Bill, parsed: ParsedBill) -> None:
    laid_out = [
        _lay_out(bill, at, at >= len(parsed.articles), source)
        for at, source in enumerate(parsed.all_articles)
    ]
    articles = [article for article, _ in laid_out]
    commi = [comma for _, own in laid_out for comma in own]
    stored = list(bill.articles.order_by("withdrawn", "position").prefetch_related("commi"))
    stored_commi = [comma for article in stored for comma in article.commi.all()]
    stored_commi.sort(key=lambda comma: comma.withdrawn)

    begun = Assignment.objects.filter(bill=bill).exists()
    for article in articles:
        article.needs_check = begun
    for article, before in _pair_articles(articles, stored, [*commi, *stored_commi]):
        article.pk = before.pk
        changed = wording(before.text) != wording(article.text)
        article.needs_check = before.needs_check or (begun and changed)
    bill.articles.update(withdrawn=True)
    Article.objects.bulk_create(
        articles,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[
            "in_decree",
            "number",
            "position",
            "heading",
            "text",
            "withdrawn",
            "needs_check",
        ],
    )

    pairing = _pair_commi(commi, stored_commi)
    for comma, earlier in pairing.pairs:
        comma.pk = earlier.pk
    gone = list(pairing.old.values())
    for comma in gone:
        comma.last_text, comma.withdrawn = comma.text, True
    Comma.objects.bulk_create(
        commi + gone,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["article", "number", "position", "start", "end", "withdrawn", "last_text"],
    )
    moved = Assignment.objects.filter(bill=bill, comma__isnull=False).exclude(
        article=F("comma__article")
    )
    moved.update(article=Comma.objects.filter(pk=OuterRef("comma")).values("article"))


def _pair_articles(
    new: Sequence[Article], old: Sequence[Article], commi: Sequence[Comma]
) -> list[tuple[Article, Article]]:
    commi_of = defaultdict(list)
    for comma in commi if old else ():
        if not comma.withdrawn:
            commi_of[id(comma.article)].append(_words(comma))
    pairing = Pairing(new, old)
    pairing.by(lambda a: [(a.in_decree, wording(a.text), a.number)])
    pairing.by(lambda a: [(a.in_decree, wording(a.text))])
    pairing.by(lambda a: [wording(a.text)], unique=True)  # it turned out to be the decree's
    pairing.by(lambda a: [(a.in_decree, a.heading, a.number)] if a.heading else [])
    pairing.by(lambda a: [(a.in_decree, a.heading)] if a.heading else [])
    pairing.by(lambda a: [(a.in_decree, words) for words in commi_of[id(a)]])
    pairing.by_likeness(lambda a: a.text, lambda a: a.in_decree)
    pairing.by(lambda a: [(a.in_decree, a.number)])
    return pairing.pairs


def _pair_commi(new: Sequence[Comma], old: Sequence[Comma]) -> Pairing[Comma]:
    """Never by number alone: a comma that was rewritten from scratch is another comma."""
    pairing = Pairing(new, old)
    pairing.by(lambda c: [(c.article.pk, _words(c), c.number)])
    pairing.by(lambda c: [(c.article.pk, _words(c))])
    pairing.by(lambda c: [_words(c)], unique=True)  # it has moved to another article
    pairing.by_likeness(lambda c: c.text.removeprefix(c.number), lambda c: c.article.pk)
    return pairing


def _words(comma: Comma) -> str:
    return wording(comma.text.removeprefix(comma.number))


def _lay_out(
    bill: Bill, position: int, in_decree: bool, source: ParsedArticle
) -> tuple[Article, list[Comma]]:
    article = Article(
        bill=bill,
        in_decree=in_decree,
        number=source.number,
        position=position,
        heading=source.heading,
        text=source.text,
    )
    commi = []
    start = len(f"({source.heading})\n") if source.heading else 0
    for place, comma in enumerate(source.commi):
        end = start + len(comma.text)
        commi.append(
            Comma(article=article, number=comma.number, position=place, start=start, end=end)
        )
        start = end + 1
    return article, commi
