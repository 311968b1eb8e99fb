"""Compare each printed symbol with the others of its kind in the grid.

Type repeats exactly. So a symbol with a twin is print, and whole; and one that is unlike all the
others of its kind may be what is left of another, as is a 3 that was an 8.
"""

from typing import NamedTuple

import cv2
import numpy as np

from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.labels import RARITY, REMAINS_OF, SYMBOLS, Kind
from sudoku_lens.vision.ranks import median
from sudoku_lens.vision.read.cells import SIDE, centred
from sudoku_lens.vision.reading import Look

HEIGHT, WIDTH = 22, 18  # pixels of a glyph's picture
RIM = 5  # pixels of a cell's picture that its lines may reach
MAYBE_PRINT = 0.02  # probability from which a symbol is compared
LIKELY_PRINT = 0.2  # and any cell; it may then be called odd
FEWEST_PAIRED = 5  # glyphs, to know how alike twins usually are
# Differences are shares of a glyph's variance. These are multiples of the usual one:
TWIN = 2.5
UNLIKE = 5.0  # at a glance
UNLIKE_RATIO = 3.2  # and after allowing for blur, slant, size and shade
OTHER = 3.0  # times its difference from its own kind, from which a glyph is not of another
PART = 0.3  # along its own strokes, below which a glyph may be a part of another
MOST_TWIN = 0.025  # difference; handwriting seldom repeats as closely
GRAIN = 0.002  # difference that rounding to pixels makes

MAY_BE = np.array([[whole in {*REMAINS_OF.get(s, "")} for whole in SYMBOLS] for s in SYMBOLS])
_INSIDE = np.pad(np.ones((SIDE - 2 * RIM,) * 2, np.float32), RIM)
_WINDOW = np.sqrt(np.outer(np.hanning(HEIGHT + 4)[2:-2], np.hanning(WIDTH + 4)[2:-2]))
_DOWN, _ACROSS = np.meshgrid(np.linspace(-1, 1, HEIGHT), np.linspace(-1, 1, WIDTH), indexing="ij")
_RAMPS = np.array([np.ones_like(_DOWN), _ACROSS, _DOWN])


class Likeness(NamedTuple):
    twinned: list[int]  # cells
    odd: dict[int, list[int]]  # each with the SYMBOLS of which it may be the remains
    unlike: Array  # [cell, SYMBOLS]: the grid prints that symbol, and plainly otherwise


def compare(look: Look, ink: Array) -> Likeness:
    unlike, read = np.zeros(look.symbols.shape, bool), look.symbols.argmax(axis=1)
    printed = look.kinds[:, Kind.PRINTED]
    # A script type may pass for a pen's work, and so may any printed 0.
    unusual = (look.filled > 0.5) & ((printed > MAYBE_PRINT) | (np.array(RARITY)[read] > 1))
    unusual |= (printed > MAYBE_PRINT) & (look.symbols.max(axis=1) > 0.95)  # or a 1 for an I
    cells = np.flatnonzero(((printed > LIKELY_PRINT) | unusual) & ~look.crossed)
    if len(cells) < FEWEST_PAIRED:
        return Likeness([], {}, unlike)
    inside = ink[cells].astype(np.float32) * _INSIDE
    smooth = cv2.GaussianBlur(inside.reshape(-1, SIDE), (5, 5), 0.6).reshape(inside.shape)
    glyphs, symbols = _centred(smooth), read[cells]
    akin = (symbols[:, None] == symbols) & ~np.eye(len(cells), dtype=bool)
    differences = _differences(glyphs)
    nearest = np.where(akin, differences, np.inf).min(axis=1)
    if len(paired := np.flatnonzero(akin.any(axis=1))) < FEWEST_PAIRED:
        return Likeness([], {}, unlike)
    typical = paired[np.argsort(nearest[paired])][len(paired) // 2 - 1 :][:3]
    usual = nearest[typical[1]] + GRAIN
    twinned = cells[nearest < min(TWIN * usual, MOST_TWIN)].tolist()
    for symbol in {*symbols[paired].tolist()}:
        apart = differences[:, symbols == symbol].min(axis=1)
        unlike[cells, symbol] = (apart > OTHER * (nearest + GRAIN)) & ~MAY_BE[symbols, symbol]
    suspects = paired[(nearest[paired] > UNLIKE * usual) & (printed[cells[paired]] > LIKELY_PRINT)]
    if not len(suspects):
        return Likeness(twinned, {}, unlike)

    def misfit(k: int) -> float:
        return min(_misfit(smooth[k], glyph) for glyph in glyphs[akin[k]])

    def lies_in(k: int, whole: int) -> bool:
        """Whether that symbol's print has all the strokes of this one, as far as is known."""
        misfits = [_misfit(other, glyphs[k]) for other in smooth[symbols == whole]]
        return min(misfits, default=0) < PART

    limit = UNLIKE_RATIO * (median([misfit(k) for k in typical]) + 2 * GRAIN)
    odd = {
        int(cells[k]): [s for s in np.flatnonzero(MAY_BE[symbols[k]]).tolist() if lies_in(k, s)]
        for k in suspects
        if misfit(k) > limit
    }
    return Likeness(twinned, odd, unlike)


def _centred(ink: Array) -> Array:
    """Each cell's picture round the middle of its strokes."""
    core = ink[:, 7:-7, 8:-8]
    return centred(ink, core - 0.35 * core.max(axis=(1, 2), keepdims=True), (WIDTH, HEIGHT))


def _differences(glyphs: Array) -> Array:
    flat, window = glyphs.reshape(len(glyphs), -1), _WINDOW.ravel()
    flat = (flat - (flat @ window / window.sum())[:, None]) * window
    flat /= np.linalg.norm(flat, axis=1, keepdims=True) + 1e-9
    return 1 - flat @ flat.T


def _misfit(cell: Array, glyph: Array) -> float:
    """How much of a cell, along a glyph's strokes, no slight change of that glyph explains."""
    strongest = max(glyph[4:-4, 4:-4].max(), 1e-3)
    weights = np.clip(cv2.dilate(glyph, np.ones((3, 3))) / strongest - 0.15, 1e-3, 0.6) * _WINDOW

    squares = weights**2 / np.square(weights).sum()

    def levelled(picture: Array) -> Array:
        return (picture - np.vdot(picture, squares)) * weights

    pattern = (levelled(glyph) * weights).astype(np.float32)
    left, top = cv2.minMaxLoc(cv2.matchTemplate(cell, pattern, cv2.TM_CCORR))[3]
    seen = levelled(cell[top : top + HEIGHT, left : left + WIDTH]).ravel()
    warps = [slope * _RAMPS for slope in np.gradient(glyph)]
    changes = np.concatenate([[glyph, cv2.GaussianBlur(glyph, (0, 0), 1)], _RAMPS, *warps])
    basis = (changes * weights).reshape(len(changes), -1)
    gram = basis @ basis.T + 1e-9 * np.eye(len(basis))
    rest = seen - np.linalg.solve(gram, basis @ seen) @ basis
    return float(rest @ rest / (seen @ seen + 1e-9))
