"""Whether evidence is true: delete its words and see what becomes of the suggestion (Table 3)."""

import random
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from inference.model import Model
from inference.progress import Progress, silent
from inference.shortlist import Scores, ShortlistSettings, top_k
from inference.texts import Text
from thesaurus.text import WORD, fold, stem, words

WORD_COUNTS = (1, 3, 5)
AMONG_THE_FIRST = 5


@dataclass(frozen=True)
class DeletionEffect:
    """Means over the texts."""

    words: int
    drop_best: float  # the share of its probability that the suggestion loses
    drop_random: float
    places_lost_best: float
    places_lost_random: float
    stable: float  # the share of the shortlist that stays when the best words go


def deletion_test(
    model: Model, texts: Sequence[Text], settings: ShortlistSettings, progress: Progress = silent
) -> list[DeletionEffect]:
    """For one of each text's first five suggestions.

    Random words are those at random places, as in the paper. Whether best or random, a word is
    deleted in all its forms and places.
    """
    chance = random.Random(0)
    effects: dict[int, list[list[float]]] = {count: [] for count in WORD_COUNTS}
    for done, (text, analysis) in enumerate(zip(texts, model.analyse(texts), strict=True), 1):
        progress("Deleting words", done, len(texts))
        if not (leaders := top_k(analysis.scores, AMONG_THE_FIRST)):
            continue
        column = chance.choice(leaders)
        (evidence,) = analysis.explain([column])
        best = _stems(" ".join(text.text[start:end] for start, end in evidence.spans))
        anywhere = words(text.text)
        others = _stems(" ".join(chance.sample(anywhere, len(anywhere))))
        shown = set(model.shortlist(analysis.scores, settings))
        cut = [_without(text, stems[:count]) for count in WORD_COUNTS for stems in (best, others)]
        rescored = [each.scores for each in model.analyse(cut)]
        for count, *pair in zip(WORD_COUNTS, rescored[::2], rescored[1::2], strict=True):
            after_best, after_random = (_losses(analysis.scores, each, leaders) for each in pair)
            # Random words do not depend on the suggestion, so all five count, with far less noise.
            drops, places = zip(
                after_best[leaders.index(column)], after_random.mean(axis=0), strict=True
            )
            stable = len(shown.intersection(model.shortlist(pair[0], settings))) / len(shown)
            effects[count].append([*drops, *places, stable])
    return [
        DeletionEffect(count, *np.mean(rows, axis=0).tolist())
        for count, rows in effects.items()
        if rows
    ]


def _losses(before: Scores, after: Scores, leaders: list[int]) -> Scores:
    """For each leader, the share of its probability and the places that it has lost."""
    return np.array(
        [
            [1 - after[column] / before[column], (after > after[column]).sum() - place]
            for place, column in enumerate(leaders)
        ]
    )


def _stems(text: str) -> list[str]:
    return list(dict.fromkeys(map(stem, words(text))))


def _without(text: Text, stems: Collection[str]) -> Text:
    return replace(
        text, text=WORD.sub(lambda word: "" if stem(fold(word[0])) in stems else word[0], text.text)
    )
