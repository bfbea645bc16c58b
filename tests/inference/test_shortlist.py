"""Cases worked out by hand from section 4.3 of the paper."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inference.rankers import ranker_class
from inference.shortlist import ShortlistSettings, select

TRAINED = {"a": 0.9, "b": 0.5, "c": 0.25, "d": 0.125, "e": 0.0625}


def shortlist(trained, unseen, **settings):
    scores = trained | unseen
    names = list(scores)
    is_unseen = np.array([name in unseen for name in names])
    chosen = select(np.array(list(scores.values())), is_unseen, ShortlistSettings(**settings))
    return "".join(names[position] for position in chosen)


@pytest.mark.parametrize(
    ("unseen", "expected"),
    [
        pytest.param({"x": 0.001}, "abcd", id="d/x = 125 is above t"),
        pytest.param({"x": 0.01}, "abcx", id="d/x = 12.5 replaces the tail"),
        pytest.param({"x": 0.125 / 40}, "abcx", id="a ratio of exactly t is accepted"),
        pytest.param({"x": 0.01, "y": 0.005}, "abcx", id="y meets c, not d: c/y = 50"),
        pytest.param({"x": 0.01, "y": 0.008}, "abxy", id="c/y = 31 replaces too"),
        pytest.param({"x": 0.04, "y": 0.03, "z": 0.02}, "abxy", id="no more than m"),
        pytest.param({"x": 0.99, "y": 0.98, "z": 0.97}, "xyab", id="not even the best are past m"),
    ],
)
def test_ratio_threshold(unseen, expected):
    assert shortlist(TRAINED, unseen, size=4, zero_places=2, ratio_threshold=40) == expected


def test_top_k_treats_unseen_descriptors_like_the_rest():
    assert shortlist(TRAINED, {"x": 0.3, "y": 0.1}, strategy="top", size=4) == "abxc"


def test_unseen_descriptors_fill_the_places_that_trained_ones_cannot():
    assert shortlist({"a": 0.9}, {"x": 0.3, "y": 0.2, "z": 0.1}, size=3, zero_places=1) == "axy"


def test_the_papers_model_has_the_papers_defaults():
    assert ShortlistSettings() == ShortlistSettings("rts", 15, 3)
    assert ranker_class("lwan").ratio_threshold == 40


@pytest.mark.parametrize(
    "wrong", [{"size": 0}, {"zero_places": 16}, {"ratio_threshold": -1}, {"strategy": "best"}]
)
def test_impossible_settings_are_refused(wrong):
    with pytest.raises(ValueError):
        ShortlistSettings(**wrong)


@given(st.lists(st.floats(1e-9, 1), min_size=30, max_size=30), st.floats(0, 100))
def test_k_distinct_descriptors_with_at_most_m_unseen_and_the_head_intact(scores, threshold):
    scores, unseen = np.array(scores), np.arange(30) >= 20
    chosen = select(scores, unseen, ShortlistSettings(ratio_threshold=threshold))

    assert len(set(chosen)) == len(chosen) == 15
    assert unseen[chosen].sum() <= 3
    assert set(np.argsort(-scores[:20], kind="stable")[:12]) <= set(chosen)
