"""Hold a puzzle and its key against each other, and say which cells of which are wrong."""

from contextlib import suppress
from dataclasses import replace

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.grid import BLANK, Cells
from sudoku_lens.puzzle.proof.faults import Misprint
from sudoku_lens.puzzle.proof.items import Item
from sudoku_lens.puzzle.rules import Rules
from sudoku_lens.puzzle.solve.search import OutOfBudget, first_two

MOST_WRONG_CLUES = 2  # With more, a valid key is another puzzle's, and the clues are not to blame.
MOST_LACKING = 4  # clues that are offered to settle a puzzle
BUDGET = 20_000  # moves for each search


def in_key(key: Item, puzzle: Item) -> tuple[Misprint, ...]:
    """Where a key differs from its puzzle's one solution."""
    digits, solution = key.verdict.digits, puzzle.verdict.solution
    if solution is None or digits == solution:
        return ()
    # What the picture hides may be our own misreading, and is not held against the key.
    hidden = {*key.verdict.unsettled, *key.verdict.unclear}
    cells = (cell for cell in key.verdict.rules.layout.cells if cell not in hidden)
    return tuple(Misprint(c, digits[c], solution[c]) for c in cells if digits[c] != solution[c])


def flaws_of(key: Item, puzzle: Item) -> Cells:
    """Where a key is wrong whatever the solution is: its clashes and its gaps."""
    verdict, rules = key.verdict, puzzle.verdict.rules
    if puzzle.verdict.status == "unsolvable":  # A sum may be the very thing that is misprinted.
        rules = replace(rules, cages=(), limits=())
    gaps = (cell for cell in rules.layout.cells if verdict.digits[cell] == BLANK)
    flaws = {*rules.clashes(verdict.digits), *gaps} - {*verdict.unsettled, *verdict.unclear}
    return tuple(sorted(flaws))


def in_clues(puzzle: Item, key: Item) -> tuple[Misprint, ...]:
    """The clues that a sound key contradicts, or else those of its digits that a puzzle lacks."""
    verdict, digits = puzzle.verdict, key.verdict.digits
    if "unsure" in (verdict.status, key.verdict.status) or digits == verdict.solution:
        return ()
    flaws, givens = flaws_of(key, puzzle), verdict.givens
    trusted = (c for c in grid.filled(givens) if c not in flaws and digits[c] != BLANK)
    wrong = tuple(Misprint(c, givens[c], digits[c]) for c in trusted if givens[c] != digits[c])
    is_sound = not flaws and BLANK not in digits
    if verdict.answered:
        return wrong if is_sound and len(wrong) <= MOST_WRONG_CLUES else ()
    if wrong or not is_sound or verdict.status != "multiple":
        return wrong
    return tuple(Misprint(c, BLANK, digits[c]) for c in _settling(verdict.rules, givens, digits))


def _settling(rules: Rules, givens: str, key: str) -> Cells:
    """Cells of the key that leave it the only solution: a single one, if any does."""
    added: list[int] = []
    with suppress(OutOfBudget):
        while len(added) < MOST_LACKING and (rival := _rival(rules, givens, key)):
            # A clue that settles the puzzle stands where every rival differs from the key.
            cells = _differing(rival, key)
            while cells:
                cell = min(cells)
                if not (rival := _rival(rules, grid.put(givens, cell, key[cell]), key)):
                    return tuple(sorted([*added, cell]))
                cells &= _differing(rival, key)
            added.append(cell)
            givens = grid.put(givens, cell, key[cell])
    return ()


def _rival(rules: Rules, givens: str, key: str) -> str | None:
    return next((other for other in first_two(rules, givens, BUDGET) if other != key), None)


def _differing(one: str, other: str) -> set[int]:
    return {cell for cell, (a, b) in enumerate(zip(one, other, strict=True)) if a != b}
