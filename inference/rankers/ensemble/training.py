"""Fitting the members, and the combiner on what they say of bills that they have not seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from scipy import sparse

from inference.progress import Progress
from inference.rankers.ensemble.catalogue import Catalogue
from inference.rankers.ensemble.combiner import Combiner
from inference.rankers.ensemble.lexicon import Lexicon, Readings
from inference.rankers.ensemble.material import Material, in_parts
from inference.rankers.ensemble.members import Members
from inference.rankers.ensemble.neighbours import Memory, RidgeSolver
from inference.rankers.ensemble.terms import Dense, Rows
from inference.rankers.ensemble.topics import AS_ARTICLE, AS_TITLE, FOR_ARTICLES, Topics
from inference.rankers.ensemble.views import Views

ENOUGH_COMBINER_TEXTS = 16_000  # no further fold is trained once this many were held out
# Articles are the main job and usually scarce; the latest legislature shows today's practice.
ARTICLE_WEIGHT, RECENT_WEIGHT = 3, 3
SCARCE_ARTICLES = 5000
UNTITLED_EVERY = 4  # articles, so that the combiner also knows them without their bill's title


@dataclass(frozen=True)
class Recipe:
    folds: int
    networks: int
    thorough: bool  # with the encoder and the ridge


@dataclass
class Trainer:
    recipe: Recipe
    material: Material
    lexicon: Lexicon
    catalogue: Catalogue
    strings: Sequence[str]
    readings: Readings  # of the strings
    cues: Readings
    solvers: dict[str, RidgeSolver] = field(default_factory=dict)

    def train(self, progress: Progress) -> tuple[Members, Combiner]:
        if self.recipe.thorough:
            for done, name in enumerate(("recent", "titles")):
                progress("Solving the ridge", done, 2)
                collection = self.material.collections[name]
                self.solvers[name] = RidgeSolver(self.readings[collection.rows], collection.labels)

        def reporter(stage: str) -> Callable[[float], None]:
            return lambda share: progress(stage, share, 1)

        lessons, taught = [], 0
        for fold in range(self.recipe.folds):
            held_out = np.flatnonzero(self.material.texts.folds == fold)
            if 0 < len(held_out) < len(self.material.examples) and taught < ENOUGH_COMBINER_TEXTS:
                members = self._members(fold, reporter(f"Fold {fold + 1} of {self.recipe.folds}"))
                lessons += [self._lesson(members, part) for part in in_parts(held_out)]
                taught += len(held_out)
        members = self._members(None, reporter("Training on all rows"))
        self.solvers.clear()
        signals, truth, weights = (np.concatenate(part) for part in zip(*lessons, strict=True))
        lessons.clear()
        combiner = Combiner(signals.shape[1], self.recipe.networks)
        combiner.fit(signals, truth, weights, reporter("Combining the members"))
        return members, combiner

    def _members(self, without: int | None, report: Callable[[float], None]) -> Members:
        memories = {}
        for name, collection in self.material.collections.items():
            kept = collection.folds != without
            ridge = self.solvers[name].coefficients(kept) if name in self.solvers else None
            memories[name] = Memory.of(
                self.readings[collection.rows[kept]], collection.labels[kept], ridge
            )

        kept = self.material.texts.folds != without
        habits = self.material.habits(without)
        repeats = ARTICLE_WEIGHT if self.material.is_article.sum() < SCARCE_ARTICLES else 1
        order = np.repeat(
            np.flatnonzero(kept), np.where(self.material.is_article[kept], repeats, 1)
        )
        texts, bills = (
            self.material.texts[order],
            self.material.bills[self.material.bills.folds != without],
        )
        tasks = np.where(self.material.is_article[order], AS_ARTICLE, AS_TITLE)

        topics = Topics(self.lexicon, self.catalogue, habits)
        topics.fit(
            self.readings[np.concatenate([texts.rows, bills.rows])],
            np.concatenate([tasks, np.full(len(bills.rows), FOR_ARTICLES)]),
            sparse.vstack([texts.labels, bills.labels], format="csr"),
            self.cues,
            report,
        )
        return Members(self.catalogue, habits, memories, topics)

    def _lesson(self, members: Members, positions: Rows) -> tuple[Dense, Dense, Dense]:
        texts = [self.material.examples[position].text for position in positions]
        untitled = np.flatnonzero(self.material.is_article[positions])[::UNTITLED_EVERY]
        texts += [replace(texts[at], bill_title="") for at in untitled]
        positions = np.concatenate([positions, positions[untitled]])
        found = members.candidates(Views.of(texts, self.strings, self.readings))
        labels = self.material.texts.labels[positions]
        weights = np.where(self.material.is_recent[positions], RECENT_WEIGHT, 1)
        weights = np.where(self.material.is_article[positions], ARTICLE_WEIGHT, weights)
        weights = weights / np.sqrt(labels.sum(axis=1) / 3)
        return (
            found.signals,
            labels.toarray()[found.rows, found.columns],
            weights[found.rows].astype(np.float32),
        )
