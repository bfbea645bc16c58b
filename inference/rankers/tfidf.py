"""The paper's baseline: cosine similarity between the TF-IDF of a text and of each descriptor."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Self

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer

from inference.evidence import strongest_words
from inference.progress import Progress
from inference.rankers.base import (
    Analysis,
    Ranker,
    TrainingOptions,
    WordAnalysis,
    name_words,
)
from inference.shortlist import Scores
from inference.texts import Span, Text, TrainingSet
from thesaurus.concepts import Concept
from thesaurus.text import tokenize, words


class TfidfRanker(Ranker):
    title = "Baseline"
    ratio_threshold = None

    def __init__(self, frequencies: Counter[str], texts: int, concepts: Sequence[Concept]) -> None:
        self.frequencies = frequencies
        self.texts = texts
        self.concepts = concepts
        names = [name_words(concept) for concept in concepts]
        # Built at load time, so that the words of a new descriptor count without training.
        vocabulary = sorted(set(frequencies).union(*names))
        self.vectorizer = TfidfVectorizer(analyzer=list, vocabulary=vocabulary)
        self.vectorizer.idf_ = 1 + np.log([(1 + texts) / (1 + frequencies[w]) for w in vocabulary])
        self.descriptors = self.vectorizer.transform(names)

    @classmethod
    def fit(cls, data: TrainingSet, options: TrainingOptions, progress: Progress) -> Self:
        frequencies = Counter(
            word for example in data.examples for word in set(words(example.text.text))
        )
        return cls(frequencies, len(data.examples), data.concepts)

    def analyse(self, texts: Sequence[Text]) -> Iterator[Analysis]:
        for text, scores in zip(texts, self._score(texts), strict=True):
            yield WordAnalysis(scores, partial(self._words_behind, text))

    def _score(self, texts: Sequence[Text]) -> Scores:
        vectors = self.vectorizer.transform(words(text.text) for text in texts)
        return np.asarray((vectors @ self.descriptors.T).toarray())

    def _words_behind(self, text: Text, columns: Sequence[int]) -> list[list[Span]]:
        vocabulary = self.vectorizer.vocabulary_
        tokens = [token for token in tokenize(text.text) if token.word in vocabulary]
        terms = [vocabulary[token.word] for token in tokens]
        shares = self.descriptors[list(columns)][:, terms].toarray() * self.vectorizer.idf_[terms]
        return strongest_words(tokens, shares)

    def save(self, folder: Path) -> None:
        state = {"texts": self.texts, "frequencies": self.frequencies}
        (folder / "tfidf.json").write_text(json.dumps(state, sort_keys=True))

    @classmethod
    def load(cls, folder: Path, concepts: Sequence[Concept]) -> Self:
        state = json.loads((folder / "tfidf.json").read_text())
        return cls(Counter(state["frequencies"]), state["texts"], concepts)
