"""Backtracking over bitmask candidates.

A sudoku is 324 demands: each cell needs a digit, and each unit needs each digit somewhere. Each
demand has nine ways to be met, a way being a move (a digit in a cell). One integer holds a 9-bit
mask of the open ways for every demand, so a few big-integer operations examine all at once.
Taking the demand with the fewest ways is both propagation (one way: a naked or hidden single)
and the most constrained choice.
"""

from collections.abc import Iterator
from itertools import islice

from sudoku_lens.grid import CELLS, DIGITS, UNITS, filled

BUDGET = 1_000_000  # moves from one solution to the next; the top95 set needs under 5,000

FIELD = 10  # bits a demand: nine ways, and a flag above them that carries fall into
DEMANDS = [[9 * cell + digit for digit in range(9)] for cell in CELLS] + [
    [9 * cell + digit for cell in unit] for unit in UNITS for digit in range(9)
]
ONES = sum(1 << FIELD * demand for demand in range(len(DEMANDS)))
FLAGS = ONES << 9
WAYS = FLAGS - ONES


def _effects() -> tuple[list[int], list[int]]:
    """For each move, masks that keep the ways it leaves open and the demands it leaves unmet."""
    bits, closes, meets = [0] * 729, [0] * 729, [0] * 729
    for demand, moves in enumerate(DEMANDS):
        for way, move in enumerate(moves):
            bits[move] |= 1 << FIELD * demand + way
    for demand, moves in enumerate(DEMANDS):
        rivals = sum(bits[move] for move in moves)
        for move in moves:
            closes[move] |= rivals
            meets[move] |= 1 << FIELD * demand + 9
    return [WAYS ^ mask for mask in closes], [FLAGS ^ mask for mask in meets]


STILL_OPEN, STILL_UNMET = _effects()


class OutOfBudget(Exception):
    """The search stopped before it had a verdict."""


def solutions(grid: str, budget: int = BUDGET) -> Iterator[str]:
    """Every solution of a grid, as it is found."""
    ways, unmet = WAYS, FLAGS
    for cell in filled(grid):
        digit = DIGITS.index(grid[cell])
        if not ways >> FIELD * cell + digit & 1:
            return
        ways &= STILL_OPEN[9 * cell + digit]
        unmet &= STILL_UNMET[9 * cell + digit]
    if not unmet:
        yield grid
        return
    board, left = list(grid), budget
    stack = [(ways, unmet, move) for move in _fewest_ways(ways, unmet)]
    while stack:
        if (left := left - 1) < 0:
            raise OutOfBudget
        ways, unmet, move = stack.pop()
        board[move // 9] = DIGITS[move % 9]
        ways &= STILL_OPEN[move]
        unmet &= STILL_UNMET[move]
        if unmet:
            for move in _fewest_ways(ways, unmet):
                stack.append((ways, unmet, move))
        else:
            yield "".join(board)
            left = budget


def _fewest_ways(ways: int, unmet: int) -> list[int]:
    """The moves that would meet the most constrained demand; none at a dead end."""
    if (ways + WAYS) & FLAGS != unmet:
        return []
    rest, scarce = ways, 0
    while not scarce:
        rest &= (rest | FLAGS) - ONES  # every demand loses one way
        scarce = unmet ^ (rest + WAYS) & FLAGS
    demand = (scarce & -scarce).bit_length() // FIELD - 1
    mask = ways >> FIELD * demand & 511
    moves = DEMANDS[demand]
    if not mask & mask - 1:
        return [moves[mask.bit_length() - 1]]
    return [move for way, move in enumerate(moves) if mask >> way & 1]


def first_two(grid: str, budget: int = BUDGET) -> list[str]:
    """Enough solutions to tell none, one and several apart."""
    return list(islice(solutions(grid, budget), 2))
