"""Take the edge of a shadow out of the cells that it crosses, where it looks like a stroke."""

import cv2
import numpy as np

from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.ranks import median, percentile
from sudoku_lens.vision.read import cells

STROKES = np.ones((cells.PITCH // 2 + 1,) * 2, np.uint8)  # anything narrower is ink
SPOTS = np.ones((cells.PITCH * 3 // 2 + 1,) * 2, np.uint8)  # and a blot or glare, which must stay
# Slower, but it follows an edge at any angle, and passes over a stroke that touches the edge:
ROUND = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (cells.PITCH + 1,) * 2)
CROSSED = 1.25  # brightest light in a cell over its dimmest
RULED = 0.35  # of the usual line's ink: a shadow leaves all of a cell's lines, and a finger not


def evening(flat: Array, ink: Array) -> Array | None:
    """[cell, y, x]: what evens the light in each cell, if a shadow's edge crosses any.

    `ink` is that of the cells of `flat`, a straightened grey grid.
    """
    first = flat[: cells.SIDE, : cells.SIDE].ravel()
    if first[ink[0].argmax()] > first[ink[0].argmin()]:  # light on dark: a screen has no shadows
        return None
    wide = cv2.morphologyEx(cv2.blur(flat, (3, 3)), cv2.MORPH_CLOSE, STROKES)
    for operation in cv2.MORPH_OPEN, cv2.MORPH_CLOSE:
        wide = cv2.morphologyEx(wide, operation, SPOTS)
    if not _is_uneven(cells.windows(wide)[:, 5:-5:3, 5:-5:3]).any():
        return None
    light = cells.windows(cv2.morphologyEx(flat, cv2.MORPH_CLOSE, ROUND)) + np.float32(1)
    grey = cells.windows(flat)
    gains = _level(grey) / (_level(grey / light) + np.float32(1e-3)) / light
    faintest = cells.lines(cells.relative_ink(grey * gains)[0], 0)
    # The wide light loses a shadow's tips and corners, so its edge is sought a little further off.
    near = _is_uneven(cells.windows(cv2.blur(wide, (cells.PITCH,) * 2))[:, ::3, ::3])
    crossed = near & _is_uneven(light[:, 4:-4:2, 4:-4:2]) & (faintest > RULED * median(faintest))
    return np.where(crossed[:, None, None], gains, np.float32(1)) if crossed.any() else None


def _level(pictures: Array) -> Array:
    """Of each cell's paper."""
    inside = pictures[:, 5:-5:2, 5:-5:2].reshape(len(pictures), -1)
    return percentile(inside, 60, axis=1).astype(np.float32)[:, None, None]


def _is_uneven(light: Array) -> Array:
    return light.max(axis=(1, 2)) > CROSSED * light.min(axis=(1, 2))
