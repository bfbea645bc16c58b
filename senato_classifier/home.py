"""The folder that holds an installation's own files."""

import secrets
from pathlib import Path

from filelock import FileLock


def stored_secret(path: Path, length: int) -> str:
    """The random text in this file, which is made on first use and readable by its owner only."""
    with FileLock(f"{path}.lock"):
        path.touch(mode=0o600)
        if not path.read_text():
            path.write_text(secrets.token_urlsafe(length))
        return path.read_text().strip()
