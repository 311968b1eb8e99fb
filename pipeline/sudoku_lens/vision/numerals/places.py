"""Where print lies, as seen from a grid. The grid is the square from (0, 0) to (1, 1)."""

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array

REACH = 0.35  # sides of a grid, within which its number stands


def from_grid(points: Array, lattice: Array) -> Array:
    unit = geometry.corners(geometry.square(1, 1))
    corners = geometry.corners(lattice).astype(np.float32)
    return geometry.project(points, cv2.getPerspectiveTransform(corners, unit))


def distances(points: Array, lattices: list[Array]) -> Array:
    """[grid, point]: how far outside the grid the point is. Inside, it is negative."""
    if not len(points):
        return np.zeros((len(lattices), 0))
    return np.array([abs(from_grid(points, each) - 0.5).max(axis=1) - 0.5 for each in lattices])
