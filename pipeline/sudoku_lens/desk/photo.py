"""Read one picture, which has been decoded already."""

from collections.abc import Sequence

from sudoku_lens.puzzle.numbering import numbered
from sudoku_lens.puzzle.rules.choice import AUTO, Choice
from sudoku_lens.puzzle.verdict import PageResult
from sudoku_lens.vision.locate import checked_corners
from sudoku_lens.vision.numerals import with_numerals
from sudoku_lens.vision.page import solve_page
from sudoku_lens.vision.pixels import Pixels
from sudoku_lens.vision.read import engine

Corners = Sequence[Sequence[float]]


def read(
    pixels: Pixels,
    ocr: str = "builtin",
    choice: Choice = AUTO,
    corners: Corners | None = None,
    in_book: bool = False,
) -> PageResult:
    """Every puzzle in the picture, or only the one within four corners.

    A page `in_book` gets its numerals, for `numbered` to settle with those of the other pages.
    A picture on its own is numbered here, and only if it has several grids to tell apart.
    """
    quad = None if corners is None else checked_corners(corners)
    page = solve_page(pixels, engine(ocr), choice, quad)
    if in_book:
        return with_numerals(page, pixels)
    return next(numbered([with_numerals(page, pixels)])) if len(page.verdicts) > 1 else page
