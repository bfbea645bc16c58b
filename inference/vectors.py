"""Frozen fastText vectors, kept in a form that workers can memory-map."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

LONGEST_WORD = 60


class WordVectors:
    """Vectors of known words, and of character n-grams to compose the unknown ones."""

    def __init__(
        self,
        known: Sequence[str],
        word_rows: NDArray[np.float16],
        ngram_rows: NDArray[np.float16],
        ngram_sizes: Sequence[int],
    ) -> None:
        self.row_of = {word: row for row, word in enumerate(known)}
        self.word_rows = word_rows
        self.ngram_rows = ngram_rows
        self.ngram_sizes = list(ngram_sizes)

    @property
    def dimensions(self) -> int:
        return int(self.word_rows.shape[1])

    def lookup(self, words: Sequence[str]) -> NDArray[np.float32]:
        vectors = np.zeros((len(words), self.dimensions), dtype=np.float32)
        for position, word in enumerate(words):
            if word in self.row_of:
                vectors[position] = self.word_rows[self.row_of[word]]
            elif buckets := self._buckets(word):
                vectors[position] = self.ngram_rows[buckets].mean(axis=0, dtype=np.float32)
        return vectors

    def _buckets(self, word: str) -> list[int]:
        if not word or not len(self.ngram_rows):
            return []
        marked = f"<{word[:LONGEST_WORD]}>"
        return [
            _fasttext_hash(marked[start : start + size]) % len(self.ngram_rows)
            for size in self.ngram_sizes
            for start in range(len(marked) - size + 1)
        ]

    def save(self, folder: Path) -> None:
        index = {"words": list(self.row_of), "ngram_sizes": self.ngram_sizes}
        (folder / "vectors.json").write_text(json.dumps(index))
        np.save(folder / "word_vectors.npy", self.word_rows, allow_pickle=False)
        np.save(folder / "ngram_vectors.npy", self.ngram_rows, allow_pickle=False)

    @classmethod
    def load(cls, folder: Path) -> Self:
        index = json.loads((folder / "vectors.json").read_text())
        return cls(
            index["words"],
            np.load(folder / "word_vectors.npy", mmap_mode="r"),
            np.load(folder / "ngram_vectors.npy", mmap_mode="r"),
            index["ngram_sizes"],
        )


def _fasttext_hash(ngram: str) -> int:
    """FNV-1a over signed bytes. fastText's own needs its whole model, 7 GB, in memory."""
    value = 2166136261
    for byte in ngram.encode():
        value = ((value ^ (byte - 256 if byte > 127 else byte)) * 16777619) & 0xFFFFFFFF
    return value
