"""Vectors that put stems with similar contexts close together.

They are a truncated SVD of positive pointwise mutual information: far quicker than fastText, and
the same on every run.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from sklearn.utils.extmath import randomized_svd

from inference.rankers.ensemble.terms import Dense, Sparse, unit_rows

DIMENSIONS = 300
WINDOW = 8
MIN_COUNT = 3
MAX_STEMS = 30_000
CONTEXT_SMOOTHING = 0.75


def train_stem_vectors(lines: Sequence[Sequence[str]], seed: int) -> tuple[list[str], Dense]:
    counts = Counter(stem for line in lines for stem in line if not stem.isdigit())
    known = [stem for stem, count in counts.most_common(MAX_STEMS) if count >= MIN_COUNT]
    vectors = np.zeros((len(known), DIMENSIONS), np.float32)
    together = _cooccurrences(lines, known).tocoo()
    if together.nnz:
        totals = together.sum(axis=1)
        contexts = totals**CONTEXT_SMOOTHING / (totals**CONTEXT_SMOOTHING).sum()
        expected = totals[together.row] * contexts[together.col]
        together.data = np.maximum(np.log(together.data / expected), 0)
        together.eliminate_zeros()
        basis, strengths, _ = randomized_svd(
            together.tocsr(), min(DIMENSIONS, len(known)), n_iter=3, random_state=seed
        )
        vectors[:, : len(strengths)] = basis * np.sqrt(strengths)
        vectors = unit_rows(vectors - vectors.mean(axis=0))
    return known, vectors


def _cooccurrences(lines: Iterable[Sequence[str]], known: Sequence[str]) -> Sparse:
    index = {stem: position for position, stem in enumerate(known)}
    gap = [-1] * WINDOW  # keeps windows within a line
    stream = np.fromiter(
        (at for line in lines for at in [index[s] for s in line if s in index] + gap), np.int32
    )
    counts = Sparse((len(known), len(known)), dtype=np.float32)
    for distance in range(1, WINDOW + 1):
        left, right = stream[:-distance], stream[distance:]
        both = (left >= 0) & (right >= 0)
        closeness = np.full(both.sum(), 1 - (distance - 1) / WINDOW, np.float32)
        counts += Sparse((closeness, (left[both], right[both])), shape=counts.shape)
    return counts + counts.T
