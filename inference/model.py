"""A trained ranker with what it takes to turn its scores into explained shortlists."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import batched
from typing import Self

import numpy as np

from inference.evidence import join_phrases
from inference.progress import Progress, silent
from inference.rankers import ranker_class
from inference.rankers.base import Analysis, Ranker, TrainingOptions
from inference.shortlist import Scores, ShortlistSettings, select
from inference.texts import Evidence, Precedent, Text, TrainingSet, count_uses, within
from thesaurus.concepts import Concept

BATCH_SIZE = 256
LETTER = re.compile(r"[^\W\d_]")


@dataclass(frozen=True)
class Suggestion:
    """It carries no score: nothing downstream can show one by mistake."""

    concept: Concept
    evidence: Evidence


@dataclass(frozen=True)
class Proposal:
    suggestions: list[Suggestion]
    precedents: list[Precedent]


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

    def analyse(self, texts: Sequence[Text]) -> Iterator[Analysis]:
        """With a score of zero for what must not be suggested."""
        for batch in batched(texts, BATCH_SIZE, strict=False):
            for text, analysis in zip(batch, self.ranker.analyse(batch), strict=True):
                analysis.scores = (
                    analysis.scores * self._suggestible * bool(LETTER.search(text.text))
                )
                yield analysis

    def shortlist(self, scores: Scores, settings: ShortlistSettings) -> list[int]:
        if settings.ratio_threshold is None or self.ranker.ratio_threshold is None:
            settings = replace(settings, ratio_threshold=self.ranker.ratio_threshold)
        return select(scores, self._unseen, settings)

    def suggest(self, texts: Sequence[Text], settings: ShortlistSettings) -> Iterator[Proposal]:
        for text, analysis in zip(texts, self.analyse(texts), strict=True):
            if not (columns := self.shortlist(analysis.scores, settings)):
                yield Proposal([], [])
                continue
            suggestions = [
                Suggestion(
                    self.ranker.concepts[column],
                    Evidence(join_phrases(text.text, evidence.spans), evidence.elsewhere),
                )
                for column, evidence in zip(columns, analysis.explain(columns), strict=True)
            ]
            yield Proposal(suggestions, analysis.precedents())
