"""What the locator's views are made of: grey pictures with known lattices, and clutter."""

import zlib
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from sudoku_lens.puzzle.rules import Rules, make_rules
from sudoku_lens.puzzle.rules.description import CLASSIC_SIZE, SAMURAI_SIDE
from sudoku_lens.vision import geometry
from sudoku_lens.vision.locate import squares
from tools.synth import camera, freehand, page, sheet, styles, variants
from tools.synth.puzzles import DIGITS
from tools.synth.style import Style
from tools.train import real, shots
from tools.train.sources import Board

PITCH = 30  # pixels a cell, at the most
BOOK_PITCH = 22
NO_CELL = -1
SIZES = {4: 0.05, 6: 0.07, 8: 0.02, 9: 0.76, 12: 0.03, 16: 0.04, SAMURAI_SIDE: 0.03}
FREEHAND = 0.14  # share of the classics


@dataclass(frozen=True)
class Scene:
    grey: np.ndarray
    quads: np.ndarray  # [cell, corner, (x, y)], of all its grids
    outer: np.ndarray  # [cell, side]: whether that side, clockwise from the top, is a border
    cells: np.ndarray  # [y, x]: the number of the cell there, or NO_CELL
    box: np.ndarray  # the top left and bottom right of its first grid
    pitch: float
    is_real: bool = False  # it may then hold grids that nobody placed


def scene(grey: np.ndarray, lattices: list[np.ndarray], is_real: bool = False) -> Scene:
    factor = min(1, PITCH / geometry.cell_size(lattices[0]))
    grey = cv2.resize(grey, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
    lattices = [geometry.rescale(_upright(lattice), factor) for lattice in lattices]
    quads, outer = map(np.concatenate, zip(*map(_cells_of, lattices), strict=True))
    cells = np.full(grey.shape, NO_CELL, np.int16)
    for number, quad in enumerate((quads * 16).astype(np.int32)):
        cv2.fillConvexPoly(cells, quad, number, shift=4)
    box = np.array([lattices[0].min(axis=(0, 1)), lattices[0].max(axis=(0, 1))])
    return Scene(grey, quads, outer, cells, box, geometry.cell_size(lattices[0]), is_real)


def _upright(lattice: np.ndarray) -> np.ndarray:
    """Numbered from the picture's top left, whichever way its digits stand."""
    forms = [np.rot90(each, k) for each in (lattice, lattice[:, ::-1]) for k in range(4)]
    return max(forms, key=lambda f: (f[0, -1] - f[0, 0])[0] + (f[-1, 0] - f[0, 0])[1])


def _cells_of(lattice: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    present, borders = squares.shape(len(lattice) - 1)
    quads = np.stack([lattice[:-1, :-1], lattice[:-1, 1:], lattice[1:, 1:], lattice[1:, :-1]], 2)
    return quads[present], borders[present]


def screenshot(board: Board) -> Scene:
    return scene(cv2.cvtColor(board.rgb(), cv2.COLOR_RGB2GRAY), [board.lattice])


def photographed(placed: real.Placed) -> Scene:
    return scene(cv2.cvtColor(placed.rgb, cv2.COLOR_RGB2GRAY), placed.lattices, is_real=True)


def simulated(seed: int, number: int, split: str) -> Scene:
    rng = np.random.default_rng([seed, number, zlib.crc32(f"scene {split}".encode())])
    size = int(rng.choice(list(SIZES), p=list(SIZES.values())))
    if size == CLASSIC_SIZE and rng.random() < FREEHAND:
        style, digits = (
            styles.newspaper(rng, split),
            shots.scatter(rng, DIGITS, rng.uniform(0.3, 1)),
        )
        drawn = freehand.draw(rng, style, digits, "", PITCH, grey=True)
    else:
        rules = shots.any_rules(rng) if size == CLASSIC_SIZE else _rules(size, number % 5)
        style = styles.for_rules(rng, styles.anything(rng, split), rules, split)
        givens = shots.scattered(rng, rules, rng.uniform(0, 0.1 if rules.cages else 0.55))
        if rng.random() < 0.08 and not rules.cages:
            style, givens = styles.key(rng, style), shots.scattered(rng, rules, 1)
        entries = shots.scattered(rng, rules, rng.uniform(-1, 1))
        drawn = sheet.draw(rng, style, givens, entries, PITCH, True, rules)
    pixels, lattices = _on_page(rng, drawn, style)
    if len(lattices) == 1 and rng.random() < 0.35:
        pixels, lattices[0] = rng.choice([camera.curl, camera.fold])(rng, pixels, lattices[0])
    return scene(camera.to_bytes(pixels[..., 0]), lattices)


def book_page(seed: int, number: int, split: str) -> Scene:
    """Rows and columns of puzzles or of keys, so that some have neighbours on every side."""
    rng = np.random.default_rng([seed, number, zlib.crc32(f"book page {split}".encode())])
    style, filled = styles.newspaper(rng, split), rng.uniform(0.25, 0.5)
    if rng.random() < 0.6:
        style, filled = styles.key(rng, style), 1
    rows, columns = rng.integers(2, 5, 2)
    drawn = [
        sheet.draw(rng, style, shots.scatter(rng, DIGITS, filled), None, BOOK_PITCH, True)
        for _ in range(rows * columns)
    ]
    side = len(drawn[0].pixels)
    step = side + (BOOK_PITCH * rng.uniform(-1, 4, 2)).astype(int)
    pixels = np.full(step[::-1] * (rows - 1, columns - 1) + side, drawn[0].pixels.max())
    lattices = []
    for each, (row, column) in zip(drawn, np.ndindex(rows, columns), strict=True):
        left, top = step * (column, row)
        place = pixels[top : top + side, left : left + side]
        np.minimum(place, each.pixels[..., 0], out=place)
        lattices.append(each.lattice + np.float32([left, top]))
    middle = rows // 2 * columns + columns // 2
    return scene(camera.to_bytes(pixels), lattices[middle:] + lattices[:middle])


@cache
def _rules(size: int, number: int) -> Rules:
    if size == SAMURAI_SIDE:
        return make_rules(samurai=True)
    rng, small = np.random.default_rng(number), size < CLASSIC_SIZE
    if small and number < 2:
        return variants.filled(rng, size, jigsaw=number == 0, killer=3 * number)[0]
    return make_rules(size)


def _on_page(
    rng: np.random.Generator, drawn: sheet.Sheet, style: Style
) -> tuple[np.ndarray, list[np.ndarray]]:
    """Alone, among text, or close beside its twin."""
    pixels, lattice, luck = drawn.pixels, drawn.lattice, rng.random()
    if luck < 0.12:
        cut = PITCH - int(PITCH * rng.uniform(0.2, 1.3) / 2)
        step = np.float32([pixels.shape[1] - 2 * cut, 0])
        pixels, lattices = np.hstack([pixels[:, :-cut], pixels[:, cut:]]), [lattice, lattice + step]
        return pixels, lattices
    if luck < 0.6:
        pixels, lattice = page.among_text(rng, replace(drawn, pixels=pixels.repeat(3, 2)), style)
        pixels = pixels.mean(axis=2, keepdims=True)
    return pixels, [lattice]


def clutter(seed: int, number: int, split: str) -> np.ndarray:
    """Prose, or a crossword."""
    rng = np.random.default_rng([seed, number, zlib.crc32(f"clutter {split}".encode())])
    style = styles.newspaper(rng, split)
    if rng.random() < 0.6:
        return np.asarray(page.prose(rng, style, (400, 400), int(rng.integers(8, 40))).convert("L"))
    squares = "".join(rng.choice(list("#..."), int(rng.integers(11, 16)) ** 2))
    return camera.to_bytes(sheet.draw(rng, style, squares, None, 16, True).pixels[..., 0])


def surroundings(of: Scene) -> np.ndarray:
    """With its grids painted out."""
    covered = cv2.dilate((of.cells != NO_CELL).astype(np.uint8), np.ones((PITCH // 2,) * 2))
    return np.where(covered, np.uint8(np.median(of.grey)), of.grey)
