"""A trained ranker with what it takes to turn its scores into explained shortlists."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from inference.progress import Progress, silent
from inference.rankers import ranker_class
from inference.rankers.base import Ranker, TrainingOptions
from inference.shortlist import Scores, ShortlistSettings, select
from inference.texts import Span, Text, TrainingSet, count_uses, within
from thesaurus.concepts import Concept
from thesaurus.text import WORD

BATCH_SIZE = 256


@dataclass(frozen=True)
class Suggestion:
    """It carries no score: nothing downstream can show one by mistake."""

    concept: Concept
    evidence: list[Span]


class Model:
    def __init__(self, ranker_name: str, ranker: Ranker, uses: Mapping[str, int]) -> None:
        self.ranker_name = ranker_name
        self.ranker = ranker
        self.uses = uses  # training examples of each code
        self._suggestible = np.array([concept.suggestible for concept in ranker.concepts])
        self._unseen = np.array([concept.code not in uses for concept in ranker.concepts])

    @classmethod
    def train(
        cls,
        ranker_name: str,
        data: TrainingSet,
        options: TrainingOptions,
        progress: Progress = silent,
    ) -> Self:
        data = replace(
            data,
            examples=within(data.concepts, data.examples),
            validation=within(data.concepts, data.validation),
        )
        ranker = ranker_class(ranker_name).fit(data, options, progress)
        return cls(ranker_name, ranker, count_uses(data.examples))

    def scores(self, texts: Sequence[Text]) -> Iterator[Scores]:
        """A row for each text, with zero for what must not be suggested."""
        for start in range(0, len(texts), BATCH_SIZE):
            batch = texts[start : start + BATCH_SIZE]
            for text, row in zip(batch, self.ranker.score(batch), strict=True):
                yield row * self._suggestible * bool(WORD.search(text.text))

    def shortlist(self, scores: Scores, settings: ShortlistSettings) -> list[int]:
        if not self.ranker.gives_probabilities:
            settings = replace(settings, strategy="top")
        return select(scores, self._unseen, settings)

    def suggest(
        self, texts: Sequence[Text], settings: ShortlistSettings
    ) -> Iterator[list[Suggestion]]:
        for text, scores in zip(texts, self.scores(texts), strict=True):
            columns = self.shortlist(scores, settings)
            evidence = self.ranker.explain(text, columns) if columns else []
            yield [
                Suggestion(self.ranker.concepts[column], spans)
                for column, spans in zip(columns, evidence, strict=True)
            ]
