"""Weigh the proposals of a picture's rules against each other, as `givens` does its digits.

The picture chooses the rules. A dearer proposal may win where the likeliest has no solution, but
only if none with another solution comes close. It never wins for having one solution, not several.
"""

from dataclasses import replace

from sudoku_lens.puzzle import open_sums
from sudoku_lens.puzzle.judge import judge, unsure
from sudoku_lens.puzzle.rules import Cage
from sudoku_lens.puzzle.rules.choice import Choice
from sudoku_lens.puzzle.rules.kinds import build
from sudoku_lens.puzzle.verdict import Verdict
from sudoku_lens.puzzle.why import Doubt
from sudoku_lens.vision.decide.parity import by_parity
from sudoku_lens.vision.decide.puzzle import decide
from sudoku_lens.vision.reading import Reading
from sudoku_lens.vision.recognise.shown import RIVAL_COST, Proposal, Shown

MAX_REPAIR = 9.0  # nats that a proposal may cost, and win
REPAIRED_GIVEN = 3.0  # added for each given that a proposal needs changed


def choose_rules(reading: Reading, shown: Shown, choice: Choice) -> Verdict:
    if "classic" in choice.kinds:  # the person overrules whatever else the picture shows
        shown = Shown(shown.proposals[:1])
    verdict = _best(reading, shown, choice)
    if verdict.status in ("multiple", "unsure") and "auto" in choice.kinds and not shown.unread:
        verdict = _with_shading(reading, shown, verdict)
    if shown.unknown_rule and not verdict.answered:
        return replace(verdict, unknown_rule=True)
    return verdict


def _with_shading(reading: Reading, shown: Shown, plain: Verdict) -> Verdict:
    """Unsure, if it would have an answer with or without the shades that are in doubt."""
    verdict = by_parity(reading, shown.shaded, plain)
    if verdict.answered or not shown.half_shaded:
        return verdict
    others = {*shown.shaded} | {*shown.half_shaded}, {*shown.shaded} - {*shown.half_shaded}
    if any(by_parity(reading, tuple(sorted(cells)), plain).answered for cells in others):
        doubts = tuple(Doubt("shade", (cell,)) for cell in shown.half_shaded)
        return _in_doubt(plain, (*plain.why.doubts, *doubts))
    return verdict


def _best(reading: Reading, shown: Shown, choice: Choice) -> Verdict:
    def under(proposal: Proposal) -> Verdict:
        return decide(reading, choice.over(build(proposal.rules)))

    first = under(shown.proposals[0])
    if shown.unread:
        return _in_doubt(first, shown.unread)
    answers: list[tuple[float, Proposal, Verdict]] = []
    limit, several = MAX_REPAIR, False
    for proposal in shown.proposals:
        if proposal.cost > limit:
            break
        verdict = first if proposal is shown.proposals[0] else under(proposal)
        as_likely = not answers or proposal.cost <= answers[0][1].cost
        several |= as_likely and _has_several(verdict)
        is_a_clash = first.status == "unsolvable" and first.rules.sums_hold
        if verdict.answered:
            cost = proposal.cost + REPAIRED_GIVEN * len(verdict.repairs)
            limit = min(limit, cost + RIVAL_COST) if answers else cost + RIVAL_COST
            answers.append((cost, proposal, verdict))
        elif is_a_clash and not (proposal.changes or answers):
            first = verdict  # what looked like a rule is a design
    close = (each for each in shown.proposals if each.cost < RIVAL_COST)
    doubts = (*shown.doubts, *(change for each in close for change in each.changes))
    if not answers or several:
        return _in_doubt(first, doubts) if doubts or first.answered else first
    least, proposal, verdict = min(answers, key=lambda answer: answer[0])
    for cost, other, rival in answers:
        if cost < least + RIVAL_COST and rival.solution != verdict.solution:
            repaired = tuple(repair.cell for repair in (*verdict.repairs, *rival.repairs))
            verdict = replace(_as_read(verdict, proposal), unsettled=repaired)
            return _in_doubt(verdict, (*shown.doubts, *proposal.changes, *other.changes))
    read = _as_read(verdict, proposal)
    if read.rules == verdict.rules:
        return verdict
    return _with_sums_repaired(read, proposal, verdict.rules.cages) or _in_doubt(read, doubts)


def _with_sums_repaired(
    read: Verdict, proposal: Proposal, needed: tuple[Cage, ...]
) -> Verdict | None:
    """None unless the picture allows each change, and the solution has no rival."""
    totals = {cage.cells: cage.total for cage in needed}
    changed = [each for each in proposal.sums if each.cage not in needed]
    if not all(each.may_become(totals[each.cage.cells]) for each in changed):
        return None
    solution = open_sums.sure_solution(read, {each.cage: each.costs for each in changed})
    return open_sums.mended(read, solution) if solution else None


def _has_several(verdict: Verdict) -> bool:
    """As it is read, whether or not some cells are in doubt."""
    if verdict.status == "unsure" and verdict.rules.sums_hold:
        verdict = judge(verdict)
    return verdict.status == "multiple"


def _as_read(verdict: Verdict, proposal: Proposal) -> Verdict:
    """With no sum changed, so that confirming the reading confirms only what is printed."""
    if not verdict.rules.cages:
        return verdict
    cages = tuple(each.cage for each in proposal.sums)
    return replace(verdict, rules=replace(verdict.rules, cages=cages))


def _in_doubt(verdict: Verdict, doubts: tuple[Doubt, ...]) -> Verdict:
    return unsure(verdict, verdict.unsettled, doubts)
