"""From the score of every descriptor to the few that are shown (paper, section 4.3)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]


@dataclass(frozen=True)
class ShortlistSettings:
    strategy: str = "rts"
    size: int = 15  # k
    zero_places: int = 3  # m
    ratio_threshold: float | None = None  # t; None leaves it to the ranker

    def __post_init__(self) -> None:
        if self.strategy not in ("rts", "top"):
            raise ValueError(f"the shortlist strategy is 'rts' or 'top', not {self.strategy!r}")
        if self.size < 1 or not 0 <= self.zero_places <= self.size:
            raise ValueError("a shortlist needs k of at least 1, and m between 0 and k")
        if self.ratio_threshold is not None and not self.ratio_threshold >= 0:
            raise ValueError("the ratio threshold t cannot be negative")


def select(scores: Scores, unseen: NDArray[np.bool_], settings: ShortlistSettings) -> list[int]:
    """Positions of the shortlist, best first. A score of zero is never shown."""
    if settings.strategy == "top" or settings.ratio_threshold is None:
        return top_k(scores, settings.size)
    return ratio_threshold(
        scores, unseen, settings.size, settings.zero_places, settings.ratio_threshold
    )


def top_k(scores: Scores, size: int) -> list[int]:
    floor = np.partition(scores, -size)[-size] if size < len(scores) else 0
    best = np.flatnonzero((scores >= floor) & (scores > 0))
    return [int(position) for position in best[np.argsort(-scores[best], kind="stable")[:size]]]


def ratio_threshold(
    scores: Scores, unseen: NDArray[np.bool_], size: int, zero_places: int, threshold: float
) -> list[int]:
    """Swap the weakest trained descriptors for unseen ones at least 1/t as probable."""
    trained = top_k(np.where(unseen, 0, scores), size)
    accepted: list[int] = []
    for candidate in top_k(np.where(unseen, scores, 0), size):
        # With fewer than k trained descriptors there are free places, and nothing to swap.
        if len(trained) + len(accepted) == size:
            if len(accepted) >= zero_places:
                break
            if scores[trained[-1]] > threshold * scores[candidate]:
                break
            trained.pop()
        accepted.append(candidate)
    return sorted(trained + accepted, key=lambda position: -scores[position])
