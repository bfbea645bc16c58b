"""Unlabelled text that word vectors are trained on."""

import gzip
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from thesaurus.concepts import Concept
from thesaurus.errors import Refusal
from thesaurus.files import blaming, files_ending
from thesaurus.text import decode

MAX_CORPUS_BYTES = 1_000_000_000


def corpus_files(data_folder: Path) -> list[Path]:
    return files_ending(data_folder / "corpus", ".txt", ".txt.gz")


def read_corpus(path: Path) -> list[str]:
    with (
        blaming(path),
        gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file,
    ):
        try:
            content = file.read(MAX_CORPUS_BYTES + 1)
        except (EOFError, zlib.error) as error:
            raise Refusal(f"it is damaged or cut short ({error})") from error
        if len(content) > MAX_CORPUS_BYTES:
            raise Refusal(f"it holds more than {MAX_CORPUS_BYTES // 10**6} MB of text")
        return decode(content).splitlines()


def thesaurus_lines(concepts: Sequence[Concept]) -> Iterator[str]:
    """Each descriptor beside its note, its broader term and its related terms."""
    by_code = {concept.code: concept for concept in concepts}
    for concept in concepts:
        neighbours = [
            by_code[code] for code in (concept.broader, *concept.related) if code in by_code
        ]
        names = [name for neighbour in neighbours for name in neighbour.names]
        yield " ".join([*concept.names, concept.note, *names])
