"""The stages strung together for one page."""

from dataclasses import replace

import numpy as np

from sudoku_lens import geometry
from sudoku_lens.decide.puzzle import decide
from sudoku_lens.geometry import Array
from sudoku_lens.load.pixels import Pixels
from sudoku_lens.locate import SEED_SIDE, locate, snap
from sudoku_lens.locate.order import reading_order
from sudoku_lens.read import Engine, read
from sudoku_lens.results import Points, Puzzle

SMALL_CELL = 24  # pixels; a second look at smaller cells uses the page's full detail


def solve_page(page: Pixels, ocr: Engine, corners: Array | None = None) -> tuple[Puzzle, ...]:
    """Every puzzle on a page in reading order, or only the one within `corners`."""
    if corners is not None:
        page = page.sharper or page
        puzzles = _solve_all(
            page, [snap(page.grey, (corners / page.scale - 0.5).astype(np.float32))], ocr
        )
    else:
        puzzles = _solve_all(page, locate(page.grey), ocr)
        if _needs_closer_look(puzzles, page) and (page.sharper or max(page.grey.shape) > SEED_SIDE):
            page = page.sharper or page  # perhaps the grid is a small part of the picture
            closer = _solve_all(page, locate(page.grey, 2 * SEED_SIDE), ocr)
            puzzles = closer or puzzles
    return tuple(puzzles[k] for k in reading_order(list(map(_lattice, puzzles)), page.size))


def _needs_closer_look(puzzles: list[Puzzle], page: Pixels) -> bool:
    """Whether nothing was found but grids too small to read."""
    return all(
        puzzle.status == "unsure" and geometry.cell_size(_lattice(puzzle) / page.scale) < SMALL_CELL
        for puzzle in puzzles
    )


def _lattice(puzzle: Puzzle) -> Array:
    return np.reshape(puzzle.lattice or (), (10, 10, 2))


def _solve_all(page: Pixels, lattices: list[Array], ocr: Engine) -> list[Puzzle]:
    return [puzzle for lattice in lattices if (puzzle := _solve(page, lattice, ocr))]


def _solve(page: Pixels, lattice: Array, ocr: Engine) -> Puzzle | None:
    reading = read(page, lattice, ocr.look)
    if reading is None:
        return None
    lattice, puzzle = reading.lattice, decide(reading)
    points = (lattice + 0.5) * page.scale
    troubled = puzzle.corrected or puzzle.doubtful or puzzle.mistakes or not puzzle.answered
    if troubled and ocr.look_again and puzzle.status != "complete":
        if geometry.cell_size(lattice) < SMALL_CELL and page.sharper:
            page = page.sharper
        if second := read(page, (points / page.scale - 0.5).astype(np.float32), ocr.look_again):
            puzzle = decide(second)
    return replace(puzzle, corners=_points(geometry.corners(points)), lattice=_points(points))


def _points(points: Array) -> Points:
    return tuple((x, y) for x, y in points.astype(float).reshape(-1, 2).round(1).tolist())
