"""What many frames say of each cell.

Frames are not independent witnesses, so their probabilities are averaged and never multiplied: a
hundred looks at one glare spot are as doubtful as one. Nor may the luckiest look win: a look weighs
by its frame's sharpness, not by how sure it is. Only where the picture of a cell has changed does
what is seen now replace what was seen before.
"""

from dataclasses import replace
from math import isqrt

import cv2
import numpy as np

from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.labels import REMAINS_OF, SYMBOLS, Kind, Sign
from sudoku_lens.vision.lattice import inner_edges
from sudoku_lens.vision.ranks import median
from sudoku_lens.vision.reading import Caging, Look, Reading, Ruling

PLAIN = 0.9  # probability of one meaning, from which a cell is plain
WHOLE = 0.2  # and of damage, below which
SHARPER_COUNTS = 6  # the power of its frame's sharpness that a look weighs
MOST_REPRINTED = 2  # cells whose print may change, before it is another page
DOUBTS = 0.004, 0.02, 0.1, 0.5  # probabilities of a misreading, between which a verdict stays

UNCLEAR = -1  # a cell's meaning is this, or its kind and symbol as one number


class Evidence:
    def __init__(self, reading: Reading, sharpness: float) -> None:
        self._reading = reading
        self._weights = np.full(len(reading.papers), sharpness**SHARPER_COUNTS)
        self._claims = np.full(len(reading.papers), UNCLEAR)  # changes that were seen once
        self._disputed = np.zeros(len(reading.papers), bool)

    @property
    def reading(self) -> Reading:
        """A given that now plainly shows as another counts as damaged: it may be either."""
        look = self._reading.look
        signs = look.signs.copy()
        signs[self._disputed, Sign.DAMAGE] = 1
        return replace(self._reading, look=look._replace(signs=signs))

    @property
    def awaits_a_look(self) -> bool:
        return bool((self._claims != UNCLEAR).any())

    def has_covered_cells(self) -> bool:
        return bool((self._reading.look.kinds[:, Kind.HIDDEN] > PLAIN).any())

    def is_disputed(self) -> bool:
        return bool(self._disputed.any())

    def is_of_another_page(self, reading: Reading, differs: Array) -> bool:
        held, now = meanings(self._reading.look), meanings(reading.look)
        reprinted = differs & _is_print(now) & (held != UNCLEAR) & (now != held)
        reprinted &= ~_is_worn(held, now)
        return bool((reprinted | self._has_other_sum(reading)).sum() > MOST_REPRINTED)

    def _has_other_sum(self, reading: Reading) -> Array:
        """Which cells plainly have a sum that they plainly had not."""
        old, new = self._reading.caging, reading.caging
        if not (old and new):
            return np.zeros(len(reading.papers), bool)
        totals, cells = new.sums.argmax(axis=1), np.arange(len(new.sums))
        return (totals > 0) & (new.sums[cells, totals] > PLAIN) & (old.sums[cells, totals] < 1e-3)

    def add(
        self, reading: Reading, differs: Array, sharpness: float, answered: bool
    ) -> tuple[Array, Array]:
        """Gives the cells whose look was taken in, and those of them that it replaced.

        A change must be plain in two looks running, as the tip of a pen seldom is. Print that has
        gone is remembered only while it gives an answer: otherwise it may never have been there.
        """
        held, now = meanings(self._reading.look), meanings(reading.look)
        plain = now != UNCLEAR
        obscured = (reading.look.kinds[:, Kind.HIDDEN] > 0.5) | _beside(differs)
        covered = obscured & (held != UNCLEAR) & ~plain
        undisturbed, confirmed = ~(differs | covered), plain & (now == held)
        same = undisturbed | confirmed
        may_go = ~_is_print(now) & (not answered)
        changed = ~same & plain & (may_go | ~_is_worn(held, now))
        replaced = changed & (now == self._claims)
        self._claims = np.where(changed & ~replaced, now, UNCLEAR)
        other_print = ~same & ~replaced & _is_print(held) & _is_print(now)
        self._disputed = other_print | (self._disputed & ~same & ~replaced)
        weights = (same | replaced) * sharpness**SHARPER_COUNTS
        self._weights = np.where(replaced, 0, self._weights) + weights
        self._reading = _mixed(self._reading, reading, weights / (self._weights + 1e-30))
        return same | replaced, replaced


def meanings(look: Look) -> Array:
    kinds = look.kinds.argmax(axis=1)
    has_symbol = (kinds == Kind.PRINTED) | (kinds == Kind.WRITTEN)
    certainty = look.kinds.max(axis=1) * np.where(has_symbol, look.symbols.max(axis=1), 1)
    whole = (kinds != Kind.HIDDEN) & ~(has_symbol & (look.signs[:, Sign.DAMAGE] > WHOLE))
    meaning = kinds * len(SYMBOLS) + has_symbol * look.symbols.argmax(axis=1)
    return np.where((certainty > PLAIN) & whole, meaning, UNCLEAR)


def gist(reading: Reading) -> bytes:
    """What a verdict rests on, coarsely: each cell's likeliest meaning, and its doubt's size."""
    look, caging = reading.look, reading.caging
    has_symbol = look.filled > 0.5
    best = look.kinds.max(axis=1) * np.where(has_symbol, look.symbols.max(axis=1), 1)
    doubts = np.stack([1 - best, look.signs[:, Sign.DAMAGE] * has_symbol])
    parts = [
        look.kinds.argmax(axis=1),
        look.symbols.argmax(axis=1) * has_symbol,
        *np.digitize(doubts, DOUBTS),
        *(reading.candidates > 0.5 if reading.candidates is not None else []),
        *([caging.sums.argmax(axis=1), np.digitize(_doubt(caging), DOUBTS)] if caging else []),
        *([caging.fences > 0] if caging else []),
    ]
    return np.concatenate(parts).astype(np.int16).tobytes()


def _doubt(caging: Caging) -> Array:
    """For each cell with a sum, the probability that this is not the likeliest total."""
    totals = caging.sums[:, 1:]
    return (totals.sum(axis=1) - totals.max(axis=1)) * (caging.sums.argmax(axis=1) > 0)


def _beside(cells: Array) -> Array:
    """Where the edge or the shadow of whatever lies on these cells may reach."""
    square = cells.reshape(isqrt(len(cells)), -1).astype(np.uint8)
    return cv2.dilate(square, np.ones((3, 3), np.uint8)).ravel() > 0


def _is_print(meaning: Array) -> Array:
    return meaning // len(SYMBOLS) == Kind.PRINTED


def _is_worn(held: Array, now: Array) -> Array:
    """Where print has become what glare could leave of it, or a finger make of it."""
    worn = _is_print(held) & ~_is_print(now)
    for cell in np.flatnonzero(_is_print(held) & _is_print(now) & (held != now)):
        whole, part = (SYMBOLS[meaning[cell] % len(SYMBOLS)] for meaning in (held, now))
        worn[cell] = whole in tuple(REMAINS_OF.get(part, ""))
    return worn


def _mixed(old: Reading, new: Reading, shares: Array) -> Reading:
    """`shares` is the new one's, in each cell."""
    edge_shares = shares[inner_edges(old.lattice.columns)].min(axis=1)
    exposure = median((old.papers + 1) / (new.papers + 1), axis=0)
    caging = old.caging or new.caging
    if old.caging and new.caging:
        sums = _mix(old.caging.sums, new.caging.sums, shares)
        fences = _mix(old.caging.fences, new.caging.fences, edge_shares)
        caging = replace(new.caging, sums=sums, fences=fences)
    ruling = map(_mix, old.ruling, new.ruling, (edge_shares, edge_shares, shares, shares, shares))
    entered = _mix(old.marking.entered, new.marking.entered, shares)
    return Reading(
        lattice=new.lattice,
        look=Look(*(_mix(a, b, shares) for a, b in zip(old.look, new.look, strict=True))),
        papers=_mix(old.papers, np.minimum(new.papers * exposure, 255), shares),
        inks=_mix(old.inks, np.minimum(new.inks * exposure, 255), shares),
        marking=new.marking._replace(entered=entered),
        ruling=Ruling(*ruling),
        lettering=old.lettering or new.lettering,
        caging=caging,
        candidates=new.candidates,
    )


def _mix(old: Array, new: Array, shares: Array) -> Array:
    return old + (new - old) * shares.reshape(-1, *[1] * (old.ndim - 1))
