"""Texts as weighted terms: stems, pairs of stems, word starts and character n-grams."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain, pairwise, repeat
from typing import Self, TypeAlias

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse

from thesaurus.stopwords import STOPWORDS
from thesaurus.text import stem, words

Dense = NDArray[np.float32]
Rows = NDArray[np.intp]
Sparse: TypeAlias = sparse.csr_array  # noqa: UP040 (it is also called)

PREFIX_LENGTH = 5
LONGEST_WORD = 40


def is_content(word: str) -> bool:
    return len(word) > 1 and word not in STOPWORDS


def content_words(text: str) -> list[str]:
    return [word[:LONGEST_WORD] for word in words(text) if is_content(word)]


def stems(text: Sequence[str]) -> list[str]:
    return list(map(stem, text))


def pairs(text: Sequence[str]) -> list[str]:
    return [f"{first} {second}" for first, second in pairwise(stems(text))]


def prefixes(text: Sequence[str]) -> list[str]:
    return [word[:PREFIX_LENGTH] for word in text if not word.isdigit()]


def grams(text: Sequence[str]) -> list[str]:
    return list(chain.from_iterable(map(_grams_of, text)))


@lru_cache(maxsize=1 << 16)
def _grams_of(word: str) -> list[str]:
    marked = "" if word.isdigit() else f"<{word}>"
    return [marked[at : at + size] for size in (4, 5) for at in range(len(marked) - size + 1)]


ANALYSERS: dict[str, Callable[[Sequence[str]], list[str]]] = {
    "stems": stems,
    "pairs": pairs,
    "prefixes": prefixes,
    "grams": grams,
}


@dataclass
class Vocabulary:
    terms: list[str]
    frequencies: NDArray[np.int32]  # training texts that hold each term
    texts: int

    @classmethod
    def fit(cls, texts: Iterable[Sequence[str]], extra: Iterable[str] = ()) -> Self:
        counts = Counter(dict.fromkeys(extra, 0))
        total = 0
        for text in texts:
            counts.update(set(text))
            total += 1
        terms = sorted(counts)
        return cls(terms, np.array([counts[term] for term in terms], np.int32), total)

    @cached_property
    def index(self) -> dict[str, int]:
        return {term: column for column, term in enumerate(self.terms)}

    @cached_property
    def idf(self) -> Dense:
        """One more than there are terms: the last is for any unknown term."""
        frequencies = np.pad(self.frequencies, (0, 1))
        return np.asarray(1 + np.log((1 + self.texts) / (1 + frequencies)), np.float32)

    def weigh(self, texts: Iterable[Sequence[str]]) -> Sparse:
        """TF-IDF of unit length. Unknown terms count for the length, as rare ones would."""
        index, unknown = self.index, len(self.terms)
        found, repeats, sizes = array("i"), array("f"), []
        for text in texts:
            counts = Counter(text)
            found.extend(map(index.get, counts, repeat(unknown)))
            repeats.extend(counts.values())
            sizes.append(len(counts))
        columns, rows = np.asarray(found), np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        weights = (1 + np.log(np.asarray(repeats))) * self.idf[columns]
        weights /= np.sqrt(np.bincount(rows, weights**2)).astype(np.float32)[rows]
        known = columns != unknown
        return Sparse((weights[known], (rows[known], columns[known])), shape=(len(sizes), unknown))


def unit_rows(matrix: NDArray[np.floating]) -> Dense:
    return np.asarray(matrix / (np.linalg.norm(matrix, axis=1, keepdims=True) + 1e-9), np.float32)


def incidence(rows: Sequence[Iterable[int]], width: int) -> Sparse:
    """A one wherever a row lists a column."""
    listed = [sorted(set(row)) for row in rows]
    columns = np.array([column for row in listed for column in row], np.int32)
    ends = np.cumsum([0, *map(len, listed)], dtype=np.int32)
    return Sparse((np.ones(len(columns), np.float32), columns, ends), shape=(len(rows), width))


def entries_of(matrix: Sparse, rows: Rows) -> tuple[Rows, Rows]:
    """For each entry of these rows: which of them it is in, and where the matrix stores it.

    For a few rows, SciPy's own indexing takes far longer than the work.
    """
    starts, sizes = matrix.indptr[rows], matrix.indptr[rows + 1] - matrix.indptr[rows]
    owners = np.repeat(np.arange(len(rows)), sizes)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(sizes) + sizes)[owners]


def scale_rows(matrix: Sparse, factors: NDArray[np.floating]) -> Sparse:
    return Sparse(sparse.diags_array(factors.astype(np.float32)) @ matrix)


def shares(matrix: Sparse) -> Sparse:
    """Each row divided by its sum."""
    return scale_rows(matrix, 1 / np.maximum(matrix.sum(axis=1), 1e-9))


def product(left: Dense, right: Dense) -> Dense:
    """Through torch: NumPy's own threads would fight torch's for the same cores."""
    return (torch.from_numpy(left) @ torch.from_numpy(right)).numpy()
