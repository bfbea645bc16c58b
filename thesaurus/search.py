"""Finding descriptors by words, synonyms or code. TESEO is small enough to search in memory."""

import re
from dataclasses import dataclass
from functools import lru_cache

from thesaurus.concepts import Concept, parse_code, path_to
from thesaurus.models import ThesaurusVersion
from thesaurus.stopwords import STOPWORDS
from thesaurus.text import words
from thesaurus.versions import concepts_of, current_version

MAX_QUERY_LENGTH = 300
# What tells singular from plural: ospedale and ospedali, banca and banche, ufficio and uffici.
ENDING = re.compile(r"(?<=\w{4})h?i?[aeio]$")


@dataclass(frozen=True)
class Match:
    concept: Concept
    path: list[Concept]
    synonym: str = ""  # set when it is what matched


@dataclass(frozen=True)
class _Name:
    match: Match
    spaced: str  # " word word ", so that a word's start is one substring test


def search(query: str) -> list[Match]:
    """Descriptors in use with a name that has a word starting with each word of the query."""
    version = current_version()
    typed = words(query[:MAX_QUERY_LENGTH])
    if version is None or not typed:
        return []
    wanted = [word for word in typed if word not in STOPWORDS] or typed
    phrase = " " + " ".join(typed)
    code = parse_code(query)

    names = _names(version)
    for word in wanted:
        start = f" {ENDING.sub('', word)}"
        names = [name for name in names if start in name.spaced]
    names += [name for name in _names(version) if name.match.concept.code == code]
    names.sort(
        key=lambda name: (
            name.match.concept.code != code,
            name.spaced != f"{phrase} ",
            not name.spaced.startswith(phrase),
            any(f" {word}" not in name.spaced for word in wanted),
            bool(name.match.synonym),
            len(name.spaced),
        )
    )
    best: dict[str, Match] = {}
    for name in names:
        best.setdefault(name.match.concept.code, name.match)
    return list(best.values())


@lru_cache(maxsize=1)
def _names(version: ThesaurusVersion) -> list[_Name]:
    concepts = concepts_of(version)
    return [
        _Name(
            Match(concept, path_to(concept, concepts), "" if name == concept.label else name),
            f" {' '.join(words(name))} ",
        )
        for concept in concepts.values()
        if not concept.deprecated
        for name in concept.names
    ]
