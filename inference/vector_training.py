"""Training fastText vectors on the text at hand."""

import gzip
import random
import re
import subprocess
import sys
import tempfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from inference.fasttext_files import read_vectors
from inference.progress import Progress
from inference.texts import TrainingSet
from inference.vectors import WordVectors
from thesaurus.errors import Refusal
from thesaurus.files import blaming
from thesaurus.text import decode, words

STAGE = "Training word vectors"
# Epochs are chosen to read about this many words, however much text there is.
WORDS_TO_READ = 21_000_000
MAX_EPOCHS = 30
# Titles and descriptors are few, and matter most.
SHORT_TEXT_REPEATS = 3
MAX_BUCKETS = 100_000
MAX_CORPUS_BYTES = 1_000_000_000


def train_vectors(data: TrainingSet, seed: int, progress: Progress) -> WordVectors:
    progress(STAGE, 0, 100)
    lines = [" ".join(words(line)) for line in _lines(data)]
    random.Random(seed).shuffle(lines)
    size = sum(line.count(" ") + 1 for line in lines)
    epochs = min(MAX_EPOCHS, max(1, round(WORDS_TO_READ / size)))
    with tempfile.TemporaryDirectory() as scratch:
        text, model = Path(scratch, "text.txt"), Path(scratch, "vectors.bin")
        with text.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in lines)
        _run_fasttext([text, model, epochs, min(MAX_BUCKETS, size)], progress)
        return read_vectors(model)


def _lines(data: TrainingSet) -> Iterator[str]:
    for path in data.corpus:
        yield from _read_corpus(path).splitlines()
    by_code = {concept.code: concept for concept in data.concepts}
    for concept in data.concepts:
        neighbours = [by_code[code] for code in (concept.broader, *concept.related) if code]
        names = [name for neighbour in neighbours for name in neighbour.names]
        yield from [" ".join([*concept.names, concept.note, *names])] * SHORT_TEXT_REPEATS
    for example in data.examples:
        # Beside its descriptors, a text draws its words' vectors towards theirs.
        line = " ".join([example.text.text, *(by_code[code].label for code in example.codes)])
        yield from [line] * (SHORT_TEXT_REPEATS if example.text.level == "bill" else 1)


def _read_corpus(path: Path) -> str:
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
        return decode(content)


def _run_fasttext(arguments: list[object], progress: Progress) -> None:
    """In a process of its own: the library cannot be interrupted, and reports only on stderr."""
    command = [sys.executable, "-P", "-m", "inference.fasttext_process", *map(str, arguments)]
    last_line = ""
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        for last_line in process.stderr or ():
            if percent := re.match(r"Progress: +([\d.]+)%", last_line):
                progress(STAGE, float(percent[1]), 100)
    if process.returncode:
        raise Refusal(f"fastText stopped with status {process.returncode}: {last_line.strip()}")
