"""A bill as every export sees it, whether it was indexed here or comes from the archive."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import batched

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from annotation.archive.dump import Classification, DumpedBill
from annotation.archive.storing import BILLS_AT_ONCE, with_texts
from annotation.classification import classifications_of
from annotation.models import ArchivedBill, Bill, BillVersion
from annotation.readers.parsed import ParsedBill
from thesaurus.versions import current_concepts

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Entry(Classification):
    label: str  # empty for a code that the thesaurus lacks


@dataclass(frozen=True)
class Record:
    key: str  # the phase id or, failing that, a name of our own
    phase_id: int | None
    legislature: int | None
    chamber: str
    number: str
    title: str
    date: datetime.date | None
    state: str  # "validated", "draft" or "archived"
    classifications: tuple[Entry, ...]
    text: ParsedBill | None

    @property
    def is_draft(self) -> bool:
        return self.state == "draft"

    @property
    def name(self) -> str:
        return f"{self.chamber}. {self.number}" if self.number else _("No number")


def records_of(bills: QuerySet[Bill]) -> Iterator[Record]:
    keys = set()
    for part in batched(bills.order_by("pk"), BILLS_AT_ONCE, strict=False):
        tables = classifications_of(part)
        versions = BillVersion.objects.filter(bill__in=part).order_by("pk")
        latest = dict(versions.values_list("bill", "content"))
        for bill in part:
            # A committee's text has the phase id of the text as presented.
            is_first = bill.phase_id and bill.phase_id not in keys
            keys.add(bill.phase_id)
            entries = []
            for row in tables[bill.pk]:
                code, label = row.descriptor.code, row.descriptor.label
                entries += [Entry(code, True, "", label)] * row.whole_bill
                entries += [Entry(code, False, row.notation, label)] * bool(row.references)
            yield _record(
                str(bill.phase_id) if is_first else f"local-{bill.pk}",
                bill,
                "validated" if bill.state == Bill.State.VALIDATED else "draft",
                entries,
                ParsedBill.from_content(latest[bill.pk]),
            )


def archived_records(bills: QuerySet[ArchivedBill]) -> Iterator[Record]:
    labels = {code: concept.label for code, concept in current_concepts().items()}
    for bill, text in with_texts(bills):
        entries = [Entry(**vars(c), label=labels.get(c.code, "")) for c in bill.classifications]
        yield _record(str(bill.phase_id), bill, "archived", entries, text)


def xml_text(text: str) -> str:
    return NOT_IN_XML.sub(" ", text)


def _record(
    key: str, bill: Bill | DumpedBill, state: str, entries: list[Entry], text: ParsedBill | None
) -> Record:
    particulars = (bill.phase_id, bill.legislature, bill.chamber, bill.number, bill.title)
    return Record(key, *particulars, bill.date, state, tuple(entries), text)
