from argparse import ArgumentParser
from typing import Any

from annotation.jobs import refresh_shortlists
from inference import releases
from inference.progress import terminal_progress
from inference.rankers import DEFAULT_RANKER, RANKERS
from senato_classifier.management.base import (
    SenatoCommand,
    add_training_arguments,
    training_options,
)


class Command(SenatoCommand):
    help = "Train a model on all labelled rows that `setup` loaded, and activate it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--ranker", choices=RANKERS, default=DEFAULT_RANKER)
        add_training_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_setup()
        with terminal_progress() as progress:
            release = releases.train_release(
                options["ranker"], training_options(options), options["corpus"], progress
            )
        releases.activate(release)
        refresh_shortlists()
        self.say(f"Model {release} is active.")
