"""One frame of a video, in the forms that the tracker needs."""

from dataclasses import dataclass
from functools import cached_property

from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.pixels import Pixels
from sudoku_lens.vision.track import motion
from sudoku_lens.vision.track.edges import Pyramid


@dataclass(frozen=True)
class Frame:
    pixels: Pixels

    @cached_property
    def pyramid(self) -> Pyramid:
        return Pyramid(self.pixels.grey)

    @cached_property
    def thumbnail(self) -> Array:
        return motion.thumbnail(self.pyramid.halved(1))

    def lines(self, light: bool) -> Pyramid:
        """In which a grid's lines are sought, if they are light on dark or not."""
        return self.pyramid.negative() if light else self.pyramid
