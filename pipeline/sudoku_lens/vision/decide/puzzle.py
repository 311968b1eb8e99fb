"""One grid's reading, under one set of rules -> its verdict."""

from dataclasses import replace
from itertools import compress

import numpy as np

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.judge import answer, judge, unsure
from sudoku_lens.puzzle.rules import Rules
from sudoku_lens.puzzle.verdict import Repair, Verdict
from sudoku_lens.puzzle.why import Why
from sudoku_lens.vision.decide.entries import read_entries
from sudoku_lens.vision.decide.roles import is_played, roles
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.labels import Sign
from sudoku_lens.vision.ranks import median
from sudoku_lens.vision.reading import NO_DIGIT, NOTES, PRINTED, WRITTEN, Reading

PLAIN_DIGIT = 0.9  # probability from which a digit cannot be explained away as a smudge
FAINT = 0.2  # probability from which print that matches the solution is a given
MAYBE_NOTED = 0.01  # probability from which the right digit counts as among the candidates
KEY_SHARE = 0.86  # of its cells printed, a grid is an answer key, unless one is plainly not print
NOT_PRINT = 0.001  # probability of print below which that is plain


def decide(reading: Reading, rules: Rules) -> Verdict:
    chosen = roles(reading, rules)
    classes, weighed, damage = chosen.classes, chosen.weighed, reading.look.signs[:, Sign.DAMAGE]
    first, givens = (_with_holes(each, rules) for each in (weighed.first, weighed.givens))
    solution, unsettled = weighed.solution, weighed.unsettled
    if solution and (misprints := _misprints(classes, damage, givens, solution)):
        givens, solution, unsettled = first, None, misprints
    if solution:
        givens = _with_faint(classes, givens, solution)
        unsettled = [cell for cell in unsettled if givens[cell] == grid.BLANK]
    entries, unclear = read_entries(classes, damage, givens, solution)
    entries, unclear = grid.without(entries, unsettled), [c for c in unclear if c not in unsettled]
    digits, cells = grid.merge(givens, entries), rules.layout.cells
    noted = classes[:, NOTES] > classes[:, NO_DIGIT]
    candidates = _candidates(reading, rules, digits, solution)
    verdict = Verdict(
        rules=rules,
        givens=givens,
        entries=entries,
        repairs=tuple(
            Repair(cell, first[cell], givens[cell])
            for cell in cells
            if first[cell] != givens[cell] and cell not in unsettled
        ),
        unsettled=tuple(sorted(map(int, unsettled))),
        unclear=tuple(unclear),
        notes=tuple(c for c in cells if digits[c] == grid.BLANK and (noted[c] or c in candidates)),
        candidates=tuple(candidates.items()),
        lettering=reading.lettering,
        colours=_palette(reading, grid.filled(givens), grid.filled(entries)),
    )
    if solution:
        return answer(verdict, solution)
    if verdict.unsettled or rules.lost_cages:
        return unsure(verdict, verdict.unsettled)
    verdict = judge(verdict)
    if verdict.status == "multiple" and judge(replace(verdict, givens=digits)).answered:
        return replace(verdict, why=Why(entries_settle=True))
    return verdict


def _with_holes(digits: str, rules: Rules) -> str:
    return "".join(
        d if cell != grid.HOLE else cell for d, cell in zip(digits, rules.layout.empty, strict=True)
    )


def _with_faint(classes: Array, givens: str, solution: str) -> str:
    """Add the print that nearly read as such and is right, which a stray mark seldom would be."""
    printed, cells = classes[:, PRINTED], grid.filled(solution)
    all_print = (printed[cells].sum(axis=1) > NOT_PRINT).all()
    if all_print and len(grid.filled(givens)) >= KEY_SHARE * len(cells):
        return solution
    right = _right(printed, solution)
    faint = (right > FAINT) & (right > classes[:, WRITTEN].sum(axis=1))
    return "".join(np.where(faint, list(solution), list(givens)))


def _right(probabilities: Array, solution: str) -> Array:
    """From a probability for each cell and digit, that of the solution's digit."""
    return probabilities[np.arange(len(solution)), [grid.VALUES.find(digit) for digit in solution]]


def _misprints(classes: Array, damage: Array, givens: str, solution: str) -> list[int]:
    """Plain, whole digits that the solution contradicts, and that may be print, not a slip."""
    printed = classes[:, PRINTED]
    digits = printed + classes[:, WRITTEN]
    contradicts = (digits.sum(axis=1) - _right(digits, solution)) * (1 - damage) > PLAIN_DIGIT
    may_be_print = printed.sum(axis=1) > (0.9 if is_played(classes) else 0.05)
    return [
        cell
        for cell in np.flatnonzero(contradicts & may_be_print).tolist()
        if givens[cell] == grid.BLANK
    ]


def _candidates(
    reading: Reading, rules: Rules, digits: str, solution: str | None
) -> dict[int, str]:
    """A player is told that the right digit is left out only if it plainly is."""
    if reading.candidates is None or rules.cages:  # A sum would be taken for candidates.
        return {}
    seen = reading.candidates[:, : rules.size]
    noted = seen > 0.5
    if solution:
        right = np.equal.outer(np.array(list(solution)), np.array(list(rules.digits)))
        noted |= right & (seen > MAYBE_NOTED) & noted.any(axis=1, keepdims=True)
    return {
        cell: "".join(compress(rules.digits, noted[cell]))
        for cell in rules.layout.cells
        if digits[cell] == grid.BLANK and noted[cell].any()
    }


def _palette(reading: Reading, *groups: list[int]) -> tuple[str, ...]:
    """The colour of the paper, then of each group of cells' ink."""
    samples = [reading.papers] + [reading.inks[cells] for cells in groups if cells]
    return tuple("#" + median(rgb, axis=0).astype(np.uint8).tobytes().hex() for rgb in samples)
