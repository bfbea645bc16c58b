"""Storing bills that a reader has parsed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction

from annotation import jobs, review
from annotation.models import Assignment, Bill, BillVersion
from annotation.pairing import wording
from annotation.readers.batches import Arrival
from annotation.readers.parsed import ParsedBill
from annotation.recognition import (
    Outcome,
    completed,
    fingerprint,
    foresee,
    identity_of,
    latest_checksum,
    outdated,
    read_checksum,
)
from annotation.text_versions import store_articles
from annotation.units import Unit


@dataclass(frozen=True)
class Import:
    bill: Bill
    outcome: Outcome


def import_batch(arrivals: Sequence[Arrival], user: User | None = None) -> Iterator[Import | None]:
    """One result for each arrival, None where it holds no bill."""
    for arrival, is_outdated in zip(arrivals, outdated(arrivals), strict=True):
        if arrival.bill is None:
            yield None
        else:
            as_read, update = arrival.as_read, not is_outdated
            yield import_bill(arrival.bill, arrival.name, user, as_read=as_read, update=update)


@transaction.atomic
def import_bill(
    parsed: ParsedBill,
    file_name: str,
    user: User | None = None,
    *,
    as_read: ParsedBill | None = None,
    update: bool = True,
) -> Import:
    """Store a new bill, or a new text of a known one, and ask for its shortlists."""
    outcome, known = foresee(parsed, as_read)
    if known and (outcome == "unchanged" or not update):
        if parsed.phase_id:
            Bill.objects.filter(pk=known.pk, phase_id=None).update(phase_id=parsed.phase_id)
        return Import(known, "unchanged")

    of_the_file, parsed = read_checksum(as_read or parsed), completed(parsed)
    identity, checksum = identity_of(parsed), fingerprint(parsed)
    particulars = {name: getattr(parsed, name) for name in ("chamber", "legislature", "number")}
    if known and known.identity != identity:
        Bill.objects.filter(pk=known.pk).update(identity=identity, **particulars)
    bill, created = Bill.objects.select_for_update().get_or_create(particulars, identity=identity)
    if not (created or known) and latest_checksum(bill) == checksum:  # someone was quicker
        return Import(bill, "unchanged")
    if wording(parsed.title) not in ("", wording(bill.title)):
        bill.needs_check |= Assignment.objects.filter(bill=bill, article=None).exists()
    bill.title = parsed.title or bill.title
    bill.phase_id = parsed.phase_id or bill.phase_id
    bill.date = parsed.date or bill.date
    bill.save()
    BillVersion.objects.create(
        bill=bill,
        checksum=checksum,
        read_checksum=of_the_file,
        content=parsed.content,
        file_name=file_name,
        imported_by=user,
    )
    store_articles(bill, parsed)
    review.reopen(bill, user)
    jobs.request_shortlists(bill)
    return Import(bill, "new" if created else "updated")


def mark_checked(unit: Unit) -> None:
    """A person has looked at the descriptors of a text that changed after it was indexed."""
    record = unit.article or unit.bill
    record.needs_check = False
    record.save(update_fields=["needs_check"])
