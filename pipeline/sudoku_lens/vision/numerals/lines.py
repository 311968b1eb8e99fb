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


class _Run(NamedTuple):
    """A line that is being gathered."""

    top: float
    end: float
    bottom: float
    members: list[int]

    def leads_to(self, left: float, top: float, bottom: float, widest_gap: float) -> bool:
        lesser, greater = sorted((self.bottom - self.top, bottom - top))
        is_level = min(self.bottom, bottom) - max(self.top, top) >= lesser / 2
        return is_level and left - self.end <= widest_gap * min(greater, MOST_UNEQUAL * lesser)


def in_lines(boxes: Array, widest_gap: float = WIDEST_GAP) -> list[list[int]]:
    """The indexes of level boxes, gathered into lines and from left to right."""
    listed, reach = boxes.tolist(), MOST_UNEQUAL * widest_gap
    ended: list[_Run] = []
    growing: list[_Run] = []
    for k in sorted(range(len(listed)), key=lambda k: listed[k][0]):
        left, top, right, bottom = listed[k]
        joined, others = _Run(top, right, bottom, [k]), list[_Run]()
        for run in growing:
            high, end, low, members = run
            if high <= bottom and low >= top and run.leads_to(left, top, bottom, widest_gap):
                extent = min(joined.top, high), max(joined.end, end), max(joined.bottom, low)
                joined = _Run(*extent, members + joined.members)
            else:
                (others if left - end <= reach * (low - high) else ended).append(run)
        growing = [*others, joined]
    return [sorted(run.members, key=lambda k: listed[k][0]) for run in ended + growing]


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
