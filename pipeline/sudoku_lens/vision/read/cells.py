"""Cut a grid into small pictures, freed of lighting, paper colour and polarity."""

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.ranks import median

PITCH = 28  # pixels a cell
SURROUND = 2  # pixels of the neighbours, so that the lines round a cell show
SIDE = PITCH + 2 * SURROUND
LINE = 5  # pixels of a cell's picture that its lines may reach
MIN_CONTRAST = 0.05  # fraction of the paper's brightness; fainter grids are not amplified further
BARE = 0.1  # of the usual digit's ink; a cell with no more than this need not be read
DARK_BIAS = 1.3  # print is dark on light unless the opposite is this much stronger
LINE_SHARE = 0.3  # of the lines' contrast, below which the digits' no longer sets the scale
SMALLEST_TYPE = 0.18  # cells high
FEWEST_DIGITS = 0.15  # share of its cells; no sudoku has fewer givens

_MIDDLE_ROWS = np.pad(np.ones((8, SIDE), bool), ((13, 11), (0, 0)))
_CORE_MEAN = np.pad(np.full(SIDE // 2, 2 / SIDE, np.float32), SIDE // 4)


def cut(
    image: Array, lattice: Array, pitch: int = PITCH, margin: int = SURROUND, fine: bool = True
) -> Array:
    """The cells of a grey or colour picture, as [cell, side, side, ...]."""
    return windows(geometry.flatten(image, lattice, pitch, margin, fine), pitch, margin)


def windows(flat: Array, pitch: int = PITCH, margin: int = SURROUND) -> Array:
    """The cells of a straightened grid."""
    side = pitch + 2 * margin
    tops, lefts = (range(0, length - side + 1, pitch) for length in flat.shape[:2])
    columns = np.stack([flat[:, left : left + side] for left in lefts])
    return np.concatenate([columns[:, top : top + side] for top in tops])


def relative_ink(cells: Array) -> tuple[Array, float]:
    """Grey cells as ink (paper 0, the grid's usual digit 1), and that digit's own contrast."""
    side = cells.shape[1]
    inset, core = side * 5 // 32, side * 9 // 32
    inner = _ranked(cells[:, inset:-inset, inset:-inset])
    middle = _ranked(cells[:, core:-core, core:-core])
    tail = middle.shape[1] // 25
    count = inner.shape[1]
    level = inner[:, count // 2]
    # A killer may have no digit at all. Then its lines and sums set the polarity and the scale.
    whole = _ranked(cells[:, ::2, ::2])
    darkest = np.minimum(middle[:, tail], level + LINE_SHARE * (whole[:, tail] - level))
    lightest = np.maximum(middle[:, -tail], level + LINE_SHARE * (whole[:, -tail] - level))
    if _usual(lightest - level) > DARK_BIAS * _usual(level - darkest):
        paper = inner[:, count * 2 // 5]
        extreme = lightest
        scale = np.full(len(cells), -(_usual(extreme) + 20.0), np.float32)
    else:
        paper = inner[:, count * 3 // 5]
        extreme = darkest
        scale = np.maximum(paper, median(paper) / 3) + 20  # a shadow dims ink and paper alike
    contrast = _usual((paper - extreme) / scale)
    scale *= max(contrast, MIN_CONTRAST)
    ink = (paper[:, None, None] - cells) / scale[:, None, None]
    return ink.astype(np.float32, copy=False), contrast


def network_input(ink: Array) -> Array:
    """Ink on a compressed scale, on which pale pencil stands out as well as black print."""
    return (ink / (np.abs(ink) + 0.6)).astype(np.float32)


def plainly_blank(ink: Array) -> Array:
    """Cells with nothing inside, and lines round them to show that nothing covers them."""
    inner = ink[:, 6:-6, 6:-6].reshape(-1, SIDE - 12)
    smooth = np.abs(cv2.resize(inner, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
    return (smooth.reshape(len(ink), -1).max(axis=1) < BARE) & (lines(ink) > 1.5 * BARE)


def strokes(ink: Array) -> Array:
    """The ink of the strongest strokes in the middle of each cell."""
    core = slice(SIDE // 4, -SIDE // 4)
    return np.sort(ink[:, core, core].reshape(len(ink), -1), axis=1)[:, -8]


def strokes_without_glare(ink: Array) -> Array:
    """Like `strokes`, but allowing for glare, which dims a cell's lines too."""
    ruled = lines(ink)
    return strokes(ink) / np.clip(ruled / max(median(ruled), 1e-3), 0.3, 1)


def lines(ink: Array, rank: int = 1) -> Array:
    """The ink of one of each cell's four lines: by `rank` from the faintest, which is 0."""
    rim, profiles = 3 * SURROUND, ((_CORE_MEAN @ ink).T, (ink @ _CORE_MEAN).T)
    ends = [end for profile in profiles for end in (profile[:rim], profile[-rim:])]
    return np.sort(np.max(ends, axis=1), axis=0)[rank]


def colours(rgb: Array, ink: Array, summed: Array) -> tuple[Array, Array]:
    """For each cell, the colour of its paper and of its strongest strokes.

    In `summed` cells only the middle rows count, as a killer's sum has an ink of its own.
    """
    core = slice(SIDE // 5, -SIDE // 5)
    inks = ink[:, core, core].reshape(len(ink), -1)
    ranked = np.sort(inks, axis=1)
    # An app may show one digit in reverse, light on a dark spot.
    reverse = inks.mean(axis=1) < ranked[:, ranked.shape[1] // 2]
    inks[reverse], ranked[reverse] = -inks[reverse], -ranked[reverse, ::-1]
    bare = np.add.reduce(np.abs(inks) < 1.5 * BARE, axis=1)  # a bold digit leaves few
    low, high = ranked[np.arange(len(ink)), np.maximum(bare // 2, 60) + np.array([[-20], [19]])]
    paper, strokes = (inks >= low[:, None]) & (inks <= high[:, None]), inks >= ranked[:, -10, None]
    if summed.any():
        middle = np.where(_MIDDLE_ROWS[core, core].ravel(), inks[summed], -np.inf)
        strokes[summed] = middle >= np.sort(middle, axis=1)[:, -10, None]
    chosen = np.stack([paper, strokes], axis=1).astype(np.float32)
    sums = chosen @ rgb[:, core, core].astype(np.float32).reshape(len(ink), -1, 3)
    means = sums / chosen.sum(axis=2, keepdims=True, dtype=float)
    return means[:, 0], means[:, 1]


def centred(ink: Array, strokes: Array, size: tuple[int, int]) -> Array:
    """Each cell's picture round the middle of its `strokes`, which cover its central part."""
    weights = np.maximum(strokes, 0) + 1e-9
    weights /= weights.sum(axis=(1, 2), keepdims=True)
    rows, columns = (np.arange(length) + (SIDE - length) // 2 for length in strokes.shape[1:])
    middles = np.stack([weights.sum(axis=1) @ columns, weights.sum(axis=2) @ rows], 1).tolist()
    pairs = zip(ink, middles, strict=True)
    return np.array([cv2.getRectSubPix(each, size, middle) for each, middle in pairs])


def type_size(ink: Array) -> tuple[float, Array]:
    """The usual height of these cells' symbols, and the (x, y) of their middles, in cells."""
    inside = ink[:, LINE:-LINE, LINE:-LINE]
    strong = inside > inside.max(axis=(1, 2), keepdims=True) / 2
    columns, rows = (strong.any(axis=across).mean(axis=0) for across in (1, 2))
    places = (np.arange(LINE, SIDE - LINE) + 1 / 2 - SURROUND) / PITCH
    middle = np.array([np.average(places, weights=each**2 + 1e-9) for each in (columns, rows)])
    return max(float(np.count_nonzero(rows > 1 / 2)) / PITCH, SMALLEST_TYPE), middle


def stroke_widths(ink: Array) -> Array:
    """For each cell, the ink in its middle over the length of the strokes there."""
    core = np.maximum(ink[:, 6:-6, 6:-6] - BARE, 0)
    slopes = np.sqrt(np.diff(core, axis=1)[:, :, 1:] ** 2 + np.diff(core, axis=2)[:, 1:] ** 2)
    length = slopes.sum(axis=(1, 2)) / (core.max(axis=(1, 2)) + 1e-3)
    return core.sum(axis=(1, 2)) / (length + 1e-3)


def _ranked(pictures: Array) -> Array:
    """Each one's pixels in order. NumPy sorts floats fastest, as it has vector code for those."""
    return np.sort(pictures.astype(np.float32).reshape(len(pictures), -1), axis=1)


def _usual(strength: Array) -> float:
    """Of a value for each cell, that of a typical digit."""
    return float(np.sort(strength)[-round(FEWEST_DIGITS * len(strength))])
