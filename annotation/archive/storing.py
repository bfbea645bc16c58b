"""The archive in the database: importing a dump, reading it back, and finding its texts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import batched

from django.db import transaction
from django.db.models import OuterRef, QuerySet

from annotation.archive.dump import Classification, Dump, DumpedBill
from annotation.archive.lessons import articles_at
from annotation.models import ArchivedBill, ArchivedClassification, ArchiveFile, Bill, BillVersion
from annotation.readers.parsed import ParsedBill

BILLS_AT_ONCE = 500
PARTICULARS = ("legislature", "chamber", "number", "title", "date")


def was_imported(checksum: str) -> bool:
    return ArchiveFile.objects.filter(checksum=checksum).exists()


@transaction.atomic
def store_dump(dump: Dump, name: str, checksum: str) -> ArchiveFile:
    """A bill that is archived already takes the dump's classifications. Other bills stay.

    Texts that came with no phase id get it by their number.
    """
    file = ArchiveFile.objects.create(name=name, checksum=checksum, remarks=dump.remarks)
    ArchivedBill.objects.bulk_create(
        (
            ArchivedBill(bill.phase_id, file=file, **{n: getattr(bill, n) for n in PARTICULARS})
            for bill in dump.bills
        ),
        batch_size=BILLS_AT_ONCE,
        update_conflicts=True,
        unique_fields=["phase_id"],
        update_fields=["file", *PARTICULARS],
    )
    ArchivedClassification.objects.filter(bill__file=file).delete()
    for bills in batched(dump.bills, BILLS_AT_ONCE, strict=False):
        ArchivedClassification.objects.bulk_create(
            ArchivedClassification(bill_id=bill.phase_id, **vars(classification))
            for bill in bills
            for classification in bill.classifications
        )
    same = ArchivedBill.objects.filter(
        legislature=OuterRef("legislature"), chamber=OuterRef("chamber"), number=OuterRef("number")
    )
    Bill.objects.filter(phase_id=None).exclude(number="").update(phase_id=same.values("pk")[:1])
    return file


def with_texts(bills: QuerySet[ArchivedBill]) -> Iterator[tuple[DumpedBill, ParsedBill | None]]:
    """Each bill, with the one among its imported texts that its references fit best."""
    rows = bills.order_by("pk").values("phase_id", *PARTICULARS)
    for part in batched(rows, BILLS_AT_ONCE, strict=False):
        ids = [row["phase_id"] for row in part]
        classifications, texts = _classifications(ids), _texts(ids)
        for row in part:
            bill = DumpedBill(**row, classifications=tuple(classifications[row["phase_id"]]))
            own = texts[bill.phase_id]
            yield bill, max(own, key=lambda text: len(articles_at(bill, text)), default=None)


def _classifications(phase_ids: Sequence[int]) -> dict[int, list[Classification]]:
    found = defaultdict(list)
    rows = ArchivedClassification.objects.filter(bill__in=phase_ids).order_by("pk")
    for bill, code, whole_bill, notation in rows.values_list(
        "bill", "code", "whole_bill", "notation"
    ):
        found[bill].append(Classification(code, whole_bill, notation))
    return found


def _texts(phase_ids: Sequence[int]) -> dict[int | None, list[ParsedBill]]:
    """Earliest first: a bill is indexed when it is presented."""
    found = defaultdict(list)
    versions = BillVersion.objects.filter(bill__phase_id__in=phase_ids).order_by("pk")
    for phase_id, content in versions.values_list("bill__phase_id", "content"):
        found[phase_id].append(ParsedBill.from_content(content))
    return found
