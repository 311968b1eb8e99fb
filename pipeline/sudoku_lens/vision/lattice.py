"""Where a grid lies: the value that passes from `locate` to `read`."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from math import isqrt

import numpy as np
from numpy.typing import ArrayLike

from sudoku_lens.puzzle.fields import Points
from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array


@dataclass(frozen=True, eq=False)
class Lattice:
    points: Array  # the crossings of its lines, [row, column, (x, y)]

    @staticmethod
    def flat(rows: int, columns: int, pitch: float, corner: ArrayLike) -> "Lattice":
        """An upright grid of square cells with its top left at `corner`."""
        return Lattice(geometry.square(rows, columns) * pitch + np.asarray(corner, np.float32))

    @staticmethod
    def of(points: Points) -> "Lattice":
        """The reverse of `listed`."""
        return Lattice(np.array(points, float).reshape(isqrt(len(points)), -1, 2))

    def listed(self) -> Points:
        """As a verdict has it."""
        return tuple((x, y) for x, y in self.points.reshape(-1, 2).tolist())

    @property
    def columns(self) -> int:
        return self.points.shape[1] - 1

    @property
    def corners(self) -> Array:
        return geometry.corners(self.points)

    @cached_property
    def cell_size(self) -> float:
        return geometry.cell_size(self.points)

    def overlaps(self, others: Iterable["Lattice"]) -> bool:
        return any(geometry.overlap(self.points, other.points) for other in others)

    def quad(self, cell: int) -> Array:
        """A cell's corners, clockwise from its top left."""
        row, column = divmod(cell, self.columns)
        return geometry.corners(self.points[row : row + 2, column : column + 2])

    def place(self, cell: int, offsets: ArrayLike) -> Array:
        """The points that lie (x, y) cells from a cell's top left, inside the grid or beyond it."""
        row, column = divmod(cell, self.columns)
        wanted = np.asarray(offsets, float) + np.array([column, row])
        nearest = np.clip(wanted, 0, np.array(self.points.shape[1::-1]) - 2).astype(int)
        (x, y), (across, down) = nearest.T, (wanted - nearest).T[..., None]
        top = self.points[y, x] * (1 - across) + self.points[y, x + 1] * across
        bottom = self.points[y + 1, x] * (1 - across) + self.points[y + 1, x + 1] * across
        return top * (1 - down) + bottom * down

    def turned(self, quarters: int, mirrored: bool = False) -> "Lattice":
        """Renumbered for a grid that lies so many quarter turns anticlockwise."""
        points = self.points[:, ::-1] if mirrored else self.points
        return Lattice(np.ascontiguousarray(np.rot90(points, -quarters)))


@cache
def inner_edges(size: int) -> Array:
    """The two cells beside each: the upright edges row by row, then the level ones by column."""
    index = np.arange(size * size).reshape(size, size)
    pairs = [np.stack([each[:, :-1], each[:, 1:]], -1) for each in (index, index.T)]
    return np.concatenate(pairs).reshape(-1, 2)
