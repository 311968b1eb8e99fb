"""The verdict on digits that are known: typed, read with confidence, or confirmed by a person."""

from contextlib import suppress
from dataclasses import replace

from sudoku_lens.errors import BadPuzzle
from sudoku_lens.puzzle import grid, open_sums, pencil
from sudoku_lens.puzzle.grid import Cells
from sudoku_lens.puzzle.rules import Limit
from sudoku_lens.puzzle.rules.choice import EXTRAS, Choice
from sudoku_lens.puzzle.solve.search import OutOfBudget, first_two
from sudoku_lens.puzzle.typed import Typed
from sudoku_lens.puzzle.verdict import Verdict
from sudoku_lens.puzzle.why import Doubt, Why

SUGGESTION_BUDGET = 20_000  # moves; a published puzzle needs far fewer


def judge_typed(typed: Typed, choice: Choice) -> Verdict:
    if typed.error:
        raise typed.error
    verdict = Verdict(
        rules=choice.over(typed.rules),
        givens=typed.givens,
        entries=typed.entries,
        unclear=typed.unclear,
        key=typed.key,
        candidates=pencil.in_empty_cells(typed.candidates, grid.merge(typed.givens, typed.entries)),
    )
    if not typed.unsure:
        return judge(verdict)
    # An export that names no cell leaves them all in doubt, so that no one correction settles it.
    doubted = unsure(verdict, typed.doubtful or verdict.rules.layout.cells)
    return doubted if typed.doubtful else replace(doubted, why=Why("exported"))


def judge(verdict: Verdict) -> Verdict:
    """Status, solution and mistakes, taking the givens as certain."""
    verdict = replace(
        verdict, why=Why(), solution=None, suggested=(), unsettled=(), conflicts=(), mistakes=()
    )
    if verdict.rules.lost_cages:
        return _with_lost_sums(verdict)
    try:
        found = first_two(verdict.rules, verdict.givens)
    except OutOfBudget:
        return replace(verdict, status="unsure", why=Why("budget"))
    if len(found) == 1:
        return answer(verdict, found[0])
    if found:
        return _several(verdict)
    return _blaming_sums(replace(verdict, status="unsolvable", conflicts=_clashes(verdict)))


def _clashes(verdict: Verdict) -> Cells:
    return tuple(verdict.rules.clashes(verdict.givens))


def _blaming_sums(verdict: Verdict) -> Verdict:
    """With the cages that may be why it has no solution."""
    remedies = open_sums.remedies(verdict.rules, verdict.givens)
    suspects = (
        cell for cage in (*verdict.rules.impossible_cages, *remedies) for cell in cage.cells
    )
    conflicts = tuple(sorted({*verdict.conflicts, *suspects}))
    return replace(verdict, why=replace(verdict.why, remedies=remedies), conflicts=conflicts)


def _with_lost_sums(verdict: Verdict) -> Verdict:
    if solution := open_sums.sure_solution(
        verdict, {cage: {} for cage in verdict.rules.lost_cages}
    ):
        return answer(open_sums.mended(verdict, solution), solution)
    return unsure(verdict, ())


def answer(verdict: Verdict, solution: str) -> Verdict:
    """The puzzle with its one solution. An unclear entry is never called a mistake."""
    wrong = grid.differing(verdict.entries, solution)
    return replace(
        verdict,
        status="solved" if grid.BLANK in verdict.givens else "complete",
        why=Why(),
        solution=solution,
        conflicts=(),
        mistakes=tuple(cell for cell in wrong if cell not in verdict.unclear),
    )


def unsure(verdict: Verdict, unsettled: Cells, doubts: tuple[Doubt, ...] = ()) -> Verdict:
    """`doubts` says what is left open, if that is more than these cells' givens."""
    lost = (cage.cells[0] for cage in verdict.rules.lost_cages)
    doubted = (cell for doubt in doubts for cell in doubt.cells)
    verdict = replace(
        verdict,
        status="unsure",
        why=Why(doubts=tuple(dict.fromkeys(doubts))),
        solution=None,
        suggested=(),
        unsettled=tuple(sorted({*unsettled, *lost, *doubted})),
        conflicts=_clashes(verdict),
        mistakes=(),
    )
    return verdict if verdict.rules.sums_hold else _blaming_sums(verdict)


def _several(verdict: Verdict) -> Verdict:
    """A caption may state a rule that the grid does not show. Such a rule is only suggested."""
    suggested = []
    for extra in EXTRAS:
        with suppress(BadPuzzle, OutOfBudget):  # not every size has windows
            rules = Choice(("auto", extra)).over(verdict.rules)
            if len(first_two(rules, verdict.givens, SUGGESTION_BUDGET)) == 1:
                suggested.append(extra)
    why = Why(candidates_settle=bool(verdict.candidates) and _candidates_settle(verdict))
    return replace(verdict, status="multiple", suggested=tuple(suggested), why=why)


def _candidates_settle(verdict: Verdict) -> bool:
    """Whether they leave one solution, as in a sukaku, whose candidates are its clues."""
    limits = (Limit("noted", digits, (cell,)) for cell, digits in verdict.candidates)
    rules = replace(verdict.rules, limits=(*verdict.rules.limits, *limits))
    with suppress(OutOfBudget):
        return len(first_two(rules, verdict.givens, SUGGESTION_BUDGET)) == 1
    return False
