"""Random puzzles."""

import numpy as np

from sudoku_lens.puzzle.grid import put, without
from sudoku_lens.puzzle.rules import CLASSIC
from sudoku_lens.puzzle.solve.search import first_two, solutions

LAYOUT, DIGITS = CLASSIC.layout, CLASSIC.digits
EMPTY = LAYOUT.empty


def full_grid(rng: np.random.Generator) -> str:
    """A random solution: the three diagonal boxes are independent, and decide the rest."""
    board = np.array(list(EMPTY)).reshape(9, 9)
    for k in (0, 3, 6):
        board[k : k + 3, k : k + 3] = rng.permutation(list(DIGITS)).reshape(3, 3)
    return next(solutions(CLASSIC, "".join(board.ravel())))


def puzzle(
    rng: np.random.Generator, givens: int | None = None, symmetrical: bool = False
) -> tuple[str, str]:
    """Givens with one solution (as near the number asked as that allows), and the solution."""
    grid = solution = full_grid(rng)
    givens = givens or int(rng.integers(24, 40))
    for cell in rng.permutation(81):
        fewer = without(grid, [cell, 80 - cell] if symmetrical else [cell])
        if 81 - grid.count(".") > givens and len(first_two(CLASSIC, fewer)) == 1:
            grid = fewer
    return grid, solution


def play(rng: np.random.Generator, givens: str, solution: str, share: float, slips: int = 0) -> str:
    """A player's entries in a share of the empty cells, `slips` of them wrong."""
    cells = [c for c in rng.permutation(len(givens)) if givens[c] == "." and rng.random() < share]
    entries, digits = "." * len(givens), "".join(sorted({*solution}))
    for count, cell in enumerate(cells):
        wrong = str(rng.choice(list(digits.replace(solution[cell], ""))))
        entries = put(entries, cell, wrong if count < slips else solution[cell])
    return entries
