"""Edges: what the picture shows along each side of each cell of a supposed lattice."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array

PITCH = 20  # pixels a cell in the straightened patch
REACH = 6  # pixels of that patch within which a line is sought: 0.3 of a cell
PIECES = 4  # an edge is judged by its weaker pieces, which a digit or a word leaves empty
MIN_DEPTH = 0.003  # fraction darker than the paper beside it
MIN_EVENNESS = 0.35  # weakest piece over the second strongest; letters in a row are less even
CLEARANCE = 3  # times the grain of the cleaner cells, on top of the clutter round the edge
MIN_SHARE = 0.12  # of the typical edge; fainter marks are show-through or paper grain
STEP = 0.3  # what a change of shade counts for, beside a line of the same depth

LOG = np.log(np.arange(256, dtype=np.float32) + 16)  # shadows scale ink and paper alike
_STEPS = np.arange(-REACH, REACH + 1, dtype=np.float32)
_CREST = np.abs(np.subtract.outer(_STEPS, _STEPS)) <= 3  # the samples that make up one line
_NEARNESS = np.exp(-0.5 * (_STEPS / (0.2 * PITCH)) ** 2)[:, None]
_MEAN = np.full(PITCH // PIECES, PIECES / PITCH, np.float32)  # along a piece


@dataclass(frozen=True)
class Edges:
    """The edges of one direction, each array indexed [strip of cells, line]."""

    offset: Array  # in cells, from where the lattice has the line
    depth: Array
    present: Array

    @cached_property
    def usual(self) -> Array:
        """The depth of each line's typical edge."""
        return np.sort(self.depth[1:-1], axis=0)[len(self.depth) // 2 - 1]


class Pyramid:
    """A grey picture at ever coarser scales, so that hairlines survive sampling."""

    def __init__(self, grey: Array, negative: bool = False) -> None:
        self._levels, self._negative = [grey], negative

    def negative(self) -> "Pyramid":
        other = Pyramid(self._levels[0], not self._negative)
        other._levels = self._levels
        return other

    def measure(self, lattice: Array) -> tuple[Edges, Edges]:
        """The upright edges and the level ones."""
        level = max(0, int(np.log2(max(geometry.cell_size(lattice), 1) / (0.75 * PITCH))))
        image, lattice = self.halved(level), lattice / 2**level
        patch = geometry.straighten(image, lattice, PITCH, PITCH // 2)
        patch = cv2.LUT(patch, LOG[::-1].copy() if self._negative else LOG)
        upright, level_edges = _both_directions(patch, lattice, image.shape)
        return upright, level_edges

    def halved(self, times: int) -> Array:
        """As it is, whichever lines are sought."""
        while len(self._levels) <= times:
            self._levels.append(cv2.pyrDown(self._levels[-1]))
        return self._levels[times]


def _ridges(pieces: Array) -> Array:
    """Dark lines across each row, and the steps from one cell's shade to the next one's."""
    widest = np.ones((1, PITCH // 2 - 1), np.uint8)
    paper = cv2.morphologyEx(pieces, cv2.MORPH_CLOSE, widest)
    shades = cv2.morphologyEx(paper, cv2.MORPH_OPEN, widest)
    steps = cv2.morphologyEx(shades, cv2.MORPH_GRADIENT, np.ones((1, 3), np.uint8))
    ridge = cv2.blur(np.maximum(paper - pieces, STEP * steps), (2, 1))  # onto the lattice's lines
    return cv2.GaussianBlur(ridge, (3, 1), 0)


def _both_directions(patch: Array, lattice: Array, shape: tuple[int, ...]) -> list[Edges]:
    """All edges are judged in one array, [sample across, edge], which NumPy does fastest."""
    directions = (patch, lattice), (cv2.transpose(patch), lattice.swapaxes(0, 1))
    shapes = [(len(points) - 1, points.shape[1]) for _, points in directions]
    first = shapes[0][0] * shapes[0][1]
    halves = [*zip((slice(first), slice(first, None)), shapes, strict=True)]
    pieces = np.concatenate([_pieces(picture) for picture, _ in directions], axis=2)
    weakest, second, third = _three_least(*pieces)
    profile = (weakest + second) / 2
    low, high = PITCH // 2 - REACH, PITCH // 2 + REACH + 1
    window, evenness = profile[low:high], weakest[low:high] / (third[low:high] + 1e-6)
    clutter = np.sort(weakest.T, axis=1)[:, PITCH // 2]
    nearest = window[REACH - 2 : REACH + 3].max(axis=0)
    floors = [_floor(clutter[part], nearest[part].reshape(size)) for part, size in halves]
    tops = window >= np.maximum(profile[low - 1 : high - 1], profile[low + 1 : high + 1])
    ruled = tops & (window > np.concatenate(floors)) & (evenness > MIN_EVENNESS)
    best = (np.sqrt(np.abs(window)) * _NEARNESS * (ruled + np.float32(0.01))).argmax(axis=0)
    peak = best * len(best) + np.arange(len(best))
    depth = window.take(peak)
    crest = np.maximum(window - 0.5 * depth, 0) * _CREST.take(best, axis=1)
    offset = _STEPS @ crest / (crest.sum(axis=0) + 1e-9) / PITCH
    middles = np.concatenate([(each[:-1] + each[1:]).reshape(-1, 2) for _, each in directions]) / 2
    visible = geometry.within(middles, shape)
    fields = offset, depth, ruled.take(peak) & visible
    return [Edges(*(field[part].reshape(size) for field in fields)) for part, size in halves]


def _pieces(patch: Array) -> Array:
    """The ridges across the upright edges, as [piece, sample across, edge]."""
    body = patch[PITCH // 2 : -PITCH // 2]
    strips, lines = body.shape[0] // PITCH, body.shape[1] // PITCH
    rows: Array = _MEAN @ body.reshape(strips * PIECES, len(_MEAN), -1)
    ridge = _ridges(rows).reshape(strips, PIECES, lines, PITCH)
    return ridge.transpose(1, 3, 0, 2).reshape(PIECES, PITCH, -1)


def _floor(clutter: Array, depths: Array) -> Array:
    """How deep each edge of one direction must be, to count."""
    grain = np.sort(clutter)[len(clutter) // 4]
    inner = np.sort(depths[1:-1, 1:-1], axis=None)
    floor = MIN_DEPTH + clutter + CLEARANCE * grain
    return np.maximum(floor, MIN_SHARE * inner[inner.size // 3])


def _three_least(a: Array, b: Array, c: Array, d: Array) -> tuple[Array, Array, Array]:
    """Of four arrays, element by element; much faster than sorting along a short axis."""
    lows, highs = (np.minimum(a, b), np.minimum(c, d)), (np.maximum(a, b), np.maximum(c, d))
    middle = np.maximum(*lows), np.minimum(*highs)
    return np.minimum(*lows), np.minimum(*middle), np.maximum(*middle)
