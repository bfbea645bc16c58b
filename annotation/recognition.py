"""Whether a file is a new bill, a new text of a known one, or nothing new."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from annotation.legislatures import legislature_on
from annotation.models import ArchivedBill, Bill, BillVersion
from annotation.pairing import wording
from annotation.readers.batches import Arrival
from annotation.readers.parsed import ParsedBill
from thesaurus.checksums import checksum

Outcome = Literal["new", "updated", "unchanged"]


class Forecast(NamedTuple):
    outcome: Outcome
    bill: Bill | None


def completed(parsed: ParsedBill) -> ParsedBill:
    """With what the file leaves unsaid, where its date or the archive can tell."""
    chamber, legislature = parsed.chamber or "S", parsed.legislature or legislature_on(parsed.date)
    archived = ArchivedBill.objects.filter(chamber=chamber, number__iexact=parsed.number)
    phase_id = parsed.phase_id
    if legislature and parsed.number and not phase_id:
        phase_id = archived.filter(legislature=legislature).values_list("pk", flat=True).first()
    return replace(parsed, chamber=chamber, legislature=legislature, phase_id=phase_id)


def fingerprint(parsed: ParsedBill) -> str:
    """The same for one text in any format."""
    parts = [
        [
            [each.number, wording(each.heading), [(c.number, wording(c.text)) for c in each.commi]]
            for each in part
        ]
        for part in (parsed.articles, parsed.decree_articles)
    ]
    return checksum([wording(parsed.title).rstrip("."), parts])


def identity_of(parsed: ParsedBill) -> str:
    """Numbers restart in each legislature and titles recur, so neither alone names a bill.

    In doubt a file becomes a bill of its own, which overwrites nothing.
    """
    legislature = parsed.legislature or legislature_on(parsed.date)
    scope = legislature if legislature and parsed.number else fingerprint(parsed)
    number = re.sub(r"[ /-]+", "-", parsed.number.upper().lstrip("0"))
    return f"{scope}/{parsed.chamber or 'S'}/{number}"


def read_checksum(as_read: ParsedBill) -> str:
    return checksum([identity_of(as_read), fingerprint(as_read)])


def latest_checksum(bill: Bill) -> str | None:
    return bill.versions.order_by("pk").values_list("checksum", flat=True).last()


def recalled(arrival: Arrival) -> Arrival:
    """With the corrections that the same file got when it was imported."""
    read = arrival.bill
    if read is None or (version := _made_from(read)) is None:
        return replace(arrival, as_read=read)
    if (version.checksum, version.bill.identity) == (fingerprint(read), identity_of(read)):
        return replace(arrival, as_read=read)
    stored = {name: getattr(version.bill, name) for name in ("chamber", "legislature", "number")}
    kept = {name: getattr(read, name) for name in ("phase_id", "date", "source_text")}
    corrected = ParsedBill.from_content(version.content, **stored, **kept)
    return replace(arrival, bill=corrected, as_read=read)


def foresee(parsed: ParsedBill, as_read: ParsedBill | None = None) -> Forecast:
    """What importing would do. `as_read` is the file, if a person has had it to correct."""
    same_file = version.bill if (version := _made_from(as_read or parsed)) else None
    if same_file and as_read is None:
        return Forecast("unchanged", same_file)
    if bill := Bill.objects.filter(identity=identity_of(parsed)).first():
        is_same = latest_checksum(bill) == fingerprint(parsed)
        return Forecast("unchanged" if is_same else "updated", bill)
    if same_file and not (same_file.number and same_file.legislature):
        return Forecast("updated", same_file)  # the person now says which bill it is
    return Forecast("new", None)


def outdated(arrivals: Sequence[Arrival]) -> Iterator[bool]:
    """Texts that were imported before, and that a later one of the batch would replace again."""
    identities = [each.bill and identity_of(each.bill) for each in arrivals]
    last = {identity: position for position, identity in enumerate(identities)}
    for position, (arrival, identity) in enumerate(zip(arrivals, identities, strict=True)):
        if arrival.bill is None or last[identity] == position:
            yield False
        else:
            versions = BillVersion.objects.filter(bill__identity=identity)
            yield versions.filter(checksum=fingerprint(arrival.bill)).exists()


def foresee_batch(arrivals: Sequence[Arrival]) -> Iterator[Forecast | None]:
    """One for each arrival, None where it holds no bill. Each counts on those before it."""
    pending: dict[str, ParsedBill] = {}
    for arrival, is_outdated in zip(arrivals, outdated(arrivals), strict=True):
        if arrival.bill is None:
            yield None
            continue
        identity = identity_of(arrival.bill)
        outcome, known = foresee(arrival.bill, arrival.as_read)
        if is_outdated:
            outcome = "unchanged"
        elif before := pending.get(identity):
            outcome = "unchanged" if fingerprint(before) == fingerprint(arrival.bill) else "updated"
        if outcome != "unchanged":
            pending[identity] = arrival.bill
        yield Forecast(outcome, known)


def _made_from(as_read: ParsedBill) -> BillVersion | None:
    """The version that came from this very file, if it is still its bill's text."""
    versions = BillVersion.objects.filter(read_checksum=read_checksum(as_read))
    version = versions.select_related("bill").defer("content").order_by("pk").last()
    return version if version and version.checksum == latest_checksum(version.bill) else None
