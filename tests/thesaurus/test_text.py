import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus.errors import Refusal
from thesaurus.files import read_bytes
from thesaurus.text import decode, fold, repair, tokenize, words


def test_words_are_lower_case_letters_and_digits_without_accents():
    assert words("L’Attività (COVID-19), PUBBLICITA'") == [
        "l",
        "attivita",
        "covid",
        "19",
        "pubblicita",
    ]


def test_a_combining_accent_stays_in_its_word():
    assert tokenize("🙂 citta\u0300 <b>") == [("citta", 2, 8), ("b", 10, 11)]


@given(st.text())
def test_offsets_point_at_the_words(text):
    tokens = tokenize(text)
    assert [fold(text[start:end]) for _, start, end in tokens] == words(text)


def test_the_control_characters_of_the_senates_titles_are_repaired():
    damaged = "dell\x92articolo n.\x81633".encode()
    assert repair(decode(damaged)) == "dell’articolo n. 633"


@given(st.text(st.characters(codec="utf-8", exclude_characters="\x00\ufeff")))
def test_valid_utf_8_is_never_taken_for_another_encoding(text):
    text = f"\x1b[32m{text} disabilità"
    assert decode(text.encode()) == text


def test_a_file_past_the_limit_is_refused(tmp_path):
    (tmp_path / "big").write_bytes(b"x" * 11)
    with pytest.raises(Refusal, match="larger than the limit"):
        read_bytes(tmp_path / "big", 10)
