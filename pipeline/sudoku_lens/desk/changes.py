"""What a person has changed in a puzzle. The page adds its log of edits up to this."""

from dataclasses import replace
from typing import Any

from msgspec import Struct

from sudoku_lens.errors import UsageError
from sudoku_lens.puzzle import grid, pencil
from sudoku_lens.puzzle.correct import correct, with_rules
from sudoku_lens.puzzle.judge import judge
from sudoku_lens.puzzle.rules import Rules
from sudoku_lens.puzzle.rules.kinds import from_result
from sudoku_lens.puzzle.verdict import Repair, Verdict

ByCell = dict[int, str]  # from a cell's index to a grid's characters


class Changes(Struct):
    givens: ByCell = {}
    entries: ByCell = {}
    marks: ByCell = {}  # all of a cell's pencil marks
    rules: dict[str, Any] | None = None
    accepted: bool = False  # The person has said that all is read rightly.


def applied(changes: Changes, read: Verdict) -> Verdict:
    verdict = with_rules(read, _rules(changes.rules, read)) if changes.rules else read
    _check_fit(changes, verdict.rules)
    if changes.givens or changes.entries:
        givens = _named(changes.givens, verdict.rules)
        entries = _named(changes.entries, verdict.rules)
        verdict = correct(verdict, givens, entries)
    if changes.accepted:
        verdict = judge(verdict)
    marks = pencil.pencilled(dict(read.candidates) | changes.marks)
    is_same_puzzle = (verdict.givens, verdict.rules) == (read.givens, read.rules)
    return replace(
        verdict,
        changed=_with_confirmed(verdict, changes, read),
        candidates=pencil.in_empty_cells(marks, verdict.digits),
        difficulty=read.difficulty if is_same_puzzle else None,
    )


def _rules(stated: dict[str, Any], read: Verdict) -> Rules:
    if (rules := from_result(stated)).layout != read.rules.layout:
        raise UsageError("These rules are not for this puzzle.")
    return rules


def _check_fit(changes: Changes, rules: Rules) -> None:
    cells = {*changes.givens, *changes.entries, *changes.marks}
    digits = {*changes.givens.values(), *changes.entries.values(), *"".join(changes.marks.values())}
    if cells - {*rules.layout.cells} or digits - {grid.BLANK, *rules.digits}:
        raise UsageError("These changes are not for this puzzle.")


def _named(digits: ByCell, rules: Rules) -> dict[str, str]:
    return {rules.layout.name(cell): rules.symbol(digit) for cell, digit in digits.items()}


def _with_confirmed(verdict: Verdict, changes: Changes, read: Verdict) -> tuple[Repair, ...]:
    """A digit that a person confirms where the picture is unclear is drawn, as a change is."""
    unclear = {*read.unsettled, *read.unclear, *(repair.cell for repair in read.repairs)}
    accepted = read.unsettled if changes.accepted and read.lattice else ()
    confirmed = {*changes.givens, *changes.entries, *accepted} & {*grid.filled(verdict.digits)}
    hidden = (unclear & confirmed) - {change.cell for change in verdict.changed}
    unchanged = (Repair(cell, verdict.digits[cell], verdict.digits[cell]) for cell in hidden)
    return tuple(sorted([*verdict.changed, *unchanged], key=lambda change: change.cell))
