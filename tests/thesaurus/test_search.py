import pytest

from thesaurus.search import search

pytestmark = pytest.mark.usefixtures("version")


@pytest.mark.parametrize("query", ["pubblicità", "pubblicita", "PUBBLICITA'", "atti della pubbl"])
def test_accents_case_and_word_order_do_not_matter(query):
    assert "PUBBLICITA' DI ATTI" in [match.concept.label for match in search(query)]


def test_a_synonym_finds_its_descriptor_and_says_so():
    (match,) = search("ciclovie")
    assert (match.concept.label, match.synonym) == ("PISTE CICLABILI", "CICLOVIE")
    assert match.path[0].broader is None


def test_every_descriptor_in_use_comes_first_for_its_name_and_its_code(concepts):
    for concept in concepts:
        if not concept.deprecated:
            assert search(concept.label)[0].concept == concept
            assert search(concept.code.lstrip("0"))[0].concept == concept


@pytest.mark.parametrize("query", ["", " ' ", "%", "zzz"])
def test_a_query_that_names_nothing_finds_nothing(query):
    assert search(query) == []


@pytest.mark.parametrize(
    ("query", "label"), [("biblioteca", "BIBLIOTECHE"), ("pista ciclabile", "PISTE CICLABILI")]
)
def test_the_singular_finds_the_plural(query, label):
    assert search(query)[0].concept.label == label
