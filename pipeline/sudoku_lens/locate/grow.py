"""Grow a seed, a strip of cells at a time, as far as ruled lines go."""

from dataclasses import dataclass

import numpy as np

from sudoku_lens import geometry
from sudoku_lens.geometry import Array
from sudoku_lens.locate import paper
from sudoku_lens.locate.edges import Edges, Pyramid, measure

MAX_CELLS = 11  # each way; ruling that runs further is a crossword, a table or a 16x16
MAX_ROUNDS = 16
MAX_POLISHES = 3  # rounds without growth
STILL = 0.08  # cells; a lattice that moves less in a round has settled
RUNG_EVENNESS = 0.5  # stricter than for an edge within the grid, as text often lies beside it
RUNGS = 0.45  # share of the lines that must cross a strip for it to be a row of cells


@dataclass(frozen=True)
class Patch:
    """Ruled cells with one ring of unruled ones round them."""

    lattice: Array
    upright: Edges
    level: Edges

    @property
    def ruled(self) -> Array:
        return self.lattice[1:-1, 1:-1]

    @property
    def size(self) -> tuple[int, int]:
        return self.lattice.shape[0] - 3, self.lattice.shape[1] - 3


def grow(pyramid: Pyramid, start: Array) -> Patch | None:
    """The ruled patch that `start` lies in, or None if it lies in none."""
    lattice, polishes = geometry.extend(start), 0
    for _ in range(MAX_ROUNDS):
        patch = Patch(lattice, *measure(pyramid, lattice))
        if min(edges.present[1:-1, 1:-1].mean() for edges in (patch.upright, patch.level)) < 0.4:
            return None
        top, bottom = _continues(patch.upright) if patch.size[0] <= MAX_CELLS else (0, 0)
        left, right = _continues(patch.level) if patch.size[1] <= MAX_CELLS else (0, 0)
        moved = paper.refit(lattice, patch.upright, patch.level)
        if moved is None:
            return None
        grown = top or bottom or left or right
        shift = np.abs(moved - lattice)[1:-1, 1:-1].max() / geometry.cell_size(moved)
        polishes = 0 if grown else polishes + 1
        if min(patch.size) > MAX_CELLS or polishes > MAX_POLISHES or (polishes and shift < STILL):
            return Patch(moved, patch.upright, patch.level)
        wider = geometry.extend(moved)
        lattice = wider[1 - top : len(wider) - 1 + bottom, 1 - left : wider.shape[1] - 1 + right]
    return patch


def _continues(edges: Edges) -> tuple[int, int]:
    """Whether the lines run on through the first strip, and through the last."""
    # Each line is compared with its own typical edge, so that heavy and faint lines both count.
    usual = np.sort(edges.depth[1:-1], axis=0)[len(edges.depth) // 2 - 1]
    alike = (edges.depth > usual / 4) & (edges.depth < usual * 3) & (edges.evenness > RUNG_EVENNESS)
    crossing = (rungs(edges) & alike)[:, 1:-1]
    return int(crossing[0].mean() >= RUNGS), int(crossing[-1].mean() >= RUNGS)


def rungs(edges: Edges) -> Array:
    """Edges that lie on their line; text beside a grid has strokes too, but anywhere."""
    return edges.present & (np.abs(edges.offset) < 0.2)
