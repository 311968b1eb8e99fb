"""Readings whose probabilities are set by the test."""

import numpy as np

from sudoku_lens.desk.publish import to_puzzle
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules import CLASSIC
from sudoku_lens.puzzle.solve.search import first_two
from sudoku_lens.vision.decide.puzzle import decide
from sudoku_lens.vision.labels import SYMBOLS, Kind, Sign
from sudoku_lens.vision.lattice import Lattice, inner_edges
from sudoku_lens.vision.reading import Look, Marking, Reading, Ruling
from tests.support import GIVENS, SOLUTION
from tools.synth.puzzles import EMPTY, LAYOUT

BLANK, HIDDEN = (Kind.BLANK, None), (Kind.HIDDEN, None)


def _solutions_without(cell):
    return len(first_two(CLASSIC, grid.put(GIVENS, cell, ".")))


NEEDED = next(cell for cell in grid.filled(GIVENS) if _solutions_without(cell) > 1)
SPARE = next(cell for cell in grid.filled(GIVENS) if _solutions_without(cell) == 1)
LACKING = grid.put(GIVENS, NEEDED, ".")
PLAYED = "".join(SOLUTION[c] if GIVENS[c] == "." and c > 60 else "." for c in LAYOUT.cells)


def printed(symbol):
    return Kind.PRINTED, SYMBOLS.index(str(symbol))


def written(symbol):
    return Kind.WRITTEN, SYMBOLS.index(str(symbol))


def reading(givens=GIVENS, beliefs=None, entries=EMPTY, blue=(), damage=None):
    """Everything is read surely, but for `beliefs`: {cell: {what: probability}}."""
    count, size = len(givens), round(len(givens) ** 0.5)
    sure = {c: {BLANK if givens[c] == "." else printed(givens[c]): 1} for c in range(count)}
    sure |= {c: {written(entries[c]): 1} for c in grid.filled(entries)}
    kinds, symbols = np.full((count, len(Kind)), 1e-7), np.full((count, len(SYMBOLS)), 1e-8)
    for cell, belief in (sure | (beliefs or {})).items():
        for (kind, symbol), probability in belief.items():
            kinds[cell, kind] += probability
            symbols[cell, symbol or []] += probability
    signs, inks = np.zeros((count, len(Sign))), np.zeros((count, 3))
    signs[list(damage or {}), Sign.DAMAGE] = list((damage or {}).values())
    inks[list(blue)] = 0, 100, 230
    look = Look(kinds, symbols / symbols.sum(axis=1, keepdims=True), signs)
    entered = np.isin(range(count), list(blue)).astype(float)
    papers = np.full((count, 3), 240.0)
    edges = len(inner_edges(size))
    unmarked = Ruling(*(np.full(length, -9.0) for length in (edges, edges, count, count, count)))
    return Reading(Lattice.flat(size, size, 1, 0), look, papers, inks, Marking(entered), unmarked)


def verdict(*arguments, **options):
    return to_puzzle(decide(reading(*arguments, **options), CLASSIC))
