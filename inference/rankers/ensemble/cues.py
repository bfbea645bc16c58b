"""The member that knows the world: phrases that call for a descriptor without naming it.

A language model wrote `cues.tsv` from the thesaurus: "neopatentati" for GIOVANI, say.
"""

from collections.abc import Iterable, Sequence
from importlib.resources import files

import numpy as np

from inference.rankers.ensemble.lexicon import Lexicon, Readings
from inference.rankers.ensemble.names import index_of, phrases_in, phrases_of, present
from inference.rankers.ensemble.terms import (
    Dense,
    Sparse,
    content_words,
    entries_of,
    incidence,
    product,
    shares,
    stems,
    unit_rows,
)
from thesaurus.concepts import Concept

Cues = dict[str, list[str]]  # by code


def shipped_cues(concepts: Iterable[Concept]) -> Cues:
    """A descriptor's names count as cues, so that one with no others is matched as well."""
    lines = files(__package__).joinpath("cues.tsv").read_text("utf-8").splitlines()
    listed = dict(line.split("\t") for line in lines)
    return {
        each.code: [*each.names, *filter(None, listed.get(each.code, "").split("; "))]
        for each in concepts
    }


class CueMatcher:
    def __init__(self, concepts: Sequence[Concept], cues: Cues, lexicon: Lexicon) -> None:
        own = [cues.get(concept.code, concept.names) for concept in concepts]
        self.texts = [text for texts in own for text in texts]
        self.owners = np.repeat(np.arange(len(own)), list(map(len, own)))
        self.labels = incidence(self.owners[:, None].tolist(), len(own))
        split = [stems(content_words(text)) for text in self.texts]
        phrases = list(map(phrases_of, split))
        self.phrase_column = index_of([phrase for each in phrases for phrase in each])
        self.phrase_shares = Sparse(shares(present(phrases, self.phrase_column)).T)

        vocabulary = lexicon.vocabularies["stems"]
        self.masses = present(split, vocabulary.index) @ vocabulary.idf[:-1] / 10
        profiles = vocabulary.weigh(stems(content_words(" ".join(texts))) for texts in own)
        self.profiles = Sparse(profiles.T)
        self.gists = unit_rows(profiles @ lexicon.stem_vectors)

    def matches(self, strings: Sequence[str]) -> Sparse:
        """The share of each cue that each text has."""
        texts = [phrases_in(stems(content_words(string))) for string in strings]
        return Sparse(present(texts, self.phrase_column) @ self.phrase_shares)

    def signals(self, matches: Sparse, readings: Readings, reliability: Dense) -> dict[str, Dense]:
        found = matches.tocoo()
        place = found.row, self.owners[found.col]
        strength = found.data**2 * self.masses[found.col]
        best, total, surest = np.zeros((3, matches.shape[0], len(self.gists)), np.float32)
        np.maximum.at(best, place, strength)
        np.add.at(total, place, strength)
        np.maximum.at(surest, place, reliability[found.col] * (found.data > 0.99))
        return {
            "cue_best": best,
            "cue_total": np.log1p(total),
            "cue_surest": surest,
            "cue_stems": (readings.stems @ self.profiles).toarray(),
            "cue_gist": product(readings.gist, self.gists.T),
        }

    def credit(self, text: Sequence[str], distinct: Sequence[str], columns: list[int]) -> Dense:
        """For each descriptor, what each stem of a text supplies of the best cue that it is in."""
        found = [phrase for phrase in set(phrases_in(text)) if phrase in self.phrase_column]
        rows = np.array([self.phrase_column[phrase] for phrase in found], np.intp)
        phrases, entries = entries_of(self.phrase_shares, rows)
        is_wanted = np.zeros(len(self.gists), bool)
        is_wanted[columns] = True
        wanted = is_wanted[self.owners[self.phrase_shares.indices[entries]]]
        phrases, entries = phrases[wanted], entries[wanted]
        cues = self.phrase_shares.indices[entries]
        _, cue_of = np.unique(cues, return_inverse=True)
        covers = np.bincount(cue_of, self.phrase_shares.data[entries])[cue_of]
        worths = covers**2 * np.minimum(self.masses[cues], 1)

        ends = [(phrase.split() * 2)[:2] for phrase in found]  # a lone stem is both ends
        row_of, place_of = index_of(columns), index_of(distinct)
        pairs = np.array([place_of[stem] for pair in ends for stem in pair], np.intp)
        places = pairs.reshape(-1, 2)[phrases]
        rows = np.array([row_of[owner] for owner in self.owners[cues].tolist()], np.intp)
        worths = worths / np.where(places[:, 0] == places[:, 1], 1, 2)
        credit = np.zeros((len(columns), len(distinct)), np.float32)
        np.maximum.at(credit, (rows[:, None], places), worths[:, None].astype(np.float32))
        return credit
