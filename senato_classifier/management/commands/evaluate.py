import json
from argparse import ArgumentParser
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from django.conf import settings

from inference.datasets import read_dataset, with_bill_titles
from inference.evaluation import GROUPS, GroupScore, evaluate, split_rows
from inference.model import Model
from inference.progress import terminal_progress
from inference.rankers import RANKERS
from inference.texts import TrainingSet
from senato_classifier.management.base import (
    SenatoCommand,
    add_training_arguments,
    training_options,
)
from thesaurus.concepts import Concept
from thesaurus.errors import Refusal
from thesaurus.teseo_json import read_teseo
from thesaurus.versions import current_concepts


class Command(SenatoCommand):
    help = (
        "Train on the TRAIN rows of a data set, stop early on DEV, and print RP@K on TEST as in "
        "the paper's Table 2. Nothing is stored."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE.csv")
        parser.add_argument(
            "--thesaurus",
            type=Path,
            metavar="FILE",
            help="default: teseo.json beside the first file, or else the installation's",
        )
        parser.add_argument("--ranker", action="append", choices=RANKERS, help="default: all")
        parser.add_argument("--score", choices=["TEST", "DEV"], default="TEST", type=str.upper)
        parser.add_argument("-k", type=int, default=settings.SHORTLIST.size)
        parser.add_argument("-m", type=int, default=settings.SHORTLIST.zero_places)
        parser.add_argument("-t", type=float, default=settings.SHORTLIST.ratio_threshold)
        parser.add_argument("--json", action="store_true", help="print JSON instead of a table")
        add_training_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            shortlist = replace(
                settings.SHORTLIST,
                size=options["k"],
                zero_places=min(options["m"], options["k"]),
                ratio_threshold=options["t"],
            )
        except ValueError as error:
            raise Refusal(str(error)) from error
        examples = [example for path in options["files"] for example in read_dataset(path)]
        rows = split_rows(with_bill_titles(examples))
        for needed in ("TRAIN", options["score"]):
            if not rows[needed]:
                raise Refusal(f"The data set has no {needed} rows.")
        data = TrainingSet(self.concepts(options), rows["TRAIN"], rows["DEV"], options["corpus"])

        table = {}
        with terminal_progress() as progress:
            for ranker in options["ranker"] or RANKERS:
                model = Model.train(ranker, data, training_options(options), progress)
                for strategy, scores in evaluate(model, rows[options["score"]], shortlist).items():
                    table[f"{model.ranker.title}-{strategy}"] = scores
        if options["json"]:
            self.say(json.dumps(table, default=asdict))
        else:
            self.print_table(table, shortlist.size)

    def concepts(self, options: dict[str, Any]) -> list[Concept]:
        beside = options["files"][0].with_name("teseo.json")
        if options["thesaurus"] or beside.exists():
            return read_teseo(options["thesaurus"] or beside)
        self.require_setup()
        return list(current_concepts().values())

    def print_table(self, table: dict[str, dict[str, GroupScore]], size: int) -> None:
        lines = [[f"RP@{size}", *map(str.title, GROUPS)]]
        for method, scores in table.items():
            values = [score.value for score in scores.values()]
            lines.append([method, *("-" if value is None else f"{value:.3f}" for value in values)])
        lines.append(["Texts", *(str(score.texts) for score in scores.values())])
        for name, *cells in lines:
            self.say(f"{name:<24}" + "".join(f"{cell:>10}" for cell in cells))
