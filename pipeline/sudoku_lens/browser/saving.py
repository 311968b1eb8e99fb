"""The reply to `save`. The marks are placed and coloured here, and the browser paints them."""

import math
from collections.abc import Iterable, Iterator

import js_painting
import numpy as np
from pyodide.ffi import to_js

from sudoku_lens.browser import pictures
from sudoku_lens.browser.pictures import Blob
from sudoku_lens.browser.reading import Brought, kind_of, needing_a_computer
from sudoku_lens.desk.forms import Json, Work
from sudoku_lens.desk.stages import as_shown
from sudoku_lens.puzzle.verdict import Verdict
from sudoku_lens.render import clean, overlay
from sudoku_lens.render.colours import colour_on, css
from sudoku_lens.render.marks import THICKENING, Colour, Digit, Line, Mark
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.pixels import Pixels, paper_of
from sudoku_lens.vision.read import cells

MOST_PIXELS = 16_000_000  # that a canvas may have in Safari
SAMPLES = 12  # along a cell's side, from which the colour of its paper is taken
NUDGE = 0.1  # cells; the step by which the slant of the paper under a digit is found


async def saved(work: Work, file: Brought) -> Blob:
    if work.wanted != "picture":
        raise needing_a_computer("Saving a book or its report")
    verdicts = as_shown(work).verdicts
    if await kind_of(file) == "TEXT":
        return await js_painting.painted(None, to_js(_clean_grid(verdicts[0])))
    picture = await pictures.decoded(file.blob, file.id)
    painting = _over_picture(picture.pixels, verdicts)
    return await js_painting.painted(picture.bitmap, to_js(painting))


def _clean_grid(verdict: Verdict) -> Json:
    rows, columns = verdict.rules.layout.rows, verdict.rules.layout.columns
    lattice = Lattice.flat(rows, columns, clean.PITCH, clean.BORDER)
    width, height = (count * clean.PITCH + 2 * clean.BORDER for count in (columns, rows))
    papers = [clean.PAPER] * len(verdict.givens)
    shapes = [*_shapes(clean.clean_marks(verdict), lattice, papers)]
    return {
        "width": width,
        "height": height,
        "scale": 1,
        "type": "image/png",
        "ground": css(clean.PAPER),
        "shapes": shapes,
    }


def _over_picture(pixels: Pixels, verdicts: Iterable[Verdict]) -> Json:
    """Enlarged if a hint's steps would be too small to read, and reduced if it is huge."""
    shapes, scale = list[Json](), 1.0
    for verdict in (verdict for verdict in verdicts if verdict.lattice):
        lattice = Lattice.of(verdict.lattice or ())
        shapes += _shapes(overlay.marks(verdict), lattice, _papers(pixels, lattice))
        scale = max(scale, overlay.enlargement(verdict, lattice.cell_size))
    scale = min(scale, math.sqrt(MOST_PIXELS / math.prod(pixels.size)))
    width, height = pixels.size
    size = {"width": width, "height": height, "scale": scale}
    return size | {"type": "image/jpeg", "ground": css(paper_of(pixels.rgb)), "shapes": shapes}


def _papers(pixels: Pixels, lattice: Lattice) -> list[Colour]:
    return [*map(paper_of, cells.windows(pixels.straightened(lattice, SAMPLES, 0), SAMPLES, 0))]


def _shapes(marks: Iterable[Mark], lattice: Lattice, papers: list[Colour]) -> Iterator[Json]:
    for mark in marks:
        yield {"colour": css(colour_on(papers[mark.cell], mark))} | _shape(mark, lattice)


def _shape(mark: Mark, lattice: Lattice) -> Json:
    """In the picture's pixels. A digit has a `transform` from a square that it is as high as."""
    if isinstance(mark, Digit):
        offsets = np.add([(0, 0), (NUDGE, 0), (0, NUDGE)], (mark.x, mark.y))
        middle, *beside = lattice.place(mark.cell, offsets)
        transform = np.vstack([(beside - middle) * mark.height / NUDGE, middle]).ravel().tolist()
        return {"text": mark.text, "transform": transform, "width": 2 * THICKENING * mark.weight}
    points, cell = lattice.place(mark.cell, mark.points).tolist(), lattice.cell_size
    if isinstance(mark, Line):
        return {"line": points, "width": mark.width * cell, "dash": mark.dash * cell}
    return {"fill": points, "opacity": mark.opacity}
