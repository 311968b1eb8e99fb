"""The verdict on digits that are known: typed, or corrected by a person."""

import re
from collections.abc import Mapping
from dataclasses import replace

from sudoku_lens import grid
from sudoku_lens.errors import UsageError
from sudoku_lens.results import Puzzle
from sudoku_lens.solve.search import OutOfBudget, first_two


def judge(puzzle: Puzzle) -> Puzzle:
    """Status, solution and mistakes, taking the givens as certain."""
    conflicts = grid.names(grid.clashes(puzzle.givens))
    puzzle = replace(puzzle, solution=None, conflicts=conflicts, mistakes=(), doubtful=())
    try:
        found = first_two(puzzle.givens)
    except OutOfBudget:
        reason = "The search ran out of budget before it could tell how many solutions there are."
        return replace(puzzle, status="unsure", reason=reason)
    if len(found) == 1:
        return answer(puzzle, found[0])
    if found:
        reason = "The givens have more than one solution: one is missing, or extra rules apply."
        return replace(puzzle, status="multiple", reason=reason)
    cause = (
        f"The givens clash at {grid.listed(conflicts)}"
        if conflicts
        else "The givens cannot all hold"
    )
    return replace(puzzle, status="unsolvable", reason=f"{cause}, so there is no solution.")


def answer(puzzle: Puzzle, solution: str) -> Puzzle:
    """The puzzle with its one solution. An unclear entry is never called a mistake."""
    wrong = grid.names(c for c in grid.filled(puzzle.entries) if puzzle.entries[c] != solution[c])
    return replace(
        puzzle,
        status="solved" if "." in puzzle.givens else "complete",
        reason=None,
        solution=solution,
        conflicts=(),
        mistakes=tuple(cell for cell in wrong if cell not in puzzle.unclear),
        doubtful=tuple(sorted({*puzzle.doubtful, *puzzle.unclear})),
    )


def unsure(puzzle: Puzzle, doubtful: tuple[str, ...]) -> Puzzle:
    cells = grid.listed(doubtful) if len(doubtful) <= 6 else f"{len(doubtful)} cells"
    return replace(
        puzzle,
        status="unsure",
        reason=f"The picture does not settle {cells}.",
        solution=None,
        doubtful=doubtful,
        conflicts=grid.names(grid.clashes(puzzle.givens)),
        mistakes=(),
    )


def correct(
    puzzle: Puzzle, givens: Mapping[str, str | int], entries: Mapping[str, str | int]
) -> Puzzle:
    """The verdict after a person has overruled or confirmed some cells."""
    printed, written = _settings(givens), _settings(entries)
    new_givens, new_entries = list(puzzle.givens), list(puzzle.entries)
    for cell, digit in printed.items():
        new_givens[cell] = digit
        new_entries[cell] = new_entries[cell] if digit == "." else "."
    for cell, digit in written.items():
        new_entries[cell] = digit
        new_givens[cell] = new_givens[cell] if digit == "." else "."
    digits = {cell for cell, digit in [*printed.items(), *written.items()] if digit != "."}
    sure_given, sure_entry = grid.names({*printed, *digits}), grid.names({*written, *digits})
    doubtful = set(puzzle.doubtful) - set(puzzle.unclear if puzzle.answered else ())
    open_cells = tuple(sorted(doubtful - set(sure_given)))
    changed = replace(
        puzzle,
        givens="".join(new_givens),
        entries="".join(new_entries),
        corrected=tuple(change for change in puzzle.corrected if change.cell not in sure_given),
        unclear=tuple(cell for cell in puzzle.unclear if cell not in sure_entry),
        remaining=None,
        hint=None,
    )
    verdict = judge(changed)
    if not open_cells:
        return verdict
    # Cells are still in doubt. An answer stands if it stood before, or does not rest on them.
    firm = "".join("." if grid.name(c) in open_cells else changed.givens[c] for c in grid.CELLS)
    stood = puzzle.answered and changed.givens == puzzle.givens
    if verdict.solution and (stood or judge(replace(changed, givens=firm)).answered):
        return answer(replace(verdict, doubtful=open_cells), verdict.solution)
    return unsure(changed, open_cells)


def _settings(cells: Mapping[str, str | int]) -> dict[int, str]:
    for cell, digit in cells.items():
        if not re.fullmatch(r"r[1-9]c[1-9]=[0-9.]", f"{cell}={digit}".lower()):
            raise UsageError(f"Cannot set {cell}={digit}: write r3c4=7, or r3c4=. to clear it.")
    return {grid.index(cell): str(digit).replace("0", ".") for cell, digit in cells.items()}
