import shutil
import sys
from argparse import ArgumentParser
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from annotation.exports import FORMATS
from annotation.selection import ExportForm
from senato_classifier.management.base import SenatoCommand
from thesaurus.errors import Refusal
from thesaurus.files import blaming


class Command(SenatoCommand):
    help = "Export the descriptors of validated bills, or those of the archive."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--format", choices=FORMATS, help="by default that of the output's name, or else csv"
        )
        parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="default: stdout")
        parser.add_argument("--drafts", action="store_true", help="also unvalidated bills, marked")
        parser.add_argument("--archive", action="store_true", help="the imported dumps instead")
        parser.add_argument("--legislature")
        parser.add_argument("--number")
        parser.add_argument("--phase-id")
        parser.add_argument("--search", dest="q", metavar="WORDS", help="of the title")
        parser.add_argument("--since", metavar="YYYY-MM-DD", help="presented on or after")
        parser.add_argument("--until", metavar="YYYY-MM-DD", help="presented on or before")

    def handle(self, *args: Any, **options: Any) -> None:
        self.require_setup()
        path = options["output"]
        form = ExportForm(options | {"format": options["format"] or _format_of(path)})
        chosen, records = form.export()
        if path is None and chosen.extension in ("xlsx", "zip") and sys.stdout.isatty():
            raise Refusal("This format is not text. Name a file with --output.")
        # Whole before any of it is written, so that a refusal leaves an earlier file alone.
        with TemporaryFile() as whole:
            chosen.write(records, whole)
            whole.seek(0)
            if path is None:
                shutil.copyfileobj(whole, sys.stdout.buffer)
            else:
                with blaming(path), path.open("wb") as file:
                    shutil.copyfileobj(whole, file)
        if not (options["drafts"] or options["archive"]) and (
            drafts := form.indexed().count() - form.validated().count()
        ):
            self.stderr.write(f"Bills left out as drafts: {drafts}. --drafts includes them.")


def _format_of(path: Path | None) -> str:
    name = path.name.lower() if path else ""
    fitting = [key for key, each in FORMATS.items() if name.endswith(f".{each.extension}")]
    return max(fitting, key=lambda key: len(FORMATS[key].extension), default="csv")
