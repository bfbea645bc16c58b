"""The small networks that turn a candidate's signals into a calibrated probability."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

from inference.rankers.ensemble.terms import Dense

HIDDEN_SIZES = (128, 32)
EPOCHS = 5
MIN_STEPS = 200
BATCH_SIZE = 2048
LEARNING_RATE = 0.004
WEIGHT_DECAY = 0.2


class Combiner(nn.Module):
    mean: Tensor
    spread: Tensor

    def __init__(self, signals: int, networks: int) -> None:
        super().__init__()
        self.register_buffer("mean", torch.zeros(signals))
        self.register_buffer("spread", torch.ones(signals))
        self.networks = nn.ModuleList(_network(signals) for _ in range(networks))

    @torch.inference_mode()
    def probabilities(self, signals: Dense) -> Dense:
        scaled = self._scaled(torch.from_numpy(signals))
        logits = torch.stack([network(scaled)[:, 0] for network in self.networks])
        return logits.mean(dim=0).sigmoid().numpy()

    def fit(
        self, signals: Dense, truth: Dense, weights: Dense, report: Callable[[float], None]
    ) -> None:
        table, answers, importance = map(torch.from_numpy, (signals, truth, weights))
        self.mean = table.mean(dim=0)
        self.spread = table.std(dim=0) + 1e-3
        per_epoch = max(1, len(table) // BATCH_SIZE)
        epochs = max(EPOCHS, MIN_STEPS // per_epoch)
        for position, network in enumerate(self.networks):
            optimizer = torch.optim.AdamW(
                network.parameters(), weight_decay=WEIGHT_DECAY, fused=True
            )
            schedule = torch.optim.lr_scheduler.OneCycleLR(
                optimizer, LEARNING_RATE, total_steps=epochs * per_epoch, pct_start=0.1
            )
            for epoch in range(epochs):
                for rows in torch.randperm(len(table)).tensor_split(per_epoch):
                    logits = network(self._scaled(table[rows]))[:, 0]
                    optimizer.zero_grad()
                    nn.functional.binary_cross_entropy_with_logits(
                        logits, answers[rows], importance[rows]
                    ).backward()
                    optimizer.step()
                    schedule.step()
                report((position + (epoch + 1) / epochs) / len(self.networks))

    def _scaled(self, signals: Tensor) -> Tensor:
        # A signal that never varied in training, such as the level without articles, says nothing.
        return ((signals - self.mean) / self.spread * (self.spread > 1.01e-3)).clamp(-30, 30)


def _network(signals: int) -> nn.Sequential:
    wide, narrow = HIDDEN_SIZES
    output = nn.Linear(narrow, 1)
    nn.init.constant_(output.bias, -4)  # most candidates are wrong
    return nn.Sequential(
        nn.Linear(signals, wide), nn.ReLU(), nn.Linear(wide, narrow), nn.ReLU(), output
    )
