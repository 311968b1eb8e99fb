"""The marks that show a verdict: answers, mistakes, doubts, changes and a hint."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.verdict import Verdict
from sudoku_lens.render import colours
from sudoku_lens.render.colours import CHANGED, DOUBT, MISTAKE, TYPED_ENTRY, TYPED_GIVEN
from sudoku_lens.render.keypad import Keypad
from sudoku_lens.render.lesson import lesson, numbers, written_in
from sudoku_lens.render.marks import HEIGHT, Colour, Digit, Fill, Line, Mark, digit_mark, square

LEGIBLE = 11  # pixels, the height of the smallest digit of a hint
SHORTEST, TALLEST = 0.28, 0.68  # in cells, of a digit that follows the print
CORNER = (0.74, 0.06), (0.94, 0.06), (0.94, 0.26), (0.74, 0.06)  # that marks a cell as changed


def marks(verdict: Verdict) -> Iterator[Mark]:
    """All that goes on the picture that the puzzle was read from."""
    yield from _typed_over(verdict)
    yield from _over_notes(verdict)
    yield from remarks(verdict)


def enlargement(verdict: Verdict, cell_size: float) -> int:
    """How many times larger a picture with cells of this size must be, for a hint to be read."""
    if not (verdict.advice and verdict.advice.steps):
        return 1
    smallest = min(mark.height for mark in marks(verdict) if isinstance(mark, Digit))
    return math.ceil(LEGIBLE / max(smallest * cell_size, 1))


def _typed_over(verdict: Verdict) -> Iterator[Mark]:
    """What a person changed, in place of what the picture has there."""
    for cell in (change.cell for change in verdict.changed):
        yield Fill(cell, square(0.07, 0.93), None, 0.96)
        if (digit := verdict.digits[cell]) != grid.BLANK:
            ink = TYPED_ENTRY if verdict.givens[cell] == grid.BLANK else TYPED_GIVEN
            yield _like_the_print(digit_mark(verdict.rules, cell, digit, ink), verdict)


def _over_notes(verdict: Verdict) -> Iterator[Mark]:
    """The picture's own candidates are covered where a hint writes, lest the two be mixed."""
    if advice := verdict.advice:
        noted = written_in(advice) & {*verdict.notes, *dict(verdict.candidates)}
        for cell in sorted(noted):
            outline = Keypad(verdict, cell).outline if verdict.rules.cages else square(0.04, 0.96)
            yield Fill(cell, outline, None, 1)


def remarks(verdict: Verdict) -> Iterator[Mark]:
    """All that goes on a grid that shows the puzzle's digits already."""
    colour = colours.answer_colour(verdict)
    yield from (Fill(change.cell, CORNER, CHANGED, 1) for change in verdict.changed)
    if verdict.advice or verdict.openness:
        yield from numbers(verdict.rules, colour)
        yield from lesson(verdict, colour)
    for cell in verdict.conflicts:
        yield Line(cell, square(0.08, 0.92), MISTAKE)
    for cell in verdict.worth_a_look:
        if cell not in verdict.conflicts:
            yield Line(cell, square(0.08, 0.92), DOUBT, 0.04)
    for cell in verdict.mistakes:
        yield Line(cell, square(0.08, 0.92), MISTAKE, 0.04)
        yield Line(cell, ((0.2, 0.8), (0.8, 0.2)), MISTAKE)
    for cell in verdict.wrong_notes:
        yield from (Line(cell, side, MISTAKE, 0.04, 0.1) for side in pairwise(square(0.04, 0.96)))
    if verdict.solution:
        yield from _answers(verdict, verdict.solution, colour)


def _answers(verdict: Verdict, solution: str, colour: Colour) -> Iterator[Mark]:
    doubtful = verdict.worth_a_look
    for cell in grid.filled(solution):  # a solution may be given in part
        if verdict.givens[cell] != grid.BLANK:
            continue
        digit = _like_the_print(digit_mark(verdict.rules, cell, solution[cell], colour), verdict)
        if verdict.entries[cell] == grid.BLANK:
            if cell in verdict.notes or cell in doubtful:
                yield Fill(cell, square(0.07, 0.93), None, 0.72)
            yield digit
        elif cell in verdict.mistakes or cell in doubtful:
            yield Fill(cell, square(0.56, 0.98), None, 0.92)
            yield replace(digit, height=0.36 / len(digit.text) ** 0.5, x=0.77, y=0.77)


def _like_the_print(digit: Digit, verdict: Verdict) -> Digit:
    if not (lettering := verdict.lettering):
        return digit
    tallest = TALLEST if digit.height == HEIGHT else digit.height
    height = min(max(lettering.height, SHORTEST), tallest)
    return replace(digit, height=height, weight=lettering.weight)
