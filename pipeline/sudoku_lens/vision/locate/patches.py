"""From the cells that the network sees to patches of them, numbered by row and column."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.locate.sight import PITCH, Sight
from sudoku_lens.vision.ranks import sigmoid

SAME_PLACE = 0.3 * PITCH  # pixels within which two opinions are of one cell, or of one edge
FEWEST_CELLS = 8  # in a patch
STEPS = (-1, 0), (0, 1), (1, 0), (0, -1)  # rows and columns, through each side of a cell
AROUND = np.indices((3, 3)).reshape(2, -1) - 1


class Cells(NamedTuple):
    """A list of cells, or a patch of them by [row, column]."""

    seen: Array  # the probability that it is there
    corners: Array  # [corner, (x, y)], clockwise from the top left
    outer: Array  # [side], clockwise from the top: the probability that it is a grid's border


def patches(sight: Sight, shown: Array | np.bool_) -> Iterator[Cells]:
    """Each set of cells that share edges. Only the spots that are `shown` count."""
    cells = _cells(sight, shown)
    left = dict.fromkeys(np.argsort(-cells.seen).tolist())
    beside = _neighbours(cells) if left else []
    while left:
        places = _numbered(next(iter(left)), beside, left)
        if len(places) >= FEWEST_CELLS:
            yield _laid_out(cells, places)


def _cells(sight: Sight, shown: Array | np.bool_) -> Cells:
    """The spots in one cell all describe it. The surest takes the mean of their opinions."""
    central = sigmoid(sight.central) * shown
    rows, columns = np.nonzero(central > 1 / 2)
    near = tuple(
        (own[:, None] + steps).clip(0, length - 1)
        for own, steps, length in zip((rows, columns), AROUND, central.shape, strict=True)
    )
    middles = sight.corners.mean(axis=2)
    apart = np.linalg.norm(middles[near] - middles[rows, columns, None], axis=2)
    votes = central[near] * (apart < SAME_PLACE)
    surest = central[rows, columns] >= votes.max(axis=1)
    weights = votes[surest] ** 2 / np.square(votes[surest]).sum(axis=1, keepdims=True)
    corners = np.einsum("cs,cskx->ckx", weights, sight.corners[near][surest])
    outer = np.einsum("cs,csk->ck", weights, sigmoid(sight.outer[near][surest]))
    return Cells(central[rows, columns][surest], corners, outer)


def _neighbours(cells: Cells) -> list[list[int]]:
    """For each cell and side, the cell that shares that edge; or else the cell itself."""
    edges = ((cells.corners + np.roll(cells.corners, -1, axis=1)) / 2).astype(np.float32)
    own, beside = np.arange(len(edges)), []
    for side in range(len(STEPS)):
        (x, y), (other_x, other_y) = edges[:, side].T, edges[:, side - 2].T
        squared = np.square(x[:, None] - other_x) + np.square(y[:, None] - other_y)
        nearest = squared.argmin(axis=1)
        beside.append(np.where(squared[own, nearest] < SAME_PLACE**2, nearest, own))
    return np.transpose(beside).tolist()


def _numbered(
    first: int, beside: list[list[int]], left: dict[int, None]
) -> dict[tuple[int, int], int]:
    """The cells that `first` leads to, by their places. They are taken out of `left`."""
    places, queue = {(0, 0): first}, [(0, 0)]
    del left[first]
    for row, column in queue:
        for other, (down, across) in zip(beside[places[row, column]], STEPS, strict=True):
            if other in left and (place := (row + down, column + across)) not in places:
                places[place] = other
                queue.append(place)
                del left[other]
    return places


def _laid_out(cells: Cells, places: dict[tuple[int, int], int]) -> Cells:
    where = np.array(list(places))
    where -= where.min(axis=0)
    patch = Cells(*(np.zeros((*where.max(axis=0) + 1, *field.shape[1:])) for field in cells))
    for laid, listed in zip(patch, cells, strict=True):
        laid[tuple(where.T)] = listed[list(places.values())]
    return patch
