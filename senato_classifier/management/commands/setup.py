from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from inference.progress import terminal_progress
from senato_classifier.first_run import data_folder, setup
from senato_classifier.first_run.download import DownloadFailed
from senato_classifier.management.base import SenatoCommand, add_data_argument
from thesaurus.errors import Refusal


class Command(SenatoCommand):
    help = "Create the database, load the data, and train and activate the default model."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_data_argument(parser)
        parser.add_argument(
            "--fast-first",
            action="store_true",
            help="for people already at work: activate the fast model before training the default",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        setup.migrate()
        with terminal_progress() as progress:
            try:
                data = data_folder.locate(options["data"], self.say, progress)
            except DownloadFailed as error:
                raise Refusal(f"{error}. Name a data folder with --data.") from error
            setup.prepare(data, self.say, progress)
            setup.train_default_model(data, self.say, progress, fast_first=options["fast_first"])
        self.say(f"The installation in {settings.HOME} is ready.")
