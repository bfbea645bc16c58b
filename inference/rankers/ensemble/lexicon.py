"""Everything that is worked out from a text alone, before any descriptor comes into it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse

from inference.corpus import read_corpus, thesaurus_lines
from inference.rankers.ensemble.stem_vectors import DIMENSIONS, train_stem_vectors
from inference.rankers.ensemble.terms import (
    ANALYSERS,
    Dense,
    Rows,
    Sparse,
    Vocabulary,
    content_words,
    stems,
    unit_rows,
)
from inference.texts import TrainingSet, heading_of

HEADING_REPEATS = 2
OWN_TEXT_REPEATS = 3  # against the corpus, which is far larger and less to the point
SIMILARITY_SHARES = {"stems": 0.4, "pairs": 0.2, "grams": 0.4}
MAX_SIMILARITY_TERMS = 400
# Kinds of term that get a learned vector: their weight, and how many of the commonest.
LEARNED = {"prefixes": (0.7, 8000), "pairs": (0.5, 8000)}
WHITENING = 0.35


@dataclass
class Readings:
    """A row for each text."""

    stems: Sparse
    bag: Sparse  # the terms that have a learned vector, stems first
    terms: Sparse  # for the similarity of two texts
    gist: Dense  # the mean of the stem vectors
    meaning: Dense  # the encoder's vector; no columns without an encoder

    def __getitem__(self, rows: Rows) -> Readings:
        return Readings(*(getattr(self, field.name)[rows] for field in fields(self)))

    def followed_by(self, others: Readings) -> Readings:
        pairs = zip(vars(self).values(), vars(others).values(), strict=True)
        return Readings(
            *(
                sparse.vstack(pair) if sparse.issparse(pair[0]) else np.vstack(pair)
                for pair in pairs
            )
        )


@dataclass
class Lexicon:
    vocabularies: dict[str, Vocabulary]
    stem_vectors: Dense
    meaning_centre: Dense
    whitening: Dense

    @classmethod
    def fit(
        cls, data: TrainingSet, cues: Mapping[str, list[str]], meanings: Dense, seed: int
    ) -> Self:
        texts = [content_words(example.text.text) for example in data.examples]
        described = [content_words(" ".join(each)) for each in cues.values()]
        own = [
            *dict.fromkeys(map(tuple, texts)),
            *map(content_words, thesaurus_lines(data.concepts)),
            *described,
        ]
        lines = [stems(content_words(line)) for path in data.corpus for line in read_corpus(path)]
        known, vectors = train_stem_vectors(lines + list(map(stems, own)) * OWN_TEXT_REPEATS, seed)

        texts += described
        vocabularies = {
            kind: Vocabulary.fit(map(analyse, texts), known if kind == "stems" else ())
            for kind, analyse in ANALYSERS.items()
        }
        stem_vectors = np.zeros((len(vocabularies["stems"].terms), DIMENSIONS), np.float32)
        stem_vectors[[vocabularies["stems"].index[stem] for stem in known]] = vectors

        # An encoder's vectors crowd along a few directions. Spreading them makes learning easier.
        centre = meanings.mean(axis=0)
        centred = unit_rows(meanings - centre)
        variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
        whitening = (axes * (variances + 1e-4) ** -WHITENING) @ axes.T
        return cls(vocabularies, stem_vectors, centre, whitening)

    def read(self, texts: Sequence[str], meanings: Dense) -> Readings:
        split = [content_words(heading_of(text) * HEADING_REPEATS + text) for text in texts]
        weights = {
            kind: self.vocabularies[kind].weigh(map(analyse, split))
            for kind, analyse in ANALYSERS.items()
        }
        learned = [weights[kind][:, self.commonest[kind]] * LEARNED[kind][0] for kind in LEARNED]
        similar = [weights[kind] * share**0.5 for kind, share in SIMILARITY_SHARES.items()]
        return Readings(
            stems=weights["stems"],
            bag=sparse.hstack([weights["stems"], *learned], format="csr"),
            terms=_heaviest(sparse.hstack(similar, format="csr")),
            gist=unit_rows(weights["stems"] @ self.stem_vectors),
            meaning=unit_rows(meanings - self.meaning_centre)
            * np.any(meanings, axis=1, keepdims=True),
        )

    @cached_property
    def commonest(self) -> dict[str, Rows]:
        ranked = {}
        for kind, (_, limit) in LEARNED.items():
            frequencies = self.vocabularies[kind].frequencies
            best = np.argsort(-frequencies, kind="stable")[:limit]
            ranked[kind] = best[frequencies[best] > 1]
        return ranked

    @cached_property
    def _prefix_columns(self) -> dict[str, int]:
        first, terms = len(self.stem_vectors), self.vocabularies["prefixes"].terms
        return {terms[term]: first + at for at, term in enumerate(self.commonest["prefixes"])}

    def bag_columns(self, stem: str, prefix: str) -> list[int]:
        """Where one word counts in `Readings.bag`, pairs aside."""
        found = (self.vocabularies["stems"].index.get(stem), self._prefix_columns.get(prefix))
        return [column for column in found if column is not None]

    def vectors_of(self, wanted: Sequence[str]) -> Dense:
        index = self.vocabularies["stems"].index
        rows = np.array([index.get(stem, -1) for stem in wanted], np.intp)
        return np.asarray(self.stem_vectors[rows] * (rows >= 0)[:, None], np.float32)


def _heaviest(terms: Sparse) -> Sparse:
    """A long text's light terms are the common ones, which make comparing texts slow."""
    for row in np.flatnonzero(np.diff(terms.indptr) > MAX_SIMILARITY_TERMS):
        weights = terms.data[terms.indptr[row] : terms.indptr[row + 1]]
        weights[np.argsort(-weights, kind="stable")[MAX_SIMILARITY_TERMS:]] = 0
        weights /= np.linalg.norm(weights)
    terms.eliminate_zeros()
    return terms
