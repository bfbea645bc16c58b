"""The members that learn vectors for terms and descriptors in one space.

A descriptor's vector is that of its name, plus a correction if it has examples, mixed with the
vectors of its surroundings in the thesaurus. One without examples is therefore placed as well.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

import numpy as np
import torch
from numpy.typing import NDArray
from scipy import sparse
from torch import Tensor, nn
from torch.nn import functional

from inference.devices import best_device, cpu_has_bfloat16
from inference.rankers.ensemble.catalogue import Catalogue
from inference.rankers.ensemble.habits import Habits
from inference.rankers.ensemble.lexicon import Lexicon, Readings
from inference.rankers.ensemble.terms import Dense, Rows, Sparse, incidence

# What is asked of a text: its descriptors as a title, as an article, those of its articles, or
# those that its cues call for.
AS_TITLE, AS_ARTICLE, FOR_ARTICLES, AS_CUES = TASKS = range(4)
MIN_STEPS = 40
LABEL_DROPOUT = 0.3
CUES_A_TEXT, CUE_WEIGHT = 10, 0.8


def pool(weights: Sparse, vectors: Tensor, dropout: float = 0) -> Tensor:
    """weights @ vectors, with a gradient."""
    columns, starts, values = (
        torch.as_tensor(array, device=vectors.device)
        for array in (weights.indices, weights.indptr[:-1], weights.data)
    )
    values = functional.dropout(values, dropout)
    return functional.embedding_bag(
        columns.long(), vectors, starts.long(), mode="sum", per_sample_weights=values
    )


def constant(array: NDArray[Any]) -> Tensor:
    """Follows its module to a device, and is not saved with it."""
    return nn.Buffer(torch.from_numpy(array), persistent=False)


class Learner(nn.Module, ABC):
    """Trains on a GPU where there is one, and then moves to the processor to answer."""

    batch_size: ClassVar[int]
    cue_share: ClassVar[float]  # texts made of cues, for each real one
    epochs: ClassVar[int]
    learning_rates: ClassVar[dict[str, float]]  # by parameter
    surroundings_weight: ClassVar[float]

    def __init__(self, lexicon: Lexicon, catalogue: Catalogue, habits: Habits) -> None:
        super().__init__()
        self.lexicon, self.catalogue = lexicon, catalogue
        titles, articles = habits.counts["titles"], habits.counts["article_sets"]
        for_articles = 0.6 * np.log(articles + 0.1 * titles + 0.5)
        priors = [0.5 * np.log(titles + 0.5), for_articles, for_articles, 0 * titles]
        self.prior = constant(np.stack(priors))
        self.seen = constant((titles + articles > 0)[:, None])
        self.corrections = nn.Parameter(torch.zeros(catalogue.size, lexicon.stem_vectors.shape[1]))
        self.biases = nn.Parameter(torch.zeros(catalogue.size, len(TASKS)))
        self._frozen_labels: Tensor | None = None

    @abstractmethod
    def name_vectors(self) -> Tensor: ...

    @abstractmethod
    def affinities(self, readings: Readings, tasks: Tensor) -> Tensor: ...

    def tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.as_tensor(array, device=self.prior.device)

    def label_vectors(self) -> Tensor:
        if self._frozen_labels is not None:
            return self._frozen_labels
        kept = functional.dropout(self.seen.float(), LABEL_DROPOUT, self.training)
        own = functional.normalize(self.name_vectors()) + self.corrections * kept
        mixed = own + self.surroundings_weight * pool(self.catalogue.surroundings, own)
        return functional.normalize(mixed)

    def against(self, vectors: Tensor, labels: Tensor) -> Tensor:
        """Most of training's time goes here, and training needs no more precision."""
        with torch.autocast("cpu", enabled=self.training and cpu_has_bfloat16()):
            return (vectors @ labels.T).float()

    def freeze(self) -> None:
        self.cpu().eval().requires_grad_(False)
        self._frozen_labels = self.label_vectors()

    def forward(self, readings: Readings, tasks: Tensor) -> tuple[Tensor, Tensor]:
        """Log-probabilities over the descriptors, and the same before their frequency counts."""
        affinities = self.affinities(readings, tasks)
        biases = functional.embedding(tasks, self.prior + (self.biases * self.seen).T)
        return (affinities + biases).log_softmax(dim=1), affinities

    def judge(self, readings: Readings, tasks: Rows) -> tuple[Dense, Dense]:
        likelihoods, affinities = self(readings, torch.from_numpy(tasks))
        return likelihoods.numpy(), affinities.numpy()

    def fit(
        self,
        readings: Readings,
        tasks: Rows,
        labels: Sparse,
        cues: Readings,
        report: Callable[[float], None],
    ) -> None:
        self.to(best_device())
        groups = [
            {"params": [parameter], "lr": self.learning_rates[name]}
            for name, parameter in self.named_parameters()
        ]
        optimizer = torch.optim.Adam(groups, fused=True)
        per_epoch = max(1, len(tasks) // self.batch_size)
        epochs = max(self.epochs, MIN_STEPS // per_epoch)
        schedule = torch.optim.lr_scheduler.LinearLR(optimizer, 1, 0, epochs * per_epoch)
        for epoch in range(epochs):
            for rows in np.array_split(torch.randperm(len(tasks)).numpy(), per_epoch):
                optimizer.zero_grad()
                self._loss(readings[rows], tasks[rows], labels[rows], cues).backward()
                optimizer.step()
                schedule.step()
            report((epoch + 1) / epochs)
        self.zero_grad()
        self.freeze()

    def _loss(self, real: Readings, tasks: Rows, labels: Sparse, cues: Readings) -> Tensor:
        count = round(len(tasks) * self.cue_share)
        made, made_labels = self._made_of(cues, count)
        asked = np.append(tasks, np.full(count, AS_CUES))
        likelihoods, _ = self(real.followed_by(made), self.tensor(asked))
        truth = sparse.vstack([labels, made_labels]).tocoo()
        # A text with many descriptors counts for more, but not in proportion.
        worth = np.where(asked == AS_CUES, CUE_WEIGHT, 1) / np.sqrt(truth.sum(axis=1) + 1e-6)
        weights = (truth.data * worth[truth.row] / len(tasks)).astype(np.float32)
        found = likelihoods[self.tensor(truth.row), self.tensor(truth.col)]
        return -torch.dot(found, self.tensor(weights))

    def _made_of(self, cues: Readings, count: int) -> tuple[Readings, Sparse]:
        """Texts that each hold a few random cues, as a title holds a few subjects."""
        labels = self.catalogue.cues.labels
        drawn = torch.randint(labels.shape[0], (count, CUES_A_TEXT)).numpy()
        mix = incidence(drawn.tolist(), labels.shape[0])
        scaled = mix * np.float32(CUES_A_TEXT**-0.5)
        made = replace(cues[drawn[:, 0]], stems=scaled @ cues.stems, bag=scaled @ cues.bag)
        return made, mix @ labels


class Topics(Learner):
    """What a text is about as a whole: the cosine of its pooled terms with each descriptor."""

    batch_size, epochs, surroundings_weight, cue_share = 768, 12, 0.7, 0.66
    learning_rates = {"corrections": 0.0028, "term_vectors": 0.0042}
    learning_rates |= dict.fromkeys(["biases", "task_vectors", "meaning_map"], 0.007)
    SHARPNESS = 14.0

    def __init__(self, lexicon: Lexicon, catalogue: Catalogue, habits: Habits) -> None:
        super().__init__(lexicon, catalogue, habits)
        stems, width = lexicon.stem_vectors.shape
        vectors = torch.randn(catalogue.names.bag.shape[1], width) * 0.003
        vectors[:stems] += torch.from_numpy(lexicon.stem_vectors)
        self.term_vectors = nn.Parameter(vectors)
        self.task_vectors = nn.Parameter(torch.zeros(len(TASKS), width))
        self.meaning_map = nn.Parameter(torch.randn(len(lexicon.whitening), width) * 0.03)
        self.whitening = constant(lexicon.whitening)
        self.name_meanings = constant(self._whitened(catalogue.names).numpy())

    def name_vectors(self) -> Tensor:
        return (
            pool(self.catalogue.names.bag, self.term_vectors)
            + self.name_meanings @ self.meaning_map
        )

    def affinities(self, readings: Readings, tasks: Tensor) -> Tensor:
        dropout = 0.3 if self.training else 0
        vectors = pool(readings.bag, self.term_vectors, dropout)
        vectors = vectors + functional.dropout(self._whitened(readings), dropout) @ self.meaning_map
        vectors = functional.dropout(
            vectors + functional.embedding(tasks, self.task_vectors), dropout / 3
        )
        return self.against(self.SHARPNESS * functional.normalize(vectors), self.label_vectors())

    def credit(self, terms: Rows, parts: Dense, columns: list[int]) -> Dense:
        """What each part of a text, a row of weights on `terms`, adds to each affinity."""
        vectors = torch.from_numpy(parts) @ self.term_vectors[torch.from_numpy(terms)]
        length = vectors.sum(dim=0).norm().clamp(min=0.3)
        return np.asarray(self.SHARPNESS * self.label_vectors()[columns] @ vectors.T / length)

    def _whitened(self, readings: Readings) -> Tensor:
        return functional.normalize(self.tensor(readings.meaning) @ self.whitening)


class Triggers(Learner):
    """Descriptors that one word calls for, however much else the text says: a soft maximum."""

    batch_size, epochs, surroundings_weight, cue_share = 1024, 9, 0.7, 0.25
    learning_rates = {
        "corrections": 0.006,
        "adjustments": 0.006,
        "saliences": 0.06,
        "biases": 0.012,
    }
    SHARPNESS, SPREAD = 8.0, 1.5

    def __init__(self, lexicon: Lexicon, catalogue: Catalogue, habits: Habits) -> None:
        super().__init__(lexicon, catalogue, habits)
        self.stem_vectors = constant(lexicon.stem_vectors)
        self.adjustments = nn.Parameter(torch.randn(lexicon.stem_vectors.shape) * 0.003)
        self.saliences = nn.Parameter(torch.zeros(len(lexicon.stem_vectors), 1))

    def name_vectors(self) -> Tensor:
        used = np.unique(self.catalogue.names.stems.indices)
        return pool(self.catalogue.names.stems[:, used], self._stem_vectors(used))

    def affinities(self, readings: Readings, tasks: Tensor) -> Tensor:
        used = np.unique(readings.stems.indices)
        calls = self._calls(used, self.label_vectors())
        total = pool(readings.stems[:, used], calls, 0.1 if self.training else 0)
        return self.SPREAD * (total + 0.01).log()

    def credit(self, stems: Rows, parts: Dense, columns: list[int]) -> Dense:
        """The share of each descriptor's total that each part of a text supplies."""
        calls = torch.from_numpy(parts) @ self._calls(stems, self.label_vectors()[columns])
        return (calls / (calls.sum(dim=0) + 0.01)).T.numpy()

    def _calls(self, stems: Rows, labels: Tensor) -> Tensor:
        vectors = functional.normalize(
            functional.dropout(self._stem_vectors(stems), 0.1, self.training)
        )
        saliences = functional.embedding(self.tensor(stems), self.saliences)
        return self.against(self.SHARPNESS * vectors, labels).add_(saliences).exp_()

    def _stem_vectors(self, stems: Rows) -> Tensor:
        rows = self.tensor(stems)
        return self.stem_vectors[rows] + functional.embedding(rows, self.adjustments)
