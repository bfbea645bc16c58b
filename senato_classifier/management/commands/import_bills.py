import json
from argparse import ArgumentParser
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from annotation.importing import Import, import_batch
from annotation.readers.batches import Arrival, files_under, read_path
from annotation.recognition import Forecast, foresee_batch
from inference.progress import terminal_progress
from senato_classifier.management.base import SenatoCommand
from thesaurus.errors import Refusal


class Command(SenatoCommand):
    help = (
        "Import bills in Akoma Ntoso, plain text, HTML, DOCX or PDF, from files, zips and folders, "
        "and queue their shortlists."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument("--dry-run", action="store_true", help="read the files, store nothing")
        parser.add_argument("--json", action="store_true", help="print one JSON line a file")

    def handle(self, *args: Any, **options: Any) -> None:
        if not options["dry_run"]:
            self.require_setup()
        paths = [path for named in options["files"] for path in files_under(named)]
        arrivals: list[Arrival] = []
        with terminal_progress() as progress:
            for done, path in enumerate(paths, 1):
                arrivals += read_path(path)
                if len(paths) > 20:
                    progress("Reading", done, len(paths))

        imports: Iterable[Import | Forecast | None] = [None] * len(arrivals)
        if not options["dry_run"]:
            imports = import_batch(arrivals)
        elif not options["json"] and self.is_set_up():
            imports = foresee_batch(arrivals)
        for arrival, result in zip(arrivals, imports, strict=True):
            if arrival.bill is None:
                self.stderr.write(f"{arrival.name}: {arrival.refusal}")
            elif options["json"]:
                self.say(json.dumps(arrival.bill.summary))
            else:
                outcome = "would be " * options["dry_run"] + (result.outcome if result else "new")
                count = len(arrival.bill.all_articles)
                self.say(f"{arrival.name}: {outcome}, {count} article{'s' * (count != 1)}")
        if refused := sum(arrival.bill is None for arrival in arrivals):
            raise Refusal(f"{refused} of {len(arrivals)} files refused.")
