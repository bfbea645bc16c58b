"""Storing a bill that a reader has parsed."""

from dataclasses import asdict, dataclass
from typing import Literal

from django.contrib.auth.models import User
from django.db import transaction

from annotation import jobs
from annotation.legislatures import legislature_on
from annotation.models import Assignment, Bill, BillVersion
from annotation.readers.parsed import ParsedBill
from annotation.text_versions import store_articles
from annotation.units import Unit
from thesaurus.checksums import checksum


@dataclass(frozen=True)
class Import:
    bill: Bill
    outcome: Literal["new", "updated", "unchanged"]
    articles_before: int = 0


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

    if parsed.title not in ("", bill.title):
        bill.title = parsed.title
        bill.needs_check |= Assignment.objects.filter(bill=bill, article=None).exists()
    bill.phase_id = parsed.phase_id or bill.phase_id
    bill.date = parsed.date or bill.date
    bill.save()
    BillVersion.objects.create(
        bill=bill, checksum=fingerprint, content=content, file_name=file_name, imported_by=user
    )
    articles_before = bill.articles.filter(withdrawn=False).count()
    store_articles(bill, parsed)
    jobs.request_shortlists(bill)
    return Import(bill, "new" if created else "updated", articles_before)


def mark_checked(unit: Unit) -> None:
    """A person has looked at the descriptors of a text that changed after it was indexed."""
    record = unit.article or unit.bill
    record.needs_check = False
    record.save(update_fields=["needs_check"])
