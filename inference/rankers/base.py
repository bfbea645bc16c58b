"""The interface that every ranker has."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

from inference.progress import Progress
from inference.rankers import DEFAULT_ENCODER
from inference.shortlist import Scores
from inference.texts import Evidence, Precedent, Span, Text, TrainingSet
from thesaurus.concepts import Concept
from thesaurus.errors import Refusal
from thesaurus.stopwords import STOPWORDS
from thesaurus.text import words


class TooLittleData(Refusal):
    pass


@dataclass(frozen=True)
class TrainingOptions:
    seed: int = 0
    encoder: str = DEFAULT_ENCODER  # a Hugging Face name or folder, for the ensemble
    max_epochs: int = 30  # of the paper's model
    vectors: Path | None = None  # a fastText file for the paper's model; trained when None


class Analysis(ABC):
    """What a ranker makes of one text."""

    scores: Scores  # for each concept, between 0 and 1

    @abstractmethod
    def explain(self, columns: Sequence[int]) -> list[Evidence]:
        """What the score of each of these concepts rests on."""

    def precedents(self) -> list[Precedent]:
        return []


@dataclass
class WordAnalysis(Analysis):
    """For rankers whose reasons are all words of the text."""

    scores: Scores
    words_behind: Callable[[Sequence[int]], list[list[Span]]]

    def explain(self, columns: Sequence[int]) -> list[Evidence]:
        return [Evidence(spans) for spans in self.words_behind(columns)]


class Ranker(ABC):
    """Scores the concepts that it was fitted or loaded with, which need not be the same."""

    title: ClassVar[str]  # its name in tables of results
    # Its t for the Ratio Threshold Strategy. None if its scores are not probabilities.
    ratio_threshold: ClassVar[float | None]
    concepts: Sequence[Concept]

    @classmethod
    @abstractmethod
    def fit(cls, data: TrainingSet, options: TrainingOptions, progress: Progress) -> Self: ...

    @abstractmethod
    def analyse(self, texts: Sequence[Text]) -> Iterator[Analysis]:
        """Score a batch. Evidence is worked out only when it is asked for."""

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    @classmethod
    @abstractmethod
    def load(cls, folder: Path, concepts: Sequence[Concept]) -> Self: ...


def name_words(concept: Concept) -> list[str]:
    """The words that stand for a descriptor: its label and synonyms, without stop words."""
    every = words(" ".join(concept.names))
    return [word for word in every if word not in STOPWORDS] or every
