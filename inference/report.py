"""Training rankers on trials, and the tables of how they did."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from inference.deletion_test import DeletionEffect, deletion_test
from inference.evaluation import GROUPS, GroupScore, Shares, evaluate, paper_strategies, summarise
from inference.model import Model
from inference.progress import Progress
from inference.shortlist import ShortlistSettings
from inference.texts import Example
from inference.threshold_curve import curve_strategies

MAX_DELETION_TEXTS = 500
POOLED = "pooled"


@dataclass
class Report:
    settings: ShortlistSettings
    with_deletions: bool = False
    # By test set, then by method.
    shares: dict[str, dict[str, Shares]] = field(default_factory=lambda: defaultdict(dict))
    deletions: dict[str, list[DeletionEffect]] = field(default_factory=dict)
    curves: dict[str, list[Shares]] = field(default_factory=dict)

    def add(self, model: Model, test: str, examples: Sequence[Example], progress: Progress) -> None:
        title = model.ranker.title
        strategies = paper_strategies(model, self.settings)
        along = curve_strategies(self.settings) if "RTS" in strategies else {}
        found = evaluate(model, examples, strategies | along, progress)
        self.shares[test] |= {f"{title}-{name}": found[name] for name in strategies}
        if along:
            self.curves[f"{title}: {test}"] = [found[name] for name in along]
        if self.with_deletions:
            texts = [example.text for example in examples[:MAX_DELETION_TEXTS]]
            self.deletions[f"{title}: {test}"] = deletion_test(
                model, texts, self.settings, progress
            )

    def scores(self) -> dict[str, dict[str, dict[str, GroupScore]]]:
        shares = dict(self.shares)
        if len(tests := list(shares.values())) > 1:
            shares[POOLED] = {
                method: {
                    group: [s for test in tests for s in test[method][group]] for group in GROUPS
                }
                for method in tests[0]
            }
        return {
            test: {method: summarise(found) for method, found in methods.items()}
            for test, methods in shares.items()
        }

    def as_json(self) -> dict[str, Any]:
        return {"scores": self.scores(), "deletions": self.deletions}

    def lines(self) -> Iterator[str]:
        for test, methods in self.scores().items():
            yield f"{test}: RP@{self.settings.size}, with 95% intervals"
            yield _row("Method", [group.title() for group in GROUPS])
            for method, scores in methods.items():
                yield _row(method, [_figure(score) for score in scores.values()])
            yield _row("Texts", [str(score.texts) for score in scores.values()])
            yield ""
        for title, effects in self.deletions.items():
            yield f"{title}: deleting n words, the best / at random"
            yield _row("n", ["Drop in probability", "Places lost", "Shortlist kept"])
            for effect in effects:
                drops = f"{effect.drop_best:.1%} / {effect.drop_random:.1%}"
                places = f"{effect.places_lost_best:.0f} / {effect.places_lost_random:.0f}"
                yield _row(str(effect.words), [drops, places, f"{effect.stable:.0%}"])
            yield ""


def _figure(score: GroupScore) -> str:
    return "-" if score.value is None else f"{score.value:.3f} ({score.low:.3f}-{score.high:.3f})"


def _row(name: str, cells: Sequence[str]) -> str:
    return (f"{name:<23}" + "".join(f"{cell:<21}" for cell in cells)).rstrip()
