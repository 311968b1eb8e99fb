"""Help for a player: a verdict with the answers taken out."""

from dataclasses import replace

from sudoku_lens import grid
from sudoku_lens.results import Hint, Puzzle
from sudoku_lens.solve.search import solutions


def check(puzzle: Puzzle) -> Puzzle:
    remaining = grid.merge(puzzle.givens, puzzle.entries).count(".")
    return replace(puzzle, solution=None, remaining=remaining, hint=None)


def hint(puzzle: Puzzle) -> Puzzle:
    return replace(check(puzzle), hint=_hint(puzzle) if puzzle.answered else None)


def _hint(puzzle: Puzzle) -> Hint | None:
    from sudoku_lens.solve.hints import next_step

    digits = grid.merge(puzzle.givens, puzzle.entries)
    if puzzle.mistakes:
        cell = grid.index(puzzle.mistakes[0])
        twins = [peer for peer in grid.PEERS[cell] if digits[peer] == digits[cell]]
        why = f": {grid.name(twins[0])} has one too" if twins else ""
        text = f"First mend a mistake. The {digits[cell]} in {grid.name(cell)} is wrong{why}."
        return Hint("mistake", text, grid.name(cell), None, grid.names([cell, *twins[:1]]))
    solution = puzzle.solution or next(solutions(puzzle.givens), digits)
    # An unclear entry that may be wrong is no ground to reason from.
    position = "".join(d if d == s else "." for d, s in zip(digits, solution, strict=True))
    return next_step(position, solution) if "." in position else None
