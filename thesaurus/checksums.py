import hashlib
import json
from pathlib import Path


def checksum(value: object) -> str:
    """A fingerprint of JSON-like data, to tell whether it was stored before."""
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
