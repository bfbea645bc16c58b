"""Fetching the Senate's public data at a pinned commit."""

import hashlib
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from inference.progress import Progress
from thesaurus.errors import Refusal

PINNED = (
    "SenatoDellaRepubblica/MultiLabelBillClassification/15031b2310149a5ee8c00bd5caf7ff04c916e445"
)
TIMEOUT_SECONDS = 5
MAX_BYTES = 1_000_000_000


class DownloadFailed(Refusal):
    pass


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def git_blob_id(content: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content)).hexdigest()


@dataclass(frozen=True)
class RemoteFile:
    name: str
    digest: Callable[[bytes], str]
    checksum: str
    location: str = PINNED


REQUIRED = (
    RemoteFile(
        "teseo.json", sha256, "2015361801a433e11c3097b6b5f46315edb4353a75229f09b3c0aec8b8425b24"
    ),
    RemoteFile(
        "titles_dataset.csv",
        sha256,
        "b9fdf14a3242b46e460733716f0ac24d1f078946e039819f5da65d8b526dcb0a",
    ),
)
ARTICLES = RemoteFile(
    "articles_dataset.csv", git_blob_id, "5812ad10f1739947c5df1db25189e17c2167658f"
)

ARCHIVE = RemoteFile(
    "dump-ddl-19.zip",
    sha256,
    "efe43eb6c641802dfbbecc24745d6b142f120056ddb8f012ea7b403a60657ae6",
    "SenatoDellaRepubblica/OpenData/bb3d03dec92803851dcee0d49b5609f04728658a/Leg19",
)


def download(files: Sequence[RemoteFile], mirror: str, folder: Path, progress: Progress) -> None:
    """A file appears in the folder only once it is whole and its checksum is right."""
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        target = folder / file.name
        if target.exists() and file.digest(target.read_bytes()) == file.checksum:
            continue
        url = f"{mirror.rstrip('/')}/{file.location}/{file.name}"
        content = _fetch(url, f"Downloading {file.name}", progress)
        if file.digest(content) != file.checksum:
            raise DownloadFailed(f"{url} does not match its checksum")
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            Path(scratch, file.name).write_bytes(content)
            Path(scratch, file.name).replace(target)


def _fetch(url: str, stage: str, progress: Progress) -> bytes:
    content = bytearray()
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            announced = response.length or MAX_BYTES
            while block := response.read(1 << 16):
                content += block
                if max(announced, len(content)) > MAX_BYTES:
                    raise DownloadFailed(f"{url} is larger than {MAX_BYTES // 10**6} MB")
                progress(stage, len(content), announced)
    except (OSError, HTTPException, ValueError) as error:
        reason = getattr(error, "reason", error)
        raise DownloadFailed(f"{url} cannot be downloaded ({reason})") from error
    return bytes(content)
