"""What all `senato` commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import translation

from inference.rankers.base import TrainingOptions
from thesaurus.errors import Refusal


class SenatoCommand(BaseCommand):
    requires_system_checks: list[str] = []

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            with translation.override("en"):
                return super().execute(*args, **options)
        except (Refusal, OSError) as error:
            raise CommandError(error) from error

    def say(self, message: str) -> None:
        self.stdout.write(message)
        self.stdout.flush()

    def is_set_up(self) -> bool:
        executor = MigrationExecutor(connection)
        return not executor.migration_plan(executor.loader.graph.leaf_nodes())

    def require_setup(self) -> None:
        if not self.is_set_up():
            raise Refusal(f"The installation in {settings.HOME} is not set up: run `senato setup`.")


def positive(value: str) -> int:
    if not value.isdecimal() or int(value) < 1:
        raise ArgumentTypeError(f"{value!r} is not a whole number above zero")
    return int(value)


def add_data_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        type=lambda value: Path(value).expanduser(),
        default=settings.DATA_FOLDER or None,
        metavar="DIR",
        help="folder with teseo.json, labelled CSV files, corpus/ and bills/ (or SENATO_DATA)",
    )


def add_training_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoder",
        default=settings.ENCODER,
        metavar="NAME",
        help="Hugging Face name or folder of the ensemble's sentence encoder (or SENATO_ENCODER)",
    )
    parser.add_argument(
        "--vectors",
        type=Path,
        default=settings.VECTORS_FILE or None,
        metavar="FILE",
        help="fastText .bin or .vec file for lwan (or SENATO_VECTORS); else they are trained",
    )
    parser.add_argument(
        "--corpus",
        nargs="+",
        type=Path,
        default=[],
        metavar="FILE",
        help="unlabelled .txt or .txt.gz files to train word vectors on as well",
    )
    parser.add_argument(
        "--max-epochs", type=positive, default=TrainingOptions.max_epochs, help="of lwan"
    )
    parser.add_argument("--seed", type=int, default=TrainingOptions.seed)


def training_options(options: dict[str, Any]) -> TrainingOptions:
    return TrainingOptions(
        options["seed"] % 2**31, options["encoder"], options["max_epochs"], options["vectors"]
    )
