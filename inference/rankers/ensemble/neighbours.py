"""The members that remember: the most similar indexed texts, and a kernel ridge over them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import linalg

from inference.rankers.ensemble.lexicon import Readings
from inference.rankers.ensemble.terms import Dense, Rows, Sparse, product, scale_rows

NEIGHBOURS = 30
GIST_WEIGHT = 0.5
MEANING_WEIGHT = 0.7
RIDGE_PENALTY = 0.65
ROWS_AT_ONCE = 1000
DENSE_TERMS = 200


@dataclass
class Memory:
    """Texts of one kind, with their descriptors."""

    # A column for each text. The commonest terms would make most of a sparse product's work, and
    # make little of a dense one's.
    common: Rows
    common_terms: Dense
    other_terms: Sparse
    gist: Dense
    meaning: Dense
    labels: Sparse
    # Coefficients: a row for each text, a column for each descriptor. Halved, as they are many.
    ridge: NDArray[np.float16] | None = None

    @classmethod
    def of(cls, readings: Readings, labels: Sparse, ridge: Dense | None = None) -> Self:
        terms = Sparse(readings.terms.T)
        common = np.argsort(-np.diff(terms.indptr), kind="stable")[:DENSE_TERMS]
        others = scale_rows(terms, np.isin(np.arange(terms.shape[0]), common, invert=True) * 1.0)
        dense = terms[common].toarray()
        halved = None if ridge is None else ridge.astype(np.float16)
        return cls(common, dense, others, readings.gist, readings.meaning, labels, halved)

    def similarities(self, readings: Readings) -> Dense:
        """Between 0 and 1: shared terms, plus the squared cosines of the dense vectors."""
        total = product(readings.terms[:, self.common].toarray(), self.common_terms)
        total += (readings.terms @ self.other_terms).toarray()
        scale = 1.0
        for weight, ours, theirs in (
            (GIST_WEIGHT, self.gist, readings.gist),
            (MEANING_WEIGHT, self.meaning, readings.meaning),
        ):
            if ours.shape[1]:
                cosines = product(theirs, ours.T)
                total += weight * cosines * cosines
                scale += weight
        return np.asarray(total / scale)

    def recall(self, readings: Readings, width: int) -> Recollection:
        similarities = self.similarities(readings)
        closest = torch.from_numpy(similarities).topk(min(NEIGHBOURS, similarities.shape[1]))
        nearest, closeness = closest.indices.numpy(), closest.values.numpy()
        found = self.labels[nearest.ravel()].tocoo()
        place = (found.row // max(nearest.shape[1], 1), found.col)
        strength = closeness.ravel()[found.row]
        best, votes = np.zeros((2, len(nearest), width), np.float32)
        np.maximum.at(best, place, strength)
        np.add.at(votes, place, strength**3 * found.data)
        signals = {"nearest": best, "votes": votes / (votes.max(axis=1, keepdims=True) + 1e-6)}
        if self.ridge is not None:
            fitted = np.zeros_like(best)
            for start in range(0, len(self.ridge), ROWS_AT_ONCE):
                rows = slice(start, start + ROWS_AT_ONCE)
                widened = torch.from_numpy(self.ridge[rows]).float().numpy()
                fitted[:, : widened.shape[1]] += product(similarities[:, rows], widened)
            signals["ridge"] = np.sign(fitted) * np.sqrt(np.abs(fitted))
        return Recollection(signals, nearest, closeness)


@dataclass
class Recollection:
    signals: dict[str, Dense]
    nearest: Rows  # for each text, rows of the memory from the closest on
    closeness: Dense


class RidgeSolver:
    """Kernel ridge regression, inverted once and then solved for any subset of its texts."""

    def __init__(self, readings: Readings, labels: Sparse) -> None:
        memory = Memory.of(readings, labels)
        count = labels.shape[0]
        kernel = np.empty((count, count), np.float32)
        for start in range(0, count, ROWS_AT_ONCE):
            rows = np.arange(start, min(start + ROWS_AT_ONCE, count))
            kernel[rows] = memory.similarities(readings[rows])
        kernel[np.diag_indices(count)] += RIDGE_PENALTY
        # Transposed, which is the same matrix in the order that LAPACK can overwrite.
        self.inverse = linalg.inv(kernel.T, overwrite_a=True, assume_a="pos").T if count else kernel
        self.labels = labels

    @cached_property
    def _for_all(self) -> Dense:
        return np.ascontiguousarray((self.labels.T @ self.inverse).T)

    def coefficients(self, kept: NDArray[np.bool_]) -> Dense:
        """Exactly what fitting on the kept texts alone would give."""
        if kept.all():
            return self._for_all
        left_out = self.inverse[~kept]
        residuals = linalg.solve(left_out[:, ~kept], self._for_all[~kept], assume_a="pos")
        return np.asarray((self._for_all - product(left_out.T, residuals))[kept])
