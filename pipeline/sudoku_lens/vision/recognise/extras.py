"""Units beyond rows, columns and regions: diagonals and windows."""

from dataclasses import replace
from math import isqrt

from sudoku_lens.puzzle.rules import Rules, Unit
from sudoku_lens.puzzle.rules.description import Description
from sudoku_lens.puzzle.rules.kinds import build
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.labels import Sign
from sudoku_lens.vision.ranks import sigmoid
from sudoku_lens.vision.reading import Reading


def extra_units(reading: Reading, plain: Description) -> tuple[bool, bool]:
    """Whether diagonals are shaded or have lines, and whether windows are shaded."""
    has_room = isqrt(plain.size) ** 2 == plain.size  # for windows
    regions = None if has_room else plain.regions
    rules = build(replace(plain, regions=regions, cages=(), diagonals=True, windows=has_room))
    shaded = _show(sigmoid(reading.ruling.diagonal), rules.units_of("diagonal"))
    has_windows = has_room and _show(sigmoid(reading.ruling.window), rules.units_of("window"))
    return shaded or _have_lines(reading, rules), has_windows


def _have_lines(reading: Reading, rules: Rules) -> bool:
    signs, diagonals = reading.look.signs, rules.units_of("diagonal")
    falling, rising = signs[:, Sign.FALLING], signs[:, Sign.RISING]
    return _show(falling, diagonals[::2]) and _show(rising, diagonals[1::2])


def _show(probabilities: Array, units: list[Unit]) -> bool:
    """Whether these units' cells are, on average, likelier marked than not."""
    return bool(probabilities[[cell for unit in units for cell in unit.cells]].mean() > 1 / 2)
