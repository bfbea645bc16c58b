"""R-Precision@K of the shortlist as it is shown, overall and by label group (paper, Table 2)."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from inference.model import Model
from inference.progress import Progress, silent
from inference.shortlist import ShortlistSettings
from inference.texts import Example, within
from thesaurus.errors import Refusal

GROUPS = ("overall", "frequent", "few", "zero")
FREQUENT_ABOVE = 50
RESAMPLES = 2000

# For each group, the share found for each text that has a label in it, with the text's bill.
Shares = dict[str, list[tuple[str, float]]]


@dataclass(frozen=True)
class GroupScore:
    """With a 95% bootstrap interval. The figures are None when no text has a label of the group."""

    value: float | None
    low: float | None
    high: float | None
    texts: int

    @classmethod
    def of(cls, shares: Sequence[tuple[str, float]]) -> Self:
        if not shares:
            return cls(None, None, None, 0)
        # Whole bills are resampled, because the articles of one bill succeed or fail together.
        _, bill_of = np.unique([bill for bill, _ in shares], return_inverse=True)
        sums, sizes = np.bincount(bill_of, [share for _, share in shares]), np.bincount(bill_of)
        random = np.random.default_rng(0)
        drawn = (random.integers(len(sums), size=len(sums)) for _ in range(RESAMPLES))
        low, high = np.percentile([sums[at].sum() / sizes[at].sum() for at in drawn], [2.5, 97.5])
        return cls(float(sums.sum() / len(shares)), float(low), float(high), len(shares))


def group_of(uses: int) -> str:
    return "frequent" if uses > FREQUENT_ABOVE else "few" if uses else "zero"


def shares_found(
    examples: Sequence[Example],
    shortlists: Sequence[Collection[str]],
    uses: Mapping[str, int],
    size: int,
) -> Shares:
    shares: Shares = {group: [] for group in GROUPS}
    for example, shown in zip(examples, shortlists, strict=True):
        for group in GROUPS:
            wanted = {c for c in example.codes if group in ("overall", group_of(uses.get(c, 0)))}
            if wanted:
                found = len(wanted.intersection(shown))
                shares[group].append((example.bill, found / min(size, len(wanted))))
    return shares


def summarise(shares: Shares) -> dict[str, GroupScore]:
    return {group: GroupScore.of(found) for group, found in shares.items()}


def paper_strategies(model: Model, settings: ShortlistSettings) -> dict[str, ShortlistSettings]:
    """Those that apply to the model, under their names in the paper."""
    strategies = {f"top{settings.size}": replace(settings, strategy="top")}
    if model.ranker.ratio_threshold is not None:
        strategies["RTS"] = replace(settings, strategy="rts")
    return strategies


def evaluate(
    model: Model,
    examples: Sequence[Example],
    strategies: Mapping[str, ShortlistSettings],
    progress: Progress = silent,
) -> dict[str, Shares]:
    concepts = model.ranker.concepts
    examples = within(concepts, examples)
    if not examples:
        raise Refusal("No test row has a descriptor that is in the thesaurus.")
    shortlists: dict[str, list[list[str]]] = {name: [] for name in strategies}
    for done, analysis in enumerate(model.analyse([example.text for example in examples]), 1):
        for name, strategy in strategies.items():
            columns = model.shortlist(analysis.scores, strategy)
            shortlists[name].append([concepts[column].code for column in columns])
        progress("Scoring", done, len(examples))
    return {
        name: shares_found(examples, shortlists[name], model.uses, strategy.size)
        for name, strategy in strategies.items()
    }
