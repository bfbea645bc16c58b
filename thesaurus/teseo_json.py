"""Reads TESEO as the Senate publishes it: a JSON list of nested descriptors."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from thesaurus.concepts import Concept, parse_code
from thesaurus.errors import Refusal
from thesaurus.files import reading
from thesaurus.text import repair

MAX_BYTES = 50_000_000
MAX_DEPTH = 30
MAX_LABEL_LENGTH = 300


def read_teseo(path: Path) -> list[Concept]:
    with reading(path, MAX_BYTES) as text:
        return parse_teseo(text)


def parse_teseo(text: str) -> list[Concept]:
    try:
        roots = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(f"it is not valid JSON ({error})") from error
    if not isinstance(roots, list) or not roots:
        raise Refusal("it is not TESEO: expected a list of descriptors")

    concepts: dict[str, Concept] = {}
    pending: list[tuple[Any, str | None, int]] = [(root, None, 1) for root in roots]
    while pending:
        node, broader, depth = pending.pop()
        if depth > MAX_DEPTH:
            raise Refusal(f"descriptors are nested more than {MAX_DEPTH} levels deep")
        concept = _concept(node, broader)
        if concept.code in concepts:
            raise Refusal(f"code {concept.code} occurs twice")
        concepts[concept.code] = concept
        pending += [(child, concept.code, depth + 1) for child in _field(node, "children", list)]
    return _with_mutual_relations(concepts)


def _concept(node: Any, broader: str | None) -> Concept:
    code = _code(node)
    label = _label(node.get("descrittore"), code, "descrittore")
    synonyms = _field(node, "etichetteAlternative", list)
    return Concept(
        code=code,
        label=label,
        synonyms=tuple(sorted({_label(name, code, "etichetteAlternative") for name in synonyms})),
        broader=broader,
        related=tuple(_code(other) for other in _field(node, "related", list)),
        note=repair(_field(node, "note", str)).strip(),
        udc=repair(_field(node, "cdu", str)).strip(),
        deprecated=_field(node, "deprecated", bool),
    )


def _code(node: Any) -> str:
    if not isinstance(node, dict) or "id" not in node:
        raise Refusal(f"it is not TESEO: found an entry without an id: {str(node)[:60]}")
    code = parse_code(str(node["id"]))
    if code is None:
        raise Refusal(f"{str(node['id'])[:60]!r} is not an 8-digit code")
    return code


def _label(value: Any, code: str, field: str) -> str:
    label = " ".join(repair(value).split()) if isinstance(value, str) else ""
    if not 0 < len(label) <= MAX_LABEL_LENGTH:
        raise Refusal(f"descriptor {code}: {field!r} must have 1 to {MAX_LABEL_LENGTH} characters")
    return label


def _field(node: dict[str, Any], name: str, kind: type) -> Any:
    value = node.get(name)
    if value is None:
        return kind()
    if not isinstance(value, kind):
        raise Refusal(f"descriptor {node['id']}: {name!r} must be a {kind.__name__}")
    return value


def _with_mutual_relations(concepts: dict[str, Concept]) -> list[Concept]:
    related: dict[str, set[str]] = {code: set() for code in concepts}
    for concept in concepts.values():
        for other in concept.related:
            if other not in concepts:
                raise Refusal(f"descriptor {concept.code} is related to {other}, which is missing")
            related[concept.code].add(other)
            related[other].add(concept.code)
    return [
        replace(concepts[code], related=tuple(sorted(related[code]))) for code in sorted(related)
    ]
