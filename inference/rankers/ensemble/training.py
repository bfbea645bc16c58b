"""Fitting the members, and the combiner on what they say of bills that they have not seen."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from inference.progress import Progress
from inference.rankers.ensemble.catalogue import Catalogue
from inference.rankers.ensemble.combiner import Combiner
from inference.rankers.ensemble.habits import Habits
from inference.rankers.ensemble.learners import AS_ARTICLE, AS_TITLE, FOR_ARTICLES, Topics, Triggers
from inference.rankers.ensemble.lexicon import Lexicon, Readings
from inference.rankers.ensemble.members import Members
from inference.rankers.ensemble.neighbours import Memory, RidgeSolver
from inference.rankers.ensemble.terms import Dense, Rows, Sparse, incidence, shares
from inference.rankers.ensemble.views import Views
from inference.texts import Example, Outline, TrainingSet

Mask = NDArray[np.bool_]

MAX_RIDGE_TEXTS = 20_000  # its memory is quadratic: 1.6 GB here
ENOUGH_COMBINER_TEXTS = 16_000  # no further fold is trained once this many were held out
# Articles are the main job and usually scarce; the latest legislature shows today's practice.
ARTICLE_WEIGHT, RECENT_WEIGHT = 3, 3
SCARCE_ARTICLES = 5000
UNTITLED_EVERY = 4  # articles, so that the combiner also knows them without their bill's title
TEXTS_AT_ONCE = 256


@dataclass(frozen=True)
class Recipe:
    folds: int
    networks: int
    thorough: bool  # with the triggers and the ridge


@dataclass
class Collection:
    """Rows of the readings, with their descriptors and the fold of their bill."""

    rows: Rows
    labels: Sparse
    folds: Rows

    def __getitem__(self, chosen: Mask | Rows) -> "Collection":
        return Collection(self.rows[chosen], self.labels[chosen], self.folds[chosen])


def outlines_of(data: TrainingSet) -> list[Outline]:
    """The archive's, and one for each other bill whose labelled articles have its title."""
    articles = defaultdict(list)
    for example in data.examples:
        if example.text.level == "article":
            articles[example.bill, example.text.bill_title].append(example.codes)
    archived = {outline.bill for outline in data.archive}
    others = [
        Outline(*key, tuple(sets)) for key, sets in articles.items() if key[0] not in archived
    ]
    return [outline for outline in (*data.archive, *others) if outline.articles]


class Trainer:
    def __init__(
        self,
        data: TrainingSet,
        recipe: Recipe,
        lexicon: Lexicon,
        catalogue: Catalogue,
        strings: Sequence[str],
        readings: Readings,
    ) -> None:
        self.recipe, self.lexicon, self.catalogue = recipe, lexicon, catalogue
        self.examples, self.strings, self.readings = data.examples, strings, readings
        self.is_article = np.array([example.text.level == "article" for example in data.examples])
        self.legislatures = np.array([example.legislature or 0 for example in data.examples])
        self.is_recent = self.legislatures == self.legislatures.max()

        row_of = {string: row for row, string in enumerate(strings)}
        outlines = outlines_of(data)
        self.texts = self._collect(
            data.examples,
            [row_of[e.text.text] for e in data.examples],
            catalogue.labels([e.codes for e in data.examples]),
        )
        owners = [position for position, outline in enumerate(outlines) for _ in outline.articles]
        sets = catalogue.labels([codes for outline in outlines for codes in outline.articles])
        mean_sets = shares(Sparse(incidence([[owner] for owner in owners], len(outlines)).T)) @ sets
        self.bills = self._collect(
            outlines, [row_of[outline.title] for outline in outlines], mean_sets
        )
        self.article_sets = replace(self.bills[np.array(owners, np.intp)], labels=sets)
        self.named = sparse.vstack(
            [
                catalogue.matcher.literal_matches([e.text.text for e in part])
                for part in _parts(data.examples)
            ],
            format="csr",
        )

        titles = np.flatnonzero(~self.is_article)
        titles = np.sort(
            titles[np.argsort(self.legislatures[titles], kind="stable")[-MAX_RIDGE_TEXTS:]]
        )
        # Positions in the examples of what each memory of texts holds.
        self.remembered = {
            "titles": titles,
            "recent": titles[self.is_recent[titles]][-MAX_RIDGE_TEXTS // 4 :],
            "articles": np.flatnonzero(self.is_article),
        }
        self.collections = {name: self.texts[at] for name, at in self.remembered.items()}
        self.collections["bills"] = self.bills
        self.solvers: dict[str, RidgeSolver] = {}

    def train(self, progress: Progress) -> tuple[Members, Combiner]:
        if self.recipe.thorough:
            for done, name in enumerate(("recent", "titles")):
                progress("Solving the ridge", done, 2)
                collection = self.collections[name]
                self.solvers[name] = RidgeSolver(self.readings[collection.rows], collection.labels)

        def reporter(stage: str) -> Callable[[float], None]:
            return lambda share: progress(stage, share, 1)

        lessons, taught = [], 0
        for fold in range(self.recipe.folds):
            held_out = np.flatnonzero(self.texts.folds == fold)
            if 0 < len(held_out) < len(self.examples) and taught < ENOUGH_COMBINER_TEXTS:
                members = self._members(fold, reporter(f"Fold {fold + 1} of {self.recipe.folds}"))
                lessons += [self._lesson(members, part) for part in _parts(held_out)]
                taught += len(held_out)
        members = self._members(None, reporter("Training on all rows"))
        self.solvers.clear()
        signals, truth, weights = (np.concatenate(part) for part in zip(*lessons, strict=True))
        lessons.clear()
        combiner = Combiner(signals.shape[1], self.recipe.networks)
        combiner.fit(signals, truth, weights, reporter("Combining the members"))
        return members, combiner

    def _collect(
        self, items: Sequence[Example | Outline], rows: list[int], labels: Sparse
    ) -> Collection:
        folds = [zlib.crc32(item.bill.encode()) % self.recipe.folds for item in items]
        return Collection(np.array(rows, np.intp), labels, np.array(folds, np.intp))

    def _members(self, without: int | None, report: Callable[[float], None]) -> Members:
        memories = {}
        for name, collection in self.collections.items():
            kept = collection.folds != without
            ridge = self.solvers[name].coefficients(kept) if name in self.solvers else None
            memories[name] = Memory.of(
                self.readings[collection.rows[kept]], collection.labels[kept], ridge
            )

        kept = self.texts.folds != without
        habits = self._habits(kept, without)
        repeats = ARTICLE_WEIGHT if self.is_article.sum() < SCARCE_ARTICLES else 1
        order = np.repeat(np.flatnonzero(kept), np.where(self.is_article[kept], repeats, 1))
        texts, bills = self.texts[order], self.bills[self.bills.folds != without]
        tasks = np.where(self.is_article[order], AS_ARTICLE, AS_TITLE)

        part = 0.5 if self.recipe.thorough else 1
        topics = Topics(self.lexicon, self.catalogue, habits)
        topics.fit(
            self.readings[np.concatenate([texts.rows, bills.rows])],
            np.concatenate([tasks, np.full(len(bills.rows), FOR_ARTICLES)]),
            sparse.vstack([texts.labels, bills.labels], format="csr"),
            lambda share: report(part * share),
        )
        triggers = Triggers(self.lexicon, self.catalogue, habits) if self.recipe.thorough else None
        if triggers:
            triggers.fit(
                self.readings[texts.rows],
                tasks,
                texts.labels,
                lambda share: report(part + part * share),
            )
        return Members(self.catalogue, habits, memories, topics, triggers)

    def _habits(self, kept: Mask, without: int | None) -> Habits:
        labels = self.texts.labels
        article_sets = self.article_sets.labels[self.article_sets.folds != without]
        uses = {
            "recent": labels[kept & self.is_recent & ~self.is_article],
            "article_sets": article_sets,
            "bills": self.bills.labels[self.bills.folds != without].sign(),
        }
        for level, chosen in (
            ("titles", kept & ~self.is_article),
            ("articles", kept & self.is_article),
        ):
            uses[level] = labels[chosen]
            uses[f"{level}_naming"] = self.named[chosen]
            uses[f"{level}_naming_and_using"] = self.named[chosen] * labels[chosen]
        counts = {name: matrix.sum(axis=0).astype(np.float32) for name, matrix in uses.items()}
        return Habits({"titles": uses["titles"], "articles": article_sets}, counts)

    def _lesson(self, members: Members, positions: Rows) -> tuple[Dense, Dense, Dense]:
        texts = [self.examples[position].text for position in positions]
        untitled = np.flatnonzero(self.is_article[positions])[::UNTITLED_EVERY]
        texts += [replace(texts[at], bill_title="") for at in untitled]
        positions = np.concatenate([positions, positions[untitled]])
        found = members.candidates(Views.of(texts, self.strings, self.readings))
        labels = self.texts.labels[positions]
        weights = np.where(self.is_recent[positions], RECENT_WEIGHT, 1)
        weights = np.where(self.is_article[positions], ARTICLE_WEIGHT, weights)
        weights = weights / np.sqrt(labels.sum(axis=1) / 3)
        return (
            found.signals,
            labels.toarray()[found.rows, found.columns],
            weights[found.rows].astype(np.float32),
        )


def _parts(items: Any) -> list[Any]:
    return [items[start : start + TEXTS_AT_ONCE] for start in range(0, len(items), TEXTS_AT_ONCE)]
