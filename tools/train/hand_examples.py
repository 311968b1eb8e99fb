"""Handwritten digits in their cells, simulated and real, as the handwriting network takes them."""

from dataclasses import replace

import numpy as np

from sudoku_lens.vision.labels import Kind, Sign
from sudoku_lens.vision.read import cells, handwriting
from tools.synth import camera, sheet, styles
from tools.synth.puzzles import DIGITS
from tools.synth.sheet import KIND, SIGNS, SYMBOL
from tools.train import shots, wear

FELT_TIP = 0.5  # share of the MNIST hands that keep their thick strokes

Example = tuple[np.ndarray, np.ndarray]  # pictures and their digits


def simulated(rng: np.random.Generator, split: str) -> Example | None:
    style = replace(styles.newspaper(rng, split), smudges=0.03, notes=rng.choice([0, 0, 0.3]))
    style = replace(style, hand_height=rng.uniform(0.4, 0.82), wander=rng.uniform(0.02, 0.08))
    if rng.random() < 0.15:
        style = replace(style, hand=replace(style.hand, source="mnist"))
    if style.hand.source == "mnist" and rng.random() < FELT_TIP:
        style = replace(style, hand=replace(style.hand, pen=rng.uniform(0.15, 0.3)))
    givens, entries = shots.scatter(rng, DIGITS, 0.2), shots.scatter(rng, DIGITS, 1)
    page = sheet.draw(rng, style, givens, entries, int(rng.integers(32, 44)), True)
    pixels, lattice = wear.photograph(rng, camera.light(rng, page.pixels), page.lattice, 0.6)
    grey = camera.to_bytes(pixels[..., 0])
    return _written(cells.relative_ink(cells.cut(grey, wear.roughly(rng, lattice)))[0], page.labels)


def real(rng: np.random.Generator, shot: shots.Shot) -> Example | None:
    return _written(shot.cut(rng).ink, shot.labels)


def _written(ink: np.ndarray, labels: np.ndarray) -> Example | None:
    kept = (labels[:, KIND] == Kind.WRITTEN) & (labels[:, SIGNS + Sign.DAMAGE] == 0)
    kept &= (labels[:, SYMBOL] >= 1) & (labels[:, SYMBOL] <= 9)
    if not kept.any():
        return None
    return handwriting.pictures(ink[kept]).astype(np.float16), labels[kept, SYMBOL] - 1
