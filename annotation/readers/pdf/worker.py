"""A program of its own: a PDF on standard input, the text of its pages as JSON on standard output.

PDFium is not thread-safe, and a crafted file can make it use any amount of time and memory.
In a separate process both can be bounded. It imports nothing of the project, to start quickly.
"""

import contextlib
import ctypes
import json
import math
import re
import resource
import signal
import sys
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any

MAX_PAGES = 5000
MAX_MEMORY = 600_000_000
MAX_CHARACTERS_A_PAGE = 50_000
ORDINARY_CHARACTERS, MAX_CHARACTERS_A_BYTE = 200_000, 30
# Processor time is earned by yielding text, so a file that yields none is soon stopped.
SECONDS_AT_START, SECONDS_A_CHARACTER, SECONDS_A_PICTURE = 1.2, 3e-5, 0.02
FEW_CHARACTERS = 400
WIDE_GAP = 0.7  # of the height of a line
# PDFium turns a hyphen at the end of a line, and the line break, into one of these.
LINE = re.compile(r"[^\r\n\x02\ufffe]+[\x02\ufffe]?")
WORD = re.compile(r"\S+")
HYPHENS = str.maketrans("\x02\ufffe\u2010\u2011", "----")


def main() -> None:
    import pypdfium2 as pdfium

    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    try:
        for record in _pages(pdfium, sys.stdin.buffer.read()):
            print(json.dumps(record))
    except pdfium.PdfiumError as error:
        locks = (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY)
        print(json.dumps("encrypted" if error.err_code in locks else "damaged"))


def _pages(pdfium: Any, content: bytes) -> Iterator[object]:
    deadline = time.process_time() + SECONDS_AT_START
    signal.setitimer(signal.ITIMER_PROF, SECONDS_AT_START)
    document = pdfium.PdfDocument(content)
    if len(document) > MAX_PAGES:
        yield "pages"
        return
    allowed = max(ORDINARY_CHARACTERS, MAX_CHARACTERS_A_BYTE * len(content))
    for page in document:
        text = page.get_textpage()
        count = text.count_chars()
        allowed -= count
        if count > MAX_CHARACTERS_A_PAGE or allowed < 0:
            raise MemoryError
        pictured = count < FEW_CHARACTERS and _is_picture(pdfium.raw, page)
        deadline += count * SECONDS_A_CHARACTER + pictured * SECONDS_A_PICTURE
        # Time that is saved up would let one late page run for long.
        deadline = min(deadline, time.process_time() + SECONDS_AT_START)
        signal.setitimer(signal.ITIMER_PROF, max(deadline - time.process_time(), 0.001))
        yield *_text(pdfium.raw, page, text, count), pictured
        text.close()
        page.close()
    signal.setitimer(signal.ITIMER_PROF, 0)


def _text(raw: Any, page: Any, text: Any, count: int) -> tuple[float, float, list[list[Any]]]:
    """The width and height of the page as it is read, and the runs of close words on it."""
    characters = text.get_text_range()
    if len(characters) != count:
        codes = (raw.FPDFText_GetUnicode(text.raw, index) for index in range(count))
        characters = "".join(
            chr(code) if 0 < code < 0xD800 or 0xE000 <= code < 0x110000 else "\ufffd"
            for code in codes
        )
    lines = [
        (line, round(math.degrees(raw.FPDFText_GetCharAngle(text.raw, first.start())) / 30) % 12)
        for line in LINE.finditer(characters)
        if (first := WORD.search(characters, *line.span()))
    ]
    weights: Counter[int] = Counter()
    for line, turn in lines:
        weights[turn] += len(line[0])
    upright = max(weights, key=weights.__getitem__, default=0)
    x0, y0, x1, y1 = page.get_bbox()
    box, handle = raw.FS_RECTF(), text.raw
    pointer = ctypes.byref(box)

    def place(index: int) -> tuple[float, float, float, float]:
        """Left, right, top and bottom, from the top left corner of the page as it is read."""
        raw.FPDFText_GetLooseCharBox(handle, index, pointer)
        if upright == 3:
            return y1 - box.top, y1 - box.bottom, x1 - box.right, x1 - box.left
        if upright == 6:
            return x1 - box.right, x1 - box.left, box.bottom - y0, box.top - y0
        if upright == 9:
            return box.bottom - y0, box.top - y0, box.left - x0, box.right - x0
        return box.left - x0, box.right - x0, y1 - box.top, y1 - box.bottom

    pieces: list[list[Any]] = []
    # Text at another angle is a watermark, or a stamp in the margin.
    for line in (line for line, turn in lines if turn == upright):
        piece: list[Any] = []
        for word in WORD.finditer(characters, *line.span()):
            left, _right, top, bottom = place(word.start())
            right, middle, height = place(word.end() - 1)[1], (top + bottom) / 2, bottom - top
            gap = left - piece[2] if piece else math.inf
            if -height < gap < WIDE_GAP * height and abs(middle - piece[3]) < height / 2:
                piece[0] += " " + word[0].translate(HYPHENS)
                piece[2] = right
            elif math.isfinite(left + right + middle) and height > 0:
                piece = [word[0].translate(HYPHENS), left, right, middle, height, right - left]
                pieces.append(piece)
    return (y1 - y0, x1 - x0, pieces) if upright in (3, 9) else (x1 - x0, y1 - y0, pieces)


def _is_picture(raw: Any, page: Any) -> bool:
    """Whether a good part of the page is an image, or letters drawn as shapes."""
    area = shapes = 0
    for part in page.get_objects(max_depth=4):
        shapes += part.type == raw.FPDF_PAGEOBJ_PATH
        if part.type == raw.FPDF_PAGEOBJ_IMAGE:
            while part.container is not None:
                part = part.container
            left, bottom, right, top = part.get_bounds()
            area += (right - left) * (top - bottom)
    return bool(area > 0.1 * page.get_width() * page.get_height() or shapes > 200)


if __name__ == "__main__":
    main()
