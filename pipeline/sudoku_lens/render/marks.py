"""What to draw on a puzzle, whatever it is drawn on. Places are fractions of a cell."""

import colorsys
from collections.abc import Iterator
from dataclasses import dataclass

from sudoku_lens import grid
from sudoku_lens.results import Points, Puzzle

Colour = tuple[int, int, int]

ANSWER_ON_LIGHT = (10, 80, 215), (0, 125, 60), (160, 30, 170)  # blue, green, purple
ANSWER_ON_DARK = (110, 200, 255), (120, 240, 130), (255, 160, 240)
MISTAKE, DOUBT, HIGHLIGHT = (222, 30, 40), (235, 135, 0), (255, 205, 0)
MIN_HUE_GAP = 0.14  # of the colour circle, between the answers and any ink on the page


@dataclass(frozen=True)
class Digit:
    cell: int
    text: str
    colour: Colour
    height: float = 0.56
    x: float = 0.5
    y: float = 0.5


@dataclass(frozen=True)
class Line:
    cell: int
    points: Points
    colour: Colour
    width: float = 0.055


@dataclass(frozen=True)
class Fill:
    cell: int
    points: Points
    colour: Colour | None  # None: the paper's own
    opacity: float


Mark = Digit | Line | Fill


def _square(low: float, high: float) -> Points:
    return (low, low), (high, low), (high, high), (low, high), (low, low)


def marks(puzzle: Puzzle) -> Iterator[Mark]:
    colour = answer_colour(puzzle)
    if puzzle.hint:
        for cell in map(grid.index, puzzle.hint.cells):
            yield Fill(cell, _square(0, 1), HIGHLIGHT, 0.3)
        if puzzle.hint.digit:
            cell = grid.index(puzzle.hint.cell)
            yield Fill(cell, _square(0.06, 0.94), None, 0.8)
            yield Line(cell, _square(0.06, 0.94), colour)
            yield Digit(cell, str(puzzle.hint.digit), colour)
    for cell in map(grid.index, puzzle.conflicts):
        yield Line(cell, _square(0.08, 0.92), MISTAKE)
    for cell in map(grid.index, puzzle.doubtful):
        if grid.name(cell) not in puzzle.conflicts:
            yield Line(cell, _square(0.08, 0.92), DOUBT, 0.04)
    for cell in map(grid.index, puzzle.mistakes):
        yield Line(cell, _square(0.08, 0.92), MISTAKE, 0.04)
        yield Line(cell, ((0.2, 0.8), (0.8, 0.2)), MISTAKE)
    if puzzle.solution:
        yield from _answers(puzzle, puzzle.solution, colour)


def _answers(puzzle: Puzzle, solution: str, colour: Colour) -> Iterator[Mark]:
    for cell in grid.CELLS:
        name = grid.name(cell)
        if puzzle.givens[cell] != "." or solution[cell] == ".":  # a solution may be given in part
            continue
        if puzzle.entries[cell] == ".":
            if name in puzzle.notes or name in puzzle.doubtful:
                yield Fill(cell, _square(0.07, 0.93), None, 0.72)
            yield Digit(cell, solution[cell], colour)
        elif name in puzzle.mistakes or name in puzzle.doubtful:
            yield Fill(cell, _square(0.56, 0.98), None, 0.92)
            yield Digit(cell, solution[cell], colour, 0.36, 0.77, 0.77)


def paper_colour(puzzle: Puzzle) -> Colour:
    return _rgb(puzzle.colours[0]) if puzzle.colours else (255, 255, 255)


def answer_colour(puzzle: Puzzle) -> Colour:
    """The first colour of the palette that neither the print nor the pen has."""
    paper, inks = paper_colour(puzzle), [_rgb(text) for text in puzzle.colours[1:]]
    palette = ANSWER_ON_DARK if inks and sum(inks[0]) > sum(paper) else ANSWER_ON_LIGHT
    taken = [hue for hue, saturation, value in map(_hsv, inks) if saturation * value > 0.13]
    for colour in palette:
        if all(abs((_hsv(colour)[0] - hue + 0.5) % 1 - 0.5) > MIN_HUE_GAP for hue in taken):
            return colour
    return palette[-1]


def _hsv(colour: Colour) -> tuple[float, float, float]:
    return colorsys.rgb_to_hsv(*(channel / 255 for channel in colour))


def _rgb(text: str) -> Colour:
    red, green, blue = bytes.fromhex(text[1:])
    return red, green, blue
