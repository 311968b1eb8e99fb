"""Which typeset digits an app marks as the player's, by a network that sees all the grid's cells.

Apps mark entries by colour, paleness, weight, typeface, a shade or a disc, and light cells up over
that. So no cell tells alone: the network compares each one's traits with all the others'.
"""

import numpy as np

from sudoku_lens.vision import networks
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.labels import DIGITS, Kind, Sign
from sudoku_lens.vision.ranks import median, sigmoid
from sudoku_lens.vision.read import cells
from sudoku_lens.vision.read.cut import Cut
from sudoku_lens.vision.reading import Look, Marking

INSET = 5  # pixels round the part of a cell's picture in which its digit lies
DIGIT = 0.38, 0.5  # half its width and half its height, over its height
RING = 4  # pixels from the edge, where a frame or the ground outside a disc shows
NEARNESSES = 0.015, 0.04, 0.1  # distances between colours, as shares of full brightness
SOME_PRINT = 0.1  # share of the cells
LEAST = 0.02  # of full brightness: added to what is divided by, so that noise stays small


def read_marking(cut: Cut, look: Look) -> Marking:
    [logits] = networks.run("marking", traits(cut, look)[:, None], "logits")
    entries, as_guessed = sigmoid(logits[:, 0]), float(sigmoid(logits[:, 1].mean()))
    if as_guessed < 0.5:
        return Marking(1 - entries, as_guessed)
    return Marking(entries, 1 - as_guessed)


def judged(look: Look) -> Array:
    """The probability that each cell holds type; or any digit, where a puzzle is copied by hand."""
    printed = look.kinds[:, Kind.PRINTED]
    is_copied = printed.sum() + look.signs[:, Sign.SUM].sum() < SOME_PRINT * len(printed)
    return look.filled if is_copied else printed


def traits(cut: Cut, look: Look) -> Array:
    """[cell, trait]: what it holds, how it looks, and how far that is from the grid's print."""
    printed, symbols = judged(look), look.symbols[:, DIGITS]
    colours, shapes = _colours_and_shapes(cut.rgb, _digits_place(cut.ink[printed > 0.5]))
    own = np.hstack([colours, shapes])
    apart = own - np.average(own, axis=0, weights=printed + 1e-6)
    spread = np.sqrt(np.average(apart**2, axis=0, weights=printed + 1e-6))
    twins = look.symbols @ look.symbols.T * printed + 1e-6 * np.eye(len(printed))
    from_twins = shapes - twins @ shapes / twins.sum(axis=1, keepdims=True)
    holds = printed, look.kinds[:, Kind.WRITTEN], look.signs[:, Sign.SUM]
    parts = *holds, symbols * printed[:, None], own, apart / (spread + LEAST), 5 * from_twins
    empty = np.maximum(1 - look.filled, 0)
    paper, ink = _likenesses(colours[:, :3]), _likenesses(colours[:, 3:9] / 4)
    company = [_shares(*pair) for pair in ((paper, empty), (paper, printed), (ink, printed))]
    places = _lit_lines(paper[1], cut.lattice.columns), _symmetry(printed, ink[1])
    return np.column_stack([*parts, *company, *places]).clip(-8, 8).astype(np.float32)


def _likenesses(colours: Array) -> Array:
    """[nearness, cell, cell]: 1 for cells of one colour, and towards 0 as they differ."""
    lengths = np.square(colours).sum(axis=1)
    squared = np.maximum(lengths[:, None] + lengths - 2 * colours @ colours.T, 0)
    return np.exp(-np.minimum(squared / np.square(NEARNESSES)[:, None, None], 20))


def _shares(likenesses: Array, among: Array) -> Array:
    """The share of some cells that are like each cell, at each nearness."""
    return 4 * np.sqrt(likenesses @ among / (among.sum() + 1)).T - 2


def _lit_lines(alike: Array, side: int) -> Array:
    """How much of each cell's row, and of its column, has its ground, as a highlight gives."""
    lines = np.divmod(np.arange(len(alike)), side)
    return np.column_stack([(alike * (k[:, None] == k)).sum(axis=1) for k in lines]) * 4 / side - 2


def _symmetry(printed: Array, alike: Array) -> Array:
    """Whether the opposite cell has a digit, and one in the same ink; and how often that is so.

    Most setters place their givens symmetrically, and a player's entries break that.
    """
    opposite = printed[::-1]
    own = np.column_stack([opposite, opposite * np.fliplr(alike).diagonal()])
    usual = np.average(own, axis=0, weights=printed + 1e-6)
    return 2 * np.hstack([own, np.broadcast_to(usual, own.shape)]) - 1


def _digits_place(ink: Array) -> Array:
    """[y, x]: 1 where these cells have their digits, and 0 at the lines and sums round that."""
    height, middle = cells.type_size(ink) if len(ink) else (1 / 2, np.full(2, 1 / 2))
    places = (np.arange(INSET, cells.SIDE - INSET) + 1 / 2 - cells.SURROUND) / cells.PITCH
    beyond = np.abs(places - middle[:, None]) - np.multiply(height, DIGIT)[:, None]
    across, down = np.clip(2 - beyond * cells.PITCH, 0, 1).astype(np.float32)
    return np.outer(down, across)


def _colours_and_shapes(rgb: Array, place: Array) -> tuple[Array, Array]:
    """Of each cell's paper, strokes and surround; and its strokes' amount, width and extent."""
    inside = rgb[:, INSET:-INSET, INSET:-INSET].astype(np.float32) / 255
    count, side = inside.shape[:2]
    paper = median(inside[:, 2:-1:2, 2:-1:2].reshape(count, -1, 3), axis=1)
    offsets = (inside - paper[:, None, None]) * place[..., None]
    distance = np.sqrt(np.einsum("nyxc,nyxc->nyx", offsets, offsets))
    strength = distance.max(axis=(1, 2)) + LEAST
    cover = distance / strength[:, None, None]
    core = np.square(np.square(cover)) + 1e-6
    stroke = np.einsum("nyx,nyxc->nc", core, offsets) / core.sum(axis=(1, 2))[:, None]
    ink, ring, middle = paper + stroke, [RING, -RING - 1], [rgb.shape[1] // 2]
    corners = rgb[:, ring][:, :, ring].mean(axis=(1, 2)) / 255
    sides = rgb[:, middle][:, :, ring].mean(axis=(1, 2)) / 255
    tint = 3 * (ink - ink.mean(axis=1, keepdims=True))
    colours = paper, ink, tint, stroke / strength[:, None], corners - paper, sides - paper

    mass = cover.sum(axis=(1, 2)) + 1
    outline = sum(np.abs(np.diff(cover, axis=axis)).sum(axis=(1, 2)) for axis in (1, 2)) + 1
    y, x = np.mgrid[-1 : 1 : side * 1j, -1 : 1 : side * 1j].reshape(2, -1)
    moments = cover.reshape(count, -1) @ np.stack([x, y, x * x, y * y, x * y], 1) / mass[:, None]
    amounts = np.log([strength, mass * strength / side, mass / side, mass / outline]).T
    return np.hstack(colours), np.hstack([amounts, 3 * moments])
