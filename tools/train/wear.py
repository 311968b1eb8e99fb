"""What befalls a labelled page on its way to the reader."""

from dataclasses import replace

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from tools.synth import camera, damage
from tools.synth.sheet import SYMBOL, UNLABELLED, Sheet

LATTICE_ERROR = 0.03  # cells


def damaged(rng: np.random.Generator, page: Sheet, share: float) -> Sheet:
    """In this share of the grids, small covers; and now and then a finger or a wide glare."""
    centres, cell = geometry.centres(page.lattice).reshape(-1, 2), geometry.cell_size(page.lattice)
    if rng.random() < share:
        odds = np.where(page.labels[:, SYMBOL] == UNLABELLED, 0.15, 1)
        for target in rng.choice(len(centres), rng.integers(2, 9), p=odds / odds.sum()):
            at = centres[target] + rng.normal(0, 0.24 * cell, 2)
            kind = str(rng.choice(damage.KINDS, p=[0.3, 0.38, 0.1, 0.06, 0.09, 0.07]))
            page = damage.cover(rng, page, at, kind)
    if rng.random() < share / 4:
        pixels, cover = camera.finger(rng, page.pixels, page.lattice, rng.choice(centres))
        page = damage.relabelled(replace(page, pixels=pixels), cover)
    if rng.random() < share / 4:
        pixels, veil = camera.glare(rng, page.pixels, page.lattice, rng.uniform(0.5, 1.4))
        page = damage.relabelled(replace(page, pixels=pixels), veil**5)
    return page


def photographed(rng: np.random.Generator, page: Sheet, harshness: float, is_screen: bool) -> Sheet:
    pixels, lattice = page.pixels, page.lattice
    if is_screen and rng.random() < 0.4:
        pixels = camera.moire(rng, pixels, geometry.cell_size(lattice))
    elif rng.random() < 0.08:
        pixels, lattice = camera.fold(rng, pixels, lattice)
    pixels, lattice = photograph(rng, pixels, lattice, harshness)
    return replace(page, pixels=pixels, lattice=lattice)


def photograph(
    rng: np.random.Generator, pixels: np.ndarray, lattice: np.ndarray, harshness: float
) -> tuple[np.ndarray, np.ndarray]:
    if rng.random() < 0.33:
        pixels = camera.shadow(rng, pixels, lattice)
    elif rng.random() < 0.12:
        pixels = camera.bands(rng, pixels, lattice)
    cell = geometry.cell_size(lattice)
    if rng.random() < 0.15 * harshness:
        pixels = camera.shake(rng, pixels, cell * rng.uniform(0.05, 0.22) * min(harshness, 1))
    pixels = camera.blur(pixels, 0.3 + cell * 0.075 * harshness * rng.random() ** (2.3 / harshness))
    smallest = 12 / min(harshness, 1)
    shrink = min(1, rng.uniform(smallest, smallest + 20) / cell)
    shrink = shrink if rng.random() < 0.35 * harshness else 1
    pixels, lattice = camera.resize(pixels, lattice, shrink)
    grain = 1 + 1.5 * shrink * rng.random() ** 2
    noise = 0.5 + 11 * min(harshness, 1 / harshness) ** 2 * shrink * rng.random() ** 3.5
    pixels = camera.noise(rng, pixels, noise, grain)
    if rng.random() < 0.25:
        pixels = camera.sharpen(pixels, rng.uniform(0.8, 2.5), rng.uniform(0.4, 1.5))
    if rng.random() < 0.5:
        pixels = camera.jpeg(pixels, rng.uniform(70 - 60 * shrink, 92))
    return pixels, lattice


def roughly(
    rng: np.random.Generator, lattice: np.ndarray, most: float = LATTICE_ERROR
) -> np.ndarray:
    """A lattice about as wrong as a located one can be."""
    error = rng.normal(0, rng.uniform(0.003, most), lattice.shape) + rng.normal(0, most * 0.7, 2)
    return (lattice + error * geometry.cell_size(lattice)).astype(np.float32)


def shared(rng: np.random.Generator, page: Sheet, least: int) -> Sheet:
    """A screenshot is often reduced, to `least` pixels a cell at worst, and saved as a JPEG."""
    factor = min(1, rng.uniform(least, 70) / geometry.cell_size(page.lattice))
    pixels, lattice = camera.resize(page.pixels, page.lattice, factor)
    pixels = camera.jpeg(pixels, rng.uniform(50, 95)) if rng.random() < 0.3 else pixels
    return replace(page, pixels=pixels, lattice=lattice)


def recoloured(rng: np.random.Generator, rgb: np.ndarray) -> np.ndarray:
    """As the same app would be in another theme."""
    hue, saturation, value = cv2.split(cv2.cvtColor(rgb, cv2.COLOR_RGB2HSV_FULL))
    hue += np.uint8(rng.choice([rng.integers(256), rng.integers(-12, 13) % 256]))
    saturation = cv2.convertScaleAbs(saturation, alpha=rng.uniform(0.55, 1.2))
    curve = (np.linspace(0, 1, 256) ** rng.uniform(0.75, 1.35) * 255).astype(np.uint8)
    return cv2.cvtColor(cv2.merge([hue, saturation, cv2.LUT(value, curve)]), cv2.COLOR_HSV2RGB_FULL)
