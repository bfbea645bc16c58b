"""The training data, arranged as the members need it and dealt into folds by bill."""

import zlib
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from inference.rankers.ensemble.catalogue import Catalogue
from inference.rankers.ensemble.habits import Habits, smoothed_share
from inference.rankers.ensemble.terms import Dense, Rows, Sparse, incidence, shares
from inference.texts import Example, Outline, TrainingSet

Mask = NDArray[np.bool_]

# The latest ones are remembered. The ridge's memory is quadratic in them: 1.6 GB here.
MAX_TITLES, MAX_RECENT_TITLES = 20_000, 5000
TEXTS_AT_ONCE = 256


@dataclass
class Collection:
    """Rows of the readings, with their descriptors and the fold of their bill."""

    rows: Rows
    labels: Sparse
    folds: Rows

    def __getitem__(self, chosen: Mask | Rows) -> Collection:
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


class Material:
    def __init__(
        self, data: TrainingSet, folds: int, catalogue: Catalogue, strings: Sequence[str]
    ) -> None:
        self.examples, self.folds = data.examples, folds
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
                for part in in_parts(data.examples)
            ],
            format="csr",
        )

        matches = (
            catalogue.cues.matches([e.text.text for e in p]) for p in in_parts(self.examples)
        )
        self.cued = sparse.vstack([each > 0.99 for each in matches], format="coo")
        self.cue_owners = catalogue.cues.owners

        titles = np.flatnonzero(~self.is_article)
        titles = np.sort(titles[np.argsort(self.legislatures[titles], kind="stable")[-MAX_TITLES:]])
        # Positions in the examples of what each memory of texts holds.
        self.remembered = {
            "titles": titles,
            "recent": titles[self.is_recent[titles]][-MAX_RECENT_TITLES:],
            "articles": np.flatnonzero(self.is_article),
        }
        self.collections = {name: self.texts[at] for name, at in self.remembered.items()}
        self.collections["bills"] = self.bills

    def habits(self, without: int | None) -> Habits:
        kept = self.texts.folds != without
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
        label_sets = {"titles": uses["titles"], "articles": article_sets}
        return Habits(label_sets, counts, self._cue_reliability(kept))

    def _cue_reliability(self, kept: Mask) -> Dense:
        texts, cues = (axis[kept[self.cued.row]] for axis in self.cued.coords)
        followed = self.texts.labels[texts, self.cue_owners[cues]] if len(cues) else None
        times, hits = (np.bincount(cues, each, len(self.cue_owners)) for each in (None, followed))
        return smoothed_share(hits, times)

    def _collect(
        self, items: Sequence[Example | Outline], rows: list[int], labels: Sparse
    ) -> Collection:
        folds = [zlib.crc32(item.bill.encode()) % self.folds for item in items]
        return Collection(np.array(rows, np.intp), labels, np.array(folds, np.intp))


def in_parts(items: Any) -> list[Any]:
    return [items[start : start + TEXTS_AT_ONCE] for start in range(0, len(items), TEXTS_AT_ONCE)]
