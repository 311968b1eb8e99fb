"""Read the lines of print round a page's grids from its pixels."""

from typing import NamedTuple

import numpy as np

from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.numerals import ink, strips
from sudoku_lens.vision.numerals.lines import Line, in_lines, levelled
from sudoku_lens.vision.numerals.places import distances
from sudoku_lens.vision.numerals.spelling import Spelt, spell
from sudoku_lens.vision.pixels import Pixels

SHORTEST = 6  # pixels of a line's height, below which nothing can be read
MOST_LINES = 6  # for each grid
SOLID = 0.55  # share of a line that is ink, from which it may be a badge with white print


class _Extent(NamedTuple):
    """The parallelogram that some print fills."""

    corner: Array
    across: Array
    down: Array


def scanned_lines(pixels: Pixels, lattices: list[Lattice], rightward: Array) -> list[Line]:
    """`lattices` are in the page's units."""
    around = ink.surroundings(pixels.grey, [pixels.to_pixels(each).points for each in lattices])
    level = levelled(around.boxes, rightward)
    tops, bottoms = level[:, 1::2].T.tolist()
    tall = (
        line
        for line in in_lines(level)
        if max(bottoms[k] for k in line) - min(tops[k] for k in line) >= SHORTEST
    )
    outlines = [np.concatenate([around.shapes[k] for k in line]) for line in tall]
    middles = np.array([outline.mean(axis=0) for outline in outlines])
    nearest = np.argsort(distances(middles, around.grids).min(axis=0))[: MOST_LINES * len(lattices)]
    lines, scale = [], np.array(pixels.size) / pixels.grey.shape[::-1]
    for k in nearest.tolist():
        if read := _read(around.grey, outlines[k], _axes(middles[k], around.grids)):
            (corner, across, down), (text, places, doubts) = read
            corner, across, down = (
                (corner + around.corner + 0.5) * scale,
                across * scale,
                down * scale,
            )
            middles_of_text = corner + down / 2 + np.outer(places, across)
            corners = corner + np.array([0 * across, across, across + down, down])
            lines.append(Line(text, middles_of_text, corners, float(np.hypot(*down)), doubts))
    return lines


def _read(grey: Array, outline: Array, axes: Array) -> tuple[_Extent, Spelt] | None:
    if not (extent := _extent(outline, axes)):
        return None
    strip = strips.cut(grey, *extent)
    readings = [spell(strip)]
    if strips.inked(strip).mean() > SOLID:
        patch, points = ink.white_print(grey, outline)
        if inner := _extent(points, axes):
            readings.append(spell(strips.cut(patch, *inner)))
    return extent, max(readings, key=lambda spelt: spelt.sure_digits)


def _axes(point: Array, grids: list[Array]) -> Array:
    """A line of print runs as the nearest part of a grid does, which may be bent."""
    apart = [np.linalg.norm(each - point, axis=2) for each in grids]
    nearest = min(range(len(grids)), key=lambda k: apart[k].min())
    row, column = divmod(int(apart[nearest].argmin()), len(apart[nearest]))
    part = grids[nearest][max(row - 3, 0) : row + 4, max(column - 3, 0) : column + 4]
    a, b, c, d = geometry.corners(part)
    axes = np.array([b - a + c - d, d - a + c - b], float)
    return axes / np.linalg.norm(axes, axis=1, keepdims=True)


def _extent(points: Array, axes: Array) -> _Extent | None:
    if not len(points):
        return None
    level = points @ np.linalg.inv(axes)
    width, height = np.ptp(level, axis=0) + 1
    if height < SHORTEST or width > ink.LONGEST * height:
        return None
    return _Extent((level.min(axis=0) - 0.5) @ axes, width * axes[0], height * axes[1])
