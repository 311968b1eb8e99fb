"""One grid's reading -> its puzzle."""

from dataclasses import replace

import numpy as np

from sudoku_lens import grid
from sudoku_lens.decide import inks, verdict
from sudoku_lens.decide.entries import read_entries
from sudoku_lens.decide.givens import Weighed, weigh
from sudoku_lens.geometry import Array
from sudoku_lens.reading import BLANK, HIDDEN, NOTES, PRINTED, WRITTEN, Reading
from sudoku_lens.results import Correction, Puzzle

MAYBE_HIDDEN = 0.3  # probability from which a cell with no digit counts as covered
MIN_ENTRIES = 2  # plainly handwritten digits that show a puzzle is being played
LONE_ENTRY = 0.05  # odds by which handwriting is less likely in one that is not
PLAIN_DIGIT = 0.9  # probability from which a digit cannot be explained away as a smudge
FAINT = 0.2  # probability from which print that matches the solution is a given
KEY_GIVENS = 70  # a grid with this many is an answer key, unless another cell is plainly not print
NOT_PRINT = 0.001  # probability of print below which that is plain


def decide(reading: Reading) -> Puzzle:
    probabilities, weighed = _settle_givens(reading)
    givens, solution = weighed.givens, weighed.solution
    if solution and (misprints := _misprints(probabilities, givens, solution)):
        weighed = replace(weighed, givens=weighed.first, solution=None, doubtful=misprints)
        givens, solution = weighed.givens, None
    if solution:
        givens = _with_faint(probabilities, givens, solution)
    entries, unclear = read_entries(probabilities, givens, solution)
    digits = grid.merge(givens, entries)
    puzzle = Puzzle(
        status="unsure",
        givens=givens,
        entries=entries,
        corrected=tuple(
            Correction(grid.name(cell), weighed.first[cell], givens[cell])
            for cell in grid.CELLS
            if weighed.first[cell] != givens[cell]
        ),
        doubtful=grid.names(weighed.doubtful),
        unclear=grid.names(unclear),
        notes=grid.names(
            c
            for c in grid.CELLS
            if digits[c] == "." and probabilities[c, NOTES] > probabilities[c, BLANK]
        ),
        colours=inks.palette(reading, grid.filled(givens), grid.filled(entries)),
    )
    if solution:
        return verdict.answer(puzzle, solution)
    return verdict.unsure(puzzle, puzzle.doubtful) if puzzle.doubtful else verdict.judge(puzzle)


def _settle_givens(reading: Reading) -> tuple[Array, Weighed]:
    """Which digits are givens: the printed ones; those in one ink; or, failing that, all."""
    probabilities = reading.probabilities
    if probabilities[:, PRINTED].sum() < inks.MIN_GIVENS - 1 < probabilities[:, WRITTEN].sum():
        probabilities = _moved(probabilities, np.arange(81), WRITTEN, PRINTED)  # copied by hand
    elif not _played(probabilities):
        probabilities = probabilities.copy()
        probabilities[:, WRITTEN] *= LONE_ENTRY
        probabilities /= probabilities.sum(axis=1, keepdims=True)
    together = _weigh(probabilities)
    groups = inks.second_ink(reading)
    if groups is None or (together.solution and "." not in together.givens):
        return probabilities, together
    black, coloured = groups
    parted = _moved(probabilities, coloured, PRINTED, WRITTEN)
    weighed = _weigh(parted)
    if not weighed.solution or (together.solution and together.solution != weighed.solution):
        return probabilities, together
    if not together.solution:  # one ink holds a mistake; the other must be the givens for sure
        reverse = _weigh(_moved(probabilities, black, PRINTED, WRITTEN))
        if reverse.solution not in (None, weighed.solution):
            disputed = [
                c for c in [*black, *coloured] if reverse.solution[c] != weighed.solution[c]
            ]
            return probabilities, replace(together, doubtful=disputed)
    return parted, weighed


def _with_faint(probabilities: Array, givens: str, solution: str) -> str:
    """Add the print that nearly read as such and is right, which a stray mark seldom would be."""
    printed = probabilities[:, PRINTED]
    if len(grid.filled(givens)) >= KEY_GIVENS and (printed.sum(axis=1) > NOT_PRINT).all():
        return solution
    right = printed[np.arange(81), [int(digit) - 1 for digit in solution]]
    faint = (right > FAINT) & (right > probabilities[:, WRITTEN].sum(axis=1))
    return "".join(np.where(faint, list(solution), list(givens)))


def _played(probabilities: Array) -> bool:
    return bool((probabilities[:, WRITTEN].sum(axis=1) > 0.9).sum() >= MIN_ENTRIES)


def _misprints(probabilities: Array, givens: str, solution: str) -> list[int]:
    """Plain digits that the solution contradicts, and that may be print rather than a slip."""
    printed = probabilities[:, PRINTED]
    digits = printed + probabilities[:, WRITTEN]
    right = digits[np.arange(81), [int(digit) - 1 for digit in solution]]
    contradicts = digits.sum(axis=1) - right > PLAIN_DIGIT
    may_be_print = printed.sum(axis=1) > (0.9 if _played(probabilities) else 0.05)
    return [
        cell for cell in np.flatnonzero(contradicts & may_be_print).tolist() if givens[cell] == "."
    ]


def _moved(probabilities: Array, cells: Array, source: slice, target: slice) -> Array:
    moved = probabilities.copy()
    moved[cells, target] += moved[cells, source]
    moved[cells, source] = 0
    return moved


def _weigh(probabilities: Array) -> Weighed:
    printed = probabilities[:, PRINTED]
    none = np.delete(probabilities, PRINTED, axis=1).sum(axis=1)
    hidden = (probabilities[:, HIDDEN] > MAYBE_HIDDEN) & (none > printed.max(axis=1))
    return weigh(np.column_stack([none, printed]), np.flatnonzero(hidden).tolist())
