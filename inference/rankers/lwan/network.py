"""Equations 1 to 5 of the paper."""

from collections.abc import Iterator, Sequence
from math import ceil

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize
from torch.utils.checkpoint import checkpoint

from inference.vectors import WordVectors

Words = Sequence[str]

HIDDEN_SIZE = 150
DROPOUT = 0.2
VECTOR_LENGTH = 4.0
# Not in the paper. Without it, training spends itself on learning that most labels are false.
INITIAL_BIAS = -8.0
# The GRU reads a long text in windows. Attention still spans the whole text.
WINDOW = 200
WORDS_AT_ONCE = 3200


class Network(nn.Module):
    centre: Tensor

    def __init__(self, vectors: WordVectors) -> None:
        super().__init__()
        self.vectors = vectors
        self.register_buffer("centre", torch.zeros(vectors.dimensions))
        # Two GRUs, because a bidirectional one would read the padding first.
        self.rightward = nn.GRU(vectors.dimensions, HIDDEN_SIZE, batch_first=True)
        self.leftward = nn.GRU(vectors.dimensions, HIDDEN_SIZE, batch_first=True)
        self.projection = nn.Linear(2 * HIDDEN_SIZE, vectors.dimensions)
        self.dropout = nn.Dropout(DROPOUT)
        self.bias = nn.Parameter(torch.tensor(INITIAL_BIAS))

    def centre_on(self, vocabulary: Words) -> None:
        """fastText vectors share a large common direction, which tells no word from another."""
        self.centre = self._directions(vocabulary).mean(dim=0)

    def encode_labels(self, names: Sequence[Words]) -> Tensor:
        """Equation 1: the centroid of each descriptor's words."""
        embedded = self._embed([word for name in names for word in name])
        centroids = [part.sum(dim=0) for part in embedded.split([len(name) for name in names])]
        return normalize(torch.stack(centroids), dim=-1) * VECTOR_LENGTH

    def forward(self, texts: Sequence[Words], labels: Tensor) -> Tensor:
        """The logit of equation 5, for each text and label.

        u·d is the attention-weighted mean of the attention scores, so d is never built. Each
        window gives its own mean and its softmax mass, from which the text's mean follows exactly.
        """
        windows = [_windows(text) for text in texts]
        groups = list(_groups([window for text in windows for window in text]))
        recompute = self.training and len(groups) > 1  # instead of keeping every activation
        parts = [
            checkpoint(self._attend, group, labels, use_reentrant=False)
            if recompute
            else self._attend(group, labels)
            for group in groups
        ]
        masses, means = (torch.cat(part) for part in zip(*parts, strict=True))
        if len(means) > len(texts):
            counts = [len(text) for text in windows]
            pairs = zip(masses.split(counts), means.split(counts), strict=True)
            means = torch.stack([(mass.softmax(dim=0) * mean).sum(dim=0) for mass, mean in pairs])
        return means + self.bias

    def attention(self, text: Words, labels: Tensor) -> Tensor:
        """Equation 3: a row for each label and a column for each word."""
        scores = []
        for group in _groups(_windows(text)):
            context, present = self._read(group)
            scores.append(context[present] @ labels.T)
        return torch.cat(scores).softmax(dim=0).T

    def _attend(self, windows: Sequence[Words], labels: Tensor) -> tuple[Tensor, Tensor]:
        context, present = self._read(windows)
        scores = context @ labels.T
        masked = scores if present.all() else scores.masked_fill(~present[..., None], -torch.inf)
        peak = masked.detach().amax(dim=1, keepdim=True)
        weights = (masked - peak).exp()
        total = weights.sum(dim=1)
        return peak[:, 0] + total.log(), (weights * scores).sum(dim=1) / total

    def _read(self, windows: Sequence[Words]) -> tuple[Tensor, Tensor]:
        """Equation 2 for each word of each window, and which places are not padding."""
        sizes = [len(window) for window in windows]
        flat = self._embed([word for window in windows for word in window])
        embedded = self.dropout(
            nn.utils.rnn.pad_sequence(list(flat.split(sizes)), batch_first=True)
        )
        places = torch.arange(max(sizes), device=flat.device)
        lengths = torch.tensor(sizes, device=flat.device)[:, None]
        rows = torch.arange(len(sizes), device=flat.device)[:, None]
        mirrored = torch.where(places < lengths, lengths - 1 - places, places)
        rightward, _ = self.rightward(embedded)
        leftward, _ = self.leftward(embedded[rows, mirrored])
        states = torch.cat([rightward, leftward[rows, mirrored]], dim=-1)
        return torch.tanh(self.projection(self.dropout(states))), places < lengths

    def _embed(self, words: Words) -> Tensor:
        directions = self._directions(words)
        known = directions.any(dim=-1, keepdim=True)
        return normalize(directions - self.centre, dim=-1) * known * VECTOR_LENGTH

    def _directions(self, words: Words) -> Tensor:
        return normalize(torch.from_numpy(self.vectors.lookup(words)).to(self.bias.device), dim=-1)


def _windows(text: Words) -> list[Words]:
    text = text or [""]  # an unknown word, so that an empty text still has a row
    size = ceil(len(text) / ceil(len(text) / WINDOW))
    return [text[start : start + size] for start in range(0, len(text), size)]


def _groups(windows: Sequence[Words]) -> Iterator[Sequence[Words]]:
    count = max(1, WORDS_AT_ONCE // max(map(len, windows)))
    return (windows[start : start + count] for start in range(0, len(windows), count))
