from inference.evaluation import GroupScore, r_precision, split_rows
from inference.texts import Example, Text, hold_out


def test_each_group_averages_over_the_texts_that_have_a_label_in_it():
    uses = {"often": 51, "seldom": 50, "once": 1}
    truths = [{"often", "seldom", "once", "never"}, {"often"}]
    shortlists = [{"often", "once"}, {"never"}]

    assert r_precision(truths, shortlists, uses, 15) == {
        "overall": GroupScore(0.25, 2),
        "frequent": GroupScore(0.5, 2),
        "few": GroupScore(0.5, 1),
        "zero": GroupScore(0.0, 1),
    }


def test_a_text_with_more_labels_than_places_can_still_score_one():
    scores = r_precision([{"a", "b", "c"}], [{"a", "b"}], {}, 2)
    assert (scores["overall"].value, scores["few"].value) == (1, None)


def test_splits_that_we_make_never_part_a_bill():
    examples = [Example(Text(""), ("1",), str(number // 3)) for number in range(600)]
    for parts in (split_rows(examples).values(), hold_out(examples, 0.1)):
        bills = [{example.bill for example in part} for part in parts]
        assert all(bills) and sum(map(len, bills)) == 200
