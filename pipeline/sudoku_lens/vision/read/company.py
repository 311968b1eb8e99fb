"""What a grid's cells say of each other, which the look at each alone cannot."""

import cv2
import numpy as np

from sudoku_lens.puzzle.fields import Lettering
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.labels import RARITY, Kind, Sign
from sudoku_lens.vision.ranks import median
from sudoku_lens.vision.read import cells
from sudoku_lens.vision.read.twins import MAY_BE, Likeness
from sudoku_lens.vision.reading import Look, absorbed, hue

PALE = 0.4  # of the usual digit's ink; the fainter below this, the likelier a ghost
MIN_EMPTY = 0.07  # share of the cells, which shows that a grid is no answer key
HIGHLIGHT = 50  # distance in RGB from the paper round it, from which a cell is lit
MAYBE_HIDDEN, SOME_PRINT = 0.02, 0.2  # probabilities
TWINNED, UNTWINNED = 0.005, 8.0  # by which the odds of handwriting change for such a symbol
UNLIKE = 0.02  # by which the odds fall of a symbol that the grid prints otherwise
BRIGHT = 0.03  # of the usual ink, by which a spot is lighter than the paper round it
GLARING = 0.12  # and from which no twin vouches for what is left of the symbol
RUBBED_OUT = 0.45  # of the usual entry's ink
SUSPECT = 0.3  # probability of damage, in a symbol with either sign of it
WHOLE = 0.3  # odds of each symbol that an odd one could be the remains of
SURE = 0.9  # probability of print, or of handwriting, in the cells whose inks are learnt
PEN_HUE = 0.15  # between the pen and the print, from which colour tells them apart
FEWEST = 4  # symbols, to learn what is usual from
CORNERED = 0.12  # cells from the middle, both ways
STRAYING = 0.1  # share of such print's ink that may lie in the cell's other half
STROKES = 1.2, 2.3  # their width over the height, in light type and in black
MEASURABLE = 0.45  # cells high; smaller type has strokes under a pixel wide, which seem bolder
BY_COLOUR = 100.0  # by which the odds of handwriting then change, at most


def in_company(
    look: Look, ink: Array, papers: Array, inks: Array, likeness: Likeness, glare: Array
) -> Look:
    kinds, signs = look.kinds.copy(), look.signs.copy()
    solidity = _solidity(look, ink, papers)
    kinds[:, Kind.PRINTED] *= solidity
    covered = _is_covered(look, papers)
    kinds[covered, Kind.HIDDEN] += kinds[covered, Kind.BLANK]
    kinds[covered, Kind.BLANK] = 0
    hues = hue(absorbed(papers, inks))
    odds = _by_colour(look, hues)
    odds[likeness.twinned] *= TWINNED
    odds[list(likeness.odd)] *= UNTWINNED
    symbol = [Kind.PRINTED, Kind.WRITTEN]
    shares = kinds[:, symbol] * np.stack([np.ones_like(odds), odds], 1) + 1e-12
    kinds[:, symbol] = shares * (kinds[:, symbol].sum(axis=1) / shares.sum(axis=1))[:, None]
    suspect = (glare > BRIGHT) & _is_alone(look) | _is_rubbed_out(look, ink)
    signs[:, Sign.DAMAGE] = np.maximum(signs[:, Sign.DAMAGE], SUSPECT * suspect)
    signs[likeness.twinned, Sign.DAMAGE] = 0
    solid = [cell for cell in likeness.twinned if solidity[cell] == 1]
    kinds[np.ix_(solid, [Kind.BLANK, Kind.HIDDEN])] *= TWINNED
    symbols = _by_likeness(look.symbols, _in_one_ink(likeness, hues), glare > GLARING)
    return Look(kinds / kinds.sum(axis=1, keepdims=True), symbols, signs)


def _is_covered(look: Look, papers: Array) -> Array:
    """Which cells may be hidden, and have quite another colour. Few of those are merely lit."""
    is_apart = np.linalg.norm(papers - median(papers, axis=0), axis=1) > 2 * HIGHLIGHT
    return is_apart & (look.kinds[:, Kind.HIDDEN] > MAYBE_HIDDEN)


def _is_alone(look: Look) -> Array:
    """Which print has no twin to be held to."""
    printed, symbols = look.kinds[:, Kind.PRINTED] > SOME_PRINT, look.symbols.argmax(axis=1)
    return printed & (np.bincount(symbols, printed)[symbols] == 1)


def glare_on_print(look: Look, ink: Array) -> Array:
    """By how much a patch of each printed cell is too light, as from glare or white-out."""
    printed = look.kinds[:, Kind.PRINTED] > SOME_PRINT
    if printed.sum() < FEWEST:
        return np.zeros(len(ink))
    stacked = ink.astype(np.float32).reshape(-1, cells.SIDE)
    light = -cv2.dilate(stacked, np.ones((3, 3), np.uint8)).reshape(ink.shape)[:, 4:-4, 4:-4]
    spots, rim = light.max(axis=(1, 2)), [0, 1, -2, -1]
    # A slope of light is lightest at the cell's rim, and grain or blur is in all print alike.
    at_rim = np.maximum(light[:, rim].max(axis=(1, 2)), light[:, :, rim].max(axis=(1, 2)))
    usual = 2 * max(median(spots[printed]), 0)
    return printed * (spots - np.maximum(at_rim, usual))


def _is_rubbed_out(look: Look, ink: Array) -> Array:
    """Which handwriting is far paler than the rest."""
    written, strength = look.kinds[:, Kind.WRITTEN] > 0.5, cells.strokes_without_glare(ink)
    if written.sum() < FEWEST:
        return np.zeros(len(ink), bool)
    return written & (strength < RUBBED_OUT * median(strength[written]))


def _in_one_ink(likeness: Likeness, hues: Array) -> Likeness:
    """Type in another colour may be in another font too, as a form's entries are."""
    if not likeness.twinned:
        return likeness
    apart = np.linalg.norm(hues - median(hues[likeness.twinned], axis=0), axis=1)
    odd = {cell: wholes for cell, wholes in likeness.odd.items() if apart[cell] < 2 * PEN_HUE}
    return likeness._replace(odd=odd)


def _by_likeness(symbols: Array, likeness: Likeness, is_glaring: Array) -> Array:
    """Print under glare, or unlike its twins, may as well be any symbol of which it is a part."""
    wiped = {k: np.flatnonzero(MAY_BE[symbols[k].argmax()]) for k in np.flatnonzero(is_glaring)}
    symbols = np.where(likeness.unlike, symbols * UNLIKE, symbols)
    for cell, wholes in (likeness.odd | wiped).items():
        symbols[cell, wholes] += WHOLE / np.array(RARITY)[wholes]
    return symbols / symbols.sum(axis=1, keepdims=True)


def lettering(look: Look, ink: Array) -> Lettering | None:
    printed = ink[look.kinds[:, Kind.PRINTED] > SURE]
    if len(printed) < FEWEST:
        return None
    height = cells.type_size(printed)[0]
    stroke = median(cells.stroke_widths(printed)) / height
    weight = float(np.interp(stroke, STROKES, [0, 1])) * min(1, height / MEASURABLE) ** 2
    return Lettering(round(height, 2), round(weight, 2))


def cornered(look: Look, ink: Array) -> Array:
    """Which cells' print stands in a corner."""
    inside = ink[:, cells.LINE : -cells.LINE, cells.LINE : -cells.LINE]
    strong = inside > inside.max(axis=(1, 2), keepdims=True) / 2
    places = (np.arange(cells.LINE, cells.SIDE - cells.LINE) - (cells.SIDE - 1) / 2) / cells.PITCH
    offsets = [strong.sum(axis=k) @ places / (strong.sum(axis=(1, 2)) + 1) for k in (1, 2)]
    upper, lower = (half.sum(axis=(1, 2)) for half in np.split(strong, 2, axis=1))
    is_to_one_side = np.minimum(upper, lower) < STRAYING * (
        upper + lower
    )  # unlike a sum and a given
    is_aside = np.abs(offsets).min(axis=0) > CORNERED
    return (look.kinds[:, Kind.PRINTED] > 1 / 2) & is_aside & is_to_one_side


def _solidity(look: Look, ink: Array, papers: Array) -> Array:
    """Pale print fills an answer key; among empty cells it is the next page showing through."""
    if look.kinds[:, Kind.BLANK].mean() < MIN_EMPTY:
        return np.ones(len(ink))
    side = round(len(ink) ** 0.5)
    around = cv2.medianBlur(papers.reshape(side, side, 3).astype(np.float32), 5).reshape(-1, 3)
    lit = np.linalg.norm(papers - around, axis=1) > HIGHLIGHT  # which leaves its digit faint
    return np.where(lit, 1, np.clip(cells.strokes_without_glare(ink) / PALE, 0.3, 1) ** 6)


def _by_colour(look: Look, hues: Array) -> Array:
    """By how much each cell's hue makes handwriting likelier."""
    printed, written = (hues[look.kinds[:, kind] > SURE] for kind in (Kind.PRINTED, Kind.WRITTEN))
    if len(written) < 2:  # A first entry has only itself to go by.
        written = hues[look.kinds[:, Kind.WRITTEN] > 1 / 2]
    if len(printed) < 2 or not len(written):
        return np.ones(len(hues))
    black, pen = median(printed, axis=0), median(written, axis=0)
    if (gap := np.linalg.norm(pen - black)) < PEN_HUE:
        return np.ones(len(hues))
    towards_pen = (hues - black) @ (pen - black) / gap**2
    return BY_COLOUR ** np.interp(towards_pen, [0.2, 0.8], [-1, 1])
