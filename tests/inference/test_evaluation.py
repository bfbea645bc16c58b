from inference.evaluation import GroupScore, shares_found, summarise
from inference.texts import Example, Text, hold_out
from inference.trials import split_rows


def r_precision(truths, shortlists, uses, size):
    examples = [Example(Text(""), codes, str(bill)) for bill, codes in enumerate(truths)]
    scores = summarise(shares_found(examples, shortlists, uses, size))
    return {group: (score.value, score.texts) for group, score in scores.items()}


def test_each_group_averages_over_the_texts_that_have_a_label_in_it():
    uses = {"often": 51, "seldom": 50, "once": 1}
    truths = [("often", "seldom", "once", "never"), ("often",)]

    assert r_precision(truths, [{"often", "once"}, {"never"}], uses, 15) == {
        "overall": (0.25, 2),
        "frequent": (0.5, 2),
        "few": (0.5, 1),
        "zero": (0.0, 1),
    }


def test_a_text_with_more_labels_than_places_can_still_score_one():
    scores = r_precision([("a", "b", "c")], [{"a", "b"}], {}, 2)
    assert (scores["overall"], scores["few"]) == ((1, 1), (None, 0))


def test_the_interval_is_that_of_a_proportion_and_counts_bills_not_texts():
    independent = GroupScore.of([(str(text), text % 2) for text in range(400)])
    in_four_bills = GroupScore.of([(str(text % 4), text % 2) for text in range(400)])

    assert 0.44 < independent.low < 0.46 and 0.54 < independent.high < 0.56
    assert in_four_bills.high - in_four_bills.low > 0.4


def test_splits_that_we_make_never_part_a_bill():
    examples = [Example(Text(""), ("1",), str(number // 3)) for number in range(600)]
    for parts in (split_rows(examples).values(), hold_out(examples, 0.1)):
        bills = [{example.bill for example in part} for part in parts]
        assert all(bills) and sum(map(len, bills)) == 200
