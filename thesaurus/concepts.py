"""A descriptor as plain data, shared by file readers and rankers without Django."""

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
    def suggestible(self) -> bool:
        return not self.deprecated and not marks_grouping_node(self.note)


def marks_grouping_node(note: str) -> bool:
    """TESEO has no flag for nodes that only group others: their note says so."""
    return "da non usare" in " ".join(note.lower().split())


def parse_code(value: str) -> str | None:
    """The 8-digit code, with the leading zeros that spreadsheets drop, or None."""
    digits = value.strip()
    if digits.isascii() and digits.isdigit() and len(digits) <= CODE_LENGTH:
        return digits.zfill(CODE_LENGTH)
    return None
