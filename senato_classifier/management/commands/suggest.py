import json
from argparse import ArgumentParser
from dataclasses import asdict
from pathlib import Path
from typing import Any

from django.conf import settings

from inference import releases
from inference.model import Proposal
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
        parser.add_argument(
            "--details", action="store_true", help="add precedents, and reasons outside the text"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        requests = read_requests(options["file"])
        self.require_setup()
        model, _, _ = releases.active_model()
        proposals = model.suggest([request.text for request in requests], settings.SHORTLIST)
        with terminal_progress() as progress:
            for done, (request, proposal) in enumerate(zip(requests, proposals, strict=True), 1):
                self.say(json.dumps({"id": request.id, **_answer(proposal, options["details"])}))
                if not self.stdout.isatty():
                    progress("Suggesting", done, len(requests))


def _answer(proposal: Proposal, details: bool) -> dict[str, object]:
    descriptors = [
        {"code": each.concept.code, "label": each.concept.label, "evidence": each.evidence.spans}
        | ({"elsewhere": each.evidence.elsewhere} if details else {})
        for each in proposal.suggestions
    ]
    precedents = {"precedents": list(map(asdict, proposal.precedents))} if details else {}
    return {"descriptors": descriptors, "names": [], **precedents}
