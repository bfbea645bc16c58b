from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.jobs import refresh_shortlists
from senato_classifier.first_run.data_folder import keep_sample_apart
from senato_classifier.management.base import SenatoCommand
from thesaurus.files import blaming
from thesaurus.teseo_json import read_teseo
from thesaurus.versions import publish


class Command(SenatoCommand):
    help = "Publish a teseo.json as a new version. Descriptors that it lacks become deprecated."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--allow-mass-deprecation",
            action="store_true",
            help="accept a file that deprecates more than a tenth of the thesaurus",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path = options["file"]
        concepts = read_teseo(path)
        self.require_setup()
        with blaming(path):
            keep_sample_apart(concept.code for concept in concepts)
            result = publish(
                concepts, path.name, allow_mass_deprecation=options["allow_mass_deprecation"]
            )
        refresh_shortlists()
        self.say(
            f"{result.version}: {result.added} added, {result.changed} changed, "
            f"{result.deprecated} deprecated."
        )
