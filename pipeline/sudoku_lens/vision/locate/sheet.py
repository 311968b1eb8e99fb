"""The shape of the paper: a plane in perspective, plus a smooth bend."""

from functools import lru_cache

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.locate.patches import Cells

# The bend is a Gaussian process. Each term is (size, length over which it varies), in cells.
CURL = 0.3, 4.0
GUTTER = 0.06, 1.5
SPACING = 0.15  # a whole line out of step, as beside the gaps between boxes
NOISE = 0.04  # of one cell's opinion of one of its corners
OUTLIER = 0.08  # a crossing this far from the fit was misled by something


def fitted(cells: Cells) -> Array | None:
    """The lattice nearest to the corners of a square of cells, of which some may be unseen."""
    crossings, votes = _crossings(cells)
    size, seen = len(cells.seen), votes.ravel() > 0
    unit = geometry.square(size, size).reshape(-1, 2)
    plane, _ = cv2.findHomography(unit[seen], crossings[seen])
    if plane is None:
        return None
    bend = geometry.project(crossings[seen], np.linalg.pinv(plane)) - unit[seen]
    noise = NOISE**2 / votes.ravel()[seen]
    for axis in 0, 1:
        unit[:, axis] += _smoothed(bend[:, axis], noise, _covariance(size, axis)[:, seen], seen)
    return geometry.project(unit, plane).reshape(size + 1, size + 1, 2)


def smoothest(lattice: Array) -> Array:
    """The nearest lattice that only curves gently: a cubic surface."""
    steps = np.linspace(-1, 1, len(lattice))
    powers = np.vander(steps, 4)
    onto_cubics = powers @ np.linalg.pinv(powers)
    plane = geometry.from_corners(geometry.corners(lattice), len(lattice) - 1)
    bend = np.einsum("rs,cd,sdx->rcx", onto_cubics, onto_cubics, lattice - plane, optimize=True)
    return (plane + bend).astype(np.float32)


def flattest(lattice: Array) -> Array:
    """On the plane that holds most of its crossings."""
    unit = geometry.square(len(lattice) - 1, len(lattice) - 1)
    pairs, near = (
        (unit.reshape(-1, 2), lattice.reshape(-1, 2)),
        OUTLIER * geometry.cell_size(lattice),
    )
    plane, _ = cv2.findHomography(*pairs, cv2.RANSAC, near)
    return lattice if plane is None else geometry.project(unit, plane)


def _crossings(cells: Cells) -> tuple[Array, Array]:
    """The mean place of each, and how many cells speak for it."""
    size = len(cells.seen)
    sums, votes = np.zeros((size + 1, size + 1, 2)), np.zeros((size + 1, size + 1))
    for corner, (x, y) in enumerate(geometry.corners(geometry.square(1, 1)).astype(int)):
        sums[y : y + size, x : x + size] += cells.seen[..., None] * cells.corners[:, :, corner]
        votes[y : y + size, x : x + size] += cells.seen
    return (sums / np.where(votes, votes, 1)[..., None]).reshape(-1, 2), votes


def _smoothed(shifts: Array, noise: Array, covariance: Array, seen: Array) -> Array:
    """The shift of every crossing that best explains those of the crossings that are seen."""
    weights = _solved(covariance[seen], noise, shifts)
    misses = np.abs(weights * noise) / OUTLIER
    if (misses > 1).any():
        weights = _solved(covariance[seen], noise * (1 + misses**4), shifts)
    return covariance @ weights


def _solved(covariance: Array, noise: Array, values: Array) -> Array:
    """By OpenCV, which at this size is twice as fast as NumPy, and wakes no threads."""
    matrix, column = covariance + np.diag(noise), values.astype(float)[:, None]
    return cv2.solve(matrix, column, flags=cv2.DECOMP_CHOLESKY)[1].ravel()


@lru_cache
def _covariance(size: int, axis: int) -> Array:
    """Between the crossings' shifts along x (axis 0) or y."""
    places = geometry.square(size, size).reshape(-1, 2).astype(float)
    apart = places[:, None] - places
    squared = np.square(apart).sum(axis=2)
    bends = sum(most**2 * np.exp(-squared / (2 * length**2)) for most, length in (CURL, GUTTER))
    return bends + SPACING**2 * (apart[..., axis] == 0)
