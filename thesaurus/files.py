"""Opening a file that a user named."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from thesaurus.errors import Refusal
from thesaurus.text import decode


@contextmanager
def blaming(path: Path | str) -> Iterator[None]:
    """Put the file's name in front of whatever is found wrong with it."""
    try:
        yield
    except OSError as error:
        raise Refusal(f"{path}: {error.strerror or error}") from error
    except Refusal as error:
        raise Refusal(f"{path}: {error}") from error


def read_bytes(path: Path, max_bytes: int) -> bytes:
    with path.open("rb") as file:
        content = file.read(max_bytes + 1) if path.stat().st_size <= max_bytes else None
    if content is None or len(content) > max_bytes:
        raise Refusal(f"it is larger than the limit of {max_bytes / 1e6:.0f} MB")
    return content


@contextmanager
def reading(path: Path, max_bytes: int) -> Iterator[str]:
    with blaming(path):
        yield decode(read_bytes(path, max_bytes))


def files_ending(folder: Path, *endings: str) -> list[Path]:
    return sorted(path for path in folder.glob("[!.]*") if path.name.lower().endswith(endings))
