"""Which words of a passage the members based a suggestion on."""

import numpy as np

from inference.evidence import strongest_words
from inference.rankers.ensemble.lexicon import Lexicon
from inference.rankers.ensemble.members import Members
from inference.rankers.ensemble.passages import Passage
from inference.rankers.ensemble.terms import (
    LONGEST_WORD,
    PREFIX_LENGTH,
    Sparse,
    incidence,
    is_content,
)
from inference.texts import Span
from thesaurus.text import stem, tokenize

# What a whole name, and the whole of a trigger, are worth in units of topic affinity.
NAME_WORTH, TRIGGER_WORTH = 5.0, 4.0
# Below this a word is no reason, even if it is the best there is.
MIN_CREDIT = 0.6


def words_behind(
    passage: Passage, bag: Sparse, columns: list[int], members: Members, lexicon: Lexicon
) -> list[list[Span]]:
    tokens = [token for token in tokenize(passage.text.text) if is_content(token.word)]
    if not tokens:
        return [[] for _ in columns]
    stems = [stem(token.word[:LONGEST_WORD]) for token in tokens]
    distinct, stem_of, occurrences = np.unique(stems, return_inverse=True, return_counts=True)

    owned: list[list[int]] = [[] for _ in distinct]
    for token, token_stem, owner in zip(tokens, stems, stem_of, strict=True):
        owned[owner] += lexicon.bag_columns(token_stem, token.word[:PREFIX_LENGTH])
    ownership = incidence(owned, bag.shape[1])
    parts = Sparse(ownership * (bag.toarray()[0] / np.maximum(ownership.sum(axis=0), 1)))

    credit = members.topics.credit(parts, columns)
    credit += NAME_WORTH * members.catalogue.matcher.credit(distinct.tolist(), columns)
    if members.triggers:
        credit += TRIGGER_WORTH * members.triggers.credit(
            parts[:, : len(lexicon.stem_vectors)], columns
        )
    credit[credit < MIN_CREDIT] = 0

    placed = [
        token._replace(start=token.start + passage.offset, end=token.end + passage.offset)
        for token in tokens
    ]
    return strongest_words(placed, (credit / occurrences)[:, stem_of])
