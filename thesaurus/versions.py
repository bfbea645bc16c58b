"""Publishing versions of the thesaurus, and reading them back."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import lru_cache

from django.db import transaction

from thesaurus.checksums import checksum
from thesaurus.concepts import Concept
from thesaurus.errors import Refusal
from thesaurus.models import Descriptor, Snapshot, Synonym, ThesaurusVersion

# A file that leaves out more than this share is more likely the wrong file than a revision.
MASS_DEPRECATION = 0.1


@dataclass(frozen=True)
class Publication:
    version: ThesaurusVersion
    added: int = 0
    changed: int = 0
    deprecated: int = 0


def current_version() -> ThesaurusVersion | None:
    return ThesaurusVersion.objects.order_by("pk").last()


def current_concepts() -> dict[str, Concept]:
    version = current_version()
    return concepts_of(version) if version else {}


@lru_cache(maxsize=2)
def concepts_of(version: ThesaurusVersion) -> dict[str, Concept]:
    rows = Snapshot.objects.get(version=version).concepts
    return {
        row["code"]: Concept(
            **row | {"synonyms": tuple(row["synonyms"]), "related": tuple(row["related"])}
        )
        for row in rows
    }


def was_published(concepts: Sequence[Concept]) -> bool:
    return ThesaurusVersion.objects.filter(source_checksum=_checksum(concepts)).exists()


@transaction.atomic
def publish(
    concepts: Sequence[Concept], source: str, *, allow_mass_deprecation: bool = False
) -> Publication:
    """Make these concepts the thesaurus. Descriptors that they leave out are deprecated."""
    previous = current_version()
    before = concepts_of(previous) if previous else {}
    after = {code: replace(old, deprecated=True, related=()) for code, old in before.items()}
    after |= {concept.code: concept for concept in concepts}
    if previous and after == before:
        return Publication(previous)

    in_use = [code for code, old in before.items() if not old.deprecated]
    deprecated = sum(after[code].deprecated for code in in_use)
    if deprecated > MASS_DEPRECATION * len(in_use) and not allow_mass_deprecation:
        raise Refusal(
            f"it would deprecate {deprecated} of {len(in_use)} descriptors. If that is intended, "
            "use `senato import_thesaurus --allow-mass-deprecation`"
        )

    touched = [concept for code, concept in after.items() if concept != before.get(code)]
    _store(touched)
    version = ThesaurusVersion.objects.create(source=source, source_checksum=_checksum(concepts))
    Snapshot.objects.create(version=version, concepts=[asdict(after[c]) for c in sorted(after)])
    added = len(after) - len(before)
    return Publication(version, added, len(touched) - added - deprecated, deprecated)


def _checksum(concepts: Sequence[Concept]) -> str:
    return checksum(sorted(tuple(vars(concept).values()) for concept in concepts))


def _store(concepts: list[Concept]) -> None:
    Descriptor.objects.bulk_create(
        [
            Descriptor(
                code=concept.code,
                label=concept.label,
                note=concept.note,
                udc=concept.udc,
                deprecated=concept.deprecated,
                broader_id=concept.broader,
            )
            for concept in concepts
        ],
        update_conflicts=True,
        unique_fields=["code"],
        update_fields=["label", "note", "udc", "deprecated", "broader"],
    )
    codes = [concept.code for concept in concepts]
    Synonym.objects.filter(descriptor__in=codes).delete()
    Synonym.objects.bulk_create(
        Synonym(descriptor_id=concept.code, label=label)
        for concept in concepts
        for label in concept.synonyms
    )
    relation = Descriptor.related.through
    relation.objects.filter(from_descriptor__in=codes).delete()
    relation.objects.bulk_create(
        relation(from_descriptor_id=concept.code, to_descriptor_id=other)
        for concept in concepts
        for other in concept.related
    )
