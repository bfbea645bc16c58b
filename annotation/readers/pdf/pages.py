"""The pieces of text on each page of a PDF, with their places."""

import json
import re
import subprocess
import sys
import zlib
from collections.abc import Iterable
from typing import NamedTuple

from django.utils.translation import gettext as _

from annotation.readers.formats import protected
from annotation.readers.pdf import worker
from thesaurus.errors import Refusal

MAX_SECONDS = 300  # the worker bounds its own processor time, so this is for a stalled machine
MAX_STREAM_BYTES = 30_000_000
MAX_INFLATED_BYTES = 250_000_000
DEFLATED_STREAM = re.compile(rb">>\s*stream\r?\n(?=\x78[\x01\x5e\x9c\xda])")
CHUNK = 4096


class Piece(NamedTuple):
    """Words that stand close together on one line. Distances are from the top left corner."""

    text: str
    left: float
    right: float
    middle: float
    height: float
    first_word: float  # its width


class Page(NamedTuple):
    width: float
    height: float
    pieces: list[Piece]
    is_picture: bool


def read_pages(content: bytes) -> list[Page]:
    _check_streams(content)
    command = [sys.executable, "-P", worker.__file__]
    try:
        run = subprocess.run(command, input=content, capture_output=True, timeout=MAX_SECONDS)
    except subprocess.TimeoutExpired as error:
        raise _too_heavy() from error
    if run.returncode < 0 or b"MemoryError" in run.stderr:
        raise _too_heavy()
    records = [] if run.returncode else [json.loads(line) for line in run.stdout.splitlines()]
    if "encrypted" in records:
        raise protected()
    if "pages" in records:
        raise Refusal(_("The PDF has more than %(count)s pages.") % {"count": worker.MAX_PAGES})
    if "damaged" in records or not records:
        raise _damaged()
    return [
        Page(max(width, 1), max(height, 1), [Piece(*piece) for piece in pieces], is_picture)
        for width, height, pieces, is_picture in records
    ]


def rows_of(pieces: Iterable[Piece]) -> list[list[Piece]]:
    """From top to bottom, each from left to right."""
    rows: list[list[Piece]] = []
    for piece in sorted(pieces, key=lambda piece: piece.middle):
        first = rows[-1][0] if rows else None
        if first and piece.middle - first.middle < max(piece.height, first.height) / 2:
            rows[-1].append(piece)
        else:
            rows.append([piece])
    return [sorted(row, key=lambda piece: piece.left) for row in rows]


def line_of(row: list[Piece]) -> Piece:
    text, previous = row[0].text, row[0]
    for piece in row[1:]:
        # Bold is sometimes made by printing twice.
        if piece.text != previous.text or piece.left - previous.left > piece.height / 4:
            text += " " * (abs(piece.left - previous.right) > piece.height / 10) + piece.text
        previous = piece
    main = max(row, key=lambda piece: len(piece.text))
    return Piece(text, row[0].left, row[-1].right, main.middle, main.height, row[0].first_word)


def _check_streams(content: bytes) -> None:
    """PDFium shows what it can of a damaged file, and says nothing of the pages it lost."""
    if b"%%EOF" not in content.rstrip(b"\0")[-4096:]:
        raise _damaged()
    total = position = 0
    while b"/Encrypt" not in content[-4096:] and (
        stream := DEFLATED_STREAM.search(content, position)
    ):
        position, size, inflater = stream.end(), 0, zlib.decompressobj()
        if b"/Image" in content[max(position - 500, 0) : position].rpartition(b"obj")[2]:
            continue  # never decoded
        end = content.find(b"endstream", position)
        packed, position = content[position:end].rstrip(b"\r\n"), max(end, position)
        try:
            for start in range(0, len(packed), CHUNK):
                size += len(inflater.decompress(packed[start : start + CHUNK]))
                if size > MAX_STREAM_BYTES or total + size > MAX_INFLATED_BYTES:
                    raise _too_heavy()
        except zlib.error as error:
            raise _damaged() from error
        if end < 0:
            raise _damaged()
        total += size


def _too_heavy() -> Refusal:
    return Refusal(_("The PDF takes far more time or memory to read than a bill needs."))


def _damaged() -> Refusal:
    return Refusal(_("The PDF is damaged or cut short."))
