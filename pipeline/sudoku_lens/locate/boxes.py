"""A lattice from the box lines alone, for grids whose cell lines are faint or lost."""

from dataclasses import replace

import numpy as np

from sudoku_lens import geometry
from sudoku_lens.geometry import Array
from sudoku_lens.locate import paper
from sudoku_lens.locate.edges import Edges, Pyramid, measure
from sudoku_lens.locate.grow import rungs

ROUNDS = 3
MIN_SEEN = 0.8  # share of the box lines that must show
MAX_STRAY = 0.4  # share of places where the strokes of digits may pass for other lines
STRAY_OFFSET = 0.15  # cells from our line at which a line belongs to another ruling
STRAY_EVENNESS = 0.7  # and how even it must be, not to be the top of a row of digits
MIN_CELL = 18  # pixels; nine smaller boxes are a calendar or a keypad
BOX_LINES = np.arange(12) % 3 == 1  # of a lattice with a ring round it


def fit_boxes(pyramid: Pyramid, quad: Array) -> Array | None:
    """The lattice within four corners, if they hold three by three boxes and no other ruling."""
    lattice = geometry.extend(geometry.from_corners(quad))
    if geometry.cell_size(lattice) < MIN_CELL:
        return None
    for count in range(1, ROUNDS + 1):
        both = measure(pyramid, lattice)
        seen = min(rungs(edges)[1:-1, 4:8:3].mean() for edges in both)
        if seen < MIN_SEEN * count / ROUNDS:
            return None
        moved = paper.refit(lattice, *(replace(e, present=e.present & BOX_LINES) for e in both))
        if moved is None:
            return None
        lattice = moved
    # A 12x12 or a 15x15 has lines off ours; a 6x6 has them half way across each box.
    halves = measure(pyramid, geometry.from_corners(geometry.corners(lattice[1:-1, 1:-1]), 6))
    strays = [*map(_off_line, both), *(rungs(edges)[:, 1::2].mean() for edges in halves)]
    return lattice[1:-1, 1:-1] if max(strays) < MAX_STRAY else None


def _off_line(edges: Edges) -> float:
    ruled = edges.present & (edges.evenness > STRAY_EVENNESS)
    return float((ruled & (np.abs(edges.offset) > STRAY_OFFSET))[1:-1, 2:-2].mean())
