"""Which cells of a patch are one grid's. Some may be unseen, and a keypad or a grid may adjoin."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from sudoku_lens.puzzle.rules import description
from sudoku_lens.puzzle.rules.description import CLASSIC_SIZE, SAMURAI_SIDE
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.locate.patches import FEWEST_CELLS, Cells

SIZES = (*description.SIZES, SAMURAI_SIDE)
UNSEEN = 0.3  # what a missing cell costs, where one that is seen gains 1
UNUSUAL = 2  # and what it costs not to be a 9x9
MOST_MISSING = 2  # rows, or columns, of a grid that is not a 9x9

Place = tuple[int, int]


class Square(NamedTuple):
    cells: Cells
    seen: float  # the share of its cells
    bordered: float  # the share of its border, as far as that is seen, that looks like one


def squares(patch: Cells) -> Iterator[Square]:
    """The likeliest first, and then those among the cells that are left."""
    patch = Cells(*(_padded(field) for field in patch))
    while np.count_nonzero(patch.seen) >= FEWEST_CELLS:
        size, (left, top) = _best_square(patch)
        window = slice(top, top + size), slice(left, left + size)
        present, borders = shape(size)
        cells = Cells(patch.seen[window] * present, *(field[window].copy() for field in patch[1:]))
        seen = cells.seen > 0
        if np.count_nonzero(seen) < FEWEST_CELLS:
            return
        outer = cells.outer[borders & seen[..., None]]
        yield Square(cells, seen.sum() / present.sum(), outer.sum() / max(len(outer), 1))
        patch.seen[window] = patch.outer[window] = 0


def _padded(field: Array) -> Array:
    padded = np.zeros((*np.add(field.shape[:2], 2 * CLASSIC_SIZE), *field.shape[2:]))
    padded[CLASSIC_SIZE:-CLASSIC_SIZE, CLASSIC_SIZE:-CLASSIC_SIZE] = field
    return padded


def _best_square(patch: Cells) -> tuple[int, Place]:
    """Its size and its top left. A size that could not win even at its best is not tried."""
    count = np.count_nonzero(patch.seen)
    span = min(np.ptp(places) + 1 for places in np.nonzero(patch.seen))
    best = _best_place(patch, CLASSIC_SIZE)
    for size in (size for size in SIZES if CLASSIC_SIZE != size <= span + MOST_MISSING):
        cells, borders = (each.sum() for each in shape(size))
        seen = min(count, cells)
        if seen - UNSEEN * (cells - seen) + borders - UNUSUAL > best[0]:
            best = max(best, _best_place(patch, size))
    return best[1:]


def _best_place(patch: Cells, size: int) -> tuple[float, int, Place]:
    """Its cells should be seen, and their edges be borders where its own are and nowhere else."""
    present, borders = shape(size)
    worth = _matches(patch.seen > 0, (1 + UNSEEN) * present - borders.sum(axis=2))
    worth += _matches(patch.outer, np.where(borders, 2, -1) * present[..., None])
    _, best, _, (left, top) = cv2.minMaxLoc(worth)
    return best - UNSEEN * present.sum() - UNUSUAL * (size != CLASSIC_SIZE), size, (left, top)


def _matches(values: Array, mask: Array) -> Array:
    """The sum of the values under the mask, wherever it is laid."""
    return cv2.matchTemplate(values.astype(np.float32), mask.astype(np.float32), cv2.TM_CCORR)


@cache
def shape(size: int) -> tuple[Array, Array]:
    """Which cells a grid has, as a samurai has gaps; and which of their sides are its border."""
    present = np.ones((size, size), bool)
    if size == SAMURAI_SIDE:
        cells = description.layout_of(CLASSIC_SIZE, True).cells
        present = np.isin(np.arange(present.size), cells).reshape(size, size)
    ring = np.pad(present, 1)
    beyond = np.stack([ring[:-2, 1:-1], ring[1:-1, 2:], ring[2:, 1:-1], ring[1:-1, :-2]], axis=2)
    return present, present[..., None] & ~beyond
