import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from annotation.importing import import_bill
from annotation.readers import read_bill_file
from annotation.readers.parsed import ParsedArticle, ParsedBill
from senato_classifier.management.base import SenatoCommand
from thesaurus.errors import Refusal


class Command(SenatoCommand):
    help = "Import bills in Senate Akoma Ntoso or plain text, and queue their shortlists."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--dry-run", action="store_true", help="read the files, store nothing")
        parser.add_argument("--json", action="store_true", help="print one JSON line a file")

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["dry_run"]:
            self.require_setup()
        refused = 0
        for path in options["files"]:
            try:
                parsed = read_bill_file(path)
            except Refusal as error:
                self.stderr.write(str(error))
                refused += 1
                continue
            outcome = "not stored" if options["dry_run"] else import_bill(parsed, path.name).outcome
            count = len(parsed.articles) + len(parsed.decree_articles)
            self.say(
                _as_json(parsed) if options["json"] else f"{path}: {outcome}, {count} articles"
            )
        if refused:
            raise Refusal(f"{refused} of {len(options['files'])} files refused.")


def _as_json(bill: ParsedBill) -> str:
    def outline(articles: tuple[ParsedArticle, ...]) -> list[dict[str, str | None]]:
        return [{"number": each.number, "heading": each.heading or None} for each in articles]

    return json.dumps(
        {
            "number": bill.number or None,
            "title": bill.title or None,
            "articles": outline(bill.articles),
            "decree_articles": outline(bill.decree_articles),
        }
    )
