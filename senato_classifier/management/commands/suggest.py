import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from inference import releases
from inference.progress import terminal_progress
from inference.requests import read_requests
from senato_classifier.management.base import SenatoCommand


class Command(SenatoCommand):
    help = "Print the shortlist, with evidence, for each text of a JSON Lines file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            type=Path,
            metavar="FILE.jsonl",
            help='lines of {"id", "text", "level": "bill" or "article", "bill_title"?}',
        )

    def handle(self, *args: Any, **options: Any) -> None:
        requests = read_requests(options["file"])
        self.require_setup()
        model, _, _ = releases.active_model()
        shortlists = model.suggest([request.text for request in requests], settings.SHORTLIST)
        with terminal_progress() as progress:
            for done, (request, shortlist) in enumerate(zip(requests, shortlists, strict=True), 1):
                descriptors = [
                    {
                        "code": each.concept.code,
                        "label": each.concept.label,
                        "evidence": each.evidence,
                    }
                    for each in shortlist
                ]
                self.say(json.dumps({"id": request.id, "descriptors": descriptors, "names": []}))
                if not self.stdout.isatty():
                    progress("Suggesting", done, len(requests))
