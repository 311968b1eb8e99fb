"""A puzzle copied out by hand: ruled without a ruler, on plain, lined or squared paper."""

from dataclasses import replace
from functools import partial
from math import dist

import cv2
import numpy as np

from sudoku_lens.puzzle import grid
from sudoku_lens.vision import geometry
from sudoku_lens.vision.labels import Kind
from tools.synth import camera, sheet, styles
from tools.synth.canvas import LUMA
from tools.synth.sheet import Sheet
from tools.synth.style import Colour, Style


def draw(
    rng: np.random.Generator, style: Style, digits: str, entries: str, pitch: int, grey: bool
) -> Sheet:
    """The `entries`, if there are any, are in another pen."""
    unruled = replace(style, thin=0, thick=0, border=0, shading="", ghost=0)
    drawn = sheet.draw(rng, unruled, "." * len(digits), digits, pitch, grey)
    if grid.filled(entries):
        other = max(
            (styles.choose(rng, styles.PENS) for _ in range(3)), key=partial(dist, style.pen)
        )
        added = sheet.draw(
            rng, replace(unruled, pen=other), "." * len(digits), entries, pitch, grey
        )
        labels = np.where(added.labels[:, :1] == Kind.WRITTEN, added.labels, drawn.labels)
        drawn = replace(drawn, pixels=np.minimum(drawn.pixels, added.pixels), labels=labels)
    pixels, size = drawn.pixels, len(drawn.lattice) - 1
    pen = style.pen if rng.random() < 0.7 else styles.choose(rng, styles.PENS)
    width = rng.uniform(0.02, 0.06)
    boxes = rng.choice([1, rng.uniform(1.3, 2.6)])
    widths = [width * (boxes if line % 3 == 0 else 1) for line in range(size + 1)]
    pixels = _inked(pixels, _strokes(rng, drawn, widths), pen)
    with_ruler = rng.random() < 0.4
    pixels, lattice = _uneven(rng, pixels, drawn.lattice, 0.25 if with_ruler else 1)
    if rng.random() < 0.5:
        ruling = styles.mix(styles.choose(rng, styles.TINTS), style.paper, rng.uniform(0, 0.6))
        pixels = _inked(pixels, _exercise_book(rng, pixels.shape[:2], pitch), ruling)
    return replace(drawn, pixels=pixels, lattice=lattice)


def _inked(pixels: np.ndarray, mask: np.ndarray, colour: Colour) -> np.ndarray:
    ink = np.float32(colour if pixels.shape[2] == 3 else np.dot(colour, LUMA))
    return np.minimum(pixels, pixels + (ink - pixels) * (mask[..., None] / np.float32(255)))


def _strokes(rng: np.random.Generator, drawn: Sheet, widths: list[float]) -> np.ndarray:
    """Each line wavers, and runs past its end or stops short."""
    pitch, fineness = geometry.cell_size(drawn.lattice), 3
    mask = np.zeros(np.multiply(drawn.pixels.shape[:2], fineness), np.uint8)
    waver, overshoot = rng.uniform(0, 0.025), rng.uniform(0, 0.25)
    for lines in drawn.lattice, drawn.lattice.swapaxes(0, 1):
        for line, width in zip(lines, widths, strict=True):
            path = line + rng.normal(0, waver * pitch, line.shape)
            path[[0, -1]] += (path[[0, -1]] - path[[1, -2]]) * rng.normal(0.04, overshoot, (2, 1))
            points = geometry.rescale(path, fineness).round().astype(np.int32)
            pressure = int(rng.uniform(150, 255))
            cv2.polylines(mask, [points], False, pressure, max(1, round(width * pitch * fineness)))
    return cv2.resize(mask, drawn.pixels.shape[1::-1], interpolation=cv2.INTER_AREA)


def _uneven(
    rng: np.random.Generator, pixels: np.ndarray, lattice: np.ndarray, carelessness: float
) -> tuple[np.ndarray, np.ndarray]:
    """Rows and columns of unequal widths, which lean and drift."""
    pitch, knots = geometry.cell_size(lattice), len(lattice) + 2
    ends = rng.normal(0, 0.06, (2, 1, knots)) + rng.normal(0, 0.045, (2, 3, knots))
    across, down = (cv2.resize(each, (knots, knots)) for each in ends)
    field = np.float32(np.stack([across, down.T], axis=2) * pitch * carelessness)

    def shift(points: np.ndarray) -> np.ndarray:
        return cv2.remap(field, np.float32(points / pitch), None, 1, None, cv2.BORDER_REPLICATE)

    return camera.bend(pixels, lattice, shift)


def _exercise_book(rng: np.random.Generator, shape: tuple[int, int], pitch: int) -> np.ndarray:
    step = round(pitch * rng.choice([0.5, 1, rng.uniform(0.4, 1.3)]))
    mask, start = np.zeros(shape, np.uint8), rng.choice([0, rng.integers(step)])
    mask[start::step] = 255
    if rng.random() < 0.5:
        mask[:, start::step] = 255
    return mask
