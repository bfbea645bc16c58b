"""Which words to highlight, given how much each token counted for a descriptor."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from inference.texts import Span
from thesaurus.stopwords import STOPWORDS
from thesaurus.text import Token, stem

MAX_WORDS = 5
MAX_OCCURRENCES = 12
MIN_SHARE_OF_STRONGEST = 0.1
UNTELLING = STOPWORDS.union(
    # "Art. 3" says nothing of the arts.
    ("art", "artt", "articolo", "articoli", "comma", "commi", "bis", "ter", "quater", "quinquies"),
    ("chiunque", "contro", "and", "the", "of", "for", "to", "with"),
    # The usual deadlines, which laws spell out.
    ("dieci", "quindici", "trenta", "sessanta", "novanta", "centoventi", "centottanta"),
)


def strongest_words(tokens: Sequence[Token], weights: NDArray[np.floating]) -> list[list[Span]]:
    """For each row of weights, the spans of its heaviest words. Forms of one stem count as one.

    First comes the strongest occurrence of each word, then the others.
    """
    places_of = defaultdict(list)
    for place, token in enumerate(tokens):
        if _is_telling(token.word):
            places_of[stem(token.word)].append(place)
    if not places_of:
        return [[] for _ in weights]
    groups = [places_of[word] for word in sorted(places_of)]
    starts = np.cumsum([0, *map(len, groups)])[:-1]
    totals = np.add.reduceat(weights[:, np.concatenate(groups)], starts, axis=1)
    heaviest = np.argsort(-totals, axis=1, kind="stable")[:, :MAX_WORDS]

    evidence = []
    for row, total, best in zip(weights, totals.tolist(), heaviest.tolist(), strict=True):
        leading, further = [], []
        for word in best:
            if total[word] > MIN_SHARE_OF_STRONGEST * total[best[0]]:
                first, *rest = sorted(groups[word], key=row.item, reverse=True)[:MAX_OCCURRENCES]
                leading.append(first)
                further += rest
        evidence.append([(tokens[place].start, tokens[place].end) for place in leading + further])
    return evidence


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
    return len(word) > 1 and word not in UNTELLING and not word.isdigit()
