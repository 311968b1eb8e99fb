"""Carry a lattice from one frame to the next: by the picture's flow, and then onto its lines."""

from dataclasses import dataclass

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.ranks import share
from sudoku_lens.vision.track import paper
from sudoku_lens.vision.track.edges import Pyramid

INNER = slice(1, -1), slice(1, -1)  # the edges of a ringed lattice, without its ring
FLOW_CELL = 10  # pixels; flow is measured at the scale where a cell is this, to twice this
WINDOW, HALVINGS = (17, 17), 2  # so the coarsest window spans more than a box, and cannot slip
POINTS = 5  # each way
TOGETHER = 0.15  # cells within which a point moves with the paper, and not with a hand over it
MOST_GROWTH = 1.5  # between two frames
RULED = 0.5  # share of its edges that must show, for a lattice to be moved onto them
SEATED = 0.025  # cells by which most edges may lie off a lattice that needs no moving
STILL = 0.9  # correlation between the thumbnails of two frames


@dataclass(frozen=True)
class Seated:
    points: Array
    ruled: bool  # its lines show
    sharpness: float  # their depth, in the more blurred direction


def carried(points: Array, before: Pyramid, now: Pyramid) -> Array:
    """Where the paper has taken these crossings; where they were, if that cannot be told."""
    cell = geometry.cell_size(points)
    level = max(0, int(np.log2(cell / FLOW_CELL)))
    some = np.linspace(0, len(points) - 1, POINTS).round().astype(int)
    starts = (points[some][:, some].reshape(-1, 2) / 2**level).astype(np.float32)
    ends, found, _ = cv2.calcOpticalFlowPyrLK(
        before.halved(level),
        now.halved(level),
        starts,
        starts.copy(),
        winSize=WINDOW,
        maxLevel=HALVINGS,
    )
    kept = found.ravel() > 0
    if kept.sum() < POINTS:
        return points
    pairs = starts[kept] * 2**level, ends[kept] * 2**level
    motion, _ = cv2.estimateAffine2D(*pairs, ransacReprojThreshold=TOGETHER * cell, maxIters=100)
    if motion is None or not 1 / MOST_GROWTH < np.linalg.det(motion[:, :2]) < MOST_GROWTH:
        return points
    return cv2.transform(points.astype(np.float32), motion)


def seated(points: Array, pyramid: Pyramid) -> Seated:
    """Moved onto its lines, unless blur or a hand hides them."""
    ringed = geometry.extend(points)
    both = pyramid.measure(ringed)
    ruled = min(share(edges.present[INNER]) for edges in both) > RULED
    sharpness = min(float(edges.usual[2:-2].mean()) for edges in both)
    astray = np.mean([share((e.present & (np.abs(e.offset) > SEATED))[INNER]) for e in both])
    moved = paper.refit(ringed, *both) if ruled and astray > 1 / 4 else None
    return Seated(points if moved is None else moved[1:-1, 1:-1], ruled, sharpness)


def thumbnail(grey: Array) -> Array:
    """Of a frame's detail, whatever the light; of unit length."""
    small = cv2.resize(grey, (48, 48), interpolation=cv2.INTER_AREA).astype(np.float32)
    detail = (small - cv2.blur(small, (5, 5))).ravel()
    return detail / (np.linalg.norm(detail) + 1e-6)


def same_view(one: Array, other: Array) -> bool:
    """Of two thumbnails."""
    return bool(one @ other > STILL)
