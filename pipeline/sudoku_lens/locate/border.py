"""Put a lattice's border right where it has caught on text or a neighbouring grid."""

from dataclasses import replace

import numpy as np

from sudoku_lens import geometry
from sudoku_lens.geometry import Array
from sudoku_lens.locate import paper
from sudoku_lens.locate.edges import Pyramid, measure

ASTRAY = 0.15  # cells between a border and where the inner lines lead one to expect it
ROUNDS = 3
OWN_LINES = np.arange(12) % 11 > 0  # of a lattice with a ring round it


def reseat(pyramid: Pyramid, lattice: Array) -> Array:
    """Seeks the border again from where the inner lines put it, and keeps the better fit."""
    expected = geometry.extend(lattice[1:-1, 1:-1])
    if np.abs(expected - lattice).max() < ASTRAY * geometry.cell_size(lattice):
        return lattice
    for _ in range(ROUNDS):
        ringed = geometry.extend(expected)
        edges = (replace(e, present=e.present & OWN_LINES) for e in measure(pyramid, ringed))
        if (moved := paper.refit(ringed, *edges)) is None:
            return lattice
        expected = moved[1:-1, 1:-1]
    return max(expected, lattice, key=lambda fit: _on_lines(pyramid, fit))


def _on_lines(pyramid: Pyramid, lattice: Array) -> float:
    """How well a lattice's edges lie on even lines."""
    both = measure(pyramid, lattice)
    return sum(float((e.evenness * e.present * (1 - 3 * np.abs(e.offset))).sum()) for e in both)
