"""Storing a bill that a reader has parsed."""

from dataclasses import asdict, dataclass
from typing import Literal

from django.contrib.auth.models import User
from django.db import transaction

from annotation import jobs
from annotation.legislatures import legislature_on
from annotation.models import Article, Assignment, Bill, BillVersion, Comma
from annotation.readers.parsed import ParsedArticle, ParsedBill
from thesaurus.checksums import checksum


@dataclass(frozen=True)
class Import:
    bill: Bill
    outcome: Literal["new", "updated", "unchanged"]


@transaction.atomic
def import_bill(
    parsed: ParsedBill, file_name: str, user: User | None = None, *, update: bool = True
) -> Import:
    """Store a new bill, or a new text of a known one, and ask for its shortlists."""
    content = {
        "title": parsed.title,
        "articles": [asdict(article) for article in parsed.articles],
        "decree_articles": [asdict(article) for article in parsed.decree_articles],
    }
    fingerprint = checksum(content)
    chamber = parsed.chamber or "S"
    legislature = parsed.legislature or legislature_on(parsed.date)
    # Numbers restart in each legislature and titles recur, so neither alone names a bill.
    # In doubt a file becomes a bill of its own, which overwrites nothing.
    scope = legislature if legislature and parsed.number else fingerprint
    bill, created = Bill.objects.select_for_update().get_or_create(
        identity=f"{scope}/{chamber}/{parsed.number.upper()}",
        defaults={"chamber": chamber, "legislature": legislature, "number": parsed.number},
    )
    latest = bill.versions.order_by("pk").values_list("checksum", flat=True).last()
    if not created and (latest == fingerprint or not update):
        return Import(bill, "unchanged")

    bill.title = parsed.title or bill.title
    bill.phase_id = parsed.phase_id or bill.phase_id
    bill.date = parsed.date or bill.date
    bill.save()
    BillVersion.objects.create(
        bill=bill, checksum=fingerprint, content=content, file_name=file_name, imported_by=user
    )
    _store_articles(bill, parsed)
    jobs.request_shortlists(bill)
    return Import(bill, "new" if created else "updated")


def _store_articles(bill: Bill, parsed: ParsedBill) -> None:
    """Rows are updated or marked withdrawn, never deleted: decisions point to them."""
    indexed = Assignment.objects.filter(bill=bill).values("article")
    before = {(old.in_decree, old.number): old for old in bill.articles.filter(pk__in=indexed)}
    sources = [(False, article) for article in parsed.articles]
    sources += [(True, article) for article in parsed.decree_articles]

    articles, commi = [], []
    for position, (in_decree, source) in enumerate(sources):
        article = Article(
            bill=bill,
            in_decree=in_decree,
            number=source.number,
            position=position,
            heading=source.heading,
        )
        commi += _lay_out(article, source)
        if old := before.get((in_decree, source.number)):
            article.changed_after_indexing = old.changed_after_indexing or old.text != article.text
        articles.append(article)

    bill.articles.update(withdrawn=True)
    Article.objects.bulk_create(
        articles,
        update_conflicts=True,
        unique_fields=["bill", "in_decree", "number"],
        update_fields=["position", "heading", "text", "withdrawn", "changed_after_indexing"],
    )
    Comma.objects.filter(article__bill=bill, article__withdrawn=False).update(withdrawn=True)
    Comma.objects.bulk_create(
        commi,
        update_conflicts=True,
        unique_fields=["article", "number"],
        update_fields=["position", "start", "end", "withdrawn"],
    )


def _lay_out(article: Article, source: ParsedArticle) -> list[Comma]:
    """Write the article's text as the training data has it, and place its commi in it."""
    lines = [f"({source.heading})"] if source.heading else []
    start = len(lines[0]) + 1 if lines else 0
    commi = []
    for position, comma in enumerate(source.commi):
        end = start + len(comma.text)
        commi.append(
            Comma(article=article, number=comma.number, position=position, start=start, end=end)
        )
        lines.append(comma.text)
        start = end + 1
    article.text = "\n".join(lines)
    return commi
