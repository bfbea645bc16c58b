import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import transaction

from annotation.archive.dump import read_dump
from annotation.archive.report import Report, report_on
from annotation.archive.storing import store_dump
from annotation.models import ArchivedBill
from senato_classifier.management.base import SenatoCommand
from thesaurus.checksums import file_checksum

SHOWN = 10


class Command(SenatoCommand):
    help = (
        "Import the Senate's RDF dumps of bills and their classifications, and report what cannot "
        "be used. With no file, report on the whole archive."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help=".zip or .rdf")
        parser.add_argument("--json", action="store_true", help="print the report in full")

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_setup()
        dumps = {path: read_dump(path) for path in options["files"]}
        with transaction.atomic():
            files = [store_dump(dump, p.name, file_checksum(p)) for p, dump in dumps.items()]
        bills = ArchivedBill.objects.filter(file__in=files) if files else ArchivedBill.objects.all()
        report, remarks = report_on(bills), [remark for file in files for remark in file.remarks]
        if options["json"]:
            self.say(json.dumps(vars(report) | {"remarks": remarks}))
            return
        self.say(report.summary())
        self.say(f"Bills whose text is here: {report.bills_with_text:,}.")
        for title, lines in (("Remarks", remarks), *_findings(report).items()):
            if lines:
                more = [f"and {len(lines) - SHOWN:,} more: see --json"] * (len(lines) > SHOWN)
                self.say("\n  ".join([f"\n{title}:", *lines[:SHOWN], *more]))
        if files:
            self.say("\nSuggestions and precedents draw on it after the next `senato train`.")


def _findings(report: Report) -> dict[str, list[str]]:
    return {
        "Codes that the thesaurus lacks, with their uses": [
            f"{code}: {uses}" for code, uses in report.unknown_codes.most_common()
        ],
        "References that cannot be read, by phase id": [
            f"{each['phase_id']}: {' '.join(each['articles'].split())}"[:200]
            for each in report.unreadable_references
        ],
        "Descriptors of articles that name none": [
            f"{each['phase_id']}: {each['code']}" for each in report.missing_references
        ],
        "Articles that the imported text lacks": [
            f"{each['phase_id']}: {', '.join(each['articles'])}"[:200]
            for each in report.articles_not_in_text
        ],
    }
