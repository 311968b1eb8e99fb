"""A lattice from the box lines alone, for grids whose cell lines are faint or lost."""

from dataclasses import replace

import numpy as np

from sudoku_lens import geometry
from sudoku_lens.geometry import Array
from sudoku_lens.locate import paper
from sudoku_lens.locate.edges import Pyramid, measure
from sudoku_lens.locate.grow import rungs

ROUNDS = 3
MIN_SEEN = 0.75  # share of the box lines that must show; tall digits crowd the level ones
MAX_HALVED = 0.45  # share of the boxes' middles where the strokes of digits may pass for a line
LINE_EVENNESS = 0.75  # which a ruled line has, and a row of digits has not
MIN_CELL = 18  # pixels; nine smaller boxes are a calendar or a keypad
BOX_LINES = np.arange(12) % 3 == 1  # of a lattice with a ring round it


def fit_boxes(pyramid: Pyramid, quad: Array) -> Array | None:
    """The lattice within four corners, if they hold three by three boxes."""
    lattice = geometry.extend(geometry.from_corners(quad))
    if geometry.cell_size(lattice) < MIN_CELL:
        return None
    for count in range(1, ROUNDS + 1):
        both = measure(pyramid, lattice)
        seen = np.mean([rungs(edges)[1:-1, 4:8:3] for edges in both])
        if seen < MIN_SEEN * count / ROUNDS:
            return None
        moved = paper.refit(lattice, *(replace(e, present=e.present & BOX_LINES) for e in both))
        if moved is None:
            return None
        lattice = moved
    # A 6x6 has lines where a sudoku's boxes end too, and others half way across each.
    halves = measure(pyramid, geometry.from_corners(geometry.corners(lattice[1:-1, 1:-1]), 6))
    lines = (rungs(edges) & (edges.evenness > LINE_EVENNESS) for edges in halves)
    halved = np.mean([line[:, 1::2] for line in lines]) > MAX_HALVED
    return None if halved else lattice[1:-1, 1:-1]
