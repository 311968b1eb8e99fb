"""The edge: verdicts go out as public results, and results that a caller kept come back in."""

from sudoku_lens.desk.publish_hints import from_ambiguity, from_hint, to_ambiguity, to_hint
from sudoku_lens.errors import UsageError
from sudoku_lens.puzzle import pencil
from sudoku_lens.puzzle.fields import Correction, SumCorrection
from sudoku_lens.puzzle.order import corners_of
from sudoku_lens.puzzle.results import Page, Puzzle, check_fit
from sudoku_lens.puzzle.rules import Layout
from sudoku_lens.puzzle.verdict import PageResult, Repair, SumRepair, Verdict
from sudoku_lens.puzzle.why import Why
from sudoku_lens.render import reasons


def to_page(result: PageResult) -> Page:
    return Page(
        source=result.source,
        page=result.page,
        line=result.line,
        error=result.error,
        output=result.output,
        digest=result.digest,
        warnings=reasons.warnings(result),
        unread_grids=result.unread_grids,
        signed=result.signed,
        time=result.time,
        puzzles=tuple(map(to_puzzle, result.verdicts)),
    )


def to_puzzle(verdict: Verdict) -> Puzzle:
    layout, lattice = verdict.rules.layout, verdict.lattice
    return Puzzle(
        status=verdict.status,
        reason=reasons.reason(verdict) or None,
        why=None if verdict.answered else verdict.why,
        unknown_rule=verdict.unknown_rule,
        givens=verdict.givens,
        entries=verdict.entries,
        solution=verdict.solution,
        corners=corners_of(lattice) if lattice else None,
        lattice=lattice,
        corrected=_corrections(verdict.repairs, layout),
        changed=_corrections(verdict.changed, layout),
        doubtful=layout.names(verdict.worth_a_look),
        conflicts=layout.names(verdict.conflicts),
        mistakes=layout.names(verdict.mistakes),
        unclear=layout.names(verdict.unclear),
        notes=layout.names(verdict.notes),
        candidates=pencil.named(verdict.candidates, layout),
        wrong_notes=layout.names(verdict.wrong_notes),
        colours=verdict.colours,
        remaining=verdict.remaining,
        hint=to_hint(verdict.advice, verdict.rules) if verdict.advice else None,
        rules=verdict.rules,
        suggested=verdict.suggested,
        ambiguity=to_ambiguity(verdict.openness, layout) if verdict.openness else None,
        difficulty=verdict.difficulty,
        lettering=verdict.lettering,
        corrected_sums=tuple(
            SumCorrection(layout.name(each.cell), each.read, each.now)
            for each in verdict.sum_repairs
        ),
        key=verdict.key,
        number=verdict.number,
        number_inferred=verdict.number_inferred,
        numerals=verdict.numerals,
    )


def from_page(page: Page) -> PageResult:
    if not isinstance(page, Page):
        raise UsageError(f"Expected a Page, and was given {type(page).__name__}.")
    return PageResult(
        source=page.source,
        page=page.page,
        line=page.line,
        error=page.error,
        output=page.output,
        digest=page.digest,
        unread_grids=page.unread_grids,
        signed=page.signed,
        time=page.time,
        verdicts=tuple(map(from_puzzle, page.puzzles)),
    )


def from_puzzle(puzzle: Puzzle) -> Verdict:
    try:
        check_fit(puzzle)
    except (AttributeError, TypeError, ValueError) as error:
        raise UsageError(f"Not a puzzle that Sudoku Lens could have given: {error}.") from error
    layout = puzzle.rules.layout
    unclear = set(puzzle.unclear if puzzle.answered else ())
    return Verdict(
        rules=puzzle.rules,
        givens=puzzle.givens,
        entries=puzzle.entries,
        status=puzzle.status,
        why=puzzle.why or Why(stated=puzzle.reason),
        unknown_rule=puzzle.unknown_rule,
        solution=puzzle.solution,
        suggested=puzzle.suggested,
        lattice=None if puzzle.lattice is None else tuple((x, y) for x, y in puzzle.lattice),
        repairs=_repairs(puzzle.corrected, layout),
        changed=_repairs(puzzle.changed, layout),
        unsettled=layout.indexes(set(puzzle.doubtful) - unclear),
        unclear=layout.indexes(puzzle.unclear),
        conflicts=layout.indexes(puzzle.conflicts),
        mistakes=layout.indexes(puzzle.mistakes),
        notes=layout.indexes(puzzle.notes),
        candidates=pencil.from_named(puzzle.candidates, puzzle.rules),
        wrong_notes=layout.indexes(puzzle.wrong_notes),
        colours=puzzle.colours,
        remaining=puzzle.remaining,
        advice=from_hint(puzzle.hint, puzzle.rules) if puzzle.hint else None,
        openness=from_ambiguity(puzzle.ambiguity, layout) if puzzle.ambiguity else None,
        difficulty=puzzle.difficulty,
        lettering=puzzle.lettering,
        sum_repairs=tuple(
            SumRepair(layout.index(each.cell), each.read, each.now)
            for each in puzzle.corrected_sums
        ),
        key=puzzle.key,
        number=puzzle.number,
        number_inferred=puzzle.number_inferred,
        numerals=puzzle.numerals,
    )


def _corrections(repairs: tuple[Repair, ...], layout: Layout) -> tuple[Correction, ...]:
    return tuple(Correction(layout.name(each.cell), each.read, each.now) for each in repairs)


def _repairs(corrections: tuple[Correction, ...], layout: Layout) -> tuple[Repair, ...]:
    return tuple(Repair(layout.index(each.cell), each.read, each.now) for each in corrections)
