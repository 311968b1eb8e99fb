"""A grid straightened once, for everything that looks at it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.labels import MIRRORED
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.pixels import Pixels
from sudoku_lens.vision.read import cells, shadows

INSIDE = slice(6, -6)  # of a cell's picture: clear of its lines
MIDDLE = slice(10, -10)  # and clear of what a heavy line leaves in the marks
STRONG = 0.8  # of the marks
GROUND = 9  # pairs of pixels, across which the ground's colour is taken
LEAST_CONTRAST = 40  # distance in RGB; fainter marks are not amplified further
EVENED_CONTRAST = 120  # and that of the usual digit, where a shadow's edge was taken out
UNSEEN = 0.2  # of the usual ink; a mark that is no plainer in grey shows only by its colour
AGREEING = 0.6  # correlation between a cell's grey and its marks


class _Ink(NamedTuple):
    ink: Array
    contrast: float
    evened: Array  # [cell]: whether a shadow's edge was taken out of it


@dataclass(frozen=True)
class Cut:
    pixels: Pixels
    lattice: Lattice
    flat: Array  # RGB, `cells.PITCH` pixels a cell

    @staticmethod
    def of(pixels: Pixels, lattice: Lattice) -> "Cut":
        flat = geometry.flatten(pixels.rgb, lattice.points, cells.PITCH, cells.SURROUND)
        return Cut(pixels, lattice, flat)

    def upright(self, pose: int) -> "Cut":
        """Renumbered from the puzzle's own top left."""
        if not pose:
            return self
        mirrored = pose >= MIRRORED
        flat = np.rot90(self.flat[:, ::-1] if mirrored else self.flat, -pose)
        return Cut(self.pixels, self.lattice.turned(pose, mirrored), np.ascontiguousarray(flat))

    @cached_property
    def grey(self) -> Array:
        return cv2.cvtColor(self.flat, cv2.COLOR_RGB2GRAY)

    @cached_property
    def rgb(self) -> Array:
        return cells.windows(self.flat)

    @cached_property
    def pictures(self) -> Array:
        """[cell, channel, y, x]: what the cell network takes."""
        ink = np.where(self._is_flat[:, None, None], self.ink, self._relative.ink)
        return np.stack([cells.network_input(ink), self._marks], axis=1)

    @cached_property
    def ink(self) -> Array:
        """Each cell's strokes: in grey, unless a highlight or a colour hides them."""
        ink, marks = self._relative.ink, self._marks
        one, other = (each[:, INSIDE, INSIDE].reshape(len(ink), -1) for each in (ink, marks))
        lost = (marks[:, MIDDLE, MIDDLE].max(axis=(1, 2)) > STRONG) & (
            self._is_flat | (_correlations(one, other) < AGREEING)
        )
        return np.where(lost[:, None, None], marks, ink)

    @property
    def grey_ink(self) -> Array:
        """Each cell's strokes in grey alone, where glare is below 0."""
        return self._relative.ink

    @property
    def contrast(self) -> float:
        """The share of the paper's light that the usual digit takes."""
        return self._relative.contrast

    @property
    def evened(self) -> Array:
        """Which cells a shadow's edge was taken out of."""
        return self._relative.evened

    def enlarged(self, zoom: float, middle: Array) -> "Cut":
        """With each cell filled by its part round `middle`, which is (x, y) in cells."""
        size, pitch = self.lattice.columns, 2 * round(cells.PITCH * zoom / 2)
        sharp = self.pixels.detailed(self.lattice, pitch)
        whole = geometry.flatten(
            sharp.rgb, self.pixels.carried(self.lattice, sharp).points, pitch, 0
        )
        x, y = np.clip(pitch * middle - cells.PITCH / 2, 0, pitch - cells.PITCH).round().astype(int)
        parts = whole.reshape(size, pitch, size, pitch, 3)[
            :, y : y + cells.PITCH, :, x : x + cells.PITCH
        ]
        margins = [(cells.SURROUND, cells.SURROUND)] * 2 + [(0, 0)]
        flat = np.pad(parts.reshape(size * cells.PITCH, -1, 3), margins, "edge")
        return Cut(self.pixels, self.lattice, flat)

    @cached_property
    def _relative(self) -> _Ink:
        grey = cells.windows(self.grey)
        ink, contrast = cells.relative_ink(grey)
        if (gains := shadows.evening(self.grey, ink)) is None:
            return _Ink(ink, contrast, np.zeros(len(ink), bool))
        return _Ink(*cells.relative_ink(grey * gains), (gains != 1).any(axis=(1, 2)))

    @cached_property
    def _is_flat(self) -> Array:
        """Which cells show nothing in grey."""
        return np.ptp(self._relative.ink[:, INSIDE, INSIDE], axis=(1, 2)) < UNSEEN

    @cached_property
    def _marks(self) -> Array:
        """How far each pixel is from the colour round it, with each cell's strongest at 1."""
        ground = cv2.medianBlur(np.ascontiguousarray(self.flat[1::2, 1::2]), GROUND)
        apart = cv2.absdiff(self.flat, cv2.resize(ground, self.flat.shape[1::-1]))
        distances = cells.windows(np.sqrt(np.square(apart, dtype=np.float32) @ np.ones(3, "f")))
        ink, _, evened = self._relative
        distances[evened] = ink[evened].clip(0) * EVENED_CONTRAST
        strongest = distances[:, INSIDE, INSIDE].max(axis=(1, 2), keepdims=True)
        return np.minimum(distances / np.maximum(strongest, LEAST_CONTRAST), 1)


def _correlations(one: Array, other: Array) -> Array:
    """Row by row."""
    one, other = (each - each.mean(axis=1, keepdims=True) for each in (one, other))
    lengths = np.linalg.norm(one, axis=1) * np.linalg.norm(other, axis=1)
    return np.einsum("np,np->n", one, other) / (lengths + 1e-6)
