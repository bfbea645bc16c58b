"""The thesaurus as the members see it. Built at load time, so new descriptors are in it."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from scipy import sparse

from inference.rankers.ensemble.cues import CueMatcher, Cues
from inference.rankers.ensemble.lexicon import Lexicon
from inference.rankers.ensemble.names import NameMatcher
from inference.rankers.ensemble.terms import Dense, Sparse, incidence, shares, unit_rows
from thesaurus.concepts import Concept


def name_strings(concepts: Iterable[Concept]) -> list[str]:
    """What the encoder reads. In capitals it would take the names for acronyms."""
    return [name.lower() for concept in concepts for name in concept.names]


class Catalogue:
    def __init__(
        self, concepts: Sequence[Concept], cues: Cues, lexicon: Lexicon, meanings: Dense
    ) -> None:
        """`meanings` has a row for each of `name_strings`."""
        self.size = len(concepts)
        self.column_of = {concept.code: column for column, concept in enumerate(concepts)}
        self.suggestible = np.array([concept.suggestible for concept in concepts])
        self.matcher = NameMatcher(concepts, lexicon)
        self.cues = CueMatcher(concepts, cues, lexicon)
        per_concept = np.add.reduceat(meanings, self.matcher.first_names, axis=0)
        self.names = lexicon.read([" ".join(c.names) for c in concepts], unit_rows(per_concept))

        def links(targets: Callable[[Concept], Iterable[str | None]]) -> Sparse:
            return self.labels([filter(None, targets(concept)) for concept in concepts])

        broader, related = links(lambda c: [c.broader]), links(lambda c: c.related)
        siblings = broader @ broader.T - sparse.diags_array(broader.sum(axis=1))
        # scores @ relative gives each descriptor the sum of those relatives' scores.
        self.relatives = {
            "broader": broader.T,
            "narrower": broader,
            "related": related,
            "siblings": siblings,
        }
        self.surroundings = shares(broader + 0.5 * (broader @ broader + related) + 0.3 * broader.T)
        self.narrower_counts = broader.sum(axis=0)

    def labels(self, code_sets: Sequence[Iterable[str]]) -> Sparse:
        columns = self.column_of
        return incidence(
            [[columns[c] for c in codes if c in columns] for codes in code_sets], self.size
        )
