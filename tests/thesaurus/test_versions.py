import pytest

from tests.support import revise
from thesaurus import versions
from thesaurus.errors import Refusal
from thesaurus.models import Descriptor, ThesaurusVersion


def test_the_tables_hold_what_the_file_says(version, concepts):
    stored = Descriptor.objects.prefetch_related("synonyms", "related").in_bulk()
    for concept in concepts:
        row = stored[concept.code]
        assert (row.label, row.broader_id, row.note) == (
            concept.label,
            concept.broader or None,
            concept.note,
        )
        assert {synonym.label for synonym in row.synonyms.all()} == set(concept.synonyms)
        assert {other.code for other in row.related.all()} == set(concept.related)


def test_the_same_concepts_in_another_order_make_no_new_version(version, concepts):
    assert versions.publish(concepts[::-1], "again").version == version


def test_an_earlier_version_stays_readable(version, code):
    newer = revise(code["TELEMATICA"], synonyms=("WEB",))
    versions.concepts_of.cache_clear()

    assert "INTERNET" in versions.concepts_of(version)[code["TELEMATICA"]].synonyms
    assert versions.concepts_of(newer)[code["TELEMATICA"]].synonyms == ("WEB",)
    assert Descriptor.objects.get(code=code["TELEMATICA"]).synonyms.get().label == "WEB"


def test_a_file_with_a_fraction_of_the_thesaurus_needs_confirmation(version, concepts):
    roots = [concept for concept in concepts if not concept.broader and not concept.related]
    with pytest.raises(Refusal, match="would deprecate"):
        versions.publish(roots, "roots")
    assert ThesaurusVersion.objects.count() == 1

    versions.publish(roots, "roots", allow_mass_deprecation=True)
    assert Descriptor.objects.filter(deprecated=False).count() == len(roots)
