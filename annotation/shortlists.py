"""Stored shortlists: which one to show, and which are due."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from django.conf import settings

from annotation.models import Bill, Decision, Shortlist
from annotation.units import WHOLE_BILL, Unit, units_of
from inference.model import Model
from inference.models import ModelRelease
from thesaurus.models import ThesaurusVersion


def current_shortlist(unit: Unit) -> Shortlist | None:
    return (
        unit.bill.shortlists.filter(article=unit.article, text_checksum=unit.text_checksum)
        .select_related("release")
        .order_by("pk")
        .last()
    )


def units_due(bill: Bill, release: ModelRelease, version: ThesaurusVersion) -> list[Unit]:
    """Units with no shortlist, or with an outdated one that nobody has started work on."""
    rows = bill.shortlists.order_by("pk").values_list(
        "article", "text_checksum", "release", "thesaurus_version"
    )
    made_with = {(row[0] or WHOLE_BILL, row[1]): row[2:] for row in rows}
    decided = Decision.objects.filter(bill=bill).values_list("article", flat=True).distinct()
    started = {article or WHOLE_BILL for article in decided}

    def is_due(unit: Unit) -> bool:
        latest = made_with.get((unit.id, unit.text_checksum))
        return latest is None or (latest != (release.pk, version.pk) and unit.id not in started)

    return list(filter(is_due, units_of(bill)))


def store_shortlists(
    units: Sequence[Unit], model: Model, release: ModelRelease, version: ThesaurusVersion
) -> Iterator[Shortlist]:
    """Yields each shortlist as soon as it is stored, so that the first can be shown early."""
    proposals = model.suggest([unit.text for unit in units], settings.SHORTLIST)
    for unit, proposal in zip(units, proposals, strict=True):
        yield Shortlist.objects.create(
            bill=unit.bill,
            article=unit.article,
            text_checksum=unit.text_checksum,
            release=release,
            thesaurus_version=version,
            suggestions=[
                {
                    "code": each.concept.code,
                    "evidence": each.evidence.spans,
                    "elsewhere": each.evidence.elsewhere,
                }
                for each in proposal.suggestions
            ],
            precedents=[asdict(precedent) for precedent in proposal.precedents],
        )
