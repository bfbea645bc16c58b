"""The interface that every ranker has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar, Self

from inference.progress import Progress
from inference.shortlist import Scores
from inference.texts import Span, Text, TrainingSet
from thesaurus.concepts import Concept
from thesaurus.stopwords import STOPWORDS
from thesaurus.text import words


@dataclass(frozen=True)
class TrainingOptions:
    seed: int = 0
    max_epochs: int = 30
    vectors: Path | None = None  # a fastText .bin or .vec file; trained when None


class Ranker(ABC):
    """Scores the concepts that it was fitted or loaded with, which need not be the same."""

    title: ClassVar[str]  # its name in tables of results
    # The Ratio Threshold Strategy divides scores, which means nothing for similarities.
    gives_probabilities: ClassVar[bool] = True
    concepts: Sequence[Concept]

    @classmethod
    @abstractmethod
    def fit(cls, data: TrainingSet, options: TrainingOptions, progress: Progress) -> Self: ...

    @abstractmethod
    def score(self, texts: Sequence[Text]) -> Scores:
        """A row for each text and a column for each concept, between 0 and 1."""

    @abstractmethod
    def explain(self, text: Text, columns: Sequence[int]) -> list[list[Span]]:
        """For each of these concepts, the words of the text behind its score, strongest first."""

    @abstractmethod
    def save(self, folder: Path) -> None: ...

    @classmethod
    @abstractmethod
    def load(cls, folder: Path, concepts: Sequence[Concept]) -> Self: ...


def name_words(concept: Concept) -> list[str]:
    """The words that stand for a descriptor: its label and synonyms, without stop words."""
    every = words(" ".join(concept.names))
    return [word for word in every if word not in STOPWORDS] or every
