import json
from argparse import ArgumentParser
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from django.conf import settings

from inference.model import Model
from inference.progress import terminal_progress
from inference.rankers import DEFAULT_RANKER, RANKERS, encoder_is_usable
from inference.report import Report
from inference.threshold_curve import plot_curves
from inference.trials import Trial, dataset_trial
from senato_classifier.benchmarks import BENCHMARKS, benchmark_trial
from senato_classifier.management.base import (
    SenatoCommand,
    add_data_argument,
    add_training_arguments,
    training_options,
)
from thesaurus.concepts import Concept
from thesaurus.errors import Refusal
from thesaurus.teseo_json import read_teseo
from thesaurus.versions import current_concepts


class Command(SenatoCommand):
    help = (
        "Train on the TRAIN rows of the files and print RP@K on TEST, as in the paper's Table 2. "
        "Without files, run the benchmarks on a data folder. Nothing is stored."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE.csv")
        add_data_argument(parser)
        parser.add_argument("--benchmark", action="append", choices=BENCHMARKS, help="default: all")
        parser.add_argument(
            "--thesaurus",
            type=Path,
            metavar="FILE",
            help="default: teseo.json beside the first file, or else the installation's",
        )
        parser.add_argument(
            "--ranker", action="append", choices=RANKERS, help="may be repeated; default: all"
        )
        parser.add_argument("--score", choices=["TEST", "DEV"], default="TEST", type=str.upper)
        parser.add_argument("-k", type=int, default=settings.SHORTLIST.size)
        parser.add_argument("-m", type=int, default=settings.SHORTLIST.zero_places)
        parser.add_argument("-t", type=float, default=settings.SHORTLIST.ratio_threshold)
        parser.add_argument("--deletion-test", action="store_true", help="the paper's Table 3")
        parser.add_argument("--plot", type=Path, metavar="FILE.png", help="the paper's Figure 3")
        parser.add_argument("--json", action="store_true", help="print JSON instead of tables")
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
        plot = options["plot"]
        if plot and not (plot.parent.is_dir() and plot.suffix in (".png", ".svg", ".pdf")):
            raise Refusal("--plot takes a .png, .svg or .pdf file in a folder that exists.")

        report = Report(shortlist, options["deletion_test"])
        trials = list(self.trials(options))
        with terminal_progress() as progress:
            for ranker in options["ranker"] or self.available_rankers(options):
                for trial in trials:
                    model = Model.train(ranker, trial.training, training_options(options), progress)
                    for test, examples in trial.tests.items():
                        report.add(model, test, examples, progress)
        as_json = json.dumps(report.as_json(), default=asdict)
        self.say(as_json if options["json"] else "\n".join(report.lines()))
        if plot and not report.curves:
            raise Refusal("There is no curve to plot: the baseline gives no probabilities.")
        if plot:
            plot_curves(report.curves, shortlist.size, plot)

    def available_rankers(self, options: dict[str, Any]) -> list[str]:
        """Known before any training, so that a missing encoder does not waste the others'."""
        usable = encoder_is_usable(options["encoder"], self.stderr.write)
        return [name for name in RANKERS if usable or name != DEFAULT_RANKER]

    def trials(self, options: dict[str, Any]) -> Iterator[Trial]:
        if options["files"]:
            concepts = self.concepts(options)
            yield dataset_trial(options["files"], concepts, options["corpus"], options["score"])
        elif options["data"]:
            for name in options["benchmark"] or BENCHMARKS:
                yield benchmark_trial(options["data"], name, options["score"])
        else:
            raise Refusal("Name labelled CSV files, or the benchmarks' folder with --data.")

    def concepts(self, options: dict[str, Any]) -> list[Concept]:
        beside = options["files"][0].with_name("teseo.json")
        if options["thesaurus"] or beside.exists():
            return read_teseo(options["thesaurus"] or beside)
        self.require_setup()
        return list(current_concepts().values())
