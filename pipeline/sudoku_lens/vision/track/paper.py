"""The shape of the paper: a plane in perspective, plus a smooth bend fitted to the edges."""

from functools import lru_cache

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.track.edges import Edges

# The bend is a Gaussian process. Each term is (size, length over which it varies), in cells.
CURL = 0.5, 3.5
GUTTER = 0.12, 1.8
CREASE = 0.04, 1.0
SPACING = 0.04  # a whole line out of step, as beside thick box lines
NOISE = 0.04  # of one measured edge
MIN_RULED = 0.5  # share of an outer line's edges that must show for any of them to count
OUTLIER = 0.07  # an edge this far from the fit is probably a pen stroke


def refit(lattice: Array, upright: Edges, level: Edges) -> Array | None:
    """The lattice moved onto its measured edges, or None if it has collapsed."""
    unit = geometry.square(lattice.shape[0] - 1, lattice.shape[1] - 1)
    plane = _plane_of(unit[1:-1, 1:-1], lattice[1:-1, 1:-1])
    if plane is None or abs(np.linalg.det(plane)) < 1e-6:
        return None
    bend = geometry.project(lattice, np.linalg.inv(plane)) - unit
    unit[..., 0] += _smooth(bend[..., 0], upright)
    unit[..., 1] += _smooth(bend[..., 1].T, level).T
    moved = geometry.project(unit, plane)
    across, down = moved[:-1, 1:] - moved[:-1, :-1], moved[1:, :-1] - moved[:-1, :-1]
    areas = across[..., 0] * down[..., 1] - across[..., 1] * down[..., 0]
    return moved if areas.min() > max(4, areas.max() / 25) else None


def _plane_of(unit: Array, lattice: Array) -> Array | None:
    """The homography that takes these unit crossings nearest to the lattice's.

    OpenCV's own goes on to polish it, which takes longer than the bend that makes up for it.
    """
    source, target = unit.reshape(-1, 2), lattice.reshape(-1, 2)
    equations = np.zeros((len(source), 2, 8))
    equations[:, 0, :2] = equations[:, 1, 3:5] = source
    equations[:, 0, 2] = equations[:, 1, 5] = 1
    equations[:, :, 6:] = -target[:, :, None] * source[:, None].astype(float)
    system = equations.reshape(-1, 8)
    solved, terms = cv2.solve(system.T @ system, system.T @ target.reshape(-1, 1))
    return np.append(terms, 1).reshape(3, 3) if solved else None


def _smooth(bend: Array, edges: Edges) -> Array:
    """The sideways shift of every crossing that best explains the edges present."""
    trusted = edges.present.copy()
    trusted[[0, -1]] = False  # the outer strips may lie off the grid
    ruled = trusted.sum(axis=0) >= MIN_RULED * (len(trusted) - 2)
    ruled[2:-2] = True
    trusted &= ruled  # where no outer line is ruled, the odd stroke of a digit is no edge
    seen = np.flatnonzero(trusted)
    if not len(seen):
        return np.zeros_like(bend)
    stretch = 1 + bend[1:] @ _slopes(bend.shape[1])
    shift = ((bend[:-1] + bend[1:]) / 2 + edges.offset * stretch).ravel()[seen]
    among, to_crossings = _covariances(*edges.offset.shape)
    among = among.take(seen, 0).take(seen, 1)
    # Of the outer lines, only the few edges that agree with the rest should count.
    noise = np.full(trusted.shape, NOISE**2)
    noise[:, [0, -1]] *= 4
    variance = noise.ravel()[seen]
    weights = _solved(among, variance, shift)
    miss = np.abs(weights * variance) / OUTLIER
    if (miss > 1).any():
        weights = _solved(among, variance * (1 + miss**2), shift)
    return (to_crossings.take(seen, 1) @ weights).reshape(bend.shape)


@lru_cache
def _slopes(count: int) -> Array:
    """The matrix that takes so many values to the slope at each."""
    return np.asarray(np.gradient(np.eye(count), axis=1), np.float32)


def _solved(covariance: Array, noise: Array, values: Array) -> Array:
    """By OpenCV, which at this size is twice as fast as NumPy, and wakes no threads."""
    matrix, column = covariance.copy(), values.astype(np.float32)
    matrix.flat[:: len(matrix) + 1] += noise
    return cv2.solve(matrix, column[:, None], flags=cv2.DECOMP_CHOLESKY)[1].ravel()


@lru_cache(maxsize=96)
def _covariances(strips: int, lines: int) -> tuple[Array, Array]:
    """Between the middles of edges, and from crossings to those middles."""
    middles = np.arange(strips) + 0.5
    apart = np.subtract.outer(np.arange(lines), np.arange(lines))

    def covariance(rows: Array) -> Array:
        along = np.subtract.outer(rows, middles)
        terms = [(np.full_like(along, SPACING**2), apart == 0)] + [
            (size**2 * _falling(along / length), _falling(apart / length))
            for size, length in (CURL, GUTTER, CREASE)
        ]
        down, across = (np.array(factors, np.float32) for factors in zip(*terms, strict=True))
        total = np.tensordot(down, across, (0, 0))  # [row, strip, line, line]
        return total.transpose(0, 2, 1, 3).reshape(len(rows) * lines, -1)

    return covariance(middles), covariance(np.arange(strips + 1.0))


def _falling(distance: Array) -> Array:
    return np.exp(-0.5 * distance**2)
