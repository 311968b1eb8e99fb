"""What is read in a grid: the values that pass from `read` to `recognise` and `decide`."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sudoku_lens.puzzle.fields import Lettering
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.labels import RARITY, SYMBOLS, Kind, Sign
from sudoku_lens.vision.lattice import Lattice

# The classes of a cell, once the grid's symbols are known. Value v is class PRINTED.start + v - 1,
# or WRITTEN.start + v - 1. Values beyond the grid's size have no probability.
NO_DIGIT = 0
PRINTED = slice(1, 17)
WRITTEN = slice(17, 33)
NOTES = 33
HIDDEN = 34
CLASSES = 35

FOREIGN = 0.01  # odds of a symbol that the grid's size does not have, such as a B for an 8
_PAIRS = [len(symbol) > 1 for symbol in SYMBOLS]


class Look(NamedTuple):
    """An engine's probabilities for each cell."""

    kinds: Array  # [cell, Kind]
    symbols: Array  # [cell, SYMBOLS], if it is printed or written
    signs: Array  # [cell, Sign]

    @staticmethod
    def blank(cells: int) -> "Look":
        kinds = np.eye(len(Kind))[[Kind.BLANK] * cells]
        symbols = np.full((cells, len(SYMBOLS)), 1 / len(SYMBOLS))
        return Look(kinds, symbols, np.zeros((cells, len(Sign))))

    @property
    def filled(self) -> Array:
        """The probability of a symbol, printed or written."""
        return self.kinds[:, Kind.PRINTED] + self.kinds[:, Kind.WRITTEN]

    @property
    def crossed(self) -> Array:
        """Which cells a diagonal line runs through."""
        return self.signs[:, [Sign.FALLING, Sign.RISING]].max(axis=1) > 0.5

    def classes(self, symbols: tuple[str, ...]) -> Array:
        """The probabilities [cell, CLASSES] in a grid that has these symbols."""
        ours = [SYMBOLS.index(symbol) for symbol in symbols]
        likely = self.symbols * FOREIGN + 1e-12
        likely[:, ours] *= np.array(RARITY)[ours] / FOREIGN
        likely /= likely.sum(axis=1, keepdims=True)
        digits, others = likely[:, ours], np.delete(likely, ours, axis=1)
        pair = np.delete(self.symbols * _PAIRS, ours, axis=1).sum(axis=1)
        printed, written = self.kinds[:, Kind.PRINTED], self.kinds[:, Kind.WRITTEN]
        classes = np.zeros((len(digits), CLASSES))
        classes[:, NO_DIGIT] = self.kinds[:, Kind.BLANK]
        classes[:, PRINTED][:, : len(ours)] = printed[:, None] * digits
        # Whatever a player writes is meant for one of ours; but a large "15" is two candidates.
        meant = written * (1 - pair) / digits.sum(axis=1)
        classes[:, WRITTEN][:, : len(ours)] = meant[:, None] * digits
        classes[:, NOTES] = self.kinds[:, Kind.NOTES] + written * pair
        classes[:, HIDDEN] = self.kinds[:, Kind.HIDDEN] + printed * others.sum(axis=1)
        return classes


class Marking(NamedTuple):
    """How an app tells the player's typeset digits from the givens."""

    entered: Array  # [cell]: the probability that a digit there is marked as an entry
    swapped: float = 0  # and that the marked ones are really the givens


class Ruling(NamedTuple):
    """The log odds of what a grid's lines and fills show."""

    walls: Array  # for each inner edge: that it parts two boxes or regions
    parted: Array  # that it parts two colours
    diagonal: Array  # for each cell: that it is shaded as a diagonal's
    window: Array  # as a window's
    shaded: Array  # in any other pattern


@dataclass(frozen=True)
class Caging:
    """What shows of a killer's cages."""

    sums: Array  # [cell, total]: the probability of each; total 0 is no sum
    fences: Array  # for each inner edge, the log odds that an outline runs along it
    bottom_right: bool = False  # the corner in which the sums stand
    operators: bool = False  # they have signs of arithmetic, as in a KenKen


@dataclass(frozen=True)
class Reading:
    lattice: Lattice  # turned so that the digits stand upright
    look: Look
    papers: Array  # [cell, 3]: the RGB of each cell's paper
    inks: Array  # [cell, 3]: and of its strokes
    marking: Marking
    ruling: Ruling
    lettering: Lettering | None = None
    caging: Caging | None = None
    candidates: Array | None = None  # [cell, digit]: the probability that an app notes it there
    cornered: Array | bool = False  # [cell]: its print stands in a corner, and so may be a sum


def absorbed(papers: Array, inks: Array) -> Array:
    """[cell, channel]: the share of the paper's light that the ink takes; on dark, the reverse."""
    light = (inks - papers).mean(axis=1, keepdims=True) > 0
    papers, inks = np.where(light, 255 - papers, papers), np.where(light, 255 - inks, inks)
    return np.clip((papers - inks) / (papers + 10), 0.02, 1)


def hue(absorption: Array) -> Array:
    """An ink's colour whatever its strength: 1 in each channel for grey."""
    return absorption / absorption.mean(axis=1, keepdims=True)
