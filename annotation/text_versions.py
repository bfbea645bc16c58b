"""Laying a bill's new text over its stored articles and commi.

Rows are updated or marked withdrawn, never deleted, because decisions point to them. A row follows
its words: when an inserted article or comma shifts the numbers, its decisions move with it.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from annotation.models import Article, Assignment, Bill, Comma
from annotation.readers.parsed import ParsedArticle, ParsedBill

# What can identify a row, from the surest clue to the weakest. Each clue has any number of keys.
Clues = list[list[Hashable]]


def store_articles(bill: Bill, parsed: ParsedBill) -> None:
    sources = [(False, article) for article in parsed.articles]
    sources += [(True, article) for article in parsed.decree_articles]
    laid_out = [_lay_out(bill, position, *source) for position, source in enumerate(sources)]
    articles = [article for article, _ in laid_out]
    stored = list(bill.articles.order_by("withdrawn", "position").prefetch_related("commi"))
    begun = Assignment.objects.filter(bill=bill).exists()
    for article in articles:
        article.needs_check = begun

    known = [_article_clues(article, list(article.commi.all())) for article in stored]
    for new, old in _pairs([_article_clues(*each) for each in laid_out], known):
        (article, commi), before = laid_out[new], stored[old]
        article.pk = before.pk
        article.needs_check = before.needs_check or (begun and before.text != article.text)
        earlier = sorted(before.commi.all(), key=lambda comma: comma.withdrawn)
        clues = [_comma_clues(comma, article.text) for comma in commi]
        for now, then in _pairs(clues, [_comma_clues(comma, before.text) for comma in earlier]):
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


def _pairs(new: Sequence[Clues], old: Sequence[Clues]) -> list[tuple[int, int]]:
    """Match positions by the first clue, those that are left by the second, and so on."""
    matched: dict[int, int] = {}
    taken: set[int] = set()
    for clue in range(len(new[0]) if new else 0):
        holders = defaultdict(list)
        for position in reversed(range(len(old))):
            for key in old[position][clue]:
                holders[key].append(position)
        for position, clues in enumerate(new):
            for key in clues[clue]:
                while position not in matched and holders[key]:
                    if (candidate := holders[key].pop()) not in taken:
                        matched[position] = candidate
                        taken.add(candidate)
    return list(matched.items())


def _article_clues(article: Article, commi: Sequence[Comma]) -> Clues:
    part, number, heading = article.in_decree, article.number, article.heading
    return [
        [(part, article.text, number)],
        [(part, article.text)],
        [(part, heading, number)] if heading else [],
        [(part, heading)] if heading else [],
        [(part, _words(comma, article.text)) for comma in commi if not comma.withdrawn],
        [(part, number)],
    ]


def _comma_clues(comma: Comma, text: str) -> Clues:
    if comma.withdrawn:  # its offsets point into a text that is gone
        return [[], [], [comma.number]]
    words = _words(comma, text)
    return [[(words, comma.number)], [words], [comma.number]]


def _words(comma: Comma, text: str) -> str:
    return text[comma.start : comma.end].removeprefix(comma.number)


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
