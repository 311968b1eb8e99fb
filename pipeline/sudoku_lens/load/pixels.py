"""A page of pixels: the value that passes from `load` to the other stages."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from sudoku_lens.geometry import Array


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

    @property
    def scale(self) -> Array:
        """Units of the results in one pixel, along x and y."""
        return np.array(self.size) / self.rgb.shape[1::-1]
