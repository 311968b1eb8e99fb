"""The verdict after a person has overruled or confirmed some cells."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from sudoku_lens.errors import BadPuzzle, UsageError
from sudoku_lens.puzzle import grid, pencil
from sudoku_lens.puzzle.grid import BLANK, Cells
from sudoku_lens.puzzle.judge import answer, judge, unsure
from sudoku_lens.puzzle.rules import NO_SUM, UNKNOWN_SUM, Cage, Layout, Rules
from sudoku_lens.puzzle.rules.choice import Choice
from sudoku_lens.puzzle.rules.description import describe
from sudoku_lens.puzzle.rules.kinds import build
from sudoku_lens.puzzle.rules.layout import flood
from sudoku_lens.puzzle.verdict import Repair, Verdict

Changes = Mapping[str, str | int]  # from a cell's name to a symbol, as a person writes them
CandidateChanges = Mapping[str, Collection[int]]  # from a cell's name to all its values


def correct(
    verdict: Verdict,
    givens: Changes,
    entries: Changes,
    sums: Changes | None = None,
    candidates: CandidateChanges | None = None,
) -> Verdict:
    verdict = _with_sums(verdict, sums) if sums else verdict
    printed, written = _parsed(givens, verdict.rules), _parsed(entries, verdict.rules)
    new_givens, new_entries = list(verdict.givens), list(verdict.entries)
    for cell, digit in printed.items():
        new_givens[cell] = digit
        new_entries[cell] = new_entries[cell] if digit == BLANK else BLANK
    for cell, digit in written.items():
        new_entries[cell] = digit
        new_givens[cell] = new_givens[cell] if digit == BLANK else BLANK
    filled = {cell for cell, digit in [*printed.items(), *written.items()] if digit != BLANK}
    sure_given, sure_entry = {*printed, *filled}, {*written, *filled}
    changed = replace(
        verdict,
        givens="".join(new_givens),
        entries="".join(new_entries),
        unsettled=tuple(cell for cell in verdict.unsettled if cell not in sure_given),
        repairs=tuple(repair for repair in verdict.repairs if repair.cell not in sure_given),
        unclear=tuple(cell for cell in verdict.unclear if cell not in sure_entry),
        wrong_notes=(),
        remaining=None,
        advice=None,
        openness=None,
        difficulty=None,
    )
    changed = replace(
        changed,
        changed=_changes(verdict, changed.digits),
        candidates=_candidates(changed, candidates or {}),
    )
    if changed.givens != verdict.givens:
        changed = _doubting_repaired_sums(changed)
    judged = judge(changed)
    # `judge` has weighed the lost sums, but not a given that shares its cell with one.
    lost = {cage.cells[0] for cage in changed.rules.lost_cages} - {*grid.filled(changed.givens)}
    if not (unsettled := tuple(cell for cell in changed.unsettled if cell not in lost)):
        return judged
    # Cells are still in doubt. An answer stands if it stood before, or does not rest on them.
    stood = verdict.answered and changed.givens == verdict.givens
    if judged.solution and (stood or _stands_without(changed, unsettled)):
        return answer(replace(judged, unsettled=unsettled), judged.solution)
    return unsure(changed, unsettled)


def _changes(before: Verdict, digits: str) -> tuple[Repair, ...]:
    """Where these digits differ from those first read, over however many corrections."""
    read = dict(enumerate(before.digits)) | {change.cell: change.read for change in before.changed}
    return tuple(
        Repair(cell, read[cell], now) for cell, now in enumerate(digits) if now != read[cell]
    )


def _candidates(verdict: Verdict, changes: CandidateChanges) -> pencil.Pencilled:
    """A cell that is named has these in place of its own, and one that is filled has none."""
    try:
        by_cell = dict(verdict.candidates) | pencil.by_cell(changes, verdict.rules)
    except ValueError as error:
        raise UsageError(f"Cannot set the candidates: {error}.") from error
    return pencil.in_empty_cells(pencil.pencilled(by_cell), verdict.digits)


def _stands_without(verdict: Verdict, cells: Cells) -> bool:
    """What is in doubt at a cell may be its given, its cage, or a jigsaw's wall beside it."""
    if verdict.rules.units_of("region"):
        return False
    known = (cage for cage in verdict.rules.cages if cage.total != NO_SUM)
    sure = tuple(cage for cage in known if set(cells).isdisjoint(cage.cells))
    rules, givens = replace(verdict.rules, cages=sure), grid.without(verdict.givens, cells)
    return judge(replace(verdict, rules=rules, givens=givens)).answered


def _with_sums(verdict: Verdict, sums: Changes) -> Verdict:
    """A cell that is in no cage makes one with those that join it and are in none.

    Clearing a sum takes its cage away.
    """
    has, layout = describe(verdict.rules), verdict.rules.layout
    if not isinstance(sums, Mapping) or not has.cages:
        raise UsageError('Sums are corrected in a killer, by a mapping such as {"r1c1": 12}.')
    totals, named = {cage.cells: cage.total for cage in has.cages}, set[int]()
    for name, total in sums.items():
        try:
            cells = _cage_at(layout.index(name), totals, layout)
            if str(total) in (BLANK, "0"):
                totals.pop(cells, None)
            else:
                totals[cells] = NO_SUM if total == UNKNOWN_SUM else int(str(total))
        except ValueError as error:
            raise UsageError(f"Cannot set the sum {name}={total}: write r1c1=12.") from error
        named.update(cells)
    cages = tuple(Cage(*cage) for cage in totals.items())
    try:
        rules = build(replace(has, cages=cages, as_read=True))
    except BadPuzzle as error:
        raise UsageError(f"Cannot set those sums. {error}") from error
    for cage in rules.impossible_cages:
        if cage not in has.cages:  # a misprint may be confirmed, but not made
            raise UsageError(f"Cannot set those sums. {rules.why_impossible(cage)}")
    confirmed = replace(
        verdict,
        rules=rules,
        unsettled=tuple(
            cell for cell in verdict.unsettled if cell not in named or verdict.givens[cell] != BLANK
        ),
        sum_repairs=tuple(repair for repair in verdict.sum_repairs if repair.cell not in named),
    )
    if rules == verdict.rules:
        return confirmed
    return _doubting_repaired_sums(replace(confirmed, status="unsure"))


def _doubting_repaired_sums(verdict: Verdict) -> Verdict:
    """They followed from clues that have now changed, so each is again as it was first read."""
    if not (read := {repair.cell: repair.read or NO_SUM for repair in verdict.sum_repairs}):
        return verdict
    cages = (Cage(cage.cells, read.get(cage.cells[0], cage.total)) for cage in verdict.rules.cages)
    return replace(
        verdict,
        status="unsure",
        rules=replace(verdict.rules, cages=tuple(cages)),
        unsettled=tuple(sorted({*verdict.unsettled, *read})),
        sum_repairs=(),
    )


def _cage_at(cell: int, cages: Collection[Cells], layout: Layout) -> Cells:
    caged = {each: cage for cage in cages for each in cage}
    if cell in caged:
        return caged[cell]
    others = flood(cell, lambda each: {*layout.neighbours(each)} - caged.keys())
    return tuple(sorted({cell, *others}))


def under(verdict: Verdict, choice: Choice) -> Verdict:
    """The verdict by the rules that a person chose."""
    return with_rules(verdict, choice.over(verdict.rules))


def with_rules(verdict: Verdict, rules: Rules) -> Verdict:
    """What the old rules repaired is in doubt again. A wall or cage that was moved is not."""
    if rules == verdict.rules:
        return verdict
    moved = _groups(verdict.rules) - _groups(rules)
    confirmed = {cell for cells, _ in moved for cell in cells if verdict.givens[cell] == BLANK}
    unsettled = {*verdict.unsettled, *(repair.cell for repair in verdict.repairs)} - confirmed
    kept = {cage.cells[0] for cage in rules.cages if cage in verdict.rules.cages}
    changed = replace(
        verdict,
        status="unsure",
        rules=rules,
        unsettled=tuple(sorted(unsettled)),
        sum_repairs=tuple(repair for repair in verdict.sum_repairs if repair.cell in kept),
    )
    return correct(_doubting_repaired_sums(changed), {}, {})


def _groups(rules: Rules) -> set[tuple[Cells, int]]:
    """Its regions, and its cages with their sums."""
    regions = {(unit.cells, 0) for unit in rules.units_of("box", "region")}
    return regions | {(cage.cells, cage.total) for cage in rules.cages}


def _parsed(changes: Changes, rules: Rules) -> dict[int, str]:
    if not isinstance(changes, Mapping):
        raise UsageError('Corrections are a mapping, such as {"r3c4": 7}.')
    if not changes:
        return {}
    # The print's own symbols come last, so that they win: in a 0-F grid, 0 does not clear.
    meanings = {"0": BLANK, BLANK: BLANK} | {digit.lower(): digit for digit in rules.digits}
    meanings |= {rules.symbol(digit).lower(): digit for digit in rules.digits}
    parsed = {}
    for name, symbol in changes.items():
        try:
            parsed[rules.layout.index(name)] = meanings[str(symbol).lower()]
        except (KeyError, ValueError) as error:
            last = rules.layout.name(rules.layout.cells[-1])
            raise UsageError(
                f"Cannot set {name}={symbol}: name a cell from r1c1 to {last} and a digit from "
                f"{rules.symbols[0]} to {rules.symbols[-1]}, as in r3c4=2, or r3c4=. to clear it."
            ) from error
    return parsed
