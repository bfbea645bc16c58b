"""Hide 200 used descriptors from training, add them afterwards, and count their uses found."""

import argparse
import random
import tempfile
from dataclasses import replace
from pathlib import Path

from inference.model import Model
from inference.model_files import load_model, save_model
from inference.progress import terminal_progress
from inference.rankers import DEFAULT_RANKER, RANKERS
from inference.rankers.base import TrainingOptions
from inference.shortlist import ShortlistSettings
from inference.texts import count_uses
from senato_classifier.benchmarks import benchmark_trial

HIDDEN = 200
TARGET = 0.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--ranker", choices=RANKERS, default=DEFAULT_RANKER)
    parser.add_argument("--score", choices=["TEST", "DEV"], default="TEST")
    options = parser.parse_args()

    trial = benchmark_trial(options.data, "titles", options.score)
    concepts, uses = trial.training.concepts, count_uses(trial.training.examples)
    used = [concept.code for concept in concepts if concept.suggestible and uses[concept.code]]
    hidden = set(random.Random(0).sample(used, HIDDEN))
    before = [
        replace(
            concept,
            broader=None if concept.broader in hidden else concept.broader,
            related=tuple(code for code in concept.related if code not in hidden),
        )
        for concept in concepts
        if concept.code not in hidden
    ]
    with terminal_progress() as progress, tempfile.TemporaryDirectory() as scratch:
        training = replace(trial.training, concepts=before)
        trained = Model.train(options.ranker, training, TrainingOptions(), progress)
        save_model(trained, Path(scratch, "model"))
        model = load_model(Path(scratch, "model"), concepts)

    examples = [example for example in trial.tests["titles"] if hidden & set(example.codes)]
    proposals = model.suggest([example.text for example in examples], ShortlistSettings())
    found = [
        code in {suggestion.concept.code for suggestion in proposal.suggestions}
        for example, proposal in zip(examples, proposals, strict=True)
        for code in hidden & set(example.codes)
    ]
    print(
        f"{sum(found)} of {len(found)} uses found: {sum(found) / len(found):.3f} (target {TARGET})"
    )


if __name__ == "__main__":
    main()
