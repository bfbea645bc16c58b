"""R-Precision@K of the shortlist as it is shown, overall and by label group (paper, Table 2)."""

import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from inference.model import Model
from inference.shortlist import ShortlistSettings
from inference.texts import Example, within
from thesaurus.errors import Refusal

GROUPS = ("overall", "frequent", "few", "zero")
FREQUENT_ABOVE = 50


@dataclass(frozen=True)
class GroupScore:
    value: float | None  # None when no text has a label of the group
    texts: int


def split_rows(examples: Sequence[Example]) -> dict[str, list[Example]]:
    """Rows by their split. Those without one are dealt 80-10-10, a whole bill at a time."""
    rows: dict[str, list[Example]] = {"TRAIN": [], "DEV": [], "TEST": []}
    for example in examples:
        dealt = {0: "TEST", 1: "DEV"}.get(zlib.crc32(example.bill.encode()) % 10, "TRAIN")
        rows[example.split or dealt].append(example)
    return rows


def group_of(uses: int) -> str:
    return "frequent" if uses > FREQUENT_ABOVE else "few" if uses else "zero"


def r_precision(
    truths: Sequence[Collection[str]],
    shortlists: Sequence[Collection[str]],
    uses: Mapping[str, int],
    size: int,
) -> dict[str, GroupScore]:
    shares: dict[str, list[float]] = {group: [] for group in GROUPS}
    for truth, shown in zip(truths, shortlists, strict=True):
        for group in GROUPS:
            wanted = {code for code in truth if group in ("overall", group_of(uses.get(code, 0)))}
            if wanted:
                shares[group].append(len(wanted.intersection(shown)) / min(size, len(wanted)))
    return {
        group: GroupScore(fmean(values) if values else None, len(values))
        for group, values in shares.items()
    }


def evaluate(
    model: Model, examples: Sequence[Example], settings: ShortlistSettings
) -> dict[str, dict[str, GroupScore]]:
    """The scores of each strategy that applies to the model, under its name in the paper."""
    concepts = model.ranker.concepts
    examples = within(concepts, examples)
    if not examples:
        raise Refusal("no test row has a descriptor that is in the thesaurus")
    strategies = {f"top{settings.size}": replace(settings, strategy="top")}
    if model.ranker.gives_probabilities:
        strategies["RTS"] = replace(settings, strategy="rts")

    shortlists: dict[str, list[list[str]]] = {name: [] for name in strategies}
    for scores in model.scores([example.text for example in examples]):
        for name, strategy in strategies.items():
            shortlists[name].append([concepts[at].code for at in model.shortlist(scores, strategy)])
    truths = [example.codes for example in examples]
    return {
        name: r_precision(truths, shown, model.uses, settings.size)
        for name, shown in shortlists.items()
    }
