"""Page -> each grid's lattice, of any size."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from sudoku_lens.errors import UsageError
from sudoku_lens.puzzle.rules.description import CLASSIC_SIZE
from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.locate import sheet
from sudoku_lens.vision.locate.follow import Fit, followed, log, straightened_sight
from sudoku_lens.vision.locate.sight import PITCH
from sudoku_lens.vision.locate.survey import surveys
from sudoku_lens.vision.ranks import median, share

__all__ = ["CLOSER", "GLANCE", "Located", "checked_corners", "locate", "snap"]

# The pixels along a page's longer side in each survey. One finds cells of 5 to 50 pixels.
USUAL = 176, 448
CLOSER = (864,)
GLANCE = (256,)
WELL_SEEN = 7  # pixels; cells that seem smaller are left to the next survey
MIN_SEEN = 0.7  # share of a grid's cells, among those in the picture
MIN_BORDERED = 0.4  # share of its border; ruling without one is graph paper
IN_PICTURE = 0.85  # share of its cells; with fewer, a grid is cut off
MIN_FRAME = 60 * 60  # square pixels within a person's corners


class Located(NamedTuple):
    lattices: list[Lattice]  # each roughly upright
    cut_off: list[Lattice]  # 9x9s that run off the picture


def locate(
    grey: Array, sides: Sequence[int] = USUAL, known: Sequence[Array] = (), largest: float = np.inf
) -> Located:
    """Every grid on a page, beside the `known`, whose cells seem no larger than so many pixels."""
    fits: list[Fit] = []
    for side in sides:
        smallest = 0 if side == sides[-1] else WELL_SEEN * max(grey.shape) / side
        done = [*known, *(fit.points for fit in fits if _ends_the_search(fit))]
        for survey in surveys(grey, side, done):
            survey.close(*done)
            for guess in survey.guesses():
                if smallest <= geometry.cell_size(guess) <= largest:
                    fresh = [fit for fit in followed(grey, guess) if _is_grid(fit, grey.shape)]
                    survey.close(*(fit.points for fit in fresh))
                    fits += fresh
    located, taken = Located([], []), [*map(Lattice, known)]
    for fit in sorted(fits, key=lambda fit: -fit.merit):
        if not (lattice := Lattice(fit.points)).overlaps(taken):
            taken.append(lattice)
            if _in_picture(fit, grey.shape) > IN_PICTURE:
                located.lattices.append(lattice)
            elif lattice.columns == CLASSIC_SIZE:
                located.cut_off.append(lattice)
    return located


def _ends_the_search(fit: Fit) -> bool:
    """From afar, the boxes or a part of a large grid may pass for a small one."""
    return fit.is_clear and len(fit.points) > CLASSIC_SIZE


def _in_picture(fit: Fit, shape: tuple[int, ...]) -> float:
    """The share of its cells."""
    return float(share(geometry.within(geometry.centres(fit.points), shape)))


def _is_grid(fit: Fit, shape: tuple[int, ...]) -> bool:
    if fit.seen >= MIN_SEEN * _in_picture(fit, shape) and fit.bordered >= MIN_BORDERED:
        return True
    figures = geometry.where(fit.points), 100 * fit.seen, 100 * fit.bordered
    log.info("No grid %s: only %.0f%% of its cells show, and %.0f%% of a border.", *figures)
    return False


def checked_corners(corners: Sequence[Sequence[float]]) -> Lattice:
    """Four corners in any order, as a lattice of one cell."""
    try:
        points = np.array(corners, np.float32).reshape(4, 2)
    except (OverflowError, TypeError, ValueError) as error:
        raise UsageError("The corners must be four (x, y) points.") from error
    quad = points[np.arctan2(*(points - points.mean(axis=0)).T[::-1]).argsort()]
    if (
        not (np.abs(quad) < 1e6).all()
        or not cv2.isContourConvex(quad)
        or cv2.contourArea(quad) < MIN_FRAME
    ):
        raise UsageError("The corners do not enclose a grid: put one on each of its four corners.")
    return Lattice(quad[[[0, 1], [3, 2]]])


def snap(grey: Array, corners: Lattice) -> Lattice:
    """The lattice near four corners that a person placed, each up to half a cell out."""
    classic = geometry.from_corners(corners.corners, CLASSIC_SIZE)
    pitch = median(straightened_sight(grey, classic).sizes.ravel())
    for size in dict.fromkeys([CLASSIC_SIZE, round(CLASSIC_SIZE * PITCH / pitch)]):
        for fit in followed(grey, geometry.from_corners(corners.corners, size)):
            points = fit.points if fit.is_clear else sheet.flattest(fit.points)
            nearest = min(_shifted(points), key=lambda each: _apart(each, corners))
            if _apart(nearest, corners) < geometry.cell_size(nearest):
                return Lattice(nearest)
    return Lattice(classic)


def _shifted(lattice: Array) -> list[Array]:
    """By up to a cell each way. Where no border is ruled, the person knows better where it lies."""
    ringed, side = geometry.extend(lattice), len(lattice)
    return [ringed[y : y + side, x : x + side] for y in range(3) for x in range(3)]


def _apart(lattice: Array, corners: Lattice) -> float:
    return float(np.abs(geometry.corners(lattice) - corners.corners).max())
