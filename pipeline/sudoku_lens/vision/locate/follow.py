"""From a rough guess to the lattices there: straighten the picture by it, look, fit, and repeat."""

import logging
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.locate import sheet
from sudoku_lens.vision.locate.patches import Cells, patches
from sudoku_lens.vision.locate.sight import PITCH, Sight, see
from sudoku_lens.vision.locate.squares import squares

MOST_LOOKS = 3  # after the first
TRUE = 0.15  # share of a cell by which a first look may be out of scale; or bent, by half
PROMISING = 0.25  # share of a grid's cells that must be seen for it to be looked at again
CLEAR = 0.97  # and to be beyond doubt
RIM = 0.15  # cells within which an edge lies along the picture's
CROPPED = 0.8  # probability that such an edge is a border
WIDEST_CELL = 3  # times the narrowest, beyond which a lattice has collapsed

log = logging.getLogger("sudoku_lens.locate")


class Fit(NamedTuple):
    points: Array
    seen: float  # the share of its cells
    bordered: float  # and of its border

    @property
    def merit(self) -> float:
        """Of two in one place the greater wins, as a part of a grid may pass for a smaller one."""
        return self.seen * self.bordered * len(self.points)

    @property
    def is_clear(self) -> bool:
        return self.seen > CLEAR and self.bordered > 1 - PROMISING


def followed(grey: Array, guess: Array) -> list[Fit]:
    """The grids in and just round a guess, which has any shape and cells of about their size."""
    found: list[Fit] = []
    for fit in sorted(_fits(grey, guess), key=lambda fit: -fit.merit):
        if not any(geometry.overlap(fit.points, other.points) for other in found):
            found.append(_settled(grey, guess, fit))
    return found


def _settled(grey: Array, guess: Array, fit: Fit) -> Fit:
    """The network is surest of cells that are straight, and of the size that it expects."""
    scale = geometry.cell_size(fit.points) / geometry.cell_size(guess)
    if fit.is_clear and abs(scale - 1) < TRUE and geometry.bend(fit.points) < TRUE / 2:
        return fit
    for _ in range(MOST_LOOKS):
        again = _fits(grey, sheet.smoothest(fit.points))
        here = [new for new in again if geometry.overlap(new.points, fit.points)]
        before, fit = fit, max(here, key=lambda new: new.merit, default=fit._replace(seen=0))
        is_same = geometry.same_corners(fit.points, before.points)
        if not here or (is_same and (fit.is_clear or fit.seen <= before.seen)):
            break
    return fit


def straightened_sight(grey: Array, guess: Array) -> Sight:
    """Of a lattice and one more ring of cells."""
    return see(geometry.flatten(grey, geometry.extend(guess), PITCH, 0))


def _fits(grey: Array, guess: Array) -> Iterator[Fit]:
    sight, ringed = straightened_sight(grey, guess), Lattice(geometry.extend(guess))

    def in_picture(points: Array) -> Array:
        cells = geometry.rescale(points.reshape(-1, 2), 1 / PITCH) + 1 / 2
        return ringed.place(0, cells).reshape(points.shape).astype(np.float32)

    def shows(points: Array) -> Array:
        return geometry.within(in_picture(points), grey.shape)

    is_inside = geometry.within(ringed.points, grey.shape).all()
    for patch in patches(sight, is_inside or shows(sight.spots)):
        for square in squares(patch if is_inside else _bordered_by_picture(patch, shows)):
            points = sheet.fitted(square.cells) if square.seen > PROMISING else None
            if points is not None and _is_sheet(points):
                yield Fit(in_picture(points), square.seen, square.bordered)


def _bordered_by_picture(patch: Cells, shows: Callable[[Array], Array]) -> Cells:
    """A picture that ends just where its cells do was probably cropped to its grid."""
    edges = (patch.corners + np.roll(patch.corners, -1, axis=2)) / 2
    outward = 2 * RIM * (edges - patch.corners.mean(axis=2, keepdims=True))
    at_rim = shows(edges - outward) & ~shows(edges + outward)
    return patch._replace(outer=np.maximum(patch.outer, CROPPED * at_rim))


def _is_sheet(lattice: Array) -> bool:
    across, down = lattice[:-1, 1:] - lattice[:-1, :-1], lattice[1:, :-1] - lattice[:-1, :-1]
    areas = across[..., 0] * down[..., 1] - across[..., 1] * down[..., 0]
    return bool(areas.min() > areas.max() / WIDEST_CELL**2)
