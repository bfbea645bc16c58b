"""Classifications as text for the clipboard, a spreadsheet or a program."""

import csv
import json
from collections.abc import Iterable, Iterator
from typing import TextIO

from django.utils.translation import gettext as _

from annotation.classification import Row, classification_of
from annotation.models import Bill

COLUMNS = [
    "legislature",
    "chamber",
    "number",
    "title",
    "state",
    "code",
    "label",
    "level",
    "articles",
]


def clipboard_table(rows: Iterable[Row]) -> str:
    lines = [(_("Descriptor"), _("Articles, Commi"))]
    lines += [(row.descriptor.label, row.places) for row in rows]
    return "\n".join("\t".join(map(_as_text, line)) for line in lines)


def write_csv(bills: Iterable[Bill], output: TextIO) -> None:
    writer = csv.writer(output)
    writer.writerow(COLUMNS)
    writer.writerows(map(_as_text, record) for record in _records(bills))


def write_json_lines(bills: Iterable[Bill], output: TextIO) -> None:
    for record in _records(bills):
        output.write(json.dumps(dict(zip(COLUMNS, record, strict=True)), ensure_ascii=False) + "\n")


def _records(bills: Iterable[Bill]) -> Iterator[tuple[object, ...]]:
    for bill in bills:
        about = (bill.legislature, bill.chamber, bill.number, bill.title, bill.state)
        for row in classification_of(bill):
            descriptor = (row.descriptor.code, row.descriptor.label)
            if row.whole_bill:
                yield (*about, *descriptor, "bill", "")
            if row.references:
                articles = ", ".join(reference.notation for reference in row.references)
                yield (*about, *descriptor, "article", articles)


def _as_text(value: object) -> str:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    text = "" if value is None else " ".join(str(value).split())
    return f"'{text}" if text.lstrip('"').startswith(("=", "+", "-", "@")) else text
