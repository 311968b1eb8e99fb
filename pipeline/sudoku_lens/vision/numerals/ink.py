"""Find the marks round a page's grids in its pixels."""

from typing import NamedTuple

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.numerals.places import REACH, distances
from sudoku_lens.vision.ranks import percentile

INK_SHARE = 0.2  # of a grid's own contrast, from which a pixel is ink
BORDER = 0.09  # cells beyond a lattice that its outer line may cover
SOUGHT = 1.5 * REACH  # A line that starts within reach may end beyond it.
TALLEST = 0.25  # sides of a grid: a taller shape is a frame or a picture
LONGEST = 40  # times its height, from which a shape is a rule
SPECK = 2  # pixels; a mark this small is grain, or a dot that its line's picture will show anyway
MOST_SHAPES = 2000  # A page with more is textured, or full of prose: the nearest are kept.


class Surroundings(NamedTuple):
    """The part of a page that holds its grids, with those painted out."""

    grey: Array
    corner: Array  # of this part, in the page's pixels. The rest is in the part's own.
    grids: list[Array]
    shapes: list[Array]  # the outline of each mark
    boxes: Array


def surroundings(page: Array, lattices: list[Array]) -> Surroundings:
    # Print close to a grid can pull its outer crossings aside, so they are taken from the inner.
    lattices = [geometry.extend(each[1:-1, 1:-1]) for each in lattices]
    side = max(geometry.cell_size(each) * (len(each) - 1) for each in lattices)
    corners, limit = np.concatenate([*map(geometry.corners, lattices)]), np.array(page.shape[::-1])
    low = np.clip(corners.min(axis=0) - SOUGHT * side, 0, limit - 1).astype(int)
    high = np.clip(corners.max(axis=0) + SOUGHT * side, low + 1, limit).astype(int)
    grids = [each - low for each in lattices]
    grey, ink = _without_grids(page[low[1] : high[1], low[0] : high[0]], grids, side)
    outlines, _ = cv2.findContours(ink, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    boxes = np.array([cv2.boundingRect(each) for each in outlines], float).reshape(-1, 4)
    lies_on_side = np.abs(grids[0][0, -1] - grids[0][0, 0]).argmax()
    width, height = boxes[:, 2 + lies_on_side], boxes[:, 3 - lies_on_side]
    boxes = np.hstack([boxes[:, :2], boxes[:, :2] + boxes[:, 2:]])
    away = distances((boxes[:, :2] + boxes[:, 2:]) / 2, grids).min(axis=0)
    is_small = (width < LONGEST * height) & (height < TALLEST * side)
    is_mark = is_small & (np.maximum(width, height) > SPECK)
    kept = sorted(np.flatnonzero(is_mark & (away < SOUGHT)).tolist(), key=away.__getitem__)[
        :MOST_SHAPES
    ]
    return Surroundings(grey, low, grids, [outlines[k][:, 0] for k in kept], boxes[kept])


def _without_grids(grey: Array, grids: list[Array], side: float) -> tuple[Array, Array]:
    """The picture with paper in their place, and where it is much darker than its paper."""
    step = max(1, round(side / 40))
    paper = cv2.blur(cv2.dilate(grey[::step, ::step], np.ones((9, 9), np.uint8)), (5, 5))
    left, top, width, height = cv2.boundingRect(geometry.outline(grids[0]).clip(0).astype(np.int32))
    printed = grey[top : top + height : 3, left : left + width : 3]
    darkest, lightest = (percentile(printed, k) if printed.size else k for k in (2, 90))
    level = (paper * (1 - INK_SHARE * (1 - darkest / max(lightest, 1)))).astype(np.uint8)
    ink, grey = cv2.compare(grey, cv2.resize(level, grey.shape[::-1]), cv2.CMP_LT), grey.copy()
    for each in grids:
        border = geometry.outline(geometry.extend(each, BORDER + 1 / geometry.cell_size(each)))
        x, y = (
            (geometry.middle(each) // step).astype(int).clip(0, np.subtract(paper.shape, 1)[::-1])
        )
        cv2.fillPoly(ink, [border.round().astype(np.int32)], 0)
        cv2.fillPoly(grey, [border.round().astype(np.int32)], int(paper[y, x]))
    return grey, ink


def white_print(grey: Array, outline: Array) -> tuple[Array, Array]:
    """What is left white in a solid shape, as dark print on a patch; and its points there."""
    corner = outline.min(axis=0)
    right, bottom = outline.max(axis=0) + 1
    patch = 255 - grey[corner[1] : bottom, corner[0] : right]
    inside = np.zeros_like(patch)
    cv2.fillPoly(inside, [cv2.convexHull(outline - corner)], 1)
    inside = cv2.erode(np.pad(inside, 1), np.ones((5, 5), np.uint8))[1:-1, 1:-1]
    patch = np.where(inside, patch, np.median(patch).astype(np.uint8))
    is_print = patch < (2 * np.median(patch) + patch.min()) / 3 - 1
    return patch, np.argwhere(is_print)[:, ::-1]
