"""Cutting a long text, so that a topic in one comma is not drowned by the rest."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from inference.rankers.ensemble.terms import content_words, stems
from inference.texts import Text

READ_WHOLE_UP_TO = 700  # words
MIN_WORDS, MAX_WORDS = 100, 400  # of a passage
LINE = re.compile(r"[^\n]+")
# Lines that are also read alone: how many, and the share of their stems that no other line has.
MAX_STANDOUTS, MIN_NOVELTY, MIN_STEMS = 8, 0.5, 3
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


def with_standouts(text: Text) -> list[Passage]:
    """A short comma on a subject of its own would be drowned even in its passage."""
    passages = passages_of(text)
    if len(passages) == 1:
        return passages
    lines = [(line, set(stems(content_words(line[0])))) for line in LINE.finditer(text.text)]
    lines_with = Counter(stem for _, own in lines for stem in own)
    novelties = [
        (sum(lines_with[stem] == 1 for stem in own) / len(own), line.start(), line[0])
        for line, own in lines
        if len(own) >= MIN_STEMS and len(line[0].split()) < MIN_WORDS
    ]
    return passages + [
        Passage(replace(text, text=line), start)
        for novelty, start, line in sorted(novelties, reverse=True)[:MAX_STANDOUTS]
        if novelty >= MIN_NOVELTY
    ]
