"""Lattice -> cell readings, by either engine, and a killer's sums."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from sudoku_lens.errors import UsageError
from sudoku_lens.puzzle.rules import CLASSIC
from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.labels import MIRRORED, Kind, Sign
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.pixels import Pixels
from sudoku_lens.vision.ranks import median
from sudoku_lens.vision.read import builtin, cells, twins
from sudoku_lens.vision.read.cages import read_cages
from sudoku_lens.vision.read.candidates import read_candidates
from sudoku_lens.vision.read.company import cornered, glare_on_print, in_company, lettering
from sudoku_lens.vision.read.cut import Cut
from sudoku_lens.vision.read.marking import read_marking
from sudoku_lens.vision.read.ruling import read_ruling
from sudoku_lens.vision.reading import Caging, Look, Reading

LEGIBLE = 0.7  # probability of one symbol from which a cell is legible
MAX_HIDDEN = 0.5  # share of the cells; more, and it is a crossword or a word search
MIN_CERTAINTY = 0.6  # the average cell's best probability; below, the lattice lies on a texture
# Mirrored digits fainter than this show through; stronger, a selfie flipped them:
GHOST_CONTRAST = 0.3
MIN_CONTRAST = 0.035  # and below this nothing is print
MIN_VISIBLE = 0.25  # cells round a cell's middle that must be in the picture
SOME_SUMS = 0.06  # share of the cells that seem to hold one, from which cages are sought
LARGE_SUMS = 0.25  # share of a killer's sums that are more than any digit, at the least
FEW_DIGITS = 0.12  # as they are where a smaller share holds digits, too few to tell which way is up
# A grid that cannot be read is mentioned if:
SMALLEST_CELL = 8  # pixels
INKED = 0.1  # and its marks take this much of the paper's light
BLACK, FEWEST_BLACK = 0.3, 6  # of the paper's light; and so many such patches make a crossword
SHOWS_THROUGH = "its digits are so faint that they must show through from another page"
KILLER_SIZES = range(4, 10)

log = logging.getLogger("sudoku_lens.read")

Looker = Callable[[Cut], tuple[Look, int]]


class Engine(NamedTuple):
    """`look` gives the probabilities of a grid turned upright, and the pose in which it lay.

    `look_again` is slower and surer, and takes a grid that is upright already.
    """

    look: Looker
    look_again: Looker
    largest: int = 16  # the size of grid whose symbols it knows


BUILTIN = Engine(builtin.look, builtin.look_again)


def engine(name: str) -> Engine:
    if name == "builtin":
        return BUILTIN
    if name == "tesseract":
        from sudoku_lens.vision.read import tesseract

        tesseract.require()
        return Engine(tesseract.look, tesseract.look_again, largest=9)
    raise UsageError(f"No OCR engine is called {name!r}: use builtin or tesseract.")


def read(pixels: Pixels, lattice: Lattice, looker: Looker) -> Reading | None:
    """What a lattice holds, or None if that is not print."""
    cut = Cut.of(pixels, lattice)
    if fault := _plainly_no_puzzle(cut):
        _pass_over(lattice, fault)
        return None
    look, pose = looker(cut)
    cut = cut.upright(pose)
    papers, inks = cells.colours(cut.rgb, cut.ink, look.signs[:, Sign.SUM] > 0.5)
    likeness, glare = twins.compare(look, cut.ink), glare_on_print(look, cut.grey_ink)
    look = in_company(look, cut.ink, papers, inks, likeness, glare)
    look.kinds[_cut_off(cut.lattice.points, pixels.rgb.shape)] = np.eye(len(Kind))[Kind.HIDDEN]
    if fault := _not_print(look, cut, pose):
        _pass_over(lattice, fault)
        return None
    return Reading(
        cut.lattice,
        look,
        papers,
        inks,
        read_marking(cut, look),
        read_ruling(cut.flat),
        lettering(look, cut.ink),
        candidates=read_candidates(pixels, cut.lattice, look),
        cornered=cornered(look, cut.ink),
    )


def with_cages(pixels: Pixels, reading: Reading) -> Reading:
    """With a killer's sums and outlines, if it has any. They may show another way to be up."""
    look, lattice = reading.look, reading.lattice
    few_digits = legible(look).mean() < FEW_DIGITS
    summed = np.maximum(look.signs[:, Sign.SUM], reading.cornered)
    seem_caged = summed.mean() > SOME_SUMS
    if lattice.columns not in KILLER_SIZES or not (few_digits or seem_caged):
        return reading
    sharp = (pixels.sharper or pixels) if seem_caged else pixels
    if not (found := read_cages(sharp.grey, pixels.carried(lattice, sharp), summed, few_digits)):
        return reading
    caging, turns = found
    if turns:
        turned = read(pixels, lattice.turned(turns), lambda cut: (builtin.ask(cut)[0], 0))
        return replace(turned, caging=caging) if turned else reading
    return caged(reading, caging)


def caged(reading: Reading, caging: Caging) -> Reading:
    """Print in the corners is a killer's sums, or an app's digits if none is too large for one."""
    totals, kinds = caging.sums.argmax(axis=1), reading.look.kinds.copy()
    is_sum = (totals > 0) & reading.cornered
    has_large = (totals > reading.lattice.columns).sum() >= LARGE_SUMS * np.count_nonzero(totals)
    if is_sum.any() and not has_large:
        return reading
    kinds[is_sum] = np.eye(len(Kind))[Kind.BLANK]
    return replace(reading, look=reading.look._replace(kinds=kinds), caging=caging)


def looks_like_a_puzzle(pixels: Pixels, lattice: Lattice) -> bool:
    """Whether a grid has a 9x9's heavy lines, and marks in its cells, whatever they read as."""
    if lattice.columns != CLASSIC.size or lattice.cell_size < SMALLEST_CELL:
        return False
    cut = Cut.of(pixels, lattice)
    on_box_lines = read_ruling(cut.flat).walls.reshape(-1, CLASSIC.size - 1)[:, 2::3]
    inked = (cells.strokes(cut.ink) * cut.contrast > INKED).mean()
    return bool(on_box_lines.mean() > 0 and inked > FEW_DIGITS)


def legible(look: Look) -> Array:
    """Which cells plainly hold one symbol."""
    return look.filled * look.symbols.max(axis=1) > LEGIBLE


def _pass_over(lattice: Lattice, fault: str) -> None:
    log.info("Passed over the grid %s: %s.", geometry.where(lattice.points), fault)


def _plainly_no_puzzle(cut: Cut) -> str | None:
    """The commonest other grids in a puzzle book, told without reading every cell."""
    if cut.lattice.columns > CLASSIC.size and _black_squares(cut) >= FEWEST_BLACK:
        return "it has black squares, as a crossword has"
    if cut.contrast < GHOST_CONTRAST and builtin.is_mirrored(cut):
        return SHOWS_THROUGH
    return None


def _black_squares(cut: Cut) -> int:
    """How many separate groups of cells are solid black, on a grid that is mostly white."""
    lightest = cells.windows(cut.grey)[:, 8:-8:2, 8:-8:2].max(axis=(1, 2))
    black = (lightest < BLACK * median(lightest)).reshape(cut.lattice.columns, -1)
    return cv2.connectedComponents(black.astype(np.uint8))[0] - 1


def _not_print(look: Look, cut: Cut, pose: int) -> str | None:
    """Why these cells are no puzzle's, if they are not."""
    if look.kinds[:, Kind.HIDDEN].mean() > MAX_HIDDEN:
        return "most of its cells are covered, or hold something other than digits"
    # The digits' own contrast: text printed over a ghost is strong, and is no digit.
    strokes = cells.strokes(cut.ink)[legible(look)]
    enough = len(strokes) > FEW_DIGITS * len(look.kinds)
    contrast = cut.contrast * min(1, float(median(strokes)) if enough else 1)
    if enough and contrast < (GHOST_CONTRAST if pose >= MIRRORED else MIN_CONTRAST):
        return SHOWS_THROUGH
    certainty = np.maximum(look.filled * look.symbols.max(axis=1), 1 - look.filled)
    if certainty.mean() < MIN_CERTAINTY:
        return "its cells hold a texture rather than digits"
    return None


def _cut_off(lattice: Array, shape: tuple[int, ...]) -> Array:
    middle = geometry.centres(lattice)
    corners = lattice[:-1, :-1], lattice[1:, :-1], lattice[:-1, 1:], lattice[1:, 1:]
    seen = [geometry.within(middle + (c - middle) * 2 * MIN_VISIBLE, shape) for c in corners]
    return ~np.all(seen, axis=0).ravel()
