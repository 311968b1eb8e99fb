"""Draw marks onto a picture, each in the perspective of its own cell, and save it."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, BinaryIO

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sudoku_lens.errors import WriteFailed
from sudoku_lens.puzzle.verdict import Verdict
from sudoku_lens.render.colours import colour_on, depends_on_paper
from sudoku_lens.render.marks import THICKENING, Colour, Digit, Fill, Line, Mark, square
from sudoku_lens.render.overlay import enlargement, marks
from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.pixels import paper_of

FINER = 4  # stencils are drawn this much larger and averaged down
LARGE_STENCIL = 5_000_000  # pixels; unless they are this large already
SAMPLES = 12, 12  # pixels from which the colour of the paper under a mark is taken
MOST_ENLARGED = 40_000_000  # pixels that a picture may be enlarged to
LONGEST = 16_383  # pixels along a side, which is all that WebP holds
OPTIONS: dict[str, dict[str, Any]] = {
    "JPEG": {"quality": 92, "subsampling": 0},
    "PNG": {"compress_level": 3},
    "WEBP": {"quality": 92},
    "TIFF": {"compression": "tiff_adobe_deflate"},
}


def draw(image: Image.Image, verdicts: Iterable[Verdict]) -> Image.Image:
    """Draws on `image` itself, which is RGB and full size."""
    for verdict in verdicts:
        if verdict.lattice:
            paint(image, Lattice.of(verdict.lattice), marks(verdict))
    return image


def draw_legibly(image: Image.Image, verdicts: Iterable[Verdict]) -> Image.Image:
    """As `draw`, but on an enlarged copy if a hint's steps would be too small to read."""
    seen = [(Lattice.of(verdict.lattice), verdict) for verdict in verdicts if verdict.lattice]
    needed = max((enlargement(verdict, lattice.cell_size) for lattice, verdict in seen), default=1)
    allowed = min(math.isqrt(MOST_ENLARGED // math.prod(image.size)), LONGEST // max(image.size))
    if (times := max(min(needed, allowed), 1)) > 1:
        image = image.resize((image.width * times, image.height * times), Image.Resampling.BICUBIC)
    for lattice, verdict in seen:
        paint(image, Lattice(lattice.points * times), marks(verdict))
    return image


def paint(image: Image.Image, lattice: Lattice, drawing: Iterable[Mark]) -> None:
    for mark in drawing:
        if isinstance(mark, Digit):
            shift = math.floor(mark.x), math.floor(mark.y)  # it may stand outside the grid
            points, reach = _quad_beside(lattice, mark.cell, shift), 0.0
        else:
            points = lattice.place(mark.cell, mark.points)
            reach = mark.width * lattice.cell_size if isinstance(mark, Line) else 0
        left, top = np.maximum(points.min(axis=0) - reach - 1, 0).astype(int).tolist()
        right, bottom = np.minimum(points.max(axis=0) + reach + 2, image.size).astype(int).tolist()
        if left >= right or top >= bottom:
            continue
        box, size = (left, top, right, bottom), (right - left, bottom - top)
        stencil = _stencil(mark, points - (left, top), size, lattice.cell_size)
        image.paste(_colour(mark, image, box), box, stencil)


def _quad_beside(lattice: Lattice, cell: int, shift: tuple[int, int]) -> Array:
    if not any(shift):
        return lattice.quad(cell)
    return lattice.place(cell, np.add(square(0, 1)[:4], shift))


def _colour(mark: Mark, image: Image.Image, box: tuple[int, int, int, int]) -> Colour:
    if mark.colour and not depends_on_paper(mark):
        return mark.colour
    under = image.resize(SAMPLES, Image.Resampling.NEAREST, box)
    return colour_on(paper_of(np.asarray(under)), mark)


def _stencil(mark: Mark, points: Array, size: tuple[int, int], cell_size: float) -> Image.Image:
    """`points` are a digit's cell's corners, or else the mark's own."""
    if isinstance(mark, Digit):
        side = int(np.clip(1.2 * cell_size, 16, 512))
        unit = geometry.corners(geometry.square(1, 1)) * side - 0.5
        plane = cv2.getPerspectiveTransform(unit, (points - 0.5).astype(np.float32))
        glyph = _glyph(mark.text, mark.height, mark.x % 1, mark.y % 1, mark.weight, side)
        return Image.fromarray(cv2.warpPerspective(glyph, plane, size))
    finer = FINER if size[0] * size[1] < LARGE_STENCIL else 1
    stencil = Image.new("L", (size[0] * finer, size[1] * finer))
    pen, points = ImageDraw.Draw(stencil), points * finer
    if isinstance(mark, Fill):
        pen.polygon(points.ravel().tolist(), round(255 * mark.opacity))
    else:
        width = math.ceil(mark.width * cell_size * finer)
        for stroke in _strokes(mark, points):
            pen.line(stroke.ravel().tolist(), 255, width, "curve")
    return stencil.reduce(finer)


def _strokes(line: Line, points: Array) -> Iterable[Array]:
    if line.dash:
        dashes = round(math.dist(*line.points) / line.dash / 2)
        return np.linspace(points[0], points[1], 2 * dashes + 2).reshape(-1, 2, 2)
    closed = line.points[0] == line.points[-1]
    return [np.vstack([points, points[1]]) if closed else points]  # to round the last corner too


@lru_cache(maxsize=64)
def _glyph(text: str, height: float, x: float, y: float, weight: float, side: int) -> Array:
    """In Aileron, the typeface inside Pillow."""
    finer = FINER if side < 100 else 1
    size = side * finer
    stencil = Image.new("L", (size, size))
    font = ImageFont.load_default(height * size / 0.73)
    at = x * size, (y + height * 0.48) * size
    ImageDraw.Draw(stencil).text(
        at, text, 255, font, "ms", stroke_width=height * size * THICKENING * weight
    )
    return np.asarray(stencil.reduce(finer))


def encode(image: Image.Image, file: Any, kind: str) -> None:
    options = OPTIONS[kind] | {str(key): value for key, value in image.info.items()}
    if kind == "TIFF" and image.mode == "1":
        options["compression"] = "group4"
    elif options.get("compression") == "jpeg":
        options["quality"] = OPTIONS["JPEG"]["quality"]
    try:
        image.save(file, kind, **options)
    except ValueError as error:  # WebP stops at 16,383 pixels
        raise WriteFailed(f"Cannot write a {kind} ({error}): save it as a PNG.") from error


def save_pages(images: Iterable[Image.Image], file: BinaryIO) -> None:
    """A multi-page TIFF, with one page in memory at a time."""
    from PIL.TiffImagePlugin import AppendingTiffWriter

    with AppendingTiffWriter(file) as book:
        for image in images:
            encode(image, book, "TIFF")
            book.newFrame()
