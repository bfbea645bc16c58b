import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation.notation import MAX_EXPANDED, Place, read_places, write_places
from annotation.readers.numbering import parse_number


@pytest.mark.parametrize(
    ("typed", "plain"),
    [
        ("2, 3", "2, 3"),
        ("Art. 4.", "4"),
        ("Artt. 1 e 2", "1, 2"),
        ("articolo unico", "1"),
        ("14-bis; 7ter;  3 BIS,", "14-bis, 7-ter, 3-bis"),
        ("2-5", "2, 3, 4, 5"),
        ("1 – 3, 2", "1, 2, 3"),
        ("art. 7, comma 3", "7c3"),
        ("2c7-ter", "2c7-ter"),
        ("1c396-401; 1c420", "1c396-401, 1c420"),
        ("1c825-828, 9", "1c825-828, 9"),
        ("7c3 e 4, 5", "7c3, 7c4, 5"),
        ("62c1e c7; c9", "62c1, 62c7, 62c9"),
        ("4c9bis e ter", "4c9-bis, 4c9-ter"),
        ("9c1-quater-octies", "9c1-quater-1-octies"),
        ("6ter-c3, 2-bis c1-6", "6-ter c3, 2-bis c1-6"),
        ("1c2-ddl; 1", "1c2-ddl, 1"),
        ("1c.684, 1c;324, 1c 7", "1c684, 1c324, 1c7"),
        ("8, 9. 10", "8, 9, 10"),
    ],
)
def test_spellings_of_the_archive(typed, plain):
    reading = read_places(typed)
    assert (write_places(reading.places), reading.unread) == (plain, ())


@pytest.mark.parametrize(
    "piece", ["3-quinqies", "tabella a", "9-2", "1c695-602", "1-99999", "1cx e 4", "x; c4"]
)
def test_a_piece_that_names_no_place_is_reported_and_the_rest_is_read(piece):
    reading = read_places(f"1, {piece}; 8")
    assert write_places(reading.places) == "1, 8"
    assert reading.unread


SUFFIXES = ["", "", "-bis", "-quater", "-decies", "-undecies", "-quinquiesdecies", "-vicies-bis"]
numbers = st.builds(
    "{}{}{}".format, st.integers(1, 2000), st.sampled_from(SUFFIXES), st.sampled_from(["", ".1"])
)
commi = st.lists(numbers, max_size=2, unique=True).map(
    lambda ends: [*sorted(ends, key=lambda end: parse_number(end).order), "", ""][:2]
)
places = st.builds(lambda a, c, own: Place(a, *c, own), numbers, commi, st.booleans())


@given(st.lists(places, unique=True))
def test_what_is_written_reads_back(listed):
    reading = read_places(write_places(listed))
    assert (list(reading.places), reading.unread) == (listed, ())


@given(st.lists(st.sampled_from([*"0129-,;c e.", "bis", "ter", "ddl", "art", "999"])).map("".join))
def test_any_text_reads_to_a_bounded_and_stable_result(typed):
    read = read_places(typed).places
    assert len(read) <= MAX_EXPANDED + len(typed)
    assert read_places(write_places(read)).places == read
