"""Grow a seed, a strip of cells at a time, as far as ruled lines go; then judge what grew."""

from dataclasses import dataclass

import numpy as np

from sudoku_lens import geometry
from sudoku_lens.geometry import Array
from sudoku_lens.locate import paper
from sudoku_lens.locate.edges import Edges, Pyramid, measure

MAX_CELLS = 11  # each way; ruling that runs further is a crossword, a table or a 16x16
MAX_ROUNDS = 16
RUNGS = 0.5  # share of the lines that must cross a strip for it to be a row of cells
MIN_RULED = 0.72  # share of a grid's inner edges that must be seen
MIN_LINE = 0.3  # share of each inner line that must be seen
BOX_CONTRAST = 1.3  # how much heavier box lines are than the others, where they differ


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
    lattice, settled = geometry.extend(start), False
    for _ in range(MAX_ROUNDS):
        patch = Patch(lattice, *measure(pyramid, lattice))
        if min(edges.present[1:-1, 1:-1].mean() for edges in (patch.upright, patch.level)) < 0.4:
            return None
        top, bottom = _continues(patch.upright)
        left, right = _continues(patch.level)
        moved = paper.refit(lattice, patch.upright, patch.level)
        if moved is None:
            return None
        grown = top or bottom or left or right
        if max(patch.size) > MAX_CELLS or (settled and not grown):
            return Patch(moved, patch.upright, patch.level)
        settled = not grown
        wider = geometry.extend(moved)
        lattice = wider[1 - top : len(wider) - 1 + bottom, 1 - left : wider.shape[1] - 1 + right]
    return patch


def _continues(edges: Edges) -> tuple[int, int]:
    """Whether the lines run on through the first strip, and through the last."""
    rungs = _rungs(edges)[:, 1:-1]
    return int(rungs[0].mean() >= RUNGS), int(rungs[-1].mean() >= RUNGS)


def _rungs(edges: Edges) -> Array:
    """Edges that lie on their line; text beside a grid has strokes too, but anywhere."""
    return edges.present & (np.abs(edges.offset) < 0.2)


def nine_by_nine(patch: Patch) -> Array | None:
    """The sudoku's lattice, if that is what the patch is."""
    rows, columns = patch.size
    if min(rows, columns) < 8 or max(rows, columns) > MAX_CELLS:
        return None
    top, left = _first_line(patch.upright, patch.level), _first_line(patch.level, patch.upright)
    upright = patch.upright.crop(slice(top, top + 9), slice(left, left + 10))
    level = patch.level.crop(slice(left, left + 9), slice(top, top + 10))
    for edges in (upright, level):
        inner = (edges.present | ~edges.visible)[:, 1:-1]
        if inner.mean() < MIN_RULED or inner.mean(axis=0).min() < MIN_LINE:
            return None
    # Without box lines to say which nine rows are meant, there must be exactly nine.
    boxed = all(_box_contrast(edges.depth) > BOX_CONTRAST for edges in (upright, level))
    if not boxed and patch.size != (9, 9):
        clear = [_clear_nine(patch.upright, top), _clear_nine(patch.level, left)]
        if not all(clear):
            return None
    return patch.lattice[top : top + 10, left : left + 10]


def _ruling(edges: Edges) -> Array:
    """For each strip, the share of lines that cross it; out of the picture, anything may."""
    return np.where(edges.visible, _rungs(edges), RUNGS)[:, 1:-1].mean(axis=1)


def _clear_nine(edges: Edges, first: int) -> bool:
    ruling = _ruling(edges)
    beside = np.delete(ruling, np.s_[first : first + 9])
    return bool(ruling[first : first + 9].min() >= RUNGS and beside.max() < MIN_RULED)


def _first_line(crossing: Edges, parallel: Edges) -> int:
    """Where nine strips begin: the best ruled ones, with heavy lines after the third and sixth."""
    ruling = _ruling(crossing)
    scores = [
        ruling[first : first + 9].sum()
        + np.log(np.clip(_box_contrast(parallel.depth[1:-1, first : first + 10]), 0.5, 2))
        for first in range(len(ruling) - 8)
    ]
    return int(np.argmax(scores))


def _box_contrast(depth: Array) -> float:
    weight = np.median(depth, axis=0)
    return float(weight[[3, 6]].mean() / (weight[[1, 2, 4, 5, 7, 8]].mean() + 1e-6))
