"""Put a lattice right where it has caught on text, a digit or a neighbouring grid."""

from dataclasses import replace

import numpy as np

from sudoku_lens import geometry
from sudoku_lens.geometry import Array
from sudoku_lens.locate import paper
from sudoku_lens.locate.edges import Pyramid, measure

KINK = 0.13  # cells; curled paper bends less
KINK_COST = 15  # edges that a fit must gain to be worth a kink of one cell
ROUNDS = 2
OWN_LINES = np.arange(12) % 11 > 0  # of a lattice with a ring round it


def reseat(pyramid: Pyramid, lattice: Array) -> Array:
    """If it has a kink, seeks the lines again from two smoother starts and keeps the best fit."""
    if _kink(lattice) < KINK:
        return lattice
    unit = geometry.square(9, 9)
    starts = [geometry.extend(lattice[1:-1, 1:-1])]
    if (plane := paper.plane_of(unit[2:-2, 2:-2], lattice[2:-2, 2:-2])) is not None:
        starts.append(geometry.project(unit, plane))
    fits = [fit for start in starts if (fit := _settle(pyramid, start)) is not None]
    return max([*fits, lattice], key=lambda fit: _on_lines(pyramid, fit) - KINK_COST * _kink(fit))


def _kink(lattice: Array) -> float:
    """The furthest that a crossing lies from where its neighbours lead one to expect it."""
    bends = [np.diff(lattice, 2, axis) for axis in (0, 1)]
    border = geometry.extend(lattice[1:-1, 1:-1]) - lattice
    return float(max(np.abs(miss).max() for miss in (*bends, border))) / geometry.cell_size(lattice)


def _settle(pyramid: Pyramid, lattice: Array) -> Array | None:
    for _ in range(ROUNDS):
        ringed = geometry.extend(lattice)
        edges = (replace(e, present=e.present & OWN_LINES) for e in measure(pyramid, ringed))
        if (moved := paper.refit(ringed, *edges)) is None:
            return None
        lattice = moved[1:-1, 1:-1]
    return lattice


def _on_lines(pyramid: Pyramid, lattice: Array) -> float:
    """How well a lattice's edges lie on even lines."""
    both = measure(pyramid, lattice)
    return sum(float((e.evenness * e.present * (1 - 3 * np.abs(e.offset))).sum()) for e in both)
