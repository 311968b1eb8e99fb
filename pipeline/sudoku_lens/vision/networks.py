"""Our own small networks, run by OpenCV."""

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from sudoku_lens.vision.geometry import Array

MODELS = Path(__file__).with_name("models")
PATCH = 4  # pixels
_ONE_AT_A_TIME = threading.Lock()  # a Net shared by two threads returns wrong results


def run(name: str, pictures: Array, *outputs: str) -> list[Array]:
    """`pictures` is [picture, y, x] or [picture, channel, y, x]."""
    batch = pictures.reshape(len(pictures), -1, *pictures.shape[-2:])
    with _ONE_AT_A_TIME:
        _network(name).setInput(np.ascontiguousarray(batch))
        return [output.astype(float) for output in _network(name).forward(list(outputs))]


def in_patches(channels: Array) -> Array:
    """With each square of pixels as further channels, on which OpenCV works fastest."""
    rows, columns = (length // PATCH for length in channels.shape[1:])
    patches = channels.reshape(len(channels), rows, PATCH, columns, PATCH)
    return np.einsum("crysx->cyxrs", patches).reshape(-1, rows, columns)


@cache
def _network(name: str) -> cv2.dnn.Net:
    model = (MODELS / f"{name}.onnx").read_bytes()
    return cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))
