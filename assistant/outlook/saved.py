"""Trained weights on disk. They are a cache: a missing, outdated or broken file reads as none."""

import zlib
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from safetensors import SafetensorError, safe_open
from safetensors.numpy import save

from assistant.files import replacing
from assistant.settings.home import Home, private_folder
from models.forecaster import Weights
from resources import RESOURCES

LAYOUT = 1
"""Raise it when any model changes what its `fit` returns."""


class Saved(NamedTuple):
    weights: Weights
    trained: datetime
    """It has seen the log up to this moment, and nothing later."""
    entries: int
    revision: int


def saved_path(home: Home, model: str) -> Path:
    return home.models / f"{model}.safetensors"


def write_saved(path: Path, saved: Saved) -> None:
    facts = {
        "trained": saved.trained.isoformat(),
        "entries": str(saved.entries),
        "revision": str(saved.revision),
        "seal": _seal(saved.weights),
    }
    private_folder(path.parent)
    with replacing(path) as draft:
        draft.write_bytes(
            save({name: np.array(array, order="C") for name, array in saved.weights.items()}, facts)
        )


def read_saved(path: Path) -> Saved | None:
    try:
        with safe_open(path, framework="numpy") as file:
            facts, names = file.metadata() or {}, file.keys()
            weights = {name: file.get_tensor(name) for name in names}
        if facts["seal"] != _seal(weights):
            return None
        return Saved(
            weights, datetime.fromisoformat(facts["trained"]), int(facts["entries"]), int(facts["revision"])
        )
    except (OSError, SafetensorError, KeyError, ValueError):
        return None


def _seal(weights: Weights) -> str:
    """Changes if the weights are damaged, or if those that they were tuned from have been replaced."""
    checksum = _shipped_checksum()
    for name in sorted(weights):
        checksum = zlib.crc32(weights[name].tobytes(), checksum)
    return f"{LAYOUT}-{checksum}"


@cache
def _shipped_checksum() -> int:
    return zlib.crc32(b"".join(path.read_bytes() for path in sorted(RESOURCES.glob("weights/*"))))
