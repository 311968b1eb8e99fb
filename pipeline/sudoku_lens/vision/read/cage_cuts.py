"""The small pictures in which a killer's sums and outlines are read. Training shares these."""

from collections.abc import Iterable
from itertools import product

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.read import cells

PITCH = 64  # pixels a cell
SURROUND = 8
CORNER = 32, 48  # rows and columns of the picture of a sum
OVERLAP = 2  # pixels of it that lie beyond the cell's lines
EDGE = 32, 24  # those of an edge: one and a quarter cells along it, and half a cell across
NEAR = 4  # pixels to each side, within which a line is sought
FAINT = 0.1  # of the heavy lines' ink; a fainter line moves the lattice less
INKED = 97  # the percentile of a grid's pixels that is ink for certain

# The sums' network gives the tens (0 for none) and the units, or else NO_SUM.
TENS, UNITS, NO_SUM = 5, 11, 10


def flat_ink(grey: Array, lattice: Array) -> Array:
    """A grid straightened, as ink: its paper 0 and its heavy lines 1, in any light or polarity."""
    flat = geometry.flatten(grey, lattice, PITCH, SURROUND)
    size, middle = len(flat) // PITCH, slice(PITCH // 5, -PITCH // 5, 4)
    insides = flat[SURROUND:-SURROUND, SURROUND:-SURROUND].reshape(size, PITCH, size, PITCH)
    papers = np.median(insides[:, middle, :, middle], axis=(1, 3)).astype(np.float32)
    paper = cv2.resize(cv2.medianBlur(papers, 3), flat.shape[::-1])
    ink = (paper - flat) / (paper + 40)
    inside = (slice(2 * SURROUND, -2 * SURROUND, 3),) * 2
    lightest, darkest = np.percentile(ink[inside], [100 - INKED, INKED])
    is_dark_theme = -lightest > cells.DARK_BIAS * darkest
    return ink / (min(lightest, -0.05) if is_dark_theme else max(darkest, 0.05))


def on_its_lines(ink: Array, lattice: Array) -> Array:
    """With each inner line moved onto its `flat_ink`. A sum is small, so a pixel matters."""
    moved = lattice.copy()
    steps = np.arange(-NEAR, NEAR)
    places = SURROUND + PITCH * np.arange(1, len(lattice) - 1)[:, None] + steps
    for along, points in (ink, moved), (ink.T, moved.swapaxes(0, 1)):
        profiles = np.median(along[::3, places], axis=0)
        weights = np.square(profiles - profiles.min(axis=1, keepdims=True))
        shifts = weights @ (steps + 1 / 2) / (weights.sum(axis=1) + FAINT**2) / PITCH
        points[:, 1:-1] += shifts[:, None] * (points[:, 2:] - points[:, :-2]) / 2
    return moved


def corners(ink: Array, bottom_right: bool) -> Array:
    """That corner of each cell, as the network takes it."""
    size = len(ink) // PITCH
    top, left = (
        SURROUND + (PITCH + OVERLAP - side if bottom_right else -OVERLAP) for side in CORNER
    )
    places = product(range(top, len(ink), PITCH)[:size], range(left, len(ink), PITCH)[:size])
    return _levelled(_windows(ink, places, CORNER))


def edges(ink: Array) -> Array:
    """Each of the `inner_edges`, standing upright."""
    size, both = len(ink) // PITCH, []
    for each in ink, ink.T:
        small = cv2.resize(each, None, fx=3 / 4, fy=3 / 8, interpolation=cv2.INTER_AREA)
        small = np.pad(small, ((1, 1), (0, 0)), mode="edge")
        across, along = PITCH * 3 // 4, PITCH * 3 // 8
        first = (SURROUND + PITCH) * 3 // 4 - EDGE[1] // 2
        tops, lefts = (
            [along * k for k in range(size)],
            [first + across * k for k in range(size - 1)],
        )
        both.append(_windows(small, product(tops, lefts), EDGE))
    return _levelled(np.concatenate(both))


def _windows(picture: Array, places: Iterable[tuple[int, int]], shape: tuple[int, int]) -> Array:
    """Those with these tops and lefts. A view of all windows would be too large for 32 bits."""
    rows, columns = shape
    return np.stack([picture[top : top + rows, left : left + columns] for top, left in places])


def _levelled(windows: Array) -> Array:
    """Each with its own paper at 0, as cages may be coloured."""
    samples = np.sort(windows[:, ::2, ::2].reshape(len(windows), -1), axis=1)
    return cells.network_input(windows - samples[:, samples.shape[1] // 4, None, None])
