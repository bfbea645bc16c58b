"""Labelled texts in the shape of the paper's data sets, which training reads back."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import IO

from django.utils.translation import gettext as _

from annotation.archive.lessons import codes_by_article
from annotation.exports.records import Record
from annotation.exports.tables import write_rows
from inference.trials import dealt_split
from thesaurus.errors import Refusal

Row = tuple[object, ...]


def write_titles(records: Iterable[Record], output: IO[bytes]) -> None:
    header = ("legislature", "phase_id", "text", "labels", "split", "state")
    _write(header, (row for record in records for row in _title(record)), output)


def write_articles(records: Iterable[Record], output: IO[bytes]) -> None:
    header = ("legislature", "phase_id", "article", "text", "labels", "split", "state")
    _write(header, (row for record in records for row in _articles(record)), output)


def _write(header: Sequence[str], rows: Iterator[Row], output: IO[bytes]) -> None:
    if (first := next(rows, None)) is None:
        raise Refusal(_("None of these bills has a text with descriptors for this data set."))
    write_rows(header, chain([first], rows), output)


def _title(record: Record) -> Iterator[Row]:
    codes = {entry.code for entry in record.classifications if entry.whole_bill}
    if codes and record.title:
        yield _row(record, [record.title], codes)


def _articles(record: Record) -> Iterator[Row]:
    if record.text:
        for (name, text), codes in codes_by_article(record, record.text).items():
            yield _row(record, [name, text], codes)


def _row(record: Record, cells: list[str], codes: set[str]) -> Row:
    bill = record.phase_id or record.key
    labels = "|".join(sorted(codes))
    return record.legislature, bill, *cells, labels, dealt_split(str(bill)), record.state
