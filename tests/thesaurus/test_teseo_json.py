import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus.concepts import Concept
from thesaurus.errors import Refusal
from thesaurus.teseo_json import parse_teseo, read_teseo


def node(code, label="ARTE", **fields):
    return {"id": code, "descrittore": label, **fields}


def test_hierarchy_synonyms_relations_and_notes_are_read():
    child = node(
        2, "RESTAURI", etichetteAlternative=["RESTAURATORI"], related=[{"id": "3"}], cdu="7"
    )
    content = [
        node("00000001", note="Nodo da non usare", children=[child]),
        node("3", deprecated=True),
    ]

    assert parse_teseo(json.dumps(content)) == [
        Concept("00000001", "ARTE", note="Nodo da non usare"),
        Concept("00000002", "RESTAURI", ("RESTAURATORI",), "00000001", ("00000003",), udc="7"),
        Concept("00000003", "ARTE", related=("00000002",), deprecated=True),
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_encoding_does_not_matter(tmp_path, encoding):
    path = tmp_path / "teseo.json"
    path.write_text(json.dumps([node("1", note="È l’unità")], ensure_ascii=False), encoding)
    assert read_teseo(path)[0].note == "È l’unità"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('[{"id": "1", "descr', "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ('{"a": 1}', "expected a list"),
        ("[1]", "without an id"),
        (json.dumps([node("abc")]), "'abc' is not an 8-digit code"),
        (json.dumps([node("1"), node("01")]), "00000001 occurs twice"),
        (json.dumps([node("1", " ")]), "'descrittore' must have"),
        (json.dumps([node("1", deprecated="no")]), "'deprecated' must be a bool"),
        (json.dumps([node("1", related=[{"id": "9"}])]), "00000009, which is missing"),
    ],
    ids=lambda value: value[:30],
)
def test_a_damaged_file_is_refused_with_its_name_and_the_cause(tmp_path, content, cause):
    path = tmp_path / "teseo.json"
    path.write_text(content)
    with pytest.raises(Refusal, match=f"teseo.json: .*{cause}"):
        read_teseo(path)


KEYS = st.sampled_from(["id", "descrittore", "children", "related", "note", "etichetteAlternative"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(0, 5) | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner),
)


@given(st.lists(st.dictionaries(KEYS, VALUES).map(lambda fields: node("1") | fields), max_size=2))
def test_any_json_gives_whole_concepts_or_a_refusal(content):
    try:
        concepts = parse_teseo(json.dumps(content))
    except Refusal:
        return
    assert concepts and all(len(concept.code) == 8 and concept.label for concept in concepts)
