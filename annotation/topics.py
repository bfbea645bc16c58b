"""The bills under a descriptor: those validated here, and those of the archive."""

import datetime
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import Value
from django.utils.translation import gettext as _

from annotation.classification import classifications_of
from annotation.models import ArchivedBill, ArchivedClassification, Assignment, Bill
from thesaurus.concepts import path_to
from thesaurus.versions import current_concepts

Key = tuple[datetime.date | None, int, bool]  # date, primary key, whether archived


@dataclass(frozen=True)
class Hit:
    bill: Bill | ArchivedBill
    text: Bill | None  # where it can be read
    places: list[tuple[str, str]]  # each matching descriptor, and where it is assigned


def with_narrower(code: str) -> set[str]:
    concepts = current_concepts()
    return {code} | {
        concept.code
        for concept in concepts.values()
        if any(broader.code == code for broader in path_to(concept, concepts))
    }


def find(codes: set[str], **filters: object) -> list[Key]:
    """Latest first. Work validated here stands for the archive's on the same bill."""
    validated = Bill.objects.filter(state=Bill.State.VALIDATED)
    ours = validated.filter(pk__in=Assignment.objects.filter(descriptor__in=codes).values("bill"))
    archived = ArchivedBill.objects.filter(
        pk__in=ArchivedClassification.objects.filter(code__in=codes).values("bill")
    ).exclude(pk__in=validated.exclude(phase_id=None).values("phase_id"))
    keys = [
        *ours.filter(**filters).values_list("date", "pk", Value(False)),
        *archived.filter(**filters).values_list("date", "pk", Value(True)),
    ]
    return sorted(keys, key=lambda key: (key[0] or datetime.date.min, key[1]), reverse=True)


def describe(keys: Sequence[Key], codes: set[str]) -> list[Hit]:
    phase_ids = [pk for _date, pk, is_archived in keys if is_archived]
    ours = Bill.objects.in_bulk([pk for _date, pk, is_archived in keys if not is_archived])
    tables = classifications_of(list(ours.values()))
    archived = ArchivedBill.objects.in_bulk(phase_ids)
    texts = {b.phase_id: b for b in Bill.objects.filter(phase_id__in=phase_ids).order_by("-pk")}
    places: dict[int, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    concepts = current_concepts()
    for each in ArchivedClassification.objects.filter(bill__in=phase_ids, code__in=codes):
        label = concepts[each.code].label if each.code in concepts else each.code
        where = [_("Whole bill")] * each.whole_bill + [each.notation]
        places[each.bill_id][label] += filter(None, where)

    def hit(pk: int, is_archived: bool) -> Hit:
        if is_archived:
            found = [(label, ", ".join(where)) for label, where in sorted(places[pk].items())]
            return Hit(archived[pk], texts.get(pk), found)
        rows = [row for row in tables[pk] if row.descriptor.code in codes]
        return Hit(ours[pk], ours[pk], [(row.descriptor.label, row.places) for row in rows])

    return [hit(pk, is_archived) for _date, pk, is_archived in keys]
