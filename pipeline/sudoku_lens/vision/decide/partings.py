"""The ways to part a grid's typeset digits into givens and entries, as an app marks them."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sudoku_lens.puzzle.rules import Rules
from sudoku_lens.vision.decide import inks
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.labels import Sign
from sudoku_lens.vision.reading import PRINTED, Reading

FEWEST_GIVENS = 17 / 81  # share of its cells, in a puzzle without cages
FEWEST_TINTED, MOSTLY = 3, 0.8  # marked digits, and their share on tinted cells, if the tint misled
# Probabilities that a digit is an entry:
MAYBE = 0.03  # from which it is one if it spoils the puzzle as a given
LIKELY, SURE = 0.5, 0.95  # below each in turn, it is a given if the puzzle allows that
PLAIN = 0.995  # from which it never stands in for a missing given


class Parting(NamedTuple):
    givens: Array
    entries: Array
    open_: Array  # those of the entries that may as well be givens
    plain: bool  # beyond doubt: these entries are never taken for givens


def fewest_givens(rules: Rules) -> int:
    fewer = 0.6 if rules.units_of("diagonal", "window", "region") or rules.limits else 1
    return 0 if rules.cages else round(FEWEST_GIVENS * fewer * len(rules.layout.cells))


def partings(reading: Reading, classes: Array, rules: Rules) -> Iterator[Parting]:
    """The likeliest first."""
    cells = np.flatnonzero(classes[:, PRINTED].sum(axis=1) > 0.5)
    marking = reading.marking
    entered, is_tinted = marking.entered[cells], np.isin(cells, _tinted(rules))
    marked = entered > LIKELY
    if marked.sum() >= FEWEST_TINTED and is_tinted[marked].mean() > MOSTLY:
        entered = np.zeros(len(cells))
    if (coloured := _in_plain_colour(reading, classes, rules, cells)).any():
        also = (entered > MAYBE) & (entered[coloured].mean() >= entered.mean())
        open_ = also & ~coloured & (entered < SURE)
        yield Parting(cells[~(coloured | also)], cells[coloured | also], cells[open_], plain=True)
    if not (maybe := entered > MAYBE).any():
        return
    for likely in LIKELY, SURE:
        yield Parting(cells[~maybe], cells[maybe], cells[maybe & (entered < likely)], plain=False)
    if (plain := entered * (1 - marking.swapped) > PLAIN).any():
        yield Parting(cells[~maybe], cells[maybe], cells[maybe & ~plain], plain=True)


def _tinted(rules: Rules) -> list[int]:
    """The cells that the rules give a shade of their own, which then marks no entry."""
    in_units = [cell for unit in rules.units_of("diagonal", "window") for cell in unit.cells]
    return in_units + [cell for limit in rules.limits for cell in limit.cells]


def _in_plain_colour(reading: Reading, classes: Array, rules: Rules, cells: Array) -> Array:
    """Which of these cells are. A colour that goes with a digit or a unit is a highlight's."""
    fewest, none = fewest_givens(rules), np.zeros(len(cells), bool)
    if len(cells) <= fewest:
        return none
    if rules.cages:
        return inks.vivid(reading.inks[cells])
    coloured = inks.coloured(reading.papers[cells], reading.inks[cells], fewest)
    coloured &= reading.look.signs[cells, Sign.DAMAGE] < LIKELY  # Glare has a colour of its own.
    boxes = {c: k for k, unit in enumerate(rules.units_of("box", "region")) for c in unit.cells}
    groupings = (
        classes[cells, PRINTED].argmax(axis=1),
        np.array([boxes.get(cell) for cell in cells.tolist()]),
        np.isin(cells, _tinted(rules)),
    )
    is_mixed = all({*each[coloured].tolist()} & {*each[~coloured].tolist()} for each in groupings)
    return coloured if is_mixed else none
