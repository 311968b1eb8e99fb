"""Grow a seed, a strip of cells at a time, as far as ruled lines go; then judge what grew."""

from dataclasses import dataclass

import numpy as np

from sudoku_lens import geometry
from sudoku_lens.geometry import Array
from sudoku_lens.locate import paper
from sudoku_lens.locate.edges import Edges, Pyramid, measure

MAX_CELLS = 11  # each way; ruling that runs further is a crossword, a table or a 16x16
MAX_ROUNDS = 16
MAX_POLISHES = 3  # rounds without growth
STILL = 0.05  # cells; a lattice that moves less in a round has settled
RUNG_EVENNESS = 0.5  # stricter than for an edge within the grid, as text often lies beside it
RUNGS = 0.45  # share of the lines that must cross a strip for it to be a row of cells
MIN_RULED = 0.72  # share of a grid's inner edges that must be seen
ON_LINE = 0.1  # cells from the fitted lattice within which an edge counts as seen
MIN_RULED_BOXED = 0.55  # or this share, where heavy box lines vouch for it
MIN_LINE = 0.3  # share of an inner line below which it is lost, as beside a highlighted row
MAX_LOST = 2  # of the eight; a grid of boxes taken for one of cells loses more
MAX_STEP = 1.33  # ratio of neighbouring columns' widths, even in a book's gutter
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


@dataclass(frozen=True)
class Candidate:
    lattice: Array
    seen: float  # the share of its inner edges that the picture confirms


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
    rungs = (_rungs(edges) & alike)[:, 1:-1]
    return int(rungs[0].mean() >= RUNGS), int(rungs[-1].mean() >= RUNGS)


def _rungs(edges: Edges) -> Array:
    """Edges that lie on their line; text beside a grid has strokes too, but anywhere."""
    return edges.present & (np.abs(edges.offset) < 0.2)


def nine_by_nine(patch: Patch) -> Candidate | None:
    """The sudoku in a patch, if that is what it holds."""
    if min(patch.size) < 8:
        return None
    top, left = _first_line(patch.upright, patch.level), _first_line(patch.level, patch.upright)
    upright = patch.upright.crop(slice(top, top + 9), slice(left, left + 10))
    level = patch.level.crop(slice(left, left + 9), slice(top, top + 10))
    lattice = patch.lattice[top : top + 10, left : left + 10]
    if not (_regular(lattice) and _regular(lattice.swapaxes(0, 1))):
        return None
    boxed = all(_box_contrast(edges.depth) > BOX_CONTRAST for edges in (upright, level))
    shares = []
    for edges in (upright, level):
        seen = (edges.present & (np.abs(edges.offset) < ON_LINE) | ~edges.visible)[:, 1:-1]
        lost = (seen.mean(axis=0) < MIN_LINE).sum()
        if seen.mean() < (MIN_RULED_BOXED if boxed else MIN_RULED) or lost > MAX_LOST:
            return None
        shares.append(float(seen.mean()))
    # Without box lines to say which nine rows are meant, there must be clearly nine.
    clear = _clear_nine(patch.upright, top) and _clear_nine(patch.level, left)
    if clear or patch.size == (9, 9) or (boxed and min(patch.size) <= MAX_CELLS):
        return Candidate(lattice, sum(shares) / 2)
    return None


def _regular(lattice: Array) -> bool:
    """Whether no column is far wider than the next, as when a finer grid's lines are skipped."""
    widths = np.linalg.norm(np.diff(lattice, axis=1), axis=2).mean(axis=0)
    return bool(np.abs(np.diff(np.log(widths))).max() < np.log(MAX_STEP))


def nine_boxes(patch: Patch) -> Array | None:
    """The lattice of a patch of three by three fully ruled cells, each cut in nine."""
    ruled = all(_rungs(edges)[1:-1, 1:-1].mean() > 0.9 for edges in (patch.upright, patch.level))
    if patch.size != (3, 3) or not ruled:
        return None
    weights = np.array([np.interp(np.arange(10) / 3, range(4), row) for row in np.eye(4)])
    return np.einsum("ri,cj,rcx->ijx", weights, weights, patch.ruled).astype(np.float32)


def _ruling(edges: Edges) -> Array:
    """For each strip, the share of lines that cross it; out of the picture, anything may."""
    return np.where(edges.visible, _rungs(edges), RUNGS)[:, 1:-1].mean(axis=1)


def _clear_nine(edges: Edges, first: int) -> bool:
    ruling = _ruling(edges)
    beside = np.delete(ruling, np.s_[first : first + 9])
    return bool(ruling[first : first + 9].min() >= RUNGS and beside.max() < MIN_RULED)


def _first_line(crossing: Edges, parallel: Edges) -> int:
    """Where nine strips begin: well ruled, bordered, with heavy lines after the third and sixth."""
    ruling = _ruling(crossing)
    scores = [
        ruling[first : first + 9].sum()
        + _rungs(parallel)[1:-1, [first, first + 9]].mean()
        + np.log(np.clip(_box_contrast(parallel.depth[1:-1, first : first + 10]), 0.5, 2))
        for first in range(len(ruling) - 8)
    ]
    return int(np.argmax(scores))


def _box_contrast(depth: Array) -> float:
    weight = np.sort(depth, axis=0)[len(depth) // 2]
    return float(weight[[3, 6]].min() / (weight[[1, 2, 4, 5, 7, 8]].mean() + 1e-6))
