from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from annotation.jobs import refresh_shortlists
from inference import releases
from inference.corpus import corpus_files
from inference.progress import terminal_progress
from inference.rankers import DEFAULT_RANKER, FAST_RANKER, RANKERS
from senato_classifier.management.base import (
    SenatoCommand,
    add_data_argument,
    add_training_arguments,
    training_options,
)


class Command(SenatoCommand):
    help = "Train a model on all labelled rows that `setup` loaded, and activate it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--ranker", choices=RANKERS, default=DEFAULT_RANKER if settings.ENCODER else FAST_RANKER
        )
        add_data_argument(parser)
        add_training_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_setup()
        corpus = options["corpus"] or (corpus_files(options["data"]) if options["data"] else [])
        with terminal_progress() as progress:
            release = releases.train_release(
                options["ranker"], training_options(options), corpus, progress
            )
        releases.activate(release)
        refresh_shortlists()
        self.say(f"Model {release} is active.")
