"""Shaded cells. Light changes across a page, so a cell is only ever compared with the next."""

from functools import cache
from math import isqrt

import numpy as np

from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.lattice import inner_edges
from sudoku_lens.vision.ranks import percentile, share
from sudoku_lens.vision.reading import Reading
from sudoku_lens.vision.recognise import partition

FAINTEST = 0.018  # step in the log of the paper's colour that may be a shade
HUE = 3  # a change of hue counts so much more than one of brightness, which a shadow makes too
MAYBE_LIGHT = 2.0  # nats; among colours, a step in brightness alone is no surer a wall than this
SURELY_SHADED = 0.58  # of the shade. A cell left out can only leave more solutions, not a wrong one
REFITS = 6
# How light varies, as (relative variance, lengths in cells): a level, a lamp and two gutters.
LIGHT = (1000, (1e3, 1e3)), (100, (4.5, 4.5)), (15, (2.5, 5)), (15, (5, 2.5))
SHADOW = 0.3  # step in the log of the paper's brightness, from which a short edge is a shadow's
SHADOW_EDGE = 2.5  # sides of the grid that such an edge may be long, counted along the lines
BARE = 75  # the percentile of the cells beside it that has no shade
FEWEST_SHADED = 6  # cells; fewer are a prize's, or an app's selection


def parted(reading: Reading) -> Array:
    """The log odds that each edge parts two colours."""
    brightness, hue = _brightness_and_hue(reading)
    differences = np.hypot(brightness, hue)
    if percentile(differences, 75) < FAINTEST:
        return np.full(len(differences), -partition.SURE)
    odds, greyish = partition.bimodal(np.log(differences + FAINTEST))[0], brightness > hue
    in_colour = share(greyish[odds > 0]) < 0.5
    return np.where(greyish & in_colour, np.minimum(odds, MAYBE_LIGHT), odds)


def _brightness_and_hue(reading: Reading) -> tuple[Array, Array]:
    """The step in each, across each inner edge."""
    across = _across(np.log(reading.papers + 20))
    return np.abs(across.mean(axis=1)), HUE * across.std(axis=1)


def shaded_cells(reading: Reading) -> tuple[int, ...]:
    """The cells in a second shade, whatever their pattern."""
    size, papers = reading.lattice.columns, _out_of_shadow(reading)
    across = _across(papers)
    strength = percentile(np.linalg.norm(across, axis=1), 88)
    if strength < FAINTEST:
        return ()
    direction = np.linalg.svd(across, full_matrices=False)[2][0]
    # Each step is one into the shade, one out of it, or none. Together they give each cell's level.
    whole_steps = np.clip(np.round(across @ direction / strength), -1, 1)
    ends = np.eye(size * size)[inner_edges(size)]
    levels = np.linalg.lstsq(ends[:, 1] - ends[:, 0], whole_steps)[0]
    values = papers @ direction
    guesses = partition.bimodal(levels)[0] > 0, np.zeros(len(values), bool)
    fits = [_in_even_light(values, guess) for guess in guesses]
    shades = min(fits, key=lambda fit: np.abs(fit - (fit > 0.5)).mean())
    # A shade is darker than light paper, and lighter than a dark screen.
    filled = reading.look.filled
    if (direction.sum() > 0) == (filled @ (reading.papers - reading.inks).sum(axis=1) >= 0):
        shades = 1 - shades
    shaded = np.flatnonzero(shades > SURELY_SHADED).tolist()
    return tuple(shaded) if len(shaded) >= FEWEST_SHADED else ()


def _in_even_light(values: Array, higher: Array) -> Array:
    """Each cell's level, 0 to 1, in the light that the other cells show. `higher` is a guess."""
    precision = _light_precision(isqrt(len(values)))
    levels = (higher if higher.any() else precision @ values > 0).astype(float)
    for _ in range(REFITS):
        raised = (levels > 0.5).astype(float)
        step = raised @ precision @ values / (raised @ precision @ raised + 1e-9)
        unexplained = precision @ (values - step * raised) / np.diag(precision)
        levels = (step * raised + unexplained) / max(step, FAINTEST)
    return levels


@cache
def _light_precision(size: int) -> Array:
    """The inverse covariance of the light on the cells, taken as a Gaussian process."""
    places = np.stack(np.divmod(np.arange(size * size), size), 1)
    apart = places[:, None] - places
    terms = (
        scale * np.exp(-0.5 * ((apart / lengths) ** 2).sum(axis=2)) for scale, lengths in LIGHT
    )
    return np.linalg.inv(sum(terms) + np.eye(size * size))


def _out_of_shadow(reading: Reading) -> Array:
    """The log of each cell's paper, with one hard shadow lifted."""
    papers, size = np.log(reading.papers + 20), reading.lattice.columns
    brightness = papers.mean(axis=1)
    if np.ptp(brightness) < SHADOW:
        return papers
    lit = (partition.bimodal(brightness)[0] > 0).astype(int)
    outward = _across(lit)
    if not 0 < np.count_nonzero(outward) <= SHADOW_EDGE * size:
        return papers
    beside = inner_edges(size)[outward != 0].ravel()
    dim, bright = (percentile(papers[beside[lit[beside] == k]], BARE, axis=0) for k in (0, 1))
    step = bright - dim
    return papers - np.outer(lit, step) if step.mean() > SHADOW else papers


def _across(values: Array) -> Array:
    """For each inner edge, the second cell's value less the first's."""
    beside = values[inner_edges(isqrt(len(values)))]
    return beside[:, 1] - beside[:, 0]
