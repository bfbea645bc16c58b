"""A descriptor as plain data, shared by file readers and rankers without Django."""

from collections.abc import Mapping
from dataclasses import dataclass

CODE_LENGTH = 8


@dataclass(frozen=True)
class Concept:
    code: str
    label: str
    synonyms: tuple[str, ...] = ()
    broader: str | None = None
    related: tuple[str, ...] = ()
    note: str = ""
    udc: str = ""
    deprecated: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return (self.label, *self.synonyms)

    @property
    def grouping_only(self) -> bool:
        """TESEO has no flag for nodes that only group others: their note says so."""
        return "da non usare" in " ".join(self.note.lower().split())

    @property
    def suggestible(self) -> bool:
        return not self.deprecated and not self.grouping_only


def parse_code(value: str) -> str | None:
    """The 8-digit code, with the leading zeros that spreadsheets drop, or None."""
    digits = value.strip()
    if digits.isascii() and digits.isdigit() and len(digits) <= CODE_LENGTH:
        return digits.zfill(CODE_LENGTH)
    return None


def path_to(concept: Concept, concepts: Mapping[str, Concept]) -> list[Concept]:
    """The broader terms of a concept, from its root down."""
    path: list[Concept] = []
    while concept.broader:
        concept = concepts[concept.broader]
        path.insert(0, concept)
    return path
