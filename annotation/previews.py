"""Files that were read and wait for a person to look, correct and confirm."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict, replace
from datetime import date, timedelta
from typing import Any
from uuid import UUID, uuid4

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from annotation import corrections
from annotation.importing import Import, import_batch
from annotation.models import Preview
from annotation.readers.batches import Arrival, read_one
from annotation.readers.parsed import ParsedBill
from annotation.recognition import completed, foresee_batch
from thesaurus.errors import Refusal

KEPT_FOR = timedelta(days=1)
PARTICULARS = ("chamber", "number", "legislature", "title")


def stage(arrivals: Iterable[Arrival], user: User) -> list[Preview]:
    batch = uuid4()
    rows = [
        Preview(
            user=user,
            batch=batch,
            name=each.name,
            refusal=each.refusal,
            source_text=each.bill.source_text if each.bill else each.source_text,
            as_read=_frozen(each.as_read),
            corrected=_frozen(each.bill),
        )
        for each in arrivals
    ]
    Preview.objects.filter(created_at__lt=timezone.now() - KEPT_FOR).delete()
    return Preview.objects.bulk_create(rows, batch_size=50)


def waiting(user: User) -> QuerySet[Preview]:
    return Preview.objects.filter(user=user, created_at__gte=timezone.now() - KEPT_FOR)


def arrival_of(preview: Preview) -> Arrival:
    bill = _thawed(preview.corrected)
    refusal = corrections.obstacle(bill) if bill else preview.refusal
    return Arrival(preview.name, bill, refusal, as_read=_thawed(preview.as_read))


def correct(preview: Preview, revision: int, change: Callable[[ParsedBill], ParsedBill]) -> None:
    if preview.revision != revision or (bill := _thawed(preview.corrected)) is None:
        raise _out_of_date()
    _save(preview, revision, corrected=_frozen(change(bill)))


def read_again(preview: Preview, revision: int, text: str) -> None:
    """Split a text that the person has edited. Of earlier corrections, the particulars stay."""
    read = read_one(preview.name, text.encode(errors="replace"))
    bill, shown = read.bill, _thawed(preview.corrected)
    if bill and shown:
        before = read_one(preview.name, preview.source_text.encode()).bill or bill
        unedited, current = vars(completed(before)), vars(completed(shown))
        typed = {name: current[name] for name in PARTICULARS if current[name] != unedited[name]}
        bill = replace(bill, **typed)
    _save(preview, revision, corrected=_frozen(bill), refusal=read.refusal, source_text=text)


def restore(preview: Preview, revision: int) -> None:
    _save(preview, revision, corrected=preview.as_read or preview.corrected)


def confirm(user: User, batch: UUID, replaceable: Collection[str]) -> list[Import]:
    """Import what can be. `replaceable` has the ids of the bills that the page said would change.

    A file that would replace any other goes on waiting, as does one with a refusal.
    """
    ready = [
        (preview.pk, arrival)
        for preview in waiting(user).filter(batch=batch).defer("source_text")
        if not (arrival := arrival_of(preview)).refusal
    ]
    forecasts = foresee_batch([arrival for _pk, arrival in ready])
    ready = [
        each
        for each, (outcome, known) in zip(ready, filter(None, forecasts), strict=True)
        if outcome != "updated" or known is None or str(known.pk) in replaceable
    ]
    imports = []
    results = import_batch([arrival for _pk, arrival in ready], user)
    for pk, _arrival in ready:
        with transaction.atomic():
            imports.append(next(results))
            Preview.objects.filter(pk=pk).delete()
    return list(filter(None, imports))


def _save(preview: Preview, revision: int, **values: Any) -> None:
    current = Preview.objects.filter(pk=preview.pk, revision=revision)
    if not current.update(revision=revision + 1, **values):
        raise _out_of_date()


def _out_of_date() -> Refusal:
    return Refusal(_("The preview had changed meanwhile, so this correction was not applied."))


def _frozen(bill: ParsedBill | None) -> dict[str, Any] | None:
    if bill is None:
        return None
    return asdict(bill) | {"date": bill.date and bill.date.isoformat(), "source_text": ""}


def _thawed(stored: dict[str, Any] | None) -> ParsedBill | None:
    if stored is None:
        return None
    particulars = {name: stored[name] for name in ("number", "chamber", "legislature", "phase_id")}
    day = stored["date"] and date.fromisoformat(stored["date"])
    return ParsedBill.from_content(stored, date=day, **particulars)
