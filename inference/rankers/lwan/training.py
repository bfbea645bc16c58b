"""Adam, with early stopping on the validation loss."""

import math
import random
from collections.abc import Sequence
from copy import deepcopy
from dataclasses import dataclass
from itertools import batched

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from inference.progress import Progress
from inference.rankers.lwan.network import Network, Words

BATCH_SIZE = 16
LEARNING_RATE = 0.001
PATIENCE = 2
MIN_IMPROVEMENT = 0.005  # as a share of the loss
AVERAGING = 0.998


@dataclass(frozen=True)
class Row:
    words: Words
    columns: list[int]


class Trainer:
    """What it validates and returns is a running average of the weights, which is steadier."""

    def __init__(self, network: Network, labels: Tensor, seed: int, progress: Progress) -> None:
        self.network = network.train()
        self.averaged = Network(network.vectors).to(labels.device).eval()
        self.averaged.load_state_dict(network.state_dict())
        self.labels = labels
        self.optimizer = torch.optim.Adam(network.parameters(), LEARNING_RATE, fused=True)
        self.random = random.Random(seed)
        self.progress = progress
        self.steps = 0

    def train(self, rows: Sequence[Row], validation: Sequence[Row], max_epochs: int) -> None:
        best_loss, best_weights, stale_epochs = math.inf, None, 0
        for epoch in range(1, max_epochs + 1):
            so_far = f", validation loss {best_loss:.2f}" if best_weights else ""
            self.run_epoch(rows, f"Training epoch {epoch}{so_far}")
            if not validation:
                continue
            loss = self.validation_loss(validation)
            stale_epochs = 0 if loss < best_loss * (1 - MIN_IMPROVEMENT) else stale_epochs + 1
            if loss < best_loss:
                best_loss, best_weights = loss, deepcopy(self.averaged.state_dict())
            if stale_epochs == PATIENCE:
                break
        if best_weights:
            self.averaged.load_state_dict(best_weights)
            self.network.load_state_dict(best_weights)

    def run_epoch(self, rows: Sequence[Row], stage: str) -> None:
        batches = self._batches(rows)
        for done, batch in enumerate(batches, 1):
            self.optimizer.zero_grad()
            (self._loss(self.network, batch) / BATCH_SIZE).backward()
            self.optimizer.step()
            self._update_average()
            self.progress(stage, done, len(batches))

    @torch.no_grad()
    def validation_loss(self, rows: Sequence[Row]) -> float:
        return sum(self._loss(self.averaged, batch).item() for batch in self._batches(rows)) / len(
            rows
        )

    @torch.no_grad()
    def _update_average(self) -> None:
        self.steps += 1
        kept = min(AVERAGING, self.steps / (self.steps + 9))  # forgets the random start quickly
        for average, weight in zip(
            self.averaged.parameters(), self.network.parameters(), strict=True
        ):
            average.lerp_(weight, 1 - kept)

    def _loss(self, network: Network, batch: Sequence[Row]) -> Tensor:
        logits = network([row.words for row in batch], self.labels)
        truth = torch.zeros(logits.shape)
        for position, row in enumerate(batch):
            truth[position, row.columns] = 1
        return binary_cross_entropy_with_logits(logits, truth.to(logits.device), reduction="sum")

    def _batches(self, rows: Sequence[Row]) -> list[list[Row]]:
        """Texts of about the same length go together, so that little is spent on padding."""
        ordered = sorted(rows, key=lambda row: (len(row.words), self.random.random()))
        batches = list(map(list, batched(ordered, BATCH_SIZE, strict=False)))
        self.random.shuffle(batches)
        return batches
