"""The built-in engine: our own small network."""

import numpy as np

from sudoku_lens.vision import networks
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.labels import MIRRORED, POSES, Kind, Sign
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.read import cells
from sudoku_lens.vision.read.cut import Cut
from sudoku_lens.vision.read.handwriting import with_handwriting
from sudoku_lens.vision.reading import Look

UPRIGHT = 0.8  # average probability of standing upright that ends the search for the pose
UNMIRRORED = 0.9  # mirrored grids are rare, so they must look this much better
MIN_MARKED = 2.5  # cells; an emptier grid has no way up
WITNESSES = 16  # cells that are asked which way is up
FEWEST_SYMBOLS = 4  # among a few of them; an 8, a 0 and a 1 are their own mirror images
SMALL_TYPE, USUAL_TYPE = 0.36, 0.52  # heights, in cells
ALL = slice(None)
NUDGES = (-0.04, -0.03), (0.04, 0.03)  # in cells: where a second look cuts as well


def look(cut: Cut) -> tuple[Look, int]:
    seen, poses = ask(cut)
    marked = np.maximum(1 - seen.kinds[:, Kind.BLANK], seen.signs[:, Sign.SUM])
    if marked.sum() > min(MIN_MARKED, len(marked) / 12):
        pose = _pose(cut, poses, _marks(seen))
    else:  # The network takes a selfie's digits for blanks, as it does those that show through.
        pose = MIRRORED * is_mirrored(cut)
    if pose:
        cut = cut.upright(pose)
        seen = ask(cut)[0]
    return with_handwriting(_with_small_type(seen, cut), cut.ink), pose


def _pose(cut: Cut, suggested: Array, marks: Array) -> int:
    """The first look suggests a pose; only a look at some cells so turned can confirm it."""
    witnesses, upright = cut.pictures[np.argsort(-marks)[:WITNESSES]], {0: suggested[0]}
    turns, mirrored = np.argsort(-suggested[:MIRRORED]).tolist(), [*range(MIRRORED, 2 * MIRRORED)]
    for pose in mirrored + turns if suggested.argmax() == MIRRORED else turns + mirrored:
        if max(upright.values()) > UPRIGHT:
            break
        if pose not in upright:
            flipped = witnesses[..., ::-1] if pose >= MIRRORED else witnesses
            upright[pose] = _asked(np.rot90(flipped, -pose, axes=(2, 3)))[1][0]
    return max(upright, key=lambda pose: upright[pose] * (1 if pose < MIRRORED else UNMIRRORED))


def is_mirrored(cut: Cut) -> bool:
    """Whether some of its strongest marks are digits that stand upright only when mirrored."""
    strongest = np.argsort(-cells.strokes(cut.ink))[: 3 * WITNESSES // 2]
    witnesses = cut.pictures[strongest[::3]]  # the very strongest are all one digit
    seen, poses = _asked(witnesses[..., ::-1])
    symbols = {*seen.symbols.argmax(axis=1)[seen.filled > 0.5].tolist()}
    if len(symbols) < FEWEST_SYMBOLS or poses[0] < UPRIGHT:
        return False
    return bool(_asked(witnesses)[1][0] < UPRIGHT)


def look_upright(cut: Cut) -> tuple[Look, int]:
    return with_handwriting(_with_small_type(ask(cut)[0], cut), cut.ink, closely=True), 0


def look_again(cut: Cut) -> tuple[Look, int]:
    points = cut.lattice.points
    down, across = np.gradient(points, axis=(0, 1))
    nudged = (Cut.of(cut.pixels, Lattice(points + x * across + y * down)) for x, y in NUDGES)
    looks = [ask(each)[0] for each in (cut, *nudged)]
    mean = Look(*(np.mean(field, axis=0) for field in zip(*looks, strict=True)))
    return with_handwriting(_with_small_type(mean, cut), cut.ink, closely=True), 0


def ask(cut: Cut) -> tuple[Look, Array]:
    """Each cell's probabilities, and the marked cells' average for each pose."""
    return _asked(cut.pictures, ~cells.plainly_blank(cut.ink))


def _asked(pictures: Array, asked: Array | slice = ALL) -> tuple[Look, Array]:
    seen, poses = Look.blank(len(pictures)), np.zeros((len(pictures), POSES))
    if len(pictures[asked]):
        answers = networks.run("model", pictures[asked], *Look._fields, "poses")
        for field, answer in zip((*seen, poses), answers, strict=True):
            field[asked] = answer
    marks = _marks(seen)
    return seen, marks @ poses / (marks.sum() + 1e-6)


def _marks(seen: Look) -> Array:
    """How much each cell can say of the way up. A digit on its side need not look like any."""
    return seen.filled + seen.kinds[:, Kind.HIDDEN] / 4 + seen.signs[:, Sign.SUM] / 2


def _with_small_type(seen: Look, cut: Cut) -> Look:
    """Small print has too few pixels in a whole cell's picture, so it is read enlarged."""
    printed = np.flatnonzero(seen.kinds[:, Kind.PRINTED] > 0.5)
    if len(printed) < MIN_MARKED:
        return seen
    height, middle = cells.type_size(cut.ink[printed])
    if height > SMALL_TYPE:
        return seen
    pictures = cut.enlarged(USUAL_TYPE / height, middle).pictures
    symbols = seen.symbols.copy()
    symbols[printed] = networks.run("model", pictures[printed], "symbols")[0]
    return seen._replace(symbols=symbols)
