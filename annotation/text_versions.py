"""Laying a bill's new text over its stored articles and commi.

Rows are updated or marked withdrawn, never deleted, because decisions point to them. A row follows
its words: when an inserted article or comma shifts the numbers, its decisions move with it.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from annotation.models import Article, Assignment, Bill, Comma
from annotation.readers.parsed import ParsedArticle, ParsedBill

Keys = tuple[Hashable, Hashable]  # words, number


def store_articles(bill: Bill, parsed: ParsedBill) -> None:
    sources = [(False, article) for article in parsed.articles]
    sources += [(True, article) for article in parsed.decree_articles]
    laid_out = [_lay_out(bill, position, *source) for position, source in enumerate(sources)]
    articles = [article for article, _ in laid_out]
    stored = list(bill.articles.order_by("withdrawn", "position").prefetch_related("commi"))
    indexed = set(Assignment.objects.filter(bill=bill).values_list("article", flat=True))

    for new, old in _pairs(list(map(_keys, articles)), list(map(_keys, stored))):
        (article, commi), before = laid_out[new], stored[old]
        article.pk = before.pk
        changed = before.pk in indexed and before.text != article.text
        article.needs_check = before.needs_check or changed
        earlier = sorted(before.commi.all(), key=lambda comma: comma.withdrawn)
        keys = [_comma_keys(comma, article.text) for comma in commi]
        for now, then in _pairs(keys, [_comma_keys(comma, before.text) for comma in earlier]):
            commi[now].pk = earlier[then].pk

    bill.articles.update(withdrawn=True)
    Article.objects.bulk_create(
        articles,
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["number", "position", "heading", "text", "withdrawn", "needs_check"],
    )
    Comma.objects.filter(article__bill=bill, article__withdrawn=False).update(withdrawn=True)
    Comma.objects.bulk_create(
        [comma for _, commi in laid_out for comma in commi],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["number", "position", "start", "end", "withdrawn"],
    )


def _pairs(new: Sequence[Keys], old: Sequence[Keys]) -> list[tuple[int, int]]:
    """Match positions by words and number, then by words alone, then by number alone."""
    matched: dict[int, int] = {}
    for part in (slice(0, 2), slice(0, 1), slice(1, 2)):
        taken = set(matched.values())
        free = defaultdict(list)
        for position in reversed(range(len(old))):
            if position not in taken:
                free[old[position][part]].append(position)
        for position, keys in enumerate(new):
            if position not in matched and free[keys[part]]:
                matched[position] = free[keys[part]].pop()
    return list(matched.items())


def _keys(article: Article) -> Keys:
    return (article.in_decree, article.text), (article.in_decree, article.number)


def _comma_keys(comma: Comma, text: str) -> Keys:
    # A withdrawn comma's offsets point into a text that is gone.
    words = None if comma.withdrawn else text[comma.start : comma.end].removeprefix(comma.number)
    return words, comma.number


def _lay_out(
    bill: Bill, position: int, in_decree: bool, source: ParsedArticle
) -> tuple[Article, list[Comma]]:
    """Write the article's text as the training data has it, and place its commi in it."""
    heading = [f"({source.heading})"] if source.heading else []
    article = Article(
        bill=bill,
        in_decree=in_decree,
        number=source.number,
        position=position,
        heading=source.heading,
        text="\n".join(heading + [comma.text for comma in source.commi]),
    )
    commi = []
    start = len(heading[0]) + 1 if heading else 0
    for place, comma in enumerate(source.commi):
        end = start + len(comma.text)
        commi.append(
            Comma(article=article, number=comma.number, position=place, start=start, end=end)
        )
        start = end + 1
    return article, commi
