"""Word vectors from the files that fastText writes: a .bin model or a .vec list."""

import mmap
import struct
import sys
from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import fasttext
import numpy as np

from inference.vectors import WordVectors
from thesaurus.errors import Refusal
from thesaurus.files import blaming
from thesaurus.text import fold

# Files list words by frequency. Rarer ones are composed from their n-grams, where there are any.
MAX_WORDS = 500_000
BIN_SIGNATURE = (793712314).to_bytes(4, sys.byteorder)
DICTIONARY_OFFSET = 64  # past the signature, the version and the training arguments


def read_vectors(path: Path) -> WordVectors:
    with blaming(path):
        with path.open("rb") as file:
            is_binary = file.read(4) == BIN_SIGNATURE
        vectors = _read_bin(path) if is_binary else _read_vec(path)
        if not np.isfinite(vectors.word_rows).all():
            raise Refusal("some of its vectors are not finite numbers")
    return vectors


def _check_complete(path: Path) -> None:
    """fastText trusts the sizes in a file: on a short one it hangs or returns garbage."""
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
        try:
            entries, _, _, _, pruned = struct.unpack_from("=iiiqq", content, DICTIONARY_OFFSET)
            offset = DICTIONARY_OFFSET + struct.calcsize("=iiiqq")
            for _ in range(entries):  # a word, its terminator, its count and its kind
                if (terminator := content.find(b"\0", offset)) < 0:
                    raise struct.error
                offset = terminator + struct.calcsize("=xqb")
            offset += 8 * max(pruned, 0)
            for _ in ("input", "output"):
                quantized, rows, columns = struct.unpack_from("=?qq", content, offset)
                if quantized:
                    raise Refusal("it is a quantized model, which has no full vectors")
                offset += struct.calcsize("=?qq") + 4 * rows * columns
        except struct.error, OverflowError:
            offset = -1
        if offset != len(content):
            raise Refusal("the fastText model is damaged or cut short")


def _read_bin(path: Path) -> WordVectors:
    _check_complete(path)
    try:
        model = fasttext.load_model(str(path))
        listed = model.get_words(on_unicode_error="replace")
        ngram_rows = np.array(model.f.getInputMatrix(), copy=False)[len(listed) :]
    except (ValueError, RuntimeError, MemoryError) as error:
        raise Refusal(f"fastText cannot load it ({error})") from error
    spelling = _first_spellings(listed[:MAX_WORDS])
    arguments = model.f.getArgs()
    return WordVectors(
        list(spelling),
        np.array([model.get_word_vector(listed[at]) for at in spelling.values()], np.float16),
        ngram_rows.astype(np.float16),
        range(max(arguments.minn, 1), arguments.maxn + 1),
    )


def _read_vec(path: Path) -> WordVectors:
    listed, rows = [], []
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        header = file.readline(100).split()
        if len(header) != 2 or not all(map(str.isdecimal, header)):
            raise Refusal("it is neither a fastText .bin model nor a .vec list of vectors")
        count, dimensions = min(int(header[0]), MAX_WORDS), int(header[1])
        for number, line in enumerate(islice(file, count), 2):
            word, *values = line.rstrip().split(" ")
            try:
                rows.append(np.array(values, np.float16).reshape(dimensions))
            except ValueError as error:
                raise Refusal(f"line {number} is not a word and {dimensions} numbers") from error
            listed.append(word)
    if not 0 < len(rows) == count:
        raise Refusal(f"it announces {header[0]} words and has {len(rows)}")
    spelling = _first_spellings(listed)
    word_rows = np.array([rows[at] for at in spelling.values()])
    return WordVectors(list(spelling), word_rows, np.empty((0, dimensions), np.float16), [])


def _first_spellings(listed: Iterable[str]) -> dict[str, int]:
    """Where each folded word first occurs: "città" serves for "citta" and "Città" too."""
    first: dict[str, int] = {}
    for position, word in enumerate(listed):
        if word.isalnum():
            first.setdefault(fold(word), position)
    if not first:
        raise Refusal("it has no words")
    return first
