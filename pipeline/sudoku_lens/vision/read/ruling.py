"""A grid's walls, diagonals and windows, by a network that sees all of it in colour."""

import cv2
import numpy as np

from sudoku_lens.vision import networks
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.ranks import median
from sudoku_lens.vision.read import cells, fills
from sudoku_lens.vision.reading import Ruling

PITCH = 16  # pixels a cell
BLACK = 24  # grey levels that are added before a logarithm, as dark screens have no true ratios
FAINT = 0.12  # a difference in that logarithm, up to which the network takes it at full strength

# The network's channels, for each cell. Those of an edge are for its right side and its bottom.
WALL, DIAGONAL, WINDOW = slice(0, 2), 2, 3
CHANNELS = 4


def read_ruling(flat: Array) -> Ruling:
    """Of a straightened grid, as a `Cut` has it."""
    rgb = reduced(flat)
    lines = networks.run("ruling", picture(rgb)[None], "cells")[0][0]
    colours = fills.read_fills(rgb)
    return Ruling(
        walls=_by_edge(*lines[WALL]),
        parted=_by_edge(*colours[fills.PARTED]),
        diagonal=lines[DIAGONAL].ravel(),
        window=lines[WINDOW].ravel(),
        shaded=colours[fills.SHADED].ravel(),
    )


def _by_edge(right: Array, below: Array) -> Array:
    """In the order of `inner_edges`."""
    return np.r_[right[:, :-1].ravel(), below.T[:, :-1].ravel()]


def reduced(flat: Array) -> Array:
    inside = flat[cells.SURROUND : -cells.SURROUND, cells.SURROUND : -cells.SURROUND]
    side = len(inside) // cells.PITCH * PITCH
    return cv2.resize(inside, (side, side), interpolation=cv2.INTER_AREA)


def picture(rgb: Array) -> Array:
    """The network's input: each colour against the usual one, and each line against its ground."""
    logs = np.log(rgb + np.float32(BLACK))
    grey = logs @ np.full(3, 1 / 3, np.float32)
    lines = grey - cv2.blur(grey, (PITCH // 2 - 1, PITCH // 2 - 1))
    colours = logs - median(logs[2::4, 2::4].reshape(-1, 3), axis=0).astype(np.float32)
    colours = colours.transpose(2, 0, 1)
    strength = 3 * np.abs(lines).mean() + FAINT / 10
    channels = np.concatenate([colours / (np.abs(colours) + 2 * FAINT), [lines / (2 * strength)]])
    return networks.in_patches(channels.astype(np.float32))
