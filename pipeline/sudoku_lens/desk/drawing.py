"""Marks as JSON, with their colours settled, for the live view to draw."""

from collections.abc import Iterable

from sudoku_lens.desk.forms import Json
from sudoku_lens.render.colours import colour_on, css
from sudoku_lens.render.marks import THICKENING, Colour, Digit, Line, Mark


def drawing(marks: Iterable[Mark], paper: Colour) -> list[Json]:
    return [
        {"cell": mark.cell, "colour": css(colour_on(paper, mark))} | _shape(mark) for mark in marks
    ]


def _shape(mark: Mark) -> Json:
    if isinstance(mark, Digit):
        outline = round(2 * THICKENING * mark.height * mark.weight, 3)
        return {
            "text": mark.text,
            "height": mark.height,
            "x": mark.x,
            "y": mark.y,
            "width": outline,
        }
    points = " ".join(f"{x:.3f},{y:.3f}" for x, y in mark.points)
    if isinstance(mark, Line):
        return {"line": points, "width": mark.width, "dash": mark.dash}
    return {"fill": points, "opacity": mark.opacity}
