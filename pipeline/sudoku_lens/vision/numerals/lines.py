"""Lines of print, whether they come from a text layer or from pixels."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.pixels import Pixels

WIDEST_GAP = 1.3  # heights of a letter, between two of one line
MOST_UNEQUAL = 3  # A picture beside a line reaches no further than a letter this much taller.
WORD_GAP = 0.13  # heights of a typeset character's box, from which a gap is a space

Readings = tuple[tuple[str, float], ...]


class Characters(NamedTuple):
    text: str
    boxes: Array  # for each: left, top, right and bottom, in the page's units


@dataclass(frozen=True)
class Typeset(Pixels):
    """A page that may also hold its print as text."""

    characters: Callable[[], Characters] = field(kw_only=True)


@dataclass(frozen=True)
class Line:
    """Its points are in the page's units."""

    text: str
    places: Array  # the middle of each character
    corners: Array
    height: float
    doubts: Mapping[int, Readings] = field(default_factory=dict)  # by where digits start in `text`


def levelled(boxes: Array, rightward: Array) -> Array:
    """Upright boxes as a reader sees them, who turns the page by quarters to read it."""
    if abs(rightward[1]) > abs(rightward[0]):
        boxes, rightward = boxes[:, [1, 0, 3, 2]], rightward[::-1]
    return boxes if rightward[0] > 0 else boxes[:, [2, 1, 0, 3]] * (-1, 1, -1, 1)


def in_lines(boxes: Array, widest_gap: float = WIDEST_GAP) -> list[list[int]]:
    """The indexes of level boxes, gathered into lines and from left to right."""
    lines: dict[int, list[int]] = {}  # by the box that was last added to each
    highs, ends, lows = np.array(boxes[:, 1:].T, float)  # of the lines, likewise
    growing = np.zeros(0, int)
    for k in np.argsort(boxes[:, 0], kind="stable").tolist():
        left, top, _, bottom = boxes[k].tolist()
        lines[k], gaps = [k], left - ends[growing]
        keeps_growing = gaps <= MOST_UNEQUAL * widest_gap * (lows[growing] - highs[growing])
        for at in np.flatnonzero((highs[growing] <= bottom) & (lows[growing] >= top)).tolist():
            other = int(growing[at])
            high, end, low = float(highs[other]), float(ends[other]), float(lows[other])
            lesser, greater = sorted((low - high, bottom - top))
            is_level = min(low, bottom) - max(high, top) >= lesser / 2
            if is_level and left - end <= widest_gap * min(greater, MOST_UNEQUAL * lesser):
                lines[k], keeps_growing[at] = lines.pop(other) + lines[k], False
                highs[k], ends[k], lows[k] = (
                    min(highs[k], high),
                    max(ends[k], end),
                    max(lows[k], low),
                )
        growing = np.append(growing[keeps_growing], k)
    return [sorted(line, key=lambda k: boxes[k, 0]) for line in lines.values()]


def typeset_lines(text: list[str], boxes: Array, rightward: Array) -> list[Line]:
    """A space is a character of the text layer, or a gap wider than those between letters."""
    level, lines = levelled(boxes, rightward), []
    for members in in_lines(level, WIDEST_GAP / 2):  # These boxes are as high as the line is.
        height = float(np.ptp(level[members][:, 1::2]))
        gaps = (level[members[1:], 0] - level[members[:-1], 2]) / height
        tracking = np.clip(gaps.min(initial=1), 0, WORD_GAP)
        spelt = [(text[members[0]], members[0])]
        for gap, k in zip(gaps, members[1:], strict=True):
            spelt += [(" ", k)] * bool(gap > tracking + WORD_GAP) + [(text[k], k)]
        corners = boxes[[k for _, k in spelt]].reshape(-1, 2, 2)
        (left, top), (right, bottom) = corners.min(axis=(0, 1)), corners.max(axis=(0, 1))
        outline = np.array([(left, top), (right, top), (right, bottom), (left, bottom)])
        lines.append(Line("".join(c for c, _ in spelt), corners.mean(axis=1), outline, height))
    return lines
