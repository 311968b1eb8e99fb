"""Edges: what the picture shows along each side of each cell of a supposed lattice."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from sudoku_lens import geometry
from sudoku_lens.geometry import Array

PITCH = 20  # pixels a cell in the straightened patch
REACH = 6  # pixels of that patch within which a line is sought: 0.3 of a cell
PIECES = 4  # an edge is judged by its weaker pieces, which a digit or a word leaves empty
MIN_DEPTH = 0.008  # fraction darker than the paper beside it
MIN_EVENNESS = 0.35  # weakest piece over the second strongest; letters in a row are less even
CLEARANCE = 3  # times the grain of the cleaner cells, on top of the clutter round the edge
MIN_SHARE = 0.12  # of the typical edge; fainter marks are show-through or paper grain

_LOG = np.log(np.arange(256, dtype=np.float32) + 16)  # shadows scale ink and paper alike
_STEPS = np.arange(-REACH, REACH + 1)
_CREST = np.abs(np.subtract.outer(_STEPS, _STEPS)) <= 3  # the samples that make up one line
_NEARNESS = np.exp(-0.5 * (_STEPS / (0.2 * PITCH)) ** 2).astype(np.float32)


@dataclass(frozen=True)
class Edges:
    """The edges of one direction, each array indexed [strip of cells, line]."""

    offset: Array  # in cells, from where the lattice has the line
    depth: Array
    evenness: Array
    present: Array
    visible: Array  # inside the picture

    def crop(self, strips: slice, lines: slice) -> "Edges":
        fields = self.offset, self.depth, self.evenness, self.present, self.visible
        return Edges(*(field[strips, lines] for field in fields))


Pyramid = Callable[[int], Array]  # a grey picture, halved so many times


def polarities(grey: Array) -> tuple[Pyramid, Pyramid]:
    """A picture and its negative at ever coarser scales, so that hairlines survive sampling."""
    levels = [grey]

    def positive(level: int) -> Array:
        while len(levels) <= level:
            levels.append(cv2.pyrDown(levels[-1]))
        return levels[level]

    return positive, cache(lambda level: 255 - positive(level))


def measure(pyramid: Pyramid, lattice: Array) -> tuple[Edges, Edges]:
    """The upright edges and the level ones."""
    level = max(0, int(np.log2(max(geometry.cell_size(lattice), 1) / (0.75 * PITCH))))
    image, lattice = pyramid(level), lattice / 2**level
    patch = geometry.straighten(image, lattice, PITCH, PITCH // 2)
    patch = cv2.LUT(patch, _LOG)
    shape = image.shape
    return _upright(patch, lattice, shape), _upright(patch.T, lattice.swapaxes(0, 1), shape)


def _upright(patch: Array, lattice: Array, shape: tuple[int, ...]) -> Edges:
    strips, lines = lattice.shape[0] - 1, lattice.shape[1]
    body = np.ascontiguousarray(patch[PITCH // 2 : -PITCH // 2])
    pieces = cv2.resize(body, (body.shape[1], strips * PIECES), interpolation=cv2.INTER_AREA)
    ridge = cv2.morphologyEx(pieces, cv2.MORPH_BLACKHAT, np.ones((1, PITCH // 2 - 1), np.uint8))
    ridge = cv2.blur(ridge, (2, 1))  # also moves samples onto the lattice's own lines
    ridge = cv2.GaussianBlur(ridge, (3, 1), 0)
    ridge = ridge.reshape(strips, PIECES, lines, PITCH)
    weakest, second, third = _three_least(*ridge.swapaxes(0, 1))
    profile = (weakest + second) / 2
    clutter = np.sort(weakest, axis=2)[..., PITCH // 2, None]
    grain = np.sort(clutter, axis=None)[clutter.size // 4]
    low, high = PITCH // 2 - REACH, PITCH // 2 + REACH + 1
    window = profile[..., low:high]
    evenness = weakest[..., low:high] / (third[..., low:high] + 1e-6)
    inner = np.sort(window[1:-1, 1:-1, REACH - 2 : REACH + 3].max(axis=2), axis=None)
    floor = np.maximum(MIN_DEPTH + CLEARANCE * grain + clutter, MIN_SHARE * inner[inner.size // 3])
    tops = window >= np.maximum(profile[..., low - 1 : high - 1], profile[..., low + 1 : high + 1])
    ruled = tops & (window > floor) & (evenness > MIN_EVENNESS)
    best = (np.sqrt(np.abs(window)) * _NEARNESS * (ruled + 0.01)).argmax(axis=2)
    peak = (*np.ogrid[:strips, :lines], best)
    depth = window[peak]
    crest = np.maximum(window - 0.5 * depth[..., None], 0) * _CREST[best]
    offset = crest @ _STEPS / (crest.sum(axis=2) + 1e-9) / PITCH
    visible = geometry.within((lattice[:-1] + lattice[1:]) / 2, shape)
    return Edges(offset, depth, evenness[peak], ruled[peak] & visible, visible)


def _three_least(a: Array, b: Array, c: Array, d: Array) -> tuple[Array, Array, Array]:
    """Of four arrays, element by element; much faster than sorting along a short axis."""
    lows, highs = (np.minimum(a, b), np.minimum(c, d)), (np.maximum(a, b), np.maximum(c, d))
    middle = np.maximum(*lows), np.minimum(*highs)
    return np.minimum(*lows), np.minimum(*middle), np.maximum(*middle)
