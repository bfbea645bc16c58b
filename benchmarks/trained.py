"""Models for the benchmarks, kept in a work folder so that each is trained once."""

import sys
import time
from pathlib import Path

from inference.model import Model
from inference.model_files import load_model, save_model
from inference.progress import terminal_progress
from inference.rankers.base import TrainingOptions
from inference.trials import Trial


def trained_model(ranker: str, name: str, trial: Trial, work: Path) -> Model:
    folder = work / f"{ranker}-{name}"
    if not folder.exists():
        start = time.perf_counter()
        with terminal_progress() as progress:
            save_model(Model.train(ranker, trial.training, TrainingOptions(), progress), folder)
        print(f"Trained {folder.name} in {time.perf_counter() - start:.0f} s", file=sys.stderr)
    return load_model(folder, trial.training.concepts)
