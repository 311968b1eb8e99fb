"""What the locating network sees in a grey picture: grids at any scale, and cells at one."""

from typing import NamedTuple

import cv2
import numpy as np

from sudoku_lens.vision import networks
from sudoku_lens.vision.geometry import Array

STRIDE = 8  # pixels between the spots of which it speaks
BLOCK = 16  # a picture's sides are padded to a multiple of this
PITCH = 20  # pixels a cell, at which it sees cells best
NEIGHBOURHOOD = 15  # pixels over which the light is evened out
GRAIN = 2  # grey levels; fainter marks are not amplified further

# The network's channels, for each spot:
IN_GRID = 0  # the log odds that it lies in a grid
SIZE = 1  # the logarithm of the cells' size, over PITCH
TURN = slice(2, 4)  # the cosine and sine of four times the grid's angle
CENTRAL = 4  # the log odds that it lies well inside a cell
CORNERS = slice(5, 13)  # that cell's, clockwise from the top left, as (x, y) in PITCHes from here
OUTER = slice(13, 17)  # the log odds that its top, right, bottom and left are the grid's border
CHANNELS = 17


class Sight(NamedTuple):
    """Each array is indexed by [row, column] of the spots."""

    spots: Array  # (x, y) pixels
    in_grid: Array
    sizes: Array  # pixels a cell
    turns: Array
    central: Array
    corners: Array  # [corner, (x, y)] pixels
    outer: Array


def see(grey: Array) -> Sight:
    below, beside = (-length % BLOCK for length in grey.shape)
    padded = cv2.copyMakeBorder(grey, 0, below, 0, beside, cv2.BORDER_REPLICATE)
    seen = networks.run("locator", contrasts(padded)[None], "spots")[0][0].transpose(1, 2, 0)
    places = spots(padded.shape)
    corners = places[:, :, None] + PITCH * seen[..., CORNERS].reshape(*seen.shape[:2], 4, 2)
    sizes = PITCH * np.exp(seen[..., SIZE])
    return Sight(
        places,
        seen[..., IN_GRID],
        sizes,
        seen[..., TURN],
        seen[..., CENTRAL],
        corners,
        seen[..., OUTER],
    )


def spots(shape: tuple[int, ...]) -> Array:
    down, across = (np.arange(0, length, STRIDE) + (STRIDE - 1) / 2 for length in shape)
    return np.stack(np.meshgrid(across, down), axis=2).astype(np.float32)


def contrasts(grey: Array) -> Array:
    """The network's input: hairlines however faint, and shapes whatever the light."""
    picture, around = grey.astype(np.float32), (NEIGHBOURHOOD, NEIGHBOURHOOD)
    fine, broad = picture - cv2.blur(picture, (3, 3)), picture - cv2.blur(picture, around)
    fine /= np.abs(fine) + GRAIN
    broad /= cv2.blur(np.abs(broad), around) + GRAIN
    return networks.in_patches(np.stack([fine, broad]))
