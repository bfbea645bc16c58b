"""Storing bills that a reader has parsed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from django.contrib.auth.models import User
from django.db import transaction

from annotation import jobs, review
from annotation.legislatures import legislature_on
from annotation.models import ArchivedBill, Assignment, Bill, BillVersion
from annotation.readers.batches import Arrival
from annotation.readers.parsed import ParsedBill
from annotation.text_versions import store_articles
from annotation.units import Unit
from thesaurus.checksums import checksum

Outcome = Literal["new", "updated", "unchanged"]


@dataclass(frozen=True)
class Import:
    bill: Bill
    outcome: Outcome


def completed(parsed: ParsedBill) -> ParsedBill:
    """With what the file leaves unsaid, where its date or the archive can tell."""
    chamber, legislature = parsed.chamber or "S", parsed.legislature or legislature_on(parsed.date)
    archived = ArchivedBill.objects.filter(chamber=chamber, number=parsed.number.upper())
    phase_id = parsed.phase_id
    if legislature and parsed.number and not phase_id:
        phase_id = archived.filter(legislature=legislature).values_list("pk", flat=True).first()
    return replace(parsed, chamber=chamber, legislature=legislature, phase_id=phase_id)


def identity_of(parsed: ParsedBill) -> str:
    """Numbers restart in each legislature and titles recur, so neither alone names a bill.

    In doubt a file becomes a bill of its own, which overwrites nothing.
    """
    legislature = parsed.legislature or legislature_on(parsed.date)
    scope = legislature if legislature and parsed.number else checksum(parsed.content)
    return f"{scope}/{parsed.chamber or 'S'}/{parsed.number.upper()}"


def foresee(parsed: ParsedBill, as_read: ParsedBill | None = None) -> tuple[Outcome, Bill | None]:
    """What importing would do. `as_read` is the file before a person corrected it."""
    earlier = BillVersion.objects.filter(read_checksum=_read_checksum(as_read or parsed))
    version = earlier.order_by("pk").last()
    same_file = version.bill if version and version.checksum == _latest(version.bill) else None
    if same_file and as_read in (None, parsed):
        return "unchanged", same_file  # with whatever corrections it got the first time
    if bill := Bill.objects.filter(identity=identity_of(parsed)).first():
        return "unchanged" if _latest(bill) == checksum(parsed.content) else "updated", bill
    if same_file and not (same_file.number and same_file.legislature):
        return "updated", same_file  # the person now says which bill it is
    return "new", None


def import_batch(arrivals: Sequence[Arrival], user: User | None = None) -> Iterator[Import | None]:
    """One result for each arrival, None where it holds no bill."""
    last = {identity_of(each.bill): each for each in arrivals if each.bill}
    for arrival in arrivals:
        if (parsed := arrival.bill) is None:
            yield None
            continue
        # A folder with two texts of a bill must not swing it back and forth at every import.
        outdated = (
            last[identity_of(parsed)] is not arrival
            and BillVersion.objects.filter(
                bill__identity=identity_of(parsed), checksum=checksum(parsed.content)
            ).exists()
        )
        yield import_bill(parsed, arrival.name, user, as_read=arrival.as_read, update=not outdated)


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

    read_checksum, parsed = _read_checksum(as_read or parsed), completed(parsed)
    content = parsed.content
    identity = identity_of(parsed)
    particulars = {name: getattr(parsed, name) for name in ("chamber", "legislature", "number")}
    if known and known.identity != identity:
        Bill.objects.filter(pk=known.pk).update(identity=identity, **particulars)
    bill, created = Bill.objects.select_for_update().get_or_create(particulars, identity=identity)
    if not (created or known) and _latest(bill) == checksum(content):  # someone was quicker
        return Import(bill, "unchanged")
    if parsed.title not in ("", bill.title):
        bill.title = parsed.title
        bill.needs_check |= Assignment.objects.filter(bill=bill, article=None).exists()
    bill.phase_id = parsed.phase_id or bill.phase_id
    bill.date = parsed.date or bill.date
    bill.save()
    BillVersion.objects.create(
        bill=bill,
        checksum=checksum(content),
        read_checksum=read_checksum,
        content=content,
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


def _latest(bill: Bill) -> str | None:
    return bill.versions.order_by("pk").values_list("checksum", flat=True).last()


def _read_checksum(parsed: ParsedBill) -> str:
    return checksum([identity_of(parsed), parsed.content])
