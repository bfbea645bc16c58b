"""Cutting a long text, so that a topic in one comma is not drowned by the rest."""

import re
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from inference.texts import Text

READ_WHOLE_UP_TO = 700  # words
MIN_WORDS, MAX_WORDS = 100, 400  # of a passage
WORD = re.compile(r"\S{1,100}(\s*)")


@dataclass(frozen=True)
class Passage:
    text: Text
    offset: int  # in the text that it was cut from


def passages_of(text: Text) -> list[Passage]:
    if next(islice(WORD.finditer(text.text), READ_WHOLE_UP_TO, None), None) is None:
        return [Passage(text, 0)]
    starts, count = [0], 0
    for word, _ in pairwise(WORD.finditer(text.text)):  # all but the last, which starts nothing
        count += 1
        # At the end of a line if one comes soon enough, and else between any two words.
        if count >= (MIN_WORDS if "\n" in word[1] else MAX_WORDS):
            starts.append(word.end())
            count = 0
    return [
        Passage(replace(text, text=text.text[start:end]), start)
        for start, end in zip(starts, [*starts[1:], len(text.text)], strict=True)
    ]
