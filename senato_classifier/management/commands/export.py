from argparse import ArgumentParser
from typing import Any, TextIO, cast

from annotation import exports
from annotation.models import Assignment, Bill
from senato_classifier.management.base import SenatoCommand

WRITERS = {"csv": exports.write_csv, "jsonl": exports.write_json_lines}


class Command(SenatoCommand):
    help = "Print the descriptors that people have assigned."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--format", choices=WRITERS, default="csv")
        parser.add_argument("--legislature", type=int)
        parser.add_argument("--number", help="only the bill with this number")

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_setup()
        bills = Bill.objects.filter(pk__in=Assignment.objects.values("bill")).order_by("pk")
        if options["legislature"] is not None:
            bills = bills.filter(legislature=options["legislature"])
        if options["number"]:
            bills = bills.filter(number__iexact=options["number"])
        WRITERS[options["format"]](bills.iterator(), cast(TextIO, self.stdout))
