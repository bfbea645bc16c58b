"""The lexical member: how much of a descriptor's name, or of a synonym, a text contains."""

from collections.abc import Sequence
from itertools import islice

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


def phrases_of(name: Sequence[str]) -> Sequence[str]:
    return _nearby_pairs(name, 1) or name


def phrases_in(text: Sequence[str]) -> list[str]:
    return [*text, *_nearby_pairs(text, NEARBY)]


class NameMatcher:
    def __init__(self, concepts: Sequence[Concept], lexicon: Lexicon) -> None:
        self.lexicon = lexicon
        names = [stems(content_words(name)) for concept in concepts for name in concept.names]
        self._name_bounds = np.cumsum([0, *(len(concept.names) for concept in concepts)])
        self.first_names = self._name_bounds[:-1]
        self._likeness: dict[str, Dense] = {}
        self.remembered_stems = 4000  # from one call to the next, at 25 kB each
        self.stem_column = index_of([stem for name in names for stem in name])
        phrases = list(map(phrases_of, names))
        self.phrase_column = index_of([phrase for name in phrases for phrase in name])

        vocabulary = lexicon.vocabularies["stems"]
        idf = vocabulary.idf[[vocabulary.index.get(stem, -1) for stem in self.stem_column]]
        weights = Sparse(present(names, self.stem_column) * idf)
        self.name_masses = weights.sum(axis=1) / 10
        self.stem_shares = shares(weights)  # of each name, by how rare each stem is
        self.phrase_shares = shares(present(phrases, self.phrase_column))
        self.vectors = lexicon.vectors_of(list(self.stem_column))
        self.spellings = STEM_GRAMS.transform(self.stem_column).T.tocsr()

    def signals(self, strings: Sequence[str]) -> dict[str, Dense]:
        texts = [stems(content_words(string)) for string in strings]
        self._remember([stem for text in texts for stem in text])
        closest = np.zeros((len(texts), 2, len(self.stem_column)), np.float32)
        for best, text in zip(closest, texts, strict=True):
            for stem in set(text):
                np.maximum(best, self._likeness[stem], out=best)
        by_sense, by_spelling = closest[:, 0], closest[:, 1]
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
        self._remember(distinct)
        ends, weights = self.stem_shares.indptr, self.stem_shares.data
        names = [range(*self._name_bounds[column : column + 2]) for column in columns]
        entries = np.concatenate([np.arange(ends[each.start], ends[each.stop]) for each in names])
        wanted = self.stem_shares.indices[entries]
        likeness = np.array([self._likeness[stem].take(wanted, 1) for stem in distinct]).max(axis=1)
        worth = weights[entries] * likeness.max(axis=0) ** 4
        supplied = zip(likeness.argmax(axis=0).tolist(), worth.tolist(), strict=True)

        credit = np.zeros((len(columns), len(distinct)), np.float32)
        for row, own_names in enumerate(names):
            each_name = [list(islice(supplied, ends[name + 1] - ends[name])) for name in own_names]
            for supplier, part in max(each_name, key=lambda name: sum(part for _, part in name)):
                credit[row, supplier] += part
        return credit

    def _remember(self, wanted: Sequence[str]) -> None:
        """Work out how alike these stems are to each stem of a name, by sense and by spelling."""
        if len(self._likeness) > self.remembered_stems:
            self._likeness.clear()
        if new := [stem for stem in dict.fromkeys(wanted) if stem not in self._likeness]:
            by_sense = np.maximum(product(self.lexicon.vectors_of(new), self.vectors.T), 0)
            by_sense[present([[stem] for stem in new], self.stem_column).nonzero()] = 1
            by_spelling = (STEM_GRAMS.transform(new) @ self.spellings).toarray()
            self._likeness |= zip(new, np.stack([by_sense, by_spelling], axis=1), strict=True)

    def _cover(self, texts: Sequence[Sequence[str]]) -> Dense:
        return np.asarray((present(texts, self.stem_column) @ self.stem_shares.T).toarray())

    def _phrases(self, texts: Sequence[Sequence[str]]) -> Dense:
        found = present(list(map(phrases_in, texts)), self.phrase_column)
        return np.asarray((found @ self.phrase_shares.T).toarray())

    def _best(self, by_name: Dense) -> Dense:
        """From a column for each name to a column for each descriptor."""
        best = by_name[:, self.first_names]
        counts = np.diff(self._name_bounds)
        for extra in range(1, counts.max()):
            more = np.flatnonzero(counts > extra)
            best[:, more] = np.maximum(best[:, more], by_name[:, self.first_names[more] + extra])
        return best


def index_of[Term](terms: Sequence[Term]) -> dict[Term, int]:
    return {term: column for column, term in enumerate(dict.fromkeys(terms))}


def present(texts: Sequence[Sequence[str]], column_of: dict[str, int]) -> Sparse:
    columns = [[column_of[term] for term in text if term in column_of] for text in texts]
    return incidence(columns, len(column_of))
