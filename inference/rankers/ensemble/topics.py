"""The member that learns vectors for terms and descriptors in one space.

What a text is about is the cosine of its pooled terms with each descriptor. A descriptor's vector
is that of its name, plus a correction if it has examples, mixed with the vectors of its
surroundings in the thesaurus. One without examples is therefore placed as well.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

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

SHARPNESS = 14.0
SURROUNDINGS_WEIGHT = 0.7
BATCH_SIZE, EPOCHS, MIN_STEPS = 768, 12, 40
DROPOUT = 0.3
LEARNING_RATES = {"corrections": 0.0028, "term_vectors": 0.0042}
LEARNING_RATES |= dict.fromkeys(["biases", "task_vectors", "meaning_map"], 0.007)
# Texts made of cues: how many for each real one, how long, and what each counts for.
CUE_SHARE, CUES_A_TEXT, CUE_WEIGHT = 0.66, 10, 0.8


class Topics(nn.Module):
    """Trains on a GPU where there is one, and then moves to the processor to answer."""

    def __init__(self, lexicon: Lexicon, catalogue: Catalogue, habits: Habits) -> None:
        super().__init__()
        self.catalogue = catalogue
        titles, articles = habits.counts["titles"], habits.counts["article_sets"]
        for_articles = 0.6 * np.log(articles + 0.1 * titles + 0.5)
        priors = [0.5 * np.log(titles + 0.5), for_articles, for_articles, 0 * titles]
        self.prior = _constant(np.stack(priors))
        self.seen = _constant((titles + articles > 0)[:, None])
        self.whitening = _constant(lexicon.whitening)
        self.name_meanings = _constant(self._whitened(catalogue.names).numpy())

        stems, width = lexicon.stem_vectors.shape
        vectors = torch.randn(catalogue.names.bag.shape[1], width) * 0.003
        vectors[:stems] += torch.from_numpy(lexicon.stem_vectors)
        self.term_vectors = nn.Parameter(vectors)
        self.task_vectors = nn.Parameter(torch.zeros(len(TASKS), width))
        self.meaning_map = nn.Parameter(torch.randn(len(lexicon.whitening), width) * 0.03)
        self.corrections = nn.Parameter(torch.zeros(catalogue.size, width))
        self.biases = nn.Parameter(torch.zeros(catalogue.size, len(TASKS)))
        self._frozen_labels: Tensor | None = None

    def forward(self, readings: Readings, tasks: Rows) -> tuple[Tensor, Tensor]:
        """Log-probabilities over the descriptors, and the same before their frequency counts."""
        dropout, asked = DROPOUT * self.training, self._tensor(tasks)
        vectors = self._pool(readings.bag, self.term_vectors, dropout)
        vectors = vectors + functional.dropout(self._whitened(readings), dropout) @ self.meaning_map
        vectors = vectors + functional.embedding(asked, self.task_vectors)
        vectors = SHARPNESS * functional.normalize(functional.dropout(vectors, dropout / 3))
        labels = self._label_vectors()
        # Most of training's time goes here, and training needs no more precision.
        with torch.autocast("cpu", enabled=self.training and cpu_has_bfloat16()):
            affinities = (vectors @ labels.T).float()
        biases = functional.embedding(asked, self.prior + (self.biases * self.seen).T)
        return (affinities + biases).log_softmax(dim=1), affinities

    def judge(self, readings: Readings, tasks: Rows) -> tuple[Dense, Dense]:
        likelihoods, affinities = self(readings, tasks)
        return likelihoods.numpy(), affinities.numpy()

    def credit(self, terms: Rows, parts: Dense, columns: list[int]) -> Dense:
        """What each part of a text, a row of weights on `terms`, adds to each affinity."""
        vectors = torch.from_numpy(parts) @ self.term_vectors[torch.from_numpy(terms)]
        length = vectors.sum(dim=0).norm().clamp(min=0.3)
        return np.asarray(SHARPNESS * self._label_vectors()[columns] @ vectors.T / length)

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
            {"params": [parameter], "lr": LEARNING_RATES[name]}
            for name, parameter in self.named_parameters()
        ]
        optimizer = torch.optim.Adam(groups, fused=True)
        per_epoch = max(1, len(tasks) // BATCH_SIZE)
        epochs = max(EPOCHS, MIN_STEPS // per_epoch)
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

    def freeze(self) -> None:
        self.cpu().eval().requires_grad_(False)
        self._frozen_labels = self._label_vectors()

    def _loss(self, real: Readings, tasks: Rows, labels: Sparse, cues: Readings) -> Tensor:
        count = round(len(tasks) * CUE_SHARE)
        made, made_labels = self._made_of(cues, count)
        asked = np.pad(tasks, (0, count), constant_values=AS_CUES)
        likelihoods, _ = self(real.followed_by(made), asked)
        truth = sparse.vstack([labels, made_labels]).tocoo()
        # A text with many descriptors counts for more, but not in proportion.
        worth = np.where(asked == AS_CUES, CUE_WEIGHT, 1) / np.sqrt(truth.sum(axis=1) + 1e-6)
        weights = (truth.data * worth[truth.row] / len(tasks)).astype(np.float32)
        found = likelihoods[self._tensor(truth.row), self._tensor(truth.col)]
        return -torch.dot(found, self._tensor(weights))

    def _made_of(self, cues: Readings, count: int) -> tuple[Readings, Sparse]:
        """Texts that each hold a few random cues, as an article holds a few subjects."""
        labels = self.catalogue.cues.labels
        drawn = torch.randint(labels.shape[0], (count, CUES_A_TEXT)).numpy()
        mix = incidence(drawn.tolist(), labels.shape[0])
        bags = mix * np.float32(CUES_A_TEXT**-0.5) @ cues.bag
        return replace(cues[drawn[:, 0]], bag=bags), mix @ labels

    def _label_vectors(self) -> Tensor:
        if self._frozen_labels is not None:
            return self._frozen_labels
        names = self._pool(self.catalogue.names.bag, self.term_vectors)
        names = functional.normalize(names + self.name_meanings @ self.meaning_map)
        own = names + self.corrections * functional.dropout(
            self.seen.float(), DROPOUT, self.training
        )
        surroundings = self._pool(self.catalogue.surroundings, own)
        return functional.normalize(own + SURROUNDINGS_WEIGHT * surroundings)

    def _whitened(self, readings: Readings) -> Tensor:
        return functional.normalize(self._tensor(readings.meaning) @ self.whitening)

    def _pool(self, weights: Sparse, vectors: Tensor, dropout: float = 0) -> Tensor:
        """weights @ vectors, with a gradient."""
        columns, starts = self._tensor(weights.indices), self._tensor(weights.indptr[:-1])
        values = functional.dropout(self._tensor(weights.data), dropout)
        return functional.embedding_bag(
            columns.long(), vectors, starts.long(), mode="sum", per_sample_weights=values
        )

    def _tensor(self, array: NDArray[Any]) -> Tensor:
        return torch.as_tensor(array, device=self.prior.device)


def _constant(array: NDArray[Any]) -> Tensor:
    """Follows its module to a device, and is not saved with it."""
    return nn.Buffer(torch.from_numpy(array), persistent=False)
