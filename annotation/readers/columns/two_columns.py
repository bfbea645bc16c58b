"""Resolve a table with the older text on the left and the newer on the right (testo a fronte)."""

import re

from django.utils.translation import gettext as _

from annotation.readers.columns.marks import (
    COMMA_LEVEL,
    Mark,
    is_article_line,
    label_of,
    level_of,
    read_mark,
    restored,
)
from annotation.readers.columns.pairs import Columns, Pair, passages
from annotation.readers.splitting.landmarks import DECREE
from thesaurus.errors import Refusal

CAPTION = re.compile(r"testo (?:propost|approvat|modificat|del|d['’])|d['’]iniziativa", re.I)
CLOSING_MARK = re.compile(r" ?»[.;]?$")


def is_side_by_side(rows: Columns, continued: bool = False) -> bool:
    """`continued` if another table of the document is known to be."""
    for older, newer in rows:
        if older is newer:
            continue
        if continued and len(older) == 1 and label_of(older[0]) == older[0]:
            return False  # a column of numbers, beside their text
        starts = [any(map(is_article_line, cell)) for cell in (older, newer)]
        if continued and (any(starts) or any(map(label_of, older + newer))):
            return True
        if all(starts) or (older and any(_is_identical(text) for text in newer)):
            return continued or any(is_article_line(t) for row in rows for t in row[0] + row[1])
    return False


def newer_text(rows: Columns) -> list[str]:
    lines: list[str] = []
    for passage in passages(rows):
        is_article = any(map(is_article_line, passage[0]))
        is_marked = any(read_mark(newer) for _older, newer in passage)
        lines += _article(passage) if is_article or is_marked else _between_articles(passage)
    return lines


def _between_articles(pairs: list[Pair]) -> list[str]:
    lines = [newer or older for older, newer in pairs]
    return [line for line in lines if DECREE.match(line) or not CAPTION.match(line)]


def _article(pairs: list[Pair]) -> list[str]:
    start = 2 if len(pairs) > 1 and (pairs[1].older or pairs[1].newer).startswith("(") else 1
    marks = [read_mark(newer) for _older, newer in pairs]
    said = [
        mark for index, mark in enumerate(marks) if mark or (index >= start and pairs[index][1])
    ]
    if (
        said
        and all(mark and not mark.identical for mark in said)
        and not (said[0] and said[0].lead)
    ):
        return []
    added = {label_of(newer) for older, newer in pairs if not older} - {""}
    rewritten = not any(marks) and any(label_of(newer) == "1." for _older, newer in pairs)
    lines: list[str] = []
    in_force: Mark | None = None  # a mark covers the empty cells below it
    depth = 0
    for index, ((older, newer), mark) in enumerate(zip(pairs, marks, strict=True)):
        in_force = mark if newer else in_force
        text = ""
        if mark and mark.identical:
            if not older:
                raise _unresolved(newer)
            text = restored(older, mark)
        elif newer:
            text = "" if mark else newer
        elif index < start or not said or _is_covered(older, in_force, added, depth):
            text = older
        elif not (in_force or rewritten or label_of(older) in added or _is_dependent(older, depth)):
            raise _unresolved(older)
        depth += text.count("«") - text.count("»")
        if depth < 0 and not older:
            _reopen_quotation(lines)
        depth = max(depth, 0)
        lines += [text] if text else []
    return lines


def _is_covered(older: str, mark: Mark | None, added: set[str], depth: int) -> bool:
    if mark is None or not mark.identical:
        return False
    replaced = label_of(older) in added and not depth
    if ":" in mark.tail:
        return not (replaced or (older.startswith("«") and added))
    return not (replaced and mark.lead and level_of(older) <= level_of(mark.lead))


def _is_dependent(text: str, depth: int) -> bool:
    return depth > 0 or level_of(text) > COMMA_LEVEL


def _reopen_quotation(lines: list[str]) -> None:
    """Text was added to a quotation that an unchanged paragraph above had closed."""
    for index in reversed(range(max(len(lines) - 50, 0), len(lines))):
        if CLOSING_MARK.search(lines[index][-4:]):
            lines[index] = CLOSING_MARK.sub("", lines[index]).rstrip(".") + "."
            return


def _is_identical(text: str) -> bool:
    mark = read_mark(text)
    return mark is not None and mark.identical


def _unresolved(text: str) -> Refusal:
    return Refusal(
        _(
            "The text is in two columns (testo a fronte), and what stands beside “%(text)s” is "
            "missing. Import a version in a single column."
        )
        % {"text": text[:60]}
    )
