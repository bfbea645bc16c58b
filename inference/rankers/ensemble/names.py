"""The lexical member: how much of a descriptor's name, or of a synonym, a text contains."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import HashingVectorizer

from inference.rankers.ensemble.lexicon import Lexicon
from inference.rankers.ensemble.terms import (
    Dense,
    Sparse,
    content_words,
    incidence,
    product,
    shares,
    stems,
)
from thesaurus.concepts import Concept

NEARBY = 3  # words; "fondo di garanzia" still occurs in "fondo nazionale di garanzia"
STEM_GRAMS = HashingVectorizer(
    analyzer=lambda stem: [f"<{stem}"[at : at + 3] for at in range(len(stem) - 1)],
    n_features=1 << 18,
    alternate_sign=False,
    dtype=np.float32,
)


def _nearby_pairs(text: Sequence[str], reach: int) -> list[str]:
    return [
        f"{first} {second}" if first < second else f"{second} {first}"
        for at, first in enumerate(text)
        for second in text[at + 1 : at + 1 + reach]
    ]


class NameMatcher:
    def __init__(self, concepts: Sequence[Concept], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        names = [stems(content_words(name)) for concept in concepts for name in concept.names]
        self.first_names = np.cumsum([0, *(len(concept.names) for concept in concepts)])[:-1]
        self.stem_column = _index([stem for name in names for stem in name])
        phrases = [_nearby_pairs(name, 1) or name for name in names]
        self.phrase_column = _index([phrase for name in phrases for phrase in name])

        vocabulary = lexicon.vocabularies["stems"]
        idf = vocabulary.idf[[vocabulary.index.get(stem, -1) for stem in self.stem_column]]
        weights = Sparse(_present(names, self.stem_column) * idf)
        self.name_masses = weights.sum(axis=1) / 10
        self.stem_shares = shares(weights)  # of each name, by how rare each stem is
        self.phrase_shares = shares(_present(phrases, self.phrase_column))
        self.vectors = lexicon.vectors_of(list(self.stem_column))
        self.spellings = STEM_GRAMS.transform(self.stem_column).T.tocsr()

    def signals(self, strings: Sequence[str]) -> dict[str, Dense]:
        texts = [stems(content_words(string)) for string in strings]
        distinct = _index([stem for text in texts for stem in text])
        rows = [[distinct[stem] for stem in set(text)] for text in texts]
        by_sense, by_spelling = (
            np.stack([likeness[row].max(axis=0, initial=0) for row in rows])
            for likeness in self._likeness(list(distinct))
        )
        cover = self._cover(texts)
        return {
            "cover": self._best(cover),
            "covered_mass": self._best(cover**2 * self.name_masses),
            "phrase": self._best(self._phrases(texts)),
            "akin_by_sense": self._best(by_sense**2 @ self.stem_shares.T),
            "akin_by_spelling": self._best(by_spelling**3 @ self.stem_shares.T),
            "akin": self._best(np.maximum(by_sense, by_spelling) ** 2 @ self.stem_shares.T),
        }

    def literal_matches(self, strings: Sequence[str]) -> Sparse:
        texts = [stems(content_words(string)) for string in strings]
        return Sparse(self._best(self._phrases(texts)) > 0.99, dtype=np.float32)

    def credit(self, distinct: Sequence[str], columns: Sequence[int]) -> Dense:
        """For each descriptor, the share of its best-matching name that each stem supplies."""
        likeness = np.maximum(*self._likeness(distinct)) ** 4
        supplier, supplied = likeness.argmax(axis=0), likeness.max(axis=0)
        covers = self.stem_shares @ supplied
        ends = np.append(self.first_names[1:], len(covers))
        credit = np.zeros((len(columns), len(distinct)), np.float32)
        for row, column in enumerate(columns):
            name = (
                self.first_names[column] + covers[self.first_names[column] : ends[column]].argmax()
            )
            within = slice(*self.stem_shares.indptr[name : name + 2])
            parts = self.stem_shares.indices[within]
            np.add.at(credit[row], supplier[parts], self.stem_shares.data[within] * supplied[parts])
        return credit

    def _likeness(self, distinct: Sequence[str]) -> tuple[Dense, Dense]:
        """Of these stems to each stem of a name: by their vectors, and by their letters."""
        by_sense = np.maximum(product(self.lexicon.vectors_of(distinct), self.vectors.T), 0)
        by_sense[_present([[stem] for stem in distinct], self.stem_column).nonzero()] = 1
        if not distinct:
            return by_sense, by_sense
        return by_sense, (STEM_GRAMS.transform(distinct) @ self.spellings).toarray()

    def _cover(self, texts: Sequence[Sequence[str]]) -> Dense:
        return np.asarray((_present(texts, self.stem_column) @ self.stem_shares.T).toarray())

    def _phrases(self, texts: Sequence[Sequence[str]]) -> Dense:
        found = _present(
            [[*text, *_nearby_pairs(text, NEARBY)] for text in texts], self.phrase_column
        )
        return np.asarray((found @ self.phrase_shares.T).toarray())

    def _best(self, by_name: Dense) -> Dense:
        """From a column for each name to a column for each descriptor."""
        best = by_name[:, self.first_names]
        counts = np.diff(self.first_names, append=by_name.shape[1])
        for extra in range(1, counts.max()):
            more = np.flatnonzero(counts > extra)
            best[:, more] = np.maximum(best[:, more], by_name[:, self.first_names[more] + extra])
        return best


def _index(terms: Sequence[str]) -> dict[str, int]:
    return {term: column for column, term in enumerate(dict.fromkeys(terms))}


def _present(texts: Sequence[Sequence[str]], column_of: dict[str, int]) -> Sparse:
    columns = [[column_of[term] for term in text if term in column_of] for text in texts]
    return incidence(columns, len(column_of))
