"""The colours that fill a grid's cells, by a network that tells them from shadows."""

import cv2
import numpy as np

from sudoku_lens.vision import networks
from sudoku_lens.vision.geometry import Array

BLACK = 12  # grey levels that are added before a logarithm, as dark screens have no true ratios
STROKE = 5  # pixels over which lines and digits are wiped away
AROUND = 13  # pixels, once halved, against which a colour is compared
FAINT = 0.08  # a difference in the logarithm, up to which the network takes it at full strength
BRIGHTNESS_AND_HUES = np.array([[1, 1, 1], [3, 0, -3], [-2, 4, -2]], np.float32) / 3

# The network's channels, for each cell. Those of an edge are for its right side and its bottom.
PARTED, SHADED = slice(0, 2), 2
CHANNELS = 3


def read_fills(rgb: Array) -> Array:
    """[channel, row, column], of a grid as `ruling.reduced` gives it."""
    return networks.run("fills", picture(rgb)[None], "cells")[0][0]


def picture(rgb: Array) -> Array:
    """The network's input. A shadow changes the steps in colour only along its own edge."""
    inked, bare = (_logs(each) for each in (rgb, cv2.medianBlur(rgb, STROKE)))
    across, down = np.gradient(bare, axis=(1, 0))
    level, ink = bare - cv2.blur(bare, (AROUND, AROUND)), (inked - bare)[..., :1]
    channels = np.concatenate([2 * across, 2 * down, level / 2, ink / 2], axis=2)
    return networks.in_patches((channels / (np.abs(channels) + FAINT)).transpose(2, 0, 1))


def _logs(rgb: Array) -> Array:
    """At half the size."""
    half = cv2.resize(rgb.astype(np.float32), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return np.log(half + np.float32(BLACK)) @ BRIGHTNESS_AND_HUES.T
