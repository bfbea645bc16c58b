"""A model on disk: one folder, written whole and then renamed, with a checksum for each file."""

import json
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from inference.model import Model
from inference.rankers import ranker_class
from thesaurus.checksums import file_checksum
from thesaurus.concepts import Concept
from thesaurus.errors import Refusal

FORMAT_VERSION = 2
MANIFEST = "manifest.json"


class UnreadableModel(Refusal):
    pass


def save_model(model: Model, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent, prefix=".unfinished-") as scratch:
        draft = Path(scratch, "model")
        draft.mkdir()
        model.ranker.save(draft)
        manifest = {
            "format": FORMAT_VERSION,
            "ranker": model.ranker_name,
            "files": {path.name: file_checksum(path) for path in sorted(draft.iterdir())},
            "uses": dict(model.uses),
        }
        (draft / MANIFEST).write_text(json.dumps(manifest, sort_keys=True))
        draft.rename(folder)


def load_model(folder: Path, concepts: Sequence[Concept]) -> Model:
    manifest = verified_manifest(folder)
    ranker = ranker_class(manifest["ranker"]).load(folder, concepts)
    return Model(manifest["ranker"], ranker, manifest["uses"])


def verified_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_text())
        if manifest["format"] != FORMAT_VERSION:
            raise ValueError(f"its format is {manifest['format']}, not {FORMAT_VERSION}")
        for name, expected in manifest["files"].items():
            if file_checksum(folder / name) != expected:
                raise ValueError(f"{name} is damaged")
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise UnreadableModel(f"The model in {folder} cannot be read: {error}") from error
    return manifest
