"""The pictures that the page shows of a sheet: the whole of it, and each grid straightened."""

from collections.abc import Callable

import numpy as np

from sudoku_lens.desk.forms import Json
from sudoku_lens.puzzle.grid import BLANK
from sudoku_lens.puzzle.verdict import PageResult, Verdict
from sudoku_lens.render import colours, reasons
from sudoku_lens.render.marks import Colour
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.pixels import Pixels, paper_of
from sudoku_lens.vision.read import cells

FLAT_SIDE = 900  # pixels of a straightened grid
LEAST_PITCH = 72  # pixels of one of its cells, so that a large grid is sharp when it is zoomed
BORDER = 0.125  # cells of the paper round it

Url = Callable[[Array], str]


def whole(pixels: Pixels, page: PageResult, url: Url) -> Json:
    width, height = pixels.size
    size = {"width": width, "height": height}
    return size | {"url": url(pixels.rgb), "warnings": reasons.warnings(page)}


def look(pixels: Pixels, page: PageResult, url: Url) -> Json:
    return {
        "flats": [_flat(pixels, each, url) if each.lattice else None for each in page.verdicts],
        "warnings": reasons.warnings(page),
    }


def _flat(pixels: Pixels, verdict: Verdict, url: Url) -> Json:
    pitch = max(8 * round(FLAT_SIDE / verdict.rules.layout.columns / 8), LEAST_PITCH)
    margin = round(BORDER * pitch)
    picture = pixels.straightened(Lattice.of(verdict.lattice or ()), pitch, margin)
    inner = cells.windows(picture[margin:-margin, margin:-margin], pitch, 0)
    papers = [paper_of(cell[::3, ::3]) for cell in inner]
    # An app may set its clues on tiles of another colour than the cells that are written in.
    unprinted = [papers[cell] for cell, given in enumerate(verdict.givens) if given == BLANK]
    usual = paper_of(np.array(unprinted or papers, np.uint8))
    answer = colours.form_for(colours.answer_colour(verdict), usual)
    inks = [_inks(paper, answer) for paper in papers]
    return {"url": url(picture), "border": BORDER, "inks": inks}


def _inks(paper: Colour, answer: Colour) -> Json:
    """The colours to write in on a cell. Where its own paper will not do, it needs a `plate`."""
    ground = colours.ground_for(answer, paper)
    inks = {"given": colours.TYPED_GIVEN, "entry": colours.TYPED_ENTRY, "answer": answer}
    legible = {name: colours.css(colours.legible(ink, ground)) for name, ink in inks.items()}
    return legible | {"paper": colours.css(ground), "plate": ground != paper}
