"""A page of pixels: the value that passes from `files` to the stages."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.ranks import median

FIRST_SIDE = 1000  # pixels of the long side that a first look needs
SHARP_CELL = 0.62  # of a straightened grid's pitch; smaller cells are taken from the full detail


@dataclass(frozen=True)
class Pixels:
    rgb: Array
    size: tuple[float, float]  # of the whole page, in the units of the results
    reload: Callable[[], "Pixels"] | None = None

    @cached_property
    def sharper(self) -> "Pixels | None":
        """The same page in more pixels, if it has them."""
        return self.reload() if self.reload else None

    @cached_property
    def grey(self) -> Array:
        return cv2.cvtColor(self.rgb, cv2.COLOR_RGB2GRAY)

    def detailed(self, lattice: Lattice, least_cell: float) -> "Pixels":
        """The sharper pixels, if these give the lattice's cells fewer than so many across."""
        return (lattice.cell_size < least_cell and self.sharper) or self

    def straightened(self, lattice: Lattice, pitch: int, margin: int) -> Array:
        """A grid as if seen from above. `lattice` is in the page's units."""
        best = self.detailed(self.to_pixels(lattice), SHARP_CELL * pitch)
        return geometry.flatten(best.rgb, best.to_pixels(lattice).points, pitch, margin)

    def to_pixels(self, lattice: Lattice) -> Lattice:
        """From the page's units, where a pixel's corner is whole, to these pixels' middles."""
        return Lattice((lattice.points / self._scale - 0.5).astype(np.float32))

    def to_page(self, lattice: Lattice) -> Lattice:
        """To a tenth of a unit, as results have it, so that saved ones are drawn the same."""
        return Lattice(((lattice.points + 0.5) * self._scale).round(1))

    def carried(self, lattice: Lattice, other: "Pixels") -> Lattice:
        """From these pixels to another look at the same page."""
        return Lattice(geometry.rescale(lattice.points, self._scale / other._scale))

    @property
    def _scale(self) -> Array:
        """Units of the results in one pixel, along x and y."""
        return np.array(self.size) / self.rgb.shape[1::-1]


def backdrop(rgba: Array) -> tuple[int, int, int]:
    """What goes behind a transparent picture: white, or black if it is sparse and light."""
    drawn = rgba[rgba[..., 3] > 127][:, :3]
    light = 0 < len(drawn) < rgba[..., 3].size / 3 and np.percentile(drawn.mean(axis=1), 2) > 150
    return (0, 0, 0) if light else (255, 255, 255)


def paper_of(rgb: Array) -> tuple[int, int, int]:
    """The usual colour of a patch."""
    red, green, blue = median(rgb.reshape(-1, 3), axis=0).astype(int).tolist()
    return red, green, blue
