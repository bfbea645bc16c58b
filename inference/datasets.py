"""Reads the Senate's labelled CSV files: one title or article a row, with its descriptors."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from inference.texts import Example, Level, Outline, Text
from thesaurus.concepts import parse_code
from thesaurus.errors import Refusal
from thesaurus.files import reading
from thesaurus.text import repair

MAX_BYTES = 1_000_000_000
MAX_FIELD_LENGTH = 20_000_000
MAX_LINES_ABOVE_HEADER = 20
SEPARATORS = ",;\t|"
SPLITS = ("TRAIN", "DEV", "TEST", "")


def read_dataset(path: Path) -> list[Example]:
    with reading(path, MAX_BYTES) as text:
        # The paper's article file may have no column that tells it from the titles.
        return parse_dataset(text, "article" if "artic" in path.name.lower() else "bill")


def parse_dataset(content: str, default_level: Level = "bill") -> list[Example]:
    examples = []
    for line, row in _rows(content):
        try:
            examples.append(_example(row, default_level))
        except Refusal as error:
            raise Refusal(f"line {line}: {error}") from error
    examples = [example for example in examples if example.text.text]
    if not any(example.codes for example in examples):
        raise Refusal("it has no labelled row with a text")
    return examples


def with_bill_titles(examples: Sequence[Example], archive: Sequence[Outline] = ()) -> list[Example]:
    """Give each article its bill's title, where the examples or the archive have it."""
    titles = {outline.bill: outline.title for outline in archive} | {
        example.bill: example.text.text for example in examples if example.text.level == "bill"
    }
    return [
        replace(example, text=replace(example.text, bill_title=titles.get(example.bill, "")))
        if example.text.level == "article"
        else example
        for example in examples
    ]


def _rows(content: str) -> Iterator[tuple[int, dict[str, str]]]:
    csv.field_size_limit(MAX_FIELD_LENGTH)
    lines = io.StringIO(content, newline="")
    line, separator, columns = _find_header(lines)
    header_line = line
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                if len(cells) < len(columns) or any(map(str.strip, cells[len(columns) :])):
                    raise Refusal(
                        f"line {line + 1} has {len(cells)} fields and the header {len(columns)}"
                    )
                yield line + 1, dict(zip(columns, map(str.strip, cells), strict=False))
            line = header_line + reader.line_num
    except csv.Error as error:
        raise Refusal(f"line {line + 1} is damaged or cut short ({error})") from error


def _find_header(lines: Iterator[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(islice(lines, MAX_LINES_ABOVE_HEADER + 1), 1):
        for separator in SEPARATORS:
            cells = next(
                csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), []
            )
            columns = [re.sub(r"[\s-]+", "_", cell.strip().lower()) for cell in cells]
            if {"text", "labels"} <= set(columns):
                while not columns[-1]:
                    columns.pop()
                if twice := [name for name in columns if name and columns.count(name) > 1]:
                    raise Refusal(f"the column {twice[0]!r} occurs twice")
                return number, separator, columns
    raise Refusal("it has no header with the columns 'text' and 'labels'")


def _example(row: dict[str, str], default_level: Level) -> Example:
    text = repair(row["text"])
    split = row.get("split", "").upper()
    if split not in SPLITS:
        raise Refusal(f"split is {row['split'][:40]!r}, not TRAIN, DEV or TEST")
    level = "article" if row.get("article") else default_level
    bill = row.get("phase_id") or text[:200]
    legislature = re.fullmatch(r"(\d{1,2})([.,]0+)?", row.get("legislature", ""))
    if row.get("legislature") and not legislature:
        raise Refusal(f"the legislature is {row['legislature'][:40]!r}, not a number such as 19")
    number = int(legislature[1]) if legislature else None
    return Example(Text(text, level), _codes(row["labels"]), bill, split, number)


def _codes(labels: str) -> tuple[str, ...]:
    codes = []
    for value in filter(str.strip, labels.split("|")):
        if (code := parse_code(value)) is None:
            raise Refusal(f"{value[:40]!r} is not a descriptor code; join several codes with '|'")
        codes.append(code)
    return tuple(dict.fromkeys(codes))
