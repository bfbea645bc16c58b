"""Which words to highlight, given how much each token counted for a descriptor."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inference.texts import Span
from thesaurus.stopwords import STOPWORDS
from thesaurus.text import Token, stem

MAX_WORDS = 5
MAX_OCCURRENCES = 12
MIN_SHARE_OF_STRONGEST = 0.1


def strongest_words(tokens: Sequence[Token], weights: NDArray[np.floating]) -> list[list[Span]]:
    """For each row of weights, the spans of its heaviest words. Forms of one stem count as one.

    First comes the strongest occurrence of each word, then the others.
    """
    stems = np.array([stem(token.word) for token in tokens], dtype=object)
    distinct, word_of = np.unique(stems, return_inverse=True)
    telling = np.array([_is_telling(token.word) for token in tokens], dtype=bool)
    evidence = []
    for row in weights * telling:
        totals = np.bincount(word_of, weights=row, minlength=len(distinct))
        leading, further = [], []
        for word in np.argsort(-totals, kind="stable")[:MAX_WORDS]:
            if totals[word] > MIN_SHARE_OF_STRONGEST * totals.max():
                places = np.flatnonzero((word_of == word) & telling)
                first, *rest = places[np.argsort(-row[places], kind="stable")[:MAX_OCCURRENCES]]
                leading.append(tokens[first])
                further += [tokens[place] for place in rest]
        evidence.append(leading + further)
    return [[(token.start, token.end) for token in chosen] for chosen in evidence]


def join_phrases(text: str, spans: Sequence[Span]) -> list[Span]:
    """Spans with only a space between them become one, at the rank of the strongest."""
    phrases: list[list[int]] = []
    for rank, (start, end) in sorted(enumerate(spans), key=lambda ranked: ranked[1]):
        if phrases and text[phrases[-1][2] : start] == " ":
            phrases[-1] = [min(rank, phrases[-1][0]), phrases[-1][1], end]
        else:
            phrases.append([rank, start, end])
    return [(start, end) for _, start, end in sorted(phrases)]


def _is_telling(word: str) -> bool:
    return len(word) > 1 and word not in STOPWORDS and not word.isdigit()
