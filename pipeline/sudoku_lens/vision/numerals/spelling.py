"""Read strips of print with the network, which gives each column a character or nothing."""

import re
from collections import defaultdict
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from sudoku_lens.vision import networks
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.numerals.lines import Readings
from sudoku_lens.vision.numerals.strips import ALPHABET, INK_HEIGHT, SIDE_MARGIN, STRIDE, inked

DIGITS = slice(1 + ALPHABET.index("0"), 2 + ALPHABET.index("9"))  # of the network's classes
WIDEST_PITCH = 1.4 * INK_HEIGHT / STRIDE  # columns between two digits of one number
TRUST = 0.999  # No reading of pixels is as sure as a text layer.
MOST_READINGS = 4
NEGLIGIBLE = 0.001


class Spelt(NamedTuple):
    text: str
    places: Array  # of each character, as a share of the way along the ink
    doubts: dict[int, Readings]  # for each run of digits, by where it starts in `text`

    @property
    def sure_digits(self) -> float:
        """How many digits it can be expected to have right."""
        return sum(len(digits) * p for each in self.doubts.values() for digits, p in each[:1])


def spell(strip: Array) -> Spelt:
    """A character begins wherever the likeliest class changes to one that is not "nothing"."""
    [logits] = networks.run("numerals", strip[None], "logits")
    odds = np.exp(logits[0, :, 0] - logits[0, :, 0].max(axis=0)).T
    odds /= odds.sum(axis=1, keepdims=True)
    classes = odds.argmax(axis=1)
    starts = np.flatnonzero((classes > 0) & (np.diff(classes, prepend=0) != 0))
    text, starts = _spaced([(ALPHABET[classes[k] - 1], k) for k in starts.tolist()])
    bounds, doubts = [-1, *starts.tolist(), len(odds)], {}
    # A letter that touches the digits may be one of them, such as an o or an l.
    for found in re.finditer("([a-z](?<![0-9].))?([0-9]+)([a-z](?![0-9]))?", text):
        columns = odds[bounds[found.start()] + 1 : bounds[found.end() + 1]]
        doubts[found.start(2)] = _readings(columns[:, DIGITS])
    return Spelt(text, ((starts + 0.5) * STRIDE - SIDE_MARGIN) / inked(strip).shape[1], doubts)


def _spaced(characters: list[tuple[str, int]]) -> tuple[str, Array]:
    """Two digits are parted by their distance alone, which the network judges less well."""
    kept: list[tuple[str, int]] = []
    for character, column in characters:
        before = kept[:-1] if kept and kept[-1][0] == " " else kept
        if character.isdigit() and before and before[-1][0].isdigit():
            last = before[-1][1]
            kept = before + [(" ", (last + column) // 2)] * (column - last > WIDEST_PITCH)
        kept.append((character, column))
    return "".join(character for character, _ in kept), np.array([k for _, k in kept], int)


def _readings(columns: Array) -> Readings:
    """The likeliest strings of digits, each summed over the ways in which columns can spell it."""
    ways = {("", False): TRUST}  # the digits so far, and whether the last column showed the last
    for column in columns.tolist():
        onward: dict[tuple[str, bool], float] = defaultdict(float)
        shown = [(str(digit), p) for digit, p in enumerate(column) if p > NEGLIGIBLE / 10]
        for (digits, is_open), chance in ways.items():
            onward[digits, False] += chance * (1 - sum(column))
            for digit, p in shown:
                goes_on = is_open and digits[-1] == digit
                onward[digits if goes_on else digits + digit, True] += chance * p
        ways = dict(nlargest(4 * MOST_READINGS, onward.items(), key=itemgetter(1)))
    totals: dict[str, float] = defaultdict(float)
    for (digits, _), chance in ways.items():
        totals[digits] += chance
    best = nlargest(MOST_READINGS, totals.items(), key=itemgetter(1))
    return tuple((digits, round(p, 4)) for digits, p in best if digits and p > NEGLIGIBLE)
