"""Tell the heading of an article from its text."""

import re
from collections.abc import Sequence

from annotation.readers.numbering import DASHES
from annotation.readers.splitting.lines import Line
from annotation.readers.splitting.paragraphs import COMMA_START, continues, is_numbered, join_lines

MAX_LINES = 15
MAX_LENGTH = 700
FIRST_COMMA = re.compile(r"0?1 ?[.)](?![0-9])")
RUN_IN_COMMA = re.compile(rf"(?:\.| [{DASHES}]{{1,2}}) (?=1\. [A-ZÈ])")
SEPARATOR = re.compile(rf"^[ .:{DASHES}]+")
VERB = re.compile(r"\b(?:è|e'|sono|entra|entrano|si|ha|hanno|può|deve|devono)(?!\w)", re.IGNORECASE)


def split_heading(lines: Sequence[Line]) -> tuple[str, list[Line]]:
    """The heading, empty when there is none, and the lines after it."""
    if not lines or is_numbered(lines[0].text):
        return "", list(lines)
    if parenthesised := _parenthesised(lines):
        return parenthesised
    first = lines[0]
    if run_in := RUN_IN_COMMA.search(first.text, 0, MAX_LENGTH):
        heading, text = first.text[: run_in.start()], first.text[run_in.end() :]
        if not VERB.search(heading):
            return heading, [first._replace(text=text), *lines[1:]]
    count = _before_first_comma(lines) or _before_unnumbered_text(lines)
    heading = join_lines([line.text for line in lines[:count]])
    if len(heading) > MAX_LENGTH or heading.endswith(":"):
        return "", list(lines)
    return without_parentheses(heading), list(lines[count:])


def without_parentheses(heading: str) -> str:
    heading = heading.removesuffix(".").strip()
    while heading.startswith("(") and _closing(heading[: MAX_LENGTH * 2]) == len(heading) - 1:
        heading = heading[1:-1].strip()
    return heading


def _closing(text: str) -> int | None:
    """Where the opening parenthesis closes. The one in "lettera a)" closes nothing."""
    depth = 0
    for mark in re.finditer(r"(\b[a-z](?:-[a-z]+)?)?\)|\(", text):
        if mark[0] == "(":
            depth += 1
        elif not (mark[1] and depth == 1 and re.match(r"\)|,| [a-z]", text[mark.end() :])):
            depth -= 1
        if depth == 0:
            return mark.end() - 1
    return None


def _parenthesised(lines: Sequence[Line]) -> tuple[str, list[Line]] | None:
    if not lines[0].text.startswith("("):
        return None
    candidates = lines[: _before_first_comma(lines) or MAX_LINES]
    end = _closing(" ".join(line.text[: MAX_LENGTH * 2] for line in candidates)[: MAX_LENGTH * 2])
    if end is None:
        return None
    count = 0
    while end >= len(lines[count].text):
        end -= len(lines[count].text) + 1
        count += 1
    last = lines[count]
    heading = join_lines([*(line.text for line in lines[:count]), last.text[: end + 1]])
    text = SEPARATOR.sub("", last.text[end + 1 :])
    if text[:1].islower() or text.startswith((",", ")")):
        return None
    rest = [last._replace(text=text)] if text else []
    return without_parentheses(heading), [*rest, *lines[count + 1 :]]


def _before_first_comma(lines: Sequence[Line]) -> int:
    for index, line in enumerate(lines[:MAX_LINES]):
        if index and FIRST_COMMA.match(line.text):
            if not continues(lines[index - 1].text, line.text):
                return index
        elif line.text.endswith(":") or line.text.startswith(("«", "“")):
            break
    return 0


def _before_unnumbered_text(lines: Sequence[Line]) -> int:
    count = 1
    while count < min(len(lines), MAX_LINES) and _extends(lines[count - 1], lines[count]):
        count += 1
    if count in (len(lines), MAX_LINES) or COMMA_START.match(lines[count].text):
        return 0
    text = " ".join(line.text for line in lines[:count])
    if text.isupper():
        return count
    is_sentence = text.endswith((".", ";", "»")) and len(text.split()) > 4
    return 0 if is_sentence or VERB.search(text) else count


def _extends(previous: Line, line: Line) -> bool:
    is_last_word = line.text.isalpha() and not previous.text.endswith(".")
    both_capitals = previous.text.isupper() and line.text.isupper()
    return continues(previous.text, line.text) or is_last_word or both_capitals
