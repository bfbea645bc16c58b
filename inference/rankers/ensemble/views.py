"""Each text is looked at three ways: whole, by its heading, and by its bill's title."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from inference.rankers.ensemble.lexicon import Readings
from inference.rankers.ensemble.terms import Rows
from inference.texts import Text, heading_of

OPENING_WORDS = 25  # stand for the heading of an article that has none


def views_of(text: Text) -> tuple[str, str, str]:
    if text.level == "bill":
        return text.text, text.text, text.text
    heading = heading_of(text.text).strip() or " ".join(text.text.split()[:OPENING_WORDS])
    return text.text, heading, text.bill_title


def distinct_strings(texts: Sequence[Text]) -> list[str]:
    return list(dict.fromkeys(view for text in texts for view in views_of(text)))


@dataclass
class Views:
    """Texts as rows of `readings`, which holds each distinct string once."""

    strings: list[str]
    readings: Readings
    whole: Rows
    heading: Rows
    title: Rows
    is_article: NDArray[np.bool_]

    @classmethod
    def of(cls, texts: Sequence[Text], strings: Sequence[str], readings: Readings) -> Self:
        """Pick these texts' rows from the readings of any strings that include theirs."""
        row_of = {string: row for row, string in enumerate(strings)}
        rows = np.array([[row_of[view] for view in views_of(text)] for text in texts], np.intp)
        used, local = np.unique(rows, return_inverse=True)
        whole, heading, title = local.reshape(-1, 3).T
        is_article = np.array([text.level == "article" for text in texts])
        return cls(
            [strings[row] for row in used.tolist()],
            readings[used],
            whole,
            heading,
            title,
            is_article,
        )
