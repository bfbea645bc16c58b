"""One text's scores, with all that is needed to say why."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from inference.rankers.base import Analysis
from inference.rankers.ensemble.parts import Parts
from inference.rankers.ensemble.passages import Passage
from inference.rankers.ensemble.reasons import words_behind
from inference.rankers.ensemble.terms import Dense, Rows
from inference.shortlist import top_k
from inference.texts import Evidence, Precedent, Source

MAX_PRECEDENTS = 3
MIN_CLOSENESS = 0.25
# The bill's title is named as a reason when it puts a descriptor among these best for articles.
FAVOURED_BY_TITLE = 10


@dataclass
class Verdict:
    """On one passage, in the ranker's own order of descriptors."""

    passage: Passage
    bag: tuple[Rows, Dense]  # its terms and their weights
    probabilities: Dense
    title_topics: Dense
    nearest: Rows  # positions among the precedents of the passage's level
    closeness: Dense

    @cached_property
    def favoured_by_title(self) -> set[int]:
        return set(top_k(np.exp(self.title_topics, dtype=np.float64), FAVOURED_BY_TITLE))


class EnsembleAnalysis(Analysis):
    def __init__(self, parts: Parts, own_columns: Rows, verdicts: Sequence[Verdict]) -> None:
        """A descriptor's score is that of the passage that suits it best."""
        self.parts, self.own_columns = parts, own_columns
        best = np.zeros_like(verdicts[0].probabilities)
        self.verdicts = verdicts
        self.winners = np.zeros(len(best), np.intp)
        for position, verdict in enumerate(verdicts):
            self.winners[verdict.probabilities > best] = position
            np.maximum(best, verdict.probabilities, out=best)
        self.scores = best[own_columns].astype(np.float64)

    def explain(self, columns: Sequence[int]) -> list[Evidence]:
        own = self.own_columns[list(columns)].tolist()
        by_passage = defaultdict(list)
        for column in own:
            by_passage[self.winners[column]].append(column)
        evidence = {}
        for winner, won in by_passage.items():
            verdict = self.verdicts[winner]
            found = words_behind(
                verdict.passage,
                verdict.bag,
                won,
                self.parts.members,
                self.parts.lexicon,
            )
            for column, spans in zip(won, found, strict=True):
                evidence[column] = Evidence(spans, self._elsewhere(verdict, column, bool(spans)))
        return [evidence[column] for column in own]

    def precedents(self) -> list[Precedent]:
        return self._precedents

    @cached_property
    def _precedents(self) -> list[Precedent]:
        known = self.parts.precedents[self.verdicts[0].passage.text.level]
        found = sorted(
            (-closeness, position)
            for verdict in self.verdicts
            for position, closeness in zip(verdict.nearest, verdict.closeness, strict=True)
            if closeness >= MIN_CLOSENESS
        )
        # Bills are presented again and again: show each text once.
        distinct: dict[str, Precedent] = {}
        for _, position in found:
            distinct.setdefault(known[position].excerpt.casefold(), known[position])
        return list(distinct.values())[:MAX_PRECEDENTS]

    def _elsewhere(self, verdict: Verdict, column: int, has_words: bool) -> tuple[Source, ...]:
        text, code = verdict.passage.text, self.parts.codes[column]
        sources: list[Source] = []
        if text.level == "article" and text.bill_title and column in verdict.favoured_by_title:
            sources.append("title")
        if any(code in precedent.codes for precedent in self._precedents):
            sources.append("precedent")
        return tuple(sources) if sources or has_words else ("company",)
