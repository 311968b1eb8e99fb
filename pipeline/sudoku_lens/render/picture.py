"""Draw marks onto a picture, each in the perspective of its own cell, and save it."""

import math
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sudoku_lens import geometry
from sudoku_lens.errors import WriteFailed
from sudoku_lens.geometry import Array
from sudoku_lens.render import atomic
from sudoku_lens.render.marks import Digit, Fill, Mark, marks
from sudoku_lens.results import Puzzle

FINER = 4  # stencils are drawn this much larger and averaged down
OPTIONS: dict[str, dict[str, object]] = {
    "JPEG": {"quality": 92, "subsampling": 0},
    "PNG": {"compress_level": 3},
    "WEBP": {"quality": 92},
    "TIFF": {"compression": "tiff_adobe_deflate"},
}


def draw(image: Image.Image, puzzles: Iterable[Puzzle]) -> Image.Image:
    """Draws on `image` itself, which is RGB and full size."""
    for puzzle in puzzles:
        if puzzle.lattice is None:
            continue
        lattice = np.reshape(puzzle.lattice, (10, 10, 2)).astype(np.float32) - 0.5
        side = int(np.clip(1.2 * geometry.cell_size(lattice), 16, 512))
        for mark in marks(puzzle):
            row, column = divmod(mark.cell, 9)
            quad = geometry.corners(lattice[row : row + 2, column : column + 2])
            _paint(image, mark, quad, side)
    return image


def _paint(image: Image.Image, mark: Mark, quad: Array, side: int) -> None:
    left, top = np.maximum(quad.min(axis=0), 0).astype(int).tolist()
    right, bottom = np.minimum(quad.max(axis=0) + 2, image.size).astype(int).tolist()
    if left >= right or top >= bottom:
        return
    unit = geometry.corners(geometry.square(1, 1)) * side - 0.5
    plane = cv2.getPerspectiveTransform(unit, (quad - (left, top)).astype(np.float32))
    mask = cv2.warpPerspective(_stencil(mark, side), plane, (right - left, bottom - top))
    box = left, top, right, bottom
    paper = mark.colour or np.median(np.asarray(image.crop(box))[::3, ::3], axis=(0, 1))
    image.paste(tuple(int(channel) for channel in paper), box, Image.fromarray(mask))


def _stencil(mark: Mark, side: int) -> Array:
    if isinstance(mark, Digit):
        return _glyph(mark.text, mark.height, mark.x, mark.y, side)
    size = side * FINER
    stencil = Image.new("L", (size, size))
    points = [(x * size, y * size) for x, y in mark.points]
    if isinstance(mark, Fill):
        ImageDraw.Draw(stencil).polygon(points, round(255 * mark.opacity))
    else:
        points += points[1:2] if points[0] == points[-1] else []  # to round the last corner too
        ImageDraw.Draw(stencil).line(points, 255, math.ceil(mark.width * size), "curve")
    return np.asarray(stencil.reduce(FINER))


@lru_cache(maxsize=32)
def _glyph(text: str, height: float, x: float, y: float, side: int) -> Array:
    """In Aileron, the typeface inside Pillow."""
    finer = FINER if side < 100 else 1
    size = side * finer
    stencil = Image.new("L", (size, size))
    font = ImageFont.load_default(height * size / 0.73)
    at = x * size, (y + height * 0.48) * size
    ImageDraw.Draw(stencil).text(at, text, 255, font, "ms", stroke_width=height * size * 0.016)
    return np.asarray(stencil.reduce(finer))


def _options(image: Image.Image, kind: str) -> dict[str, Any]:
    return {str(key): value for key, value in image.info.items()} | OPTIONS[kind]


def save(image: Image.Image, path: Path, kind: str) -> None:
    with atomic.writing(path) as file:
        try:
            image.save(file, kind, **_options(image, kind))
        except ValueError as error:  # WebP stops at 16,383 pixels
            raise WriteFailed(f"Cannot write {path} ({error}): name a .png with -o.") from error


def save_pages(images: Iterable[Image.Image], path: Path) -> None:
    """A multi-page TIFF, with one page in memory at a time."""
    from PIL.TiffImagePlugin import AppendingTiffWriter

    with atomic.writing(path) as file, AppendingTiffWriter(file) as book:
        for image in images:
            image.save(book, "TIFF", **_options(image, "TIFF"))
            book.newFrame()
