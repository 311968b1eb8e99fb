"""Read a killer's sums and outlines, at the page's full detail."""

from itertools import product

import numpy as np

from sudoku_lens.vision import networks
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.read import cage_cuts
from sudoku_lens.vision.read.cage_cuts import NO_SUM, TENS, UNITS
from sudoku_lens.vision.reading import Caging

FEWEST_SUMS = 0.12  # share of its cells; a killer's cages are no larger than that allows
PLENTY = 0.4  # and a share from which no other way up is tried
OPERATORS = 0.25  # share of the sums with a sign of arithmetic, in a KenKen
TEMPERATURE = 1.2  # the network is this much too sure on unseen fonts


def read_cages(
    grey: Array, lattice: Lattice, summed: Array, may_turn: bool
) -> tuple[Caging, int] | None:
    """The cages, if sums show, and by how many quarter turns the grid lies.

    `summed` is how likely the cell network finds a sum in each cell.
    """
    ink = cage_cuts.flat_ink(grey, lattice.points)
    likeliest = None if may_turn else np.argsort(-summed)[: lattice.columns]
    turns, bottom_right, promise = _likeliest_corner(ink, likeliest)
    if promise < FEWEST_SUMS / 2:
        return None
    ink = cage_cuts.flat_ink(grey, cage_cuts.on_its_lines(ink, lattice.points))
    # A 6, an 8 and an 11 are as legible upside down, so only all the sums can tell.
    poses = [(turns, bottom_right), ((turns + 2) % 4, not bottom_right)][: 1 + may_turn]
    read = {pose: _sums(cage_cuts.corners(np.rot90(ink, -pose[0]), pose[1])) for pose in poses}
    turns, bottom_right = max(poses, key=lambda pose: _legible(read[pose][0]))
    sums, operators = read[turns, bottom_right]
    if _legible(sums) < FEWEST_SUMS / (1 if may_turn else 3):  # Givens need only a few cages.
        return None
    edges = cage_cuts.edges(np.ascontiguousarray(np.rot90(ink, -turns)))
    fences = networks.run("fences", edges, "logits")[0].ravel() / TEMPERATURE
    return Caging(sums, fences, bottom_right, operators), turns


def _likeliest_corner(ink: Array, summed: Array | None) -> tuple[int, bool, float]:
    """The turns and the corner in which the most sums are legible, and their share of the cells.

    Only the `summed` cells of an upright grid are read; or else the row at which most cages start,
    and a few more.
    """
    size, tries = len(ink) // cage_cuts.PITCH, []
    for bottom_right, turns in product((False, True), (0, 2, 1, 3) if summed is None else (0,)):
        corners = cage_cuts.corners(np.rot90(ink, -turns), bottom_right)
        starts = np.r_[:size, size : size * size : size + 1]
        usual = -1 - starts if bottom_right else starts
        some = corners[usual if summed is None else summed]
        tries.append((turns, bottom_right, _legible(_sums(some)[0])))
        if tries[-1][2] > PLENTY:
            break
    return max(tries, key=lambda each: each[2])


def _legible(sums: Array) -> float:
    """The share of the cells with a plain sum. A piece of a line may pass for a 1."""
    return float(sums[:, 2:].max(axis=1).mean())


def _sums(corners: Array) -> tuple[Array, bool]:
    logits = networks.run("sums", corners, "logits")[0] / TEMPERATURE
    tens, units, signs = np.split(np.exp(logits), [TENS, TENS + UNITS], axis=1)
    tens, units = (each / each.sum(axis=1, keepdims=True) for each in (tens, units))
    operator, turned = (signs / (1 + signs)).T
    sums = (tens[:, :, None] * units[:, None, :NO_SUM]).reshape(len(logits), -1)
    sums *= 1 - turned[:, None]
    present = sums[:, 1:].sum(axis=1)
    sums[:, 0] = 1 - present
    return sums, bool(operator @ present > OPERATORS * present.sum())
