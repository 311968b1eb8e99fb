"""Page -> each grid's lattice of 10 x 10 crossings."""

from collections.abc import Sequence

import cv2
import numpy as np

from sudoku_lens import geometry
from sudoku_lens.errors import UsageError
from sudoku_lens.geometry import Array
from sudoku_lens.locate.edges import Pyramid
from sudoku_lens.locate.grow import MAX_CELLS, Patch, grow, nine_by_nine
from sudoku_lens.locate.seeds import MIN_FRAME, Seed, clockwise, find_seeds

SEED_SIDE = 1400  # pixels; seeds are sought from the first pyramid level no longer than this
MIN_SIDE = 200  # pixels; and down to this, where blur and dotted lines become plain lines
MAX_FAILURES = 12  # seeds that grow into nothing before a level is given up


def locate(grey: Array, seed_side: int = SEED_SIDE) -> list[Array]:
    """Every 9x9 lattice on a page, ruled in dark lines or light, each roughly upright."""
    found: list[Array] = []
    for pyramid in (Pyramid(grey), Pyramid(255 - grey)):
        spent: list[Array] = []  # ruled areas too large for a sudoku
        level = max(0, int(np.ceil(np.log2(max(grey.shape) / seed_side))))
        while max(pyramid[level].shape) >= MIN_SIDE or level == 0:
            taken = [geometry.outline(lattice) / 2**level for lattice in found]
            seeds = [
                Seed(seed.quad * 2**level, seed.cells) for seed in find_seeds(pyramid[level], taken)
            ]
            _try_seeds(pyramid, seeds, found, spent)
            level += 1
    return found


def checked_quad(corners: Sequence[Sequence[float]]) -> Array:
    """Four corners in any order, put clockwise."""
    try:
        quad = clockwise(np.array(corners, np.float32).reshape(1, 4, 2))[0]
    except (TypeError, ValueError) as error:
        raise UsageError("The corners must be four (x, y) points.") from error
    if (
        not (np.abs(quad) < 1e6).all()
        or not cv2.isContourConvex(quad)
        or cv2.contourArea(quad) < MIN_FRAME
    ):
        raise UsageError("The corners do not enclose a grid: put one on each of its four corners.")
    return quad


def snap(grey: Array, quad: Array) -> Array:
    """The lattice within four corners that a person placed, moved onto the lines if they show."""
    start = geometry.from_corners(quad)
    for pyramid in (Pyramid(grey), Pyramid(255 - grey)):
        patch = grow(pyramid, start)
        lattice = nine_by_nine(patch) if patch else None
        if lattice is not None and np.abs(lattice - start).max() < geometry.cell_size(start):
            return lattice
    return start


def _try_seeds(pyramid: Pyramid, seeds: list[Seed], found: list[Array], spent: list[Array]) -> None:
    failed: dict[int, list[Array]] = {1: [], 9: []}
    covered = [geometry.outline(lattice) for lattice in found] + spent
    for seed in seeds:
        tried = failed[seed.cells]
        middle = seed.quad.mean(axis=0)
        if len(tried) >= MAX_FAILURES or _inside(middle, covered):
            continue
        if seed.cells == 1 and _inside(middle, tried):
            continue
        start = geometry.from_corners(seed.quad, seed.cells)
        patch = _grow_boxes_or_cells(pyramid, start)
        lattice = nine_by_nine(patch) if patch else None
        if lattice is not None and not _inside(lattice[4:6, 4:6].mean(axis=(0, 1)), covered):
            found.append(lattice)
            covered.append(geometry.outline(lattice))
        elif patch and min(patch.size) > MAX_CELLS - 1:
            spent.append(geometry.outline(patch.ruled))
            covered.append(spent[-1])
        else:
            tried.append(geometry.outline(geometry.extend(geometry.extend(start))))


def _grow_boxes_or_cells(pyramid: Pyramid, start: Array) -> Patch | None:
    """Where cell lines are too faint to enclose a seed, what grows first is the nine boxes."""
    patch = grow(pyramid, start)
    if patch and max(patch.size) <= 4 and len(start) == 2:
        box = patch.ruled[patch.size[0] // 2 :, patch.size[1] // 2 :][:2, :2]
        return grow(pyramid, geometry.from_corners(geometry.corners(box), 3))
    return patch


def _inside(point: Array, polygons: list[Array]) -> bool:
    where = float(point[0]), float(point[1])
    return any(cv2.pointPolygonTest(polygon, where, False) >= 0 for polygon in polygons)
