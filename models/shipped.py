"""The pretrained weights that ship with Daycast. They are stored as float16 and used as float32."""

from pathlib import Path

import numpy as np
from safetensors.numpy import load_file, save

from models.forecaster import Weights
from resources import RESOURCES

SHIPPED = RESOURCES / "weights"


def load_shipped(name: str, folder: Path = SHIPPED) -> Weights:
    stored = load_file(folder / f"{name}.safetensors")
    return {key: values.astype(np.float32) for key, values in stored.items()}


def save_shipped(name: str, weights: Weights, folder: Path = SHIPPED) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{name}.safetensors"
    path.write_bytes(save({key: np.ascontiguousarray(values, np.float16) for key, values in weights.items()}))
    return path
