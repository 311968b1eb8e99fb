"""A grid's walls and fills, by a network that sees all of it in colour."""

import cv2
import numpy as np

from sudoku_lens.vision import networks
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.ranks import median
from sudoku_lens.vision.read import cells
from sudoku_lens.vision.reading import Ruling

PITCH = 16  # pixels a cell
BLACK = 24  # grey levels that are added before a logarithm, as dark screens have no true ratios
FAINT = 0.12  # a difference in that logarithm, up to which the network takes it at full strength

# The network's channels, for each cell. Those of an edge are for its right side and its bottom.
# PARTED and SHADED are learnt too, but `recognise/shading.py` tells colours and shades better.
WALL, PARTED = slice(0, 2), slice(2, 4)
DIAGONAL, WINDOW, SHADED = 4, 5, 6
CHANNELS = 7


def read_ruling(flat: Array) -> Ruling:
    """Of a straightened grid, as a `Cut` has it."""
    said = networks.run("ruling", picture(reduced(flat))[None], "cells")[0][0]
    across, down = said[WALL]
    walls = np.r_[across[:, :-1].ravel(), down.T[:, :-1].ravel()]
    return Ruling(walls, said[DIAGONAL].ravel(), said[WINDOW].ravel())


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
