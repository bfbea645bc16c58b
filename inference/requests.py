"""Reads the JSON Lines file of texts that `senato suggest` takes."""

import io
import json
from dataclasses import dataclass
from pathlib import Path

from inference.texts import Text
from thesaurus.errors import Refusal
from thesaurus.files import reading

MAX_BYTES = 1_000_000_000
MAX_TEXT_LENGTH = 20_000_000


@dataclass(frozen=True)
class Request:
    id: object
    text: Text


def read_requests(path: Path) -> list[Request]:
    requests = []
    with reading(path, MAX_BYTES) as content:
        # Not splitlines(), which also breaks at separators that JSON allows inside a string.
        for number, line in enumerate(io.StringIO(content, newline=None), 1):
            try:
                if line.strip():
                    requests.append(_request(line))
            except Refusal as error:
                raise Refusal(f"line {number}: {error}") from error
    return requests


def _request(line: str) -> Request:
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"it is not valid JSON ({getattr(error, 'msg', error)})") from error
    if not isinstance(fields, dict) or "id" not in fields:
        raise Refusal('expected an object with "id", "text" and "level"')
    text, title = fields.get("text"), fields.get("bill_title") or ""
    if not isinstance(text, str) or not isinstance(title, str):
        raise Refusal('"text" must be a string, and so must "bill_title" if it is given')
    if len(text) + len(title) > MAX_TEXT_LENGTH:
        raise Refusal(f"the text is longer than {MAX_TEXT_LENGTH:,} characters")
    level = str(fields.get("level")).strip().lower()
    if level not in ("bill", "article"):
        raise Refusal('"level" must be "bill" or "article"')
    return Request(fields["id"], Text(text, "bill" if level == "bill" else "article", title))
