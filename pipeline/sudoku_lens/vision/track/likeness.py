"""Whether a frame shows the grid that is remembered, and in which cells it does not.

A frame may be blurred in any way. So the blur that best explains it is fitted, the remembered
picture is given that blur, and only then are the two compared. No network is needed.
"""

from dataclasses import dataclass
from functools import cache
from random import Random

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.ranks import median
from sudoku_lens.vision.read.cells import windows
from sudoku_lens.vision.track.edges import LOG, Pyramid

PITCH = 14  # pixels a cell
INSET = 2  # pixels of a cell that its lines take up
REACH = 4  # pixels of blur to each side
SAMPLES = 800  # pixels to which the blur is fitted
MARKED = 0.2  # of the usual digit's energy, from which a cell has something in it
RECOGNISED = 0.6  # correlation from which a marked cell is the one remembered
DIFFERING_MISFIT = 5.0  # times the usual misfit, from which a cell differs
OTHER_LIGHT = 0.13  # in the log of a cell's brightness: a hand, its shadow, or glare
LEAST_CHANGE = 0.1  # of the usual digit's energy; an 8 and a 3 differ by more


@dataclass(frozen=True)
class Portrait:
    """A grid, small and straight."""

    detail: Array  # with the light taken out
    light: Array  # on each cell

    def patched(self, other: "Portrait", cells: Array) -> "Portrait":
        """With these cells from the other."""
        side = len(self.detail) // PITCH
        pixels = cells.reshape(side, side).repeat(PITCH, 0).repeat(PITCH, 1)
        light = other.light - median(other.light - self.light)
        return Portrait(
            np.where(pixels, other.detail, self.detail), np.where(cells, light, self.light)
        )


@dataclass(frozen=True)
class Likeness:
    recognised: float  # the share of the remembered marks that show
    differs: Array  # for each cell


def portrait(pyramid: Pyramid, points: Array) -> Portrait:
    level = max(0, int(np.log2(geometry.cell_size(points) / PITCH)))
    flat = geometry.straighten(pyramid.halved(level), points / 2**level, PITCH, 0)
    logs = cv2.LUT(flat, LOG)
    detail = cv2.GaussianBlur(logs, (3, 3), 0.6) - cv2.blur(logs, (PITCH // 2, PITCH // 2))
    light = cv2.resize(logs, (len(points) - 1,) * 2, interpolation=cv2.INTER_AREA)
    return Portrait(detail, light.ravel())


def compare(remembered: Portrait, seen: Portrait) -> Likeness:
    expected = _insides(_blurred_like(remembered.detail, seen.detail))
    found, lighter = _insides(seen.detail), seen.light - remembered.light
    energy, found_energy = (expected**2).sum(axis=1) + 1e-9, (found**2).sum(axis=1) + 1e-9
    shared = (expected * found).sum(axis=1)
    usual = np.sort(energy)[-max(2, len(energy) // 8)]
    marked = energy > MARKED * usual
    gain = np.clip(shared / energy, 0.75, 1.35)  # focus and light vary across a page
    misfit = (found_energy - 2 * gain * shared + gain**2 * energy) / usual
    recognised = shared > RECOGNISED * np.sqrt(energy * found_energy)
    usual_misfit = np.sort(misfit[marked])[marked.sum() // 3]
    differs = misfit > np.clip(DIFFERING_MISFIT * usual_misfit, LEAST_CHANGE, 4 * LEAST_CHANGE)
    differs |= np.abs(lighter - median(lighter)) > OTHER_LIGHT
    return Likeness(float(recognised[marked].mean()), differs)


def _blurred_like(remembered: Array, seen: Array) -> Array:
    middles, neighbours = _samples(len(seen))
    around = remembered.ravel()[neighbours]
    products = around.T @ around
    products += np.eye(len(products), dtype=np.float32) * (products[0, 0] / 100 + 1e-6)
    blur = np.linalg.solve(products, around.T @ seen.ravel()[middles])
    return cv2.filter2D(remembered, -1, blur.reshape(2 * REACH + 1, -1))


@cache
def _samples(side: int) -> tuple[Array, Array]:
    """The indexes of some scattered pixels, and of those round each."""
    places = Random(0).choices(range(REACH, side - REACH), k=2 * SAMPLES)
    rows, columns = np.reshape(places, (2, SAMPLES))
    steps = np.arange(-REACH, REACH + 1)
    middles = rows * side + columns
    return middles, middles[:, None] + (steps[:, None] * side + steps).ravel()


def _insides(picture: Array) -> Array:
    """Without the lines, which every grid has."""
    picture = picture - picture.mean(axis=0)
    picture -= picture.mean(axis=1, keepdims=True)
    cells = windows(picture, PITCH, 0)[:, INSET:-INSET, INSET:-INSET]
    pixels = cells.reshape(len(cells), -1)
    return pixels - pixels.mean(axis=1, keepdims=True)
