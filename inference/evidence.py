"""Which words to highlight, given how much each token counted for a descriptor."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inference.texts import Span
from thesaurus.stopwords import STOPWORDS
from thesaurus.text import Token

MAX_WORDS = 5
MAX_OCCURRENCES = 3
MIN_SHARE_OF_STRONGEST = 0.1


def strongest_words(tokens: Sequence[Token], weights: NDArray[np.float32]) -> list[list[Span]]:
    """For each row of weights, the spans of its heaviest words, strongest first."""
    distinct, word_of = np.unique(
        np.array([token.word for token in tokens], dtype=object), return_inverse=True
    )
    telling = np.array([_is_telling(word) for word in distinct], dtype=bool)
    evidence = []
    for row in weights:
        totals = np.bincount(word_of, weights=row, minlength=len(distinct)) * telling
        spans: list[Span] = []
        for word in np.argsort(-totals, kind="stable")[:MAX_WORDS]:
            if totals[word] > MIN_SHARE_OF_STRONGEST * totals.max():
                places = np.flatnonzero(word_of == word)
                best = places[np.argsort(-row[places], kind="stable")[:MAX_OCCURRENCES]]
                spans += [(tokens[place].start, tokens[place].end) for place in best]
        evidence.append(spans)
    return evidence


def _is_telling(word: str) -> bool:
    return len(word) > 1 and word not in STOPWORDS and not word.isdigit()
