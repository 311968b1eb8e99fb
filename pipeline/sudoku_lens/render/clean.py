"""Marks that print a whole puzzle on blank paper: its lines, rules and digits."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.verdict import Verdict
from sudoku_lens.render.keypad import Keypad
from sudoku_lens.render.lesson import written_in
from sudoku_lens.render.marks import Colour, Digit, Fill, Line, Mark, box, digit_mark, disc, square
from sudoku_lens.render.overlay import remarks
from sudoku_lens.render.plan import Edge, Plan

INK, PENCIL, RULING, PAPER = (20, 20, 24), (110, 110, 116), (130, 130, 136), (255, 255, 255)
SHADES: dict[str, Colour] = {"window": (226, 226, 226), "even": (200, 200, 200)}
A4 = 595, 842  # points
PITCH, BORDER = 96, 48  # pixels, when it is saved as a picture
# In cells:
THIN, THICK = 0.02, 0.07
CAGE_INSET, CAGE_DASH, SUM_HEIGHT = 0.11, 0.06, 0.18


def clean_marks(verdict: Verdict) -> Iterator[Mark]:
    plan, verdict = Plan(verdict.rules), replace(verdict, lattice=None)  # It is on no picture.
    yield from _extras(plan)
    yield from _ruling(plan, lambda edge: edge.ruled, RULING, THIN)
    yield from _ruling(plan, lambda edge: edge.wall, INK, THICK)
    for cell in plan.cages:
        for ends in plan.cage_outline(cell, CAGE_INSET):
            yield Line(cell, ends, INK, THIN * 0.8, CAGE_DASH)
    for cell, total in plan.sums.items():
        yield from _sum(cell, total, _shade(plan, cell) or PAPER)
    for digits, colour in (verdict.givens, INK), (verdict.entries, PENCIL):
        for cell in grid.filled(digits):
            yield digit_mark(verdict.rules, cell, digits[cell], colour)
    yield from _pencilled(verdict)
    yield from remarks(verdict)


def _pencilled(verdict: Verdict) -> Iterator[Mark]:
    """The player's candidates, wherever no answer or hint takes their place."""
    taken = written_in(verdict.advice)
    for cell, digits in () if verdict.solution else verdict.candidates:
        if cell not in taken:
            yield from (Keypad(verdict, cell).digit(digit, PENCIL) for digit in digits)


def _shade(plan: Plan, cell: int) -> Colour | None:
    return next((SHADES[tag] for tag in plan.tags[cell] if tag in SHADES), None)


def _extras(plan: Plan) -> Iterator[Mark]:
    """Windows are shaded, diagonals drawn, even cells shaded and odd ones ringed."""
    for cell, tags in plan.tags.items():
        if shade := _shade(plan, cell):
            yield Fill(cell, square(0, 1), shade, 1)
        if "window" in tags and "even" in tags:
            yield Fill(cell, square(0.12, 0.88), SHADES["even"], 1)
        if "odd" in tags:
            yield Fill(cell, disc(0.4), SHADES["even"], 1)
    for unit in plan.rules.units_of("diagonal"):
        first, size = unit.cells[0], len(unit.cells)
        falling = unit.cells[1] - first > plan.layout.columns
        ends = ((0, 0), (size, size)) if falling else ((1, 0), (1 - size, size))
        yield Line(first, ends, (170, 170, 176), THIN)


def _ruling(
    plan: Plan, drawn: Callable[[Edge], bool], colour: Colour, width: float
) -> Iterator[Mark]:
    """A bar for each unbroken run of edges."""
    rows, columns, half = range(plan.layout.rows + 1), range(plan.layout.columns + 1), width / 2

    def runs(edges: list[Edge]) -> Iterator[tuple[float, float]]:
        for wanted, run in groupby(range(len(edges)), lambda k: drawn(edges[k])):
            if wanted and (steps := list(run)):
                yield steps[0] - half, steps[-1] + 1 + half

    for row in rows:
        for left, right in runs([plan.above(row, column) for column in columns]):
            yield Fill(0, box(left, row - half, right, row + half), colour, 1)
    for column in columns:
        for top, bottom in runs([plan.left_of(row, column) for row in rows]):
            yield Fill(0, box(column - half, top, column + half, bottom), colour, 1)


def _sum(cell: int, text: str, paper: Colour) -> Iterator[Mark]:
    left, width = CAGE_INSET - 0.05, 0.8 * SUM_HEIGHT * len(text) + 0.04
    yield Fill(cell, box(left, left, left + width, left + SUM_HEIGHT + 0.06), paper, 1)
    yield Digit(cell, text, INK, SUM_HEIGHT, left + width / 2, left + 0.02 + SUM_HEIGHT / 2)
