"""Word's automatic numbers, which the file does not hold: they are counted as it is read."""

import re
from typing import NamedTuple

from annotation.readers.docx.parts import attribute
from annotation.readers.list_numbers import BULLET, printed_count, whole_number
from annotation.readers.safe_xml import Element

STYLES = {
    "lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I",
    "decimalZero": "01",
}  # fmt: skip
PLACEHOLDER = re.compile(r"%([1-9])")
MAX_INHERITANCE = 20
MAX_PATTERN_LENGTH = 100
DEEPEST = 8


class Level(NamedTuple):
    start: int
    kind: str
    pattern: str
    restarts_above: int  # an item of a level above this one makes the count start again
    style: str | None  # the paragraph style that it is tied to


class Numbering:
    def __init__(self, numbering: Element | None, styles: Element | None) -> None:
        self.styles = _by_id(styles, "style", "styleId")
        self.lists = _by_id(numbering, "num", "numId")
        self.definitions = _by_id(numbering, "abstractNum", "abstractNumId")
        self.resolved: dict[str, tuple[str, dict[int, Level], dict[int, int]]] = {}
        self.inherited: dict[str | None, tuple[str | None, str | None, list[str]]] = {}
        self.counts: dict[str, dict[int, int]] = {}

    def label(self, paragraph: Element) -> str:
        """Call once for each paragraph, in order."""
        if (properties := paragraph.find("pPr")) is None:
            return ""
        style_list, style_depth, styles = self._inherited(attribute(properties.find("pStyle")))
        list_id = attribute(properties.find("numPr/numId")) or style_list
        if list_id is None or list_id not in self.lists:
            return ""
        definition, levels, restarts = self._list(list_id)
        tied = next((depth for depth, level in levels.items() if level.style in styles), 0)
        depth = whole_number(attribute(properties.find("numPr/ilvl")) or style_depth, tied)
        if (level := levels.get(depth)) is None:
            return ""
        # Lists with one definition count on from each other, unless they say where to start.
        counts = self.counts.setdefault(definition, {})
        counts[depth] = restarts.pop(depth, counts.get(depth, level.start - 1) + 1)
        for deeper, other in levels.items():
            if deeper > depth and depth < other.restarts_above:
                counts.pop(deeper, None)
            elif deeper < depth:
                counts.setdefault(deeper, other.start)

        def count(placeholder: re.Match[str]) -> str:
            shown = levels.get(index := int(placeholder[1]) - 1, level)
            printed = printed_count(counts.get(index, shown.start), STYLES.get(shown.kind, "1"))
            return "" if shown.kind == "none" else printed

        return BULLET if level.kind == "bullet" else PLACEHOLDER.sub(count, level.pattern)

    def _inherited(self, style_id: str | None) -> tuple[str | None, str | None, list[str]]:
        if style_id not in self.inherited:
            list_id, depth, current = None, None, style_id
            chain: list[str] = []
            while current and current in self.styles and len(chain) < MAX_INHERITANCE:
                chain.append(current)
                style = self.styles[current]
                list_id = list_id or attribute(style.find("pPr/numPr/numId"))
                depth = depth or attribute(style.find("pPr/numPr/ilvl"))
                current = attribute(style.find("basedOn"))
            self.inherited[style_id] = list_id, depth, chain
        return self.inherited[style_id]

    def _list(self, list_id: str) -> tuple[str, dict[int, Level], dict[int, int]]:
        if list_id not in self.resolved:
            own = self.lists[list_id]
            name = attribute(own.find("abstractNumId")) or ""
            definition = self.definitions.get(name, own)
            linked = self._inherited(attribute(definition.find("numStyleLink")))[0]
            if linked and linked in self.lists:
                name = attribute(self.lists[linked].find("abstractNumId")) or ""
                definition = self.definitions.get(name, own)
            elements = [*definition.findall("lvl")[: DEEPEST + 1], *own.findall("lvlOverride/lvl")]
            restarts = {
                _depth(override): whole_number(attribute(start), 1)
                for override in own.iterfind("lvlOverride")
                if (start := override.find("startOverride")) is not None
            }
            self.resolved[list_id] = name, {_depth(e): _level(e) for e in elements}, restarts
        return self.resolved[list_id]


def _level(element: Element) -> Level:
    return Level(
        start=whole_number(attribute(element.find("start")), 1),
        kind=attribute(element.find("numFmt")) or "decimal",
        pattern=(attribute(element.find("lvlText")) or "")[:MAX_PATTERN_LENGTH],
        restarts_above=whole_number(attribute(element.find("lvlRestart")), DEEPEST),
        style=attribute(element.find("pStyle")),
    )


def _depth(element: Element) -> int:
    return min(whole_number(attribute(element, "ilvl"), 0), DEEPEST)


def _by_id(root: Element | None, tag: str, key: str) -> dict[str, Element]:
    return {} if root is None else {attribute(e, key) or "": e for e in root.iterfind(tag)}
