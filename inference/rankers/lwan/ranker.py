from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import batched
from pathlib import Path
from typing import Self

import numpy as np
import torch
from safetensors.torch import load_file, save_file

from inference.devices import best_device
from inference.evidence import strongest_words
from inference.fasttext_files import read_vectors
from inference.progress import Progress
from inference.rankers.base import (
    Analysis,
    Ranker,
    TooLittleData,
    TrainingOptions,
    WordAnalysis,
    name_words,
)
from inference.rankers.lwan.network import Network
from inference.rankers.lwan.training import BATCH_SIZE, Row, Trainer
from inference.shortlist import Scores
from inference.texts import Example, Span, Text, TrainingSet, hold_out
from inference.vector_training import train_vectors
from inference.vectors import WordVectors
from thesaurus.concepts import Concept
from thesaurus.text import tokenize, words

WEIGHTS = "lwan.safetensors"
VALIDATION_SHARE = 0.05


class LwanRanker(Ranker):
    title = "ZERO-BIGRU-LWAN"
    ratio_threshold = 40.0

    def __init__(self, network: Network, concepts: Sequence[Concept]) -> None:
        self.network = network.to(best_device()).eval()
        self.concepts = concepts
        # A label is nothing but its words, so a new descriptor needs no training.
        self.labels = self.network.encode_labels([name_words(concept) for concept in concepts])

    @classmethod
    def fit(cls, data: TrainingSet, options: TrainingOptions, progress: Progress) -> Self:
        if not data.examples:
            raise TooLittleData("This model needs labelled texts, and there are none.")
        examples, validation = data.examples, data.validation
        if not validation:
            examples, validation = hold_out(data.examples, VALIDATION_SHARE)
        if options.vectors:
            vectors = read_vectors(options.vectors)
        else:
            vectors = train_vectors(replace(data, examples=examples), options.seed, progress)

        column_of = {concept.code: column for column, concept in enumerate(data.concepts)}

        def as_rows(source: Sequence[Example]) -> list[Row]:
            return [Row(words(e.text.text), [column_of[code] for code in e.codes]) for e in source]

        rows, held_out = as_rows(examples), as_rows(validation)
        vocabulary = {word for row in rows for word in row.words}
        torch.manual_seed(options.seed)
        network = Network(vectors)
        network.centre_on(sorted(vocabulary.union(*map(name_words, data.concepts))))
        untrained = cls(network, data.concepts)
        trainer = Trainer(untrained.network, untrained.labels, options.seed, progress)
        trainer.train(rows, held_out, options.max_epochs)
        if not data.validation:
            trainer.run_epoch(rows + held_out, "Training a last epoch on all rows")
        return cls(trainer.averaged, data.concepts)

    def analyse(self, texts: Sequence[Text]) -> Iterator[Analysis]:
        for text, scores in zip(texts, self._score(texts), strict=True):
            yield WordAnalysis(scores, partial(self._words_behind, text))

    @torch.inference_mode()
    def _score(self, texts: Sequence[Text]) -> Scores:
        sequences = [words(text.text) for text in texts]
        by_length = sorted(range(len(texts)), key=lambda position: len(sequences[position]))
        scores = np.empty((len(texts), len(self.concepts)))
        for batch in map(list, batched(by_length, BATCH_SIZE, strict=False)):
            logits = self.network([sequences[position] for position in batch], self.labels)
            scores[batch] = logits.cpu().double().sigmoid().numpy()
        return scores

    @torch.inference_mode()
    def _words_behind(self, text: Text, columns: Sequence[int]) -> list[list[Span]]:
        tokens = tokenize(text.text)
        attention = self.network.attention([t.word for t in tokens], self.labels[list(columns)])
        return strongest_words(tokens, attention.cpu().numpy()[:, : len(tokens)])

    def save(self, folder: Path) -> None:
        self.network.vectors.save(folder)
        # Copies: on a GPU, a GRU's weights share one block, which safetensors refuses.
        weights = {name: value.cpu().clone() for name, value in self.network.state_dict().items()}
        save_file(weights, folder / WEIGHTS)

    @classmethod
    def load(cls, folder: Path, concepts: Sequence[Concept]) -> Self:
        network = Network(WordVectors.load(folder))
        network.load_state_dict(load_file(folder / WEIGHTS))
        return cls(network, concepts)
