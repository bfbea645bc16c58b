"""The member that counts: how often each descriptor is used, where, and with which others."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from inference.rankers.ensemble.terms import Dense, Sparse, scale_rows


def smoothed_share(hits: ArrayLike, times: ArrayLike) -> Dense:
    return np.asarray(np.add(hits, 0.4) / np.add(times, 1.5), np.float32)


UNTRIED = smoothed_share(0, 0)


@dataclass
class Habits:
    # Descriptors of titles, and of articles whether or not their text is known.
    label_sets: dict[str, Sparse]
    # By descriptor: uses of each kind, and texts that name it with and without using it.
    counts: dict[str, Dense]
    # Of the texts that have each cue, the share that got its descriptor.
    cue_reliability: Dense

    def widen(self, width: int, cues: int) -> None:
        added = cues - len(self.cue_reliability)
        self.cue_reliability = np.pad(self.cue_reliability, (0, added), constant_values=UNTRIED)
        for labels in self.label_sets.values():
            labels.resize(labels.shape[0], width)
        self.counts = {
            name: np.pad(row, (0, width - len(row))) for name, row in self.counts.items()
        }

    @cached_property
    def unseen(self) -> Dense:
        return np.asarray(self.counts["titles"] + self.counts["articles"] == 0, np.float32)

    @cached_property
    def usual_on_articles(self) -> Dense:
        """The logarithm of each descriptor's share of all those that articles get."""
        uses = self.counts["article_sets"] + 0.5
        return np.asarray(np.log(uses / uses.sum()))

    @cached_property
    def priors(self) -> dict[str, Dense]:
        priors = {f"count_{name}": np.log1p(row) for name, row in self.counts.items()}
        for level in ("titles", "articles"):
            both = self.counts[f"{level}_naming_and_using"]
            priors[f"used_when_named_{level}"] = smoothed_share(
                both, self.counts[f"{level}_naming"]
            )
            priors[f"named_when_used_{level}"] = (both + 0.5) / (self.counts[level] + 1)
        return priors | {"unseen": self.unseen}

    @cached_property
    def _companions(self) -> dict[str, tuple[Sparse, Dense]]:
        """The chance of each descriptor given another, and the counts that it rests on."""
        companions = {}
        for name, labels in self.label_sets.items():
            together = Sparse(labels.T @ labels)
            uses = together.diagonal()
            companions[name] = scale_rows(together - sparse.diags_array(uses), 1 / (uses + 2)), uses
        return companions

    def company(self, guess: Dense) -> dict[str, Dense]:
        """How well each descriptor goes with those that a first guess favours."""
        signals = {}
        for name, (given, uses) in self._companions.items():
            expected = guess @ given
            signals[f"company_{name}"] = np.log(expected + 1e-4)
            signals[f"lift_{name}"] = np.log(expected / (uses + 2) + 1e-5)
        return signals
