"""Nested dictionaries of arrays on disk, without pickle."""

import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.numpy import load_file, save_file
from scipy.sparse import issparse

from inference.rankers.ensemble.terms import Sparse


def save_state(state: dict[str, Any], folder: Path) -> None:
    """Dataclasses come back as dictionaries, and modules as their arrays."""
    arrays: dict[str, Any] = {}

    def describe(value: Any) -> Any:
        if isinstance(value, torch.nn.Module):
            return {name: tensor.numpy() for name, tensor in value.state_dict().items()}
        if is_dataclass(value):
            return {field.name: getattr(value, field.name) for field in fields(value)}
        if issparse(value):
            return {"$sparse": [value.data, value.indices, value.indptr], "shape": value.shape}
        if isinstance(value, np.ndarray):
            arrays[name := str(len(arrays))] = np.ascontiguousarray(value)
            return {"$array": name}
        raise TypeError(f"{type(value)} cannot be stored")

    (folder / "ensemble.json").write_text(json.dumps(state, default=describe))
    save_file(arrays, folder / "ensemble.safetensors")


def load_state(folder: Path) -> dict[str, Any]:
    arrays = load_file(folder / "ensemble.safetensors")

    def restore(value: dict[str, Any]) -> Any:
        if "$sparse" in value:
            return Sparse(tuple(value["$sparse"]), shape=tuple(value["shape"]))
        return arrays[value["$array"]] if "$array" in value else value

    state: dict[str, Any] = json.loads((folder / "ensemble.json").read_text(), object_hook=restore)
    return state
