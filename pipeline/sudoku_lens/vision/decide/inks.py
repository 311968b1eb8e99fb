"""Entries that are plainly in another colour, which a measurement tells better than the network."""

from math import dist

import numpy as np

from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.ranks import median, percentile
from sudoku_lens.vision.reading import absorbed, hue

HUE_GAP = 0.16  # between two inks, in absorption a channel over its mean
VIVID = 48  # between an ink's channels: an entry in a killer, which may have no givens to go by
PART = 0.42  # of the entries' own; navy givens beside bright blue have less
SAME_INK = 20  # distance in RGB, between inks of one colour on different grounds
CRISP = 5  # times the spread among the givens: a gap this wide is no trick of the light


def vivid(inks: Array) -> Array:
    """Which of a killer's digits are coloured."""
    chroma = np.ptp(inks, axis=1)
    return chroma > max(VIVID, PART * percentile(chroma, 75))


def coloured(papers: Array, inks: Array, fewest: int) -> Array:
    """Which digits are more colourful than the blackest, of which there are `fewest` or more."""
    absorption = absorbed(papers, inks)
    hues, blackest = hue(absorption), np.argsort(absorption.min(axis=1))[-fewest:]
    apart = np.linalg.norm(hues - median(hues[blackest], axis=0), axis=1)
    ranked, none = np.sort(apart), np.zeros(len(inks), bool)
    gaps = np.flatnonzero(np.diff(ranked[fewest - 1 :]) > HUE_GAP) + fewest - 1
    if not len(gaps):
        return none
    last = gaps[0]
    other, colourful = apart > ranked[last], np.linalg.norm(hues - 1, axis=1)
    is_crisp = ranked[last + 1] - ranked[last] > CRISP * ranked[: last + 1].std()
    # On a coloured ground, one ink absorbs in another hue, and is still the same ink.
    differs = dist(median(inks[other], axis=0), median(inks[~other], axis=0)) > SAME_INK
    is_evident = is_crisp and differs and colourful[other].mean() > colourful[~other].mean()
    # On a disc, the rim may have been measured in place of the digit.
    shows = np.linalg.norm(inks - papers, axis=1) > SAME_INK
    return other & shows if is_evident else none
