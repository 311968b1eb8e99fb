"""Where a page may have grids, by one look at all of it."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.locate.patches import FEWEST_CELLS
from sudoku_lens.vision.locate.sight import STRIDE, see
from sudoku_lens.vision.ranks import median

LIKELY = 2.0  # log odds that some spot of an area must reach; print seldom does
WIDEST = 50  # cells across a guess; ruling that runs further is graph paper
NARROWEST = 5  # spots; a gap between grids that is narrower holds no other


def surveys(grey: Array, side: int, known: Sequence[Array]) -> Iterator["Survey"]:
    """Of each part of a page that the `known` grids leave, at `side` pixels for its longer side."""
    scale = max(grey.shape) / side
    small = _resized(grey, np.ceil(np.array(grey.shape[::-1]) / scale).astype(int))
    free = np.ones([-(-length // STRIDE) for length in small.shape], np.uint8)
    for lattice in known:
        _clear(free, geometry.rescale(geometry.outline(lattice), 1 / scale))
    roomy = cv2.erode(free, np.ones((NARROWEST, NARROWEST), np.uint8), borderValue=0)
    boxes = cv2.connectedComponentsWithStats(roomy)[2][1:, :4]
    for left, top, width, height in STRIDE * boxes:
        corner = np.maximum(np.array([left, top]) - STRIDE * (NARROWEST // 2 + 1), 0)
        right, bottom = np.array([left + width, top + height]) + STRIDE * (NARROWEST // 2 + 1)
        yield Survey(small[corner[1] : bottom, corner[0] : right], corner, scale)


def _clear(spots: Array, outline: Array) -> None:
    """Set to 0 the spots within an outline, which is in pixels."""
    cv2.fillPoly(spots, [geometry.rescale(outline, 1 / STRIDE).round().astype(np.int32)], 0)


class Survey:
    def __init__(self, part: Array, corner: Array, scale: float) -> None:
        """`part` has its top left at `corner` of the page, when that is reduced by `scale`."""
        self._sight, self._corner, self._scale = see(part), corner, scale
        self._open = (self._sight.in_grid > 0).astype(np.uint8)

    def close(self, *lattices: Array) -> None:
        """Nothing more is sought in these, or close round them."""
        for lattice in lattices:
            outline = geometry.outline(geometry.extend(lattice, 1 / 2))
            _clear(self._open, geometry.rescale(outline, 1 / self._scale) - self._corner)

    def guesses(self) -> Iterator[Array]:
        """For each open area that looks like a grid, a flat lattice that covers it.

        An area may hold grids of several sizes, so what is left of it is guessed at again.
        """
        pending = [self._open > 0]
        while pending:
            left = (pending.pop() & (self._open > 0)).astype(np.uint8)
            count, areas = cv2.connectedComponents(left, connectivity=4)
            for area in (areas == number for number in range(1, count)):
                if (guess := self._covering(area & (self._open > 0))) is not None:
                    before = self._open[area].sum()
                    yield guess
                    pending += [area] if self._open[area].sum() < before else []

    def _covering(self, area: Array) -> Array | None:
        """Points are complex numbers here, and a cell's top edge is their unit."""
        if area.sum() < FEWEST_CELLS:
            return None
        pitch = median(self._sight.sizes[area])
        is_likely = self._sight.in_grid[area].max() > LIKELY
        if area.sum() * STRIDE**2 < FEWEST_CELLS * pitch**2 or not is_likely:
            return None
        unit = pitch * np.exp(1j * np.angle(self._sight.turns[area].sum(axis=0) @ [1, 1j]) / 4)
        spots = self._sight.spots[area] @ [1, 1j] / unit
        left, top, right, bottom = (f(k) for f in (min, max) for k in (spots.real, spots.imag))
        columns, rows = (int(span + STRIDE / pitch) + 1 for span in (right - left, bottom - top))
        if max(rows, columns) > WIDEST:
            return None
        corner = complex(left + right - columns, top + bottom - rows) / 2
        points = (geometry.square(rows, columns) @ [1, 1j] + corner) * unit
        in_part = np.stack([points.real, points.imag], axis=2)
        return geometry.rescale(in_part + self._corner, self._scale)


def _resized(grey: Array, size: Array) -> Array:
    """OpenCV averages areas quickly only when it halves."""
    while (np.array(grey.shape[::-1]) >= 2 * size).all():
        even = grey[: len(grey) // 2 * 2, : grey.shape[1] // 2 * 2]
        grey = cv2.resize(even, None, fx=1 / 2, fy=1 / 2, interpolation=cv2.INTER_AREA)
    return cv2.resize(grey, size.tolist(), interpolation=cv2.INTER_AREA)
