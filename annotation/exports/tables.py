"""A row for each descriptor and level: for the clipboard, a spreadsheet or a program."""

import codecs
import csv
import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import IO

from django.utils.translation import gettext as _

from annotation.exports.records import Entry, Record
from thesaurus.errors import Refusal

OF_THE_BILL = ("legislature", "chamber", "number", "phase_id", "title", "state")
COLUMNS = (*OF_THE_BILL, "code", "label", "level", "articles")
WIDTHS = (12, 10, 10, 10, 70, 11, 11, 45, 9, 30)


def clipboard_table(places: Iterable[tuple[str, str]], is_draft: bool) -> str:
    """`places` has each descriptor's label, and where it is assigned."""
    first = _("Descriptor (draft)") if is_draft else _("Descriptor")
    return "\n".join(map(_line, [(first, _("Articles, Commi")), *places]))


def write_table(records: Iterable[Record], output: IO[bytes]) -> None:
    for record in records:
        places: dict[str, list[str]] = defaultdict(list)
        for entry in record.classifications:
            where = [_("Whole bill")] * entry.whole_bill + [entry.notation]
            places[entry.label or entry.code] += filter(None, where)
        rows = [(label, ", ".join(where)) for label, where in places.items()]
        table = clipboard_table(rows, record.is_draft)
        output.write(f"{_line((record.name, record.title))}\n{table}\n\n".encode())


def write_csv(records: Iterable[Record], output: IO[bytes]) -> None:
    output.write(codecs.BOM_UTF8)  # without it Excel garbles accents
    write_rows(COLUMNS, _rows(records), output)


def write_rows(header: Sequence[str], rows: Iterable[Sequence[object]], output: IO[bytes]) -> None:
    # Quoted, so that a spreadsheet that splits at semicolons finds no formula inside a title.
    writer = csv.writer(codecs.getwriter("utf-8")(output), quoting=csv.QUOTE_NONNUMERIC)
    output.write(",".join(header).encode() + b"\r\n")
    writer.writerows(map(_inert, row) for row in rows)


def write_xlsx(records: Iterable[Record], output: IO[bytes]) -> None:
    import xlsxwriter  # slow to import, and most commands never need it

    options = {"strings_to_formulas": False, "strings_to_urls": False, "constant_memory": True}
    with xlsxwriter.Workbook(output, options) as workbook:
        sheet = workbook.add_worksheet("TESEO")
        # The text format keeps a code's zeros, and a title's "=", when a cell is edited.
        as_text = workbook.add_format({"num_format": "@"})
        for column, width in enumerate(WIDTHS):
            is_number = COLUMNS[column] in ("legislature", "phase_id")
            sheet.set_column(column, column, width, None if is_number else as_text)
        sheet.freeze_panes(1, 0)
        sheet.write_row(0, 0, COLUMNS, workbook.add_format({"bold": True, "bottom": 1}))
        count = 0
        for count, row in enumerate(_rows(records), 1):
            for column, value in enumerate(row):
                # Not `write`, which takes "{=...}" for a formula whatever the options.
                write = sheet.write_string if isinstance(value, str) else sheet.write
                if value != "" and write(count, column, value):
                    raise Refusal(_("There is more than an Excel sheet can hold. Export as CSV."))
        sheet.autofilter(0, 0, count, len(COLUMNS) - 1)


def write_json(records: Iterable[Record], output: IO[bytes]) -> None:
    output.write(b"[")
    for position, record in enumerate(records):
        bill = {name: getattr(record, name) for name in OF_THE_BILL}
        bill["date"] = record.date and record.date.isoformat()
        bill["classifications"] = [
            dict(zip(COLUMNS[len(OF_THE_BILL) :], _about(entry), strict=True))
            for entry in record.classifications
        ]
        output.write(b",\n" if position else b"\n")
        output.write(json.dumps(bill, ensure_ascii=False).encode())
    output.write(b"\n]\n")


def _rows(records: Iterable[Record]) -> Iterator[tuple[object, ...]]:
    for record in records:
        bill = [getattr(record, name) for name in OF_THE_BILL]
        yield from ((*bill, *_about(entry)) for entry in record.classifications)


def _about(entry: Entry) -> tuple[str, ...]:
    return entry.code, entry.label, "bill" if entry.whole_bill else "article", entry.notation


def _line(cells: Iterable[str]) -> str:
    return "\t".join(str(_inert(" ".join(cell.split()))) for cell in cells)


def _inert(value: object) -> object:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    if isinstance(value, str) and value.lstrip('" \t\r\n').startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return value
