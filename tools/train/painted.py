"""An app's cells, painted with no browser. They are plainer than Chromium's, and far quicker.

Whose a digit is shows in a theme's colours and weights, so that network needs very many themes.
"""

from dataclasses import replace

import cv2
import numpy as np

from sudoku_lens.puzzle import grid
from sudoku_lens.vision.labels import Sign
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.read.cells import PITCH
from tools.boards.game import Game, played
from tools.boards.theme import Theme
from tools.synth import camera, fonts
from tools.synth.puzzles import EMPTY
from tools.synth.sheet import SIGNS
from tools.train import shots
from tools.train.shots import Shot

KILLERS = 0.07  # share of the boards
PHOTOGRAPHED = 0.15
STYLES = {"300": ("Light", "Regular", "Book"), "400": ("Regular", "Book"), "700": ("Bold",)}
MARGIN = PITCH // 2

_RADII = np.hypot(*np.mgrid[-1 : 1 : PITCH * 1j, -1 : 1 : PITCH * 1j]).astype(np.float32)
_DISC = np.clip((0.9 - _RADII) * PITCH / 2, 0, 1)
_FRAME = np.pad(np.zeros((PITCH - 4,) * 2, np.float32), 2, constant_values=1)


class _Type:
    """Digits of one size, at one place in their cells."""

    def __init__(self, height: float, shift: np.ndarray) -> None:
        self._height, self._shift, self._masks = height, shift, {}

    def mask(self, face: fonts.Face, text: str, zoom: float = 1) -> np.ndarray:
        if (key := (face, text, zoom)) not in self._masks:
            scale = zoom * self._height * PITCH / fonts.HEIGHT
            small = cv2.resize(fonts.glyph(face, text), None, None, scale, scale, cv2.INTER_AREA)
            x, y = (PITCH - np.array(small.shape[::-1])) / 2 + self._shift * PITCH
            placed = cv2.warpAffine(small, np.float32([[1, 0, x], [0, 1, y]]), (PITCH, PITCH))
            self._masks[key] = placed / np.float32(255)
        return self._masks[key]


def shot(rng: np.random.Generator, split: str) -> Shot:
    game, theme, summed = played(rng, with_candidates=False), Theme(rng, split), []
    if rng.random() < KILLERS:
        kept = rng.choice(grid.filled(game.givens), rng.choice([0, 0, 1, 3, 10]))
        game = replace(game, givens=grid.without(game.givens, sorted({*range(81)} - {*kept})))
        summed = np.flatnonzero(rng.random(81) < 0.35).tolist()
    pixels = _ruled(rng, _cells(rng, game, theme, summed), theme)
    pixels = camera.blur(pixels, 0.2 + 0.6 * rng.random() ** 2)
    if rng.random() < PHOTOGRAPHED:
        pixels = camera.noise(rng, camera.light(rng, pixels), rng.uniform(0.5, 4))
    if rng.random() < 0.25:
        pixels = camera.jpeg(pixels, rng.uniform(70, 98))
    labels = shots.labels_of(game.digits, EMPTY)
    labels[summed, SIGNS + Sign.SUM] = 1
    entered = shots.is_filled(game.entries if theme.marks_entries else EMPTY)
    lattice = Lattice.flat(9, 9, PITCH, MARGIN - 1 / 2).points
    return Shot(pixels, lattice, labels, entered, np.zeros((81, 10), np.int8))


def _cells(rng: np.random.Generator, game: Game, theme: Theme, summed: list[int]) -> np.ndarray:
    digits = _Type(rng.uniform(0.25, 0.5 if summed else 0.68), rng.normal(0, [0.015, 0.03]))
    sums = _Type(rng.uniform(0.14, 0.22), -rng.uniform(0.25, 0.33, 2))
    cells = np.empty((81, PITCH, PITCH, 3), np.float32)
    for number, cell in enumerate(cells):
        style, layers = theme.of(game, number), []
        if "disc" in style:
            layers.append((_DISC, style["disc"]))
        if "box-shadow" in style:
            layers.append((_FRAME, theme.palette.accent))
        if number in summed:
            total = str(rng.choice([4, 7, 11, 13, 16, 23]))
            layers.append(
                (sums.mask(fonts.in_style(theme.family, "Regular"), total), theme.palette.ink)
            )
        if (digit := game.digits[number]) != grid.BLANK:
            zoom = float(style.get("zoom", 1))
            layers.append((digits.mask(_face(theme, style), digit, zoom), style["ink"]))
        cell[:] = style["ground"]
        for mask, colour in layers:
            cell += (np.float32(colour) - cell) * mask[..., None]
    return cells


def _face(theme: Theme, style: dict) -> fonts.Face:
    slanted = ("Italic", "Oblique") if "font-style" in style else ()
    family = style.get("font-family", theme.font).strip("'")
    return fonts.in_style(family, *slanted, *STYLES[style["font-weight"]])


def _ruled(rng: np.random.Generator, cells: np.ndarray, theme: Theme) -> np.ndarray:
    """The cells side by side, with lines or gaps between them."""
    board = cells.reshape(9, 9, PITCH, PITCH, 3).swapaxes(1, 2).reshape(9 * PITCH, -1, 3)
    board = cv2.copyMakeBorder(board, *[MARGIN] * 4, cv2.BORDER_CONSTANT, value=theme.palette.page)
    places = np.arange(len(board), dtype=np.float32) + 1 / 2 - MARGIN
    colour, width = np.float32(theme.palette.ink), rng.uniform(0.3, 1.2)
    if rng.random() < 0.25:
        colour, width = np.float32(theme.palette.page), rng.uniform(1, 4)
    for step, wider, strength in (PITCH, 0, rng.uniform(0.15, 1)), (3 * PITCH, rng.random(), 1):
        away = np.abs((places + step / 2) % step - step / 2)
        line = np.clip(width / 2 + wider + 1 / 2 - away, 0, 1) * strength
        board += (colour - board) * np.maximum.outer(line, line)[..., None]
    return board
