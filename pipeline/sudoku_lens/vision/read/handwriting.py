"""A second reader for handwritten digits. It knows nothing else, and so knows them better."""

import numpy as np

from sudoku_lens.vision import networks
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.labels import DIGITS, Kind
from sudoku_lens.vision.read import cells
from sudoku_lens.vision.reading import Look

SIDE = 28  # pixels of a digit's picture
MAYBE_WRITTEN = 0.3  # probability from which a cell is read again
SURE = 0.995  # and of its symbol, below which it is doubtful
CRISP = 0.5  # of a stroke's ink, gained in one pixel
SHARE = 0.6  # of the say that it has, beside the cell network


def with_handwriting(look: Look, ink: Array, closely: bool = False) -> Look:
    """Which of 1 to 9 each doubtful entry is, by both readers.

    `closely` is for every entry, and for print that is crisp yet doubtful, as a script type is.
    """
    chosen, doubtful = look.kinds[:, Kind.WRITTEN] > MAYBE_WRITTEN, look.symbols.max(axis=1) < SURE
    if closely:
        steepest = np.abs(np.diff(ink[:, 8:-8, 8:-8], axis=2)).max(axis=(1, 2))
        chosen |= (look.filled > 0.5) & doubtful & (steepest > CRISP * cells.strokes(ink))
    written = np.flatnonzero(chosen if closely else chosen & doubtful)
    if not len(written):
        return look
    first = look.symbols[written, DIGITS] + 1e-12
    logits = networks.run("handwriting", pictures(ink[written]), "logits")[0]
    both = np.exp(SHARE * (logits - logits.max(axis=1, keepdims=True))) * first ** (1 - SHARE)
    symbols = look.symbols.copy()
    symbols[written, DIGITS] = both * (first.sum(axis=1) / both.sum(axis=1))[:, None]
    return look._replace(symbols=symbols)


def pictures(ink: Array) -> Array:
    """Each cell round the middle of its strokes, with those at full strength however pale."""
    inside = ink[:, 6:-6, 6:-6]
    strength = np.sort(inside.reshape(len(ink), -1), axis=1)[:, -10, None, None].clip(cells.BARE)
    at_full_strength = (ink / strength).clip(-1, 1.5).astype(np.float32)
    return cells.centred(at_full_strength, inside / strength - 0.4, (SIDE, SIDE))
