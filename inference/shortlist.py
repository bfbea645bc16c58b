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
    ratio_threshold: float = 40.0  # t

    def __post_init__(self) -> None:
        if self.strategy not in ("rts", "top"):
            raise ValueError(f"the shortlist strategy is 'rts' or 'top', not {self.strategy!r}")
        if self.size < 1 or not 0 <= self.zero_places <= self.size:
            raise ValueError("a shortlist needs k of at least 1, and m between 0 and k")
        if not self.ratio_threshold >= 0:
            raise ValueError("the ratio threshold t cannot be negative")


def select(scores: Scores, unseen: NDArray[np.bool_], settings: ShortlistSettings) -> list[int]:
    """Positions of the shortlist, best first. A score of zero is never shown."""
    if settings.strategy == "top":
        return top_k(scores, settings.size)
    return ratio_threshold(scores, unseen, settings)


def top_k(scores: Scores, size: int) -> list[int]:
    best = np.argsort(-scores, kind="stable")[:size]
    return [int(position) for position in best if scores[position] > 0]


def ratio_threshold(
    scores: Scores, unseen: NDArray[np.bool_], settings: ShortlistSettings
) -> list[int]:
    """Swap the weakest trained descriptors for unseen ones at least 1/t as probable."""
    trained = top_k(np.where(unseen, 0, scores), settings.size)
    accepted: list[int] = []
    for candidate in top_k(np.where(unseen, scores, 0), settings.size):
        # With fewer than k trained descriptors there are free places, and nothing to swap.
        if len(trained) + len(accepted) == settings.size:
            if len(accepted) >= settings.zero_places:
                break
            if scores[trained[-1]] > settings.ratio_threshold * scores[candidate]:
                break
            trained.pop()
        accepted.append(candidate)
    return sorted(trained + accepted, key=lambda position: -scores[position])
