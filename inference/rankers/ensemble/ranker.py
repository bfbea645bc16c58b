from collections.abc import Iterator, Sequence
from itertools import batched, islice
from pathlib import Path
from typing import ClassVar, Self

import numpy as np
import torch

from inference.encoder import Encoder
from inference.progress import Progress
from inference.rankers.base import Analysis, Ranker, TooLittleData, TrainingOptions
from inference.rankers.ensemble.analysis import EnsembleAnalysis, Verdict
from inference.rankers.ensemble.catalogue import Catalogue, name_strings
from inference.rankers.ensemble.cues import shipped_cues
from inference.rankers.ensemble.lexicon import Lexicon
from inference.rankers.ensemble.material import Material, outlines_of
from inference.rankers.ensemble.parts import Parts, encode, load_parts, save_parts
from inference.rankers.ensemble.passages import Passage, with_standouts
from inference.rankers.ensemble.training import Recipe, Trainer
from inference.rankers.ensemble.views import Views, distinct_strings
from inference.texts import Precedent, Text, TrainingSet
from thesaurus.concepts import Concept

MIN_BILLS = 20
# Descriptors that were not candidates keep their first guess, scaled to rank below the others.
ALSO_RAN = 1e-9
# The combiner doubts descriptors without examples, since most have lain unused for years. One that
# was just added has not.
NEW_DESCRIPTOR_ODDS = 3.0
MEMORY_OF = {"bill": "titles", "article": "articles"}


class EnsembleRanker(Ranker):
    title = "Ensemble"
    ratio_threshold = 5.0
    recipe: ClassVar[Recipe] = Recipe(folds=4, networks=3, thorough=True)
    # Small, to keep a worker under 2 GB: the encoder takes most of the time anyway.
    passages_at_once, remembered_stems = 24, 500

    def __init__(self, parts: Parts, concepts: Sequence[Concept]) -> None:
        self.parts = parts
        self.concepts = concepts
        parts.members.catalogue.matcher.remembered_stems = self.remembered_stems
        column_of = parts.members.catalogue.column_of
        self.own_columns = np.array([column_of[concept.code] for concept in concepts])

    @classmethod
    def fit(cls, data: TrainingSet, options: TrainingOptions, progress: Progress) -> Self:
        if len({example.bill for example in data.examples}) < MIN_BILLS:
            raise TooLittleData(f"This model needs labelled texts of at least {MIN_BILLS} bills.")
        encoder = Encoder(options.encoder).narrow() if cls.recipe.thorough else None
        torch.manual_seed(options.seed)
        texts = [example.text for example in data.examples]
        titles = [Text(outline.title, "bill") for outline in outlines_of(data)]
        strings = distinct_strings([Text("", "bill"), *texts, *titles])
        names = name_strings(data.concepts)
        meanings, of_names = np.split(encode(encoder, strings + names, progress), [len(strings)])

        progress("Reading the texts", 0, 1)
        cues = shipped_cues(data.concepts)
        lexicon = Lexicon.fit(data, cues, meanings[1:], options.seed)
        catalogue = Catalogue(data.concepts, cues, lexicon, of_names)
        material = Material(data, cls.recipe.folds, catalogue, strings)
        readings = lexicon.read(strings, meanings)
        # Encoding the cues took a minute more and gained nothing.
        no_meaning = np.zeros((len(catalogue.cues.texts), meanings.shape[1]), np.float32)
        of_cues = lexicon.read(catalogue.cues.texts, no_meaning)
        trainer = Trainer(cls.recipe, material, lexicon, catalogue, strings, readings, of_cues)
        members, combiner = trainer.train(progress)
        precedents = {
            level: [
                Precedent.of(data.examples[position])
                for position in material.remembered[name].tolist()
            ]
            for level, name in MEMORY_OF.items()
        }
        codes = [concept.code for concept in data.concepts]
        name_meanings = dict(zip(names, of_names, strict=True))
        return cls(
            Parts(codes, cues, lexicon, members, combiner, encoder, name_meanings, precedents),
            data.concepts,
        )

    def analyse(self, texts: Sequence[Text]) -> Iterator[Analysis]:
        cut = [with_standouts(text) for text in texts]
        verdicts = self._verdicts([passage for passages in cut for passage in passages])
        for passages in cut:
            yield EnsembleAnalysis(
                self.parts, self.own_columns, list(islice(verdicts, len(passages)))
            )

    def _verdicts(self, passages: Sequence[Passage]) -> Iterator[Verdict]:
        parts = self.parts
        for batch in batched(passages, self.passages_at_once, strict=False):
            texts = [passage.text for passage in batch]
            strings = distinct_strings(texts)
            readings = parts.lexicon.read(strings, encode(parts.encoder, strings))
            views = Views.of(texts, strings, readings)
            found = parts.members.candidates(views)
            probabilities = found.first_guess * ALSO_RAN
            probabilities[found.rows, found.columns] = parts.combiner.probabilities(found.signals)
            new = probabilities[:, len(parts.codes) - parts.added :]
            new *= NEW_DESCRIPTOR_ODDS / (1 + (NEW_DESCRIPTOR_ODDS - 1) * new)
            bags = views.readings.bag[views.whole]
            for row, passage in enumerate(batch):
                recalled = found.recollections[MEMORY_OF[passage.text.level]]
                own = slice(bags.indptr[row], bags.indptr[row + 1])
                yield Verdict(
                    passage,
                    (bags.indices[own], bags.data[own]),
                    probabilities[row],
                    found.title_topics[row],
                    recalled.nearest[row],
                    recalled.closeness[row],
                )

    def save(self, folder: Path) -> None:
        save_parts(self.parts, folder)

    @classmethod
    def load(cls, folder: Path, concepts: Sequence[Concept]) -> Self:
        return cls(load_parts(folder, concepts), concepts)


class FastRanker(EnsembleRanker):
    """Without the encoder and the ridge: nothing to download, and little memory."""

    title = "Fast"
    recipe = Recipe(folds=3, networks=1, thorough=False)
    passages_at_once, remembered_stems = 64, 4000
