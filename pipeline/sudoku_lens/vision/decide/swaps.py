"""Whether a wrong entry might be a given, of a puzzle with another solution.

An app often paints a slip and the given that it clashes with alike, so their marks may not tell
which is which. If either choice makes a puzzle, then neither do the rules.
"""

from contextlib import suppress
from itertools import compress, islice

import numpy as np

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules import Rules
from sudoku_lens.puzzle.solve.search import OutOfBudget
from sudoku_lens.vision.choices import cheapest_first
from sudoku_lens.vision.decide.givens import MAX_READINGS, RIVAL_COST, solutions
from sudoku_lens.vision.geometry import Array

SLIP = 1.0  # nats for each further entry that a rival solution makes wrong
TINY = 1e-6  # keeps the log odds of a certain mark finite


def swappable(rules: Rules, digits: str, givens: str, solution: str, entered: Array) -> list[int]:
    """The cells that a rival nearly as likely gives the other role, if there is one.

    `digits` are the givens and the typeset entries, and `entered` is as in a `Marking`.
    """
    wrong, clues = grid.differing(digits, solution), grid.filled(givens)
    if not (wrong and clues):
        return []
    cells, costs = clues + wrong, _costs(entered, clues, wrong)
    doubtful = [*compress(cells, costs < RIVAL_COST)]
    if {*doubtful}.isdisjoint(wrong):
        return []
    with suppress(OutOfBudget):  # with fewer givens, a killer may be far harder
        if solutions(rules, grid.without(givens, doubtful)) == [solution]:
            return []
    choices = cheapest_first(np.column_stack([np.zeros(len(cells)), costs]), RIVAL_COST, RIVAL_COST)
    for cost, chosen in islice(choices, MAX_READINGS):
        if {*wrong}.isdisjoint(swapped := [*compress(cells, chosen)]):
            continue
        entries = {*grid.filled(digits)} - ({*clues} ^ {*swapped})
        try:
            found = solutions(rules, grid.without(digits, entries))
        except OutOfBudget:
            return swapped
        if len(found) != 1:
            continue
        further = len(grid.differing(digits, found[0])) - len(wrong)
        if cost + SLIP * further < RIVAL_COST:
            return swapped
    return []


def _costs(entered: Array, clues: list[int], wrong: list[int]) -> Array:
    """Of the other role, for each clue and then each wrong entry. It is never less than nothing."""
    odds = np.log((entered + TINY) / (1 - entered + TINY))
    if odds[clues].mean() > 0:  # The marked digits turned out to be the givens.
        odds = -odds
    return np.maximum(np.r_[-odds[clues], odds[wrong]], 0)
