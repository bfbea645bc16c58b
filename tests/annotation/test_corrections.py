import re
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotation import corrections
from annotation.readers import read_bill
from tests.support import BILL
from thesaurus.errors import Refusal

PARSED = read_bill("bill.txt", BILL.encode())


def shape(bill):
    return [(a.number, a.heading, [c.number for c in a.commi]) for a in bill.all_articles]


def test_an_article_joined_to_the_one_before_can_be_started_again():
    joined = corrections.join_previous(PARSED, 1)
    assert shape(joined)[:2] == [
        ("1", "Catalogo delle biblioteche", ["1", "2"]),
        ("3", "Sanzioni", ["1"]),
    ]
    assert corrections.start_article(joined, 0, 2) == PARSED


def test_a_new_article_with_no_printed_number_gets_a_free_one():
    assert shape(corrections.start_article(PARSED, 0, 1))[1] == ("1-bis", "", ["2"])


def test_commi_can_be_joined_and_divided_again():
    joined = corrections.toggle_comma(PARSED, 0, 1)
    assert shape(joined)[0][2] == ["1"]
    assert corrections.toggle_comma(joined, 0, 1) == PARSED


def test_the_decree_can_start_anywhere_but_at_the_first_article():
    split = corrections.toggle_decree(PARSED, 1)
    assert (len(split.articles), len(split.decree_articles)) == (1, 2)
    assert corrections.toggle_decree(split, 1) == PARSED
    for correction in (corrections.toggle_decree, corrections.leave_out):
        with pytest.raises(Refusal):
            correction(split, 0)


def test_a_number_is_spelt_one_way_and_cannot_stay_doubled():
    assert shape(corrections.relabel(PARSED, 1, "Art. 1 BIS", " A  b "))[1][:2] == ("1-bis", "A b")
    assert "numero 1" in corrections.obstacle(corrections.relabel(PARSED, 1, "1", ""))
    with pytest.raises(Refusal):
        corrections.relabel(PARSED, 1, "due", "")


def words(bill):
    return Counter(re.findall("[a-zà-ù]{4,}", " ".join(a.text for a in bill.all_articles)))


@given(st.data())
def test_no_cut_or_join_loses_a_word_or_doubles_a_comma(data):
    bill = PARSED
    for _ in range(6):
        at = data.draw(st.integers(0, len(bill.all_articles) - 1))
        count = len(corrections.paragraphs_of(bill.all_articles[at]))
        if count > 1 and data.draw(st.booleans()):
            cut = data.draw(st.sampled_from(list(corrections.AT_A_PARAGRAPH.values())))
            bill = cut(bill, at, data.draw(st.integers(1, count - 1)))
        elif at not in (0, len(bill.articles)):
            join = data.draw(
                st.sampled_from([corrections.join_previous, corrections.toggle_decree])
            )
            bill = join(bill, at)
    assert words(bill) == words(PARSED)
    assert all(len(set(commi)) == len(commi) for _, _, commi in shape(bill))
