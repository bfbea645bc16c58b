from argparse import ArgumentParser
from typing import Any

from annotation.archive.feeding import feed_training
from inference import releases
from inference.corpus import corpus_files
from inference.progress import terminal_progress
from inference.rankers import RANKERS
from senato_classifier.first_run.setup import configured_ranker, put_in_service
from senato_classifier.management.base import (
    SenatoCommand,
    add_data_argument,
    add_training_arguments,
    training_options,
)


class Command(SenatoCommand):
    help = "Train a model on the loaded data sets and the archive, and activate it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--ranker", choices=RANKERS, default=configured_ranker())
        add_data_argument(parser)
        add_training_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_setup()
        feed_training()
        corpus = options["corpus"] or (corpus_files(options["data"]) if options["data"] else [])
        with terminal_progress() as progress:
            release = releases.train_release(
                options["ranker"], training_options(options), corpus, progress
            )
        put_in_service(release, self.say)
