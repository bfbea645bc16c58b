"""Which words of a passage the members based a suggestion on."""

import numpy as np

from inference.evidence import strongest_words
from inference.rankers.ensemble.lexicon import Lexicon
from inference.rankers.ensemble.members import Members
from inference.rankers.ensemble.passages import Passage
from inference.rankers.ensemble.terms import (
    LONGEST_WORD,
    PREFIX_LENGTH,
    Dense,
    Rows,
    is_content,
)
from inference.texts import Span
from thesaurus.text import stem, tokenize

# What a whole name and a whole cue are worth in units of topic affinity.
NAME_WORTH, CUE_WORTH = 5.0, 3.0
# Below this a word is no reason, even if it is the best there is.
MIN_CREDIT = 0.6


def words_behind(
    passage: Passage,
    bag: tuple[Rows, Dense],
    columns: list[int],
    members: Members,
    lexicon: Lexicon,
) -> list[list[Span]]:
    tokens = [token for token in tokenize(passage.text.text) if is_content(token.word)]
    if not tokens:
        return [[] for _ in columns]
    stems = [stem(token.word[:LONGEST_WORD]) for token in tokens]
    distinct, stem_of, occurrences = np.unique(stems, return_inverse=True, return_counts=True)

    # Which of the text's terms belong to each stem. A word start may be shared by several.
    terms, weights = bag
    place_of = {term: place for place, term in enumerate(terms.tolist())}
    ownership = np.zeros((len(distinct), len(terms)), np.float32)
    for word, owner in {token.word: at for token, at in zip(tokens, stem_of, strict=True)}.items():
        for term in lexicon.bag_columns(distinct[owner], word[:PREFIX_LENGTH]):
            if term in place_of:
                ownership[owner, place_of[term]] = 1
    ownership /= np.maximum(ownership.sum(axis=0), 1)

    credit = members.topics.credit(terms, ownership * weights, columns)
    credit += NAME_WORTH * members.catalogue.matcher.credit(distinct.tolist(), columns)
    credit += CUE_WORTH * members.catalogue.cues.credit(stems, distinct.tolist(), columns)
    credit[credit < MIN_CREDIT] = 0

    found = strongest_words(tokens, (credit / occurrences)[:, stem_of])
    offset = passage.offset
    return [[(start + offset, end + offset) for start, end in spans] for spans in found]
