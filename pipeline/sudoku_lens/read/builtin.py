"""The built-in engine: our own small network, run by OpenCV."""

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from sudoku_lens.geometry import Array
from sudoku_lens.read import cells, upright
from sudoku_lens.reading import MIRRORED, PRINTED, WRITTEN

MODEL = Path(__file__).with_name("model.onnx")
NUDGES = (-0.04, -0.03), (0.04, 0.03), (0, 0)  # in cells: where a second look cuts

_ONE_AT_A_TIME = threading.Lock()  # a Net shared by two threads returns wrong results


def read(grey: Array, lattice: Array, again: bool) -> tuple[Array, int]:
    if again:
        down, across = np.gradient(lattice, axis=(0, 1))
        looks = [_look(grey, lattice + x * across + y * down)[0] for x, y in NUDGES]
        return np.mean(looks, axis=0), 0
    classes, poses = _look(grey, lattice)
    is_digit = classes[:, PRINTED.start : WRITTEN.stop].sum(axis=1)
    pose = int((is_digit @ np.log(poses + 0.01)).argmax())
    if pose not in (0, MIRRORED):
        classes = _look(grey, upright(lattice, pose))[0]
    return classes, pose


def _look(grey: Array, lattice: Array) -> tuple[Array, Array]:
    batch = cells.network_input(cells.relative_ink(cells.cut(grey, lattice))[0])
    with _ONE_AT_A_TIME:
        _network().setInput(batch[:, None])
        classes, poses = _network().forward(["classes", "poses"])
        return classes.astype(np.float64), poses.copy()


@cache
def _network() -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.frombuffer(MODEL.read_bytes(), np.uint8))
