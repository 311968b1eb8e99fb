"""Every puzzle on one page: find its grids, examine each, and put them in order."""

from collections.abc import Iterable
from dataclasses import replace

from sudoku_lens.puzzle.fields import UnreadGrid
from sudoku_lens.puzzle.order import corners_of, reading_order
from sudoku_lens.puzzle.rules.choice import Choice
from sudoku_lens.puzzle.verdict import PageResult, Verdict
from sudoku_lens.vision import geometry
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.locate import CLOSER, Located, locate, snap
from sudoku_lens.vision.pixels import Pixels
from sudoku_lens.vision.read import Engine, looks_like_a_puzzle
from sudoku_lens.vision.stages import SMALL_CELL, examine, log

DETAILED = 2000  # pixels of its long side, from which a page is searched closer as it is
TINY_CELL = 14  # pixels; smaller cells are read from the page's full detail at once

Found = dict[Lattice, Verdict]  # each lattice is upright, and in the page's units


def solve_page(
    pixels: Pixels, ocr: Engine, choice: Choice, corners: Lattice | None = None
) -> PageResult:
    """Every puzzle on a page in reading order, or only the one within `corners`."""
    if corners is not None:
        pixels = pixels.sharper or pixels
        located = Located([snap(pixels.grey, pixels.to_pixels(corners))], [])
    else:
        log.info("Looking for grids in %d x %d pixels.", *pixels.grey.shape[::-1])
        located = locate(pixels.grey)
    found = _examined(pixels, located.lattices, ocr, choice)
    unread = _unread_grids(pixels, located, found)
    has_more = corners is None and _needs_closer_look(found, pixels)
    if has_more and (max(pixels.grey.shape) > min(CLOSER) or pixels.sharper):
        found = _look_closer(pixels, ocr, choice) or found
    still_unread = tuple(grid for lattice, grid in unread.items() if not lattice.overlaps(found))
    return PageResult(verdicts=in_order(found, pixels), unread_grids=still_unread)


def in_order(found: Found, pixels: Pixels) -> tuple[Verdict, ...]:
    """Each with its lattice, as `PageResult` has them."""
    placed = [(lattice.listed(), verdict) for lattice, verdict in found.items()]
    order = reading_order([corners_of(points) for points, _ in placed], pixels.size)
    return tuple(replace(placed[k][1], lattice=placed[k][0]) for k in order)


def _unread_grids(pixels: Pixels, located: Located, found: Found) -> dict[Lattice, UnreadGrid]:
    """In the page's units."""
    cut_off = [pixels.to_page(part) for part in located.cut_off]
    illegible = [
        pixels.to_page(lattice)
        for lattice in located.lattices
        if not pixels.to_page(lattice).overlaps([*found, *cut_off])
        and looks_like_a_puzzle(pixels, lattice)
    ]

    def unread(lattice: Lattice) -> UnreadGrid:
        centres = geometry.centres(lattice.points)
        shown = geometry.within(pixels.to_pixels(Lattice(centres)).points, pixels.grey.shape)
        x, y = centres[shown].mean(axis=0).tolist()
        return UnreadGrid("cut_off" if lattice in cut_off else "illegible", (round(x), round(y)))

    return {lattice: unread(lattice) for lattice in (*cut_off, *illegible)}


def _look_closer(pixels: Pixels, ocr: Engine, choice: Choice) -> Found:
    """Perhaps the grid is a small part of the picture."""
    sharp = (max(pixels.grey.shape) <= DETAILED and pixels.sharper) or pixels
    log.info("Looking closer, in %d x %d pixels.", *sharp.grey.shape[::-1])
    largest = SMALL_CELL * max(sharp.grey.shape) / max(pixels.grey.shape)
    return _examined(sharp, locate(sharp.grey, CLOSER, (), largest).lattices, ocr, choice)


def _needs_closer_look(found: Found, pixels: Pixels) -> bool:
    """Whether nothing was found but grids too small to read."""
    return all(
        verdict.status == "unsure" and pixels.to_pixels(lattice).cell_size < SMALL_CELL
        for lattice, verdict in found.items()
    )


def _examined(pixels: Pixels, lattices: Iterable[Lattice], ocr: Engine, choice: Choice) -> Found:
    found = {}
    for lattice in lattices:
        legible = pixels.detailed(lattice, TINY_CELL)
        if examined := examine(legible, pixels.carried(lattice, legible), ocr, choice):
            reading, verdict = examined
            found[legible.to_page(reading.lattice)] = verdict
    return found
