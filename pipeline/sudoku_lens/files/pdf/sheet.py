"""A run's puzzles typeset afresh for print, and then their answers."""

import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import BinaryIO

from sudoku_lens.errors import UsageError
from sudoku_lens.files.pdf import writing as pdf
from sudoku_lens.files.pdf.face import Face
from sudoku_lens.files.pdf.pen import DIGIT_HEIGHT, Caption, Drawing
from sudoku_lens.puzzle.proof.items import Item
from sudoku_lens.puzzle.verdict import Verdict
from sudoku_lens.render.clean import INK, PAPER, RULING, clean_marks
from sudoku_lens.render.marks import Digit, Mark
from sudoku_lens.render.sheet import Design, Leaf, Placed, leaves
from sudoku_lens.vision.lattice import Lattice

BLACK = 0, 0, 0
# Heights of capitals, in points:
TITLE, LONG_TITLE, SECTION, CAPTION, FOLIO = 12.0, 7.5, 8.0, 7.0, 6.5
# In points:
BESIDE_TITLE = 60  # that are left for the section's name
OVER_GRID = 7  # from a caption's baseline
DIGIT = 0.48  # of a cell, at most
LEADING = 1.7  # of a height
MOST_TITLE_LINES = 2

IN_POINTS = Lattice.flat(1, 1, 1, 0)


class Press:
    def __init__(self, design: Design) -> None:
        """A title that cannot be printed is refused here, before any work."""
        self.design, self._title = design, _title(design, Face())

    def write(self, puzzles: Sequence[Item], file: BinaryIO) -> None:
        design, face = self.design, Face()
        pages = (
            [
                (IN_POINTS, [*self._title, *_furniture(leaf, number, design, face)], PAPER),
                *(_drawing(each, leaf.section, face) for each in leaf.grids),
            ]
            for number, leaf in enumerate(leaves(puzzles, design), 1)
        )
        pdf.write_new(pages, design.size, file, face, design.title)


def _width(text: str, height: float, face: Face) -> float:
    return face.width(text) * height / DIGIT_HEIGHT


def _title(design: Design, face: Face) -> list[Caption]:
    """A long one is set smaller, and then on two lines."""
    if not (title := design.title):
        return []
    face.check(title, "the title")
    room, margin = design.size[0] - 2 * design.margin - BESIDE_TITLE, design.margin
    height = min(TITLE, room / max(_width(title, 1, face), 1))
    if height >= LONG_TITLE:
        return [Caption(0, title, BLACK, height, margin, margin + TITLE)]
    for letters in range(min(len(title), int(room)), 0, -1):
        lines = textwrap.wrap(title, letters)
        if len(lines) > MOST_TITLE_LINES:
            break
        if all(_width(line, LONG_TITLE, face) <= room for line in lines):
            baselines = (margin + TITLE + k * LEADING * LONG_TITLE for k in range(len(lines)))
            pairs = zip(lines, baselines, strict=True)
            return [Caption(0, line, BLACK, LONG_TITLE, margin, y) for line, y in pairs]
    raise UsageError(f"The title does not fit on two lines of {design.paper} paper: shorten it.")


def _furniture(leaf: Leaf, number: int, design: Design, face: Face) -> Iterator[Caption]:
    """The section's name at the head, and the page's number at the foot."""
    (width, height), margin, name = design.size, design.margin, leaf.section.capitalize()
    if design.title:
        left = width - margin - _width(name, SECTION, face)
        yield Caption(0, name, BLACK, SECTION, left, margin + TITLE)
    else:
        yield Caption(0, name, BLACK, TITLE, margin, margin + TITLE)
    middle = (width - _width(str(number), FOLIO, face)) / 2
    yield Caption(0, str(number), BLACK, FOLIO, middle, height - margin)


def _drawing(placed: Placed, section: str, face: Face) -> Drawing:
    (item, caption), corner, pitch = placed
    rules = item.verdict.rules
    digits = item.verdict.givens if section == "puzzles" else item.verdict.solution or ""
    bare = Verdict(rules=rules, givens=digits, entries=rules.layout.empty)
    marks = map(_in_print, clean_marks(bare))
    side = rules.layout.rows
    height = min(CAPTION, side * pitch / _width(caption, 1, face))
    over = Caption(0, caption, BLACK, height / pitch, 0, -OVER_GRID / pitch)
    return Lattice.flat(side, side, pitch, corner), [over, *marks], PAPER


def _in_print(mark: Mark) -> Mark:
    """Digits and lines are solid ink. Only shading and diagonals are tints of it."""
    if isinstance(mark, Digit):
        mark = replace(mark, height=min(mark.height, DIGIT))
    return replace(mark, colour=BLACK) if mark.colour in (INK, RULING) else mark
