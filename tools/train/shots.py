"""Labelled grids in colour for the readers to learn from: simulated, by Chromium, and real."""

import zlib
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules import CLASSIC, Rules, make_rules
from sudoku_lens.vision import geometry
from sudoku_lens.vision.labels import SYMBOLS, Kind, Sign
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.pixels import Pixels
from sudoku_lens.vision.read import cells
from sudoku_lens.vision.read.cut import Cut
from sudoku_lens.vision.reading import absorbed, hue
from tools.synth import camera, freehand, sheet, styles, variants
from tools.synth.canvas import LUMA
from tools.synth.puzzles import DIGITS, EMPTY
from tools.synth.sheet import KIND, SIGNS, SYMBOL, UNLABELLED, Sheet
from tools.synth.style import Style
from tools.train import real, wear
from tools.train.sources import Board

PITCH = 40  # pixels a cell, to which a real grid is straightened
FREEHAND = 0.07  # share of the simulated grids
NEATLY_PENCILLED = 0.1  # and of those on paper, as such notes look most like an app's
PRINT_HUE, PEN_HUE = 0.08, 0.25  # from a grid's usual ink, where the label does not tell them apart
ALPHABETS = (  # those of the larger sizes, weighted towards what a 9x9 has not
    (*SYMBOLS[1:17], *SYMBOLS[10:17]),
    (*"0123456789ABCDEFG", *"0ABCDEFG"),
    (*"0123456789abcdefg", *"0abcdefg"),
)
NO_SYMBOLS = "HKLMNPRSTUVWXY######"


class Shot(NamedTuple):
    pixels: np.ndarray
    lattice: np.ndarray
    labels: np.ndarray  # as a `Sheet` has them
    entered: np.ndarray  # [cell]: whether it holds an entry
    notes: np.ndarray  # [cell, 10]: each candidate, then whether any is typeset; or UNLABELLED

    def cut(self, rng: np.random.Generator, error: float = wear.LATTICE_ERROR) -> Cut:
        rgb = camera.to_bytes(self.pixels)
        return Cut.of(
            Pixels(rgb, rgb.shape[1::-1]), Lattice(wear.roughly(rng, self.lattice, error))
        )


def simulated(rng: np.random.Generator, split: str) -> list[Shot]:
    """Its typeset candidates are left unlabelled."""
    page, style, entries, is_key = _drawn(rng, split)
    notes = np.zeros((81, 10), np.int8)
    notes[page.labels[:, KIND] == Kind.NOTES, : 9 if style.hand else 10] = UNLABELLED
    entered = is_filled(entries)
    taken = (_taken(rng, page, style, is_key) for _ in range(2))
    return [Shot(each.pixels, each.lattice, each.labels, entered, notes) for each in taken]


def _drawn(rng: np.random.Generator, split: str) -> tuple[Sheet, Style, str, bool]:
    """A page, its style, its entries, and whether it is an answer key."""
    style, rules, pitch = styles.anything(rng, split), any_rules(rng), int(rng.integers(30, 40))
    if rng.random() < FREEHAND:
        style = replace(styles.newspaper(rng, split), wander=rng.uniform(0.04, 0.1))
        digits = scatter(rng, DIGITS, rng.uniform(0.27, 0.6))
        added = scatter(rng, DIGITS, rng.uniform(-0.7, 1))
        added = grid.without(added, grid.filled(digits))
        return freehand.draw(rng, style, digits, added, pitch, grey=False), style, added, False
    if rules != CLASSIC and rng.random() < 0.25:
        style = styles.app(rng, split, dark=rng.random() < 0.3)
    elif style.hand and rng.random() < NEATLY_PENCILLED:
        style = replace(style, notes=0.6, note_layout="keypad")
    share, luck = rng.choice([0.3, 0.4, 0.5, 1, 0], p=[0.41, 0.4, 0.12, 0.05, 0.02]), rng.random()
    share = rng.choice([0, 0.025, 0.025, 0.12]) if rules.cages else share
    is_key = luck < 0.07 and not rules.cages
    style = styles.key(rng, style) if is_key else styles.for_rules(rng, style, rules, split)
    givens = scatter(rng, DIGITS, 1 if is_key else share)
    if luck > 0.96:
        style = replace(style, strange=str(rng.choice(["thermometers", "arrows", "dots", "signs"])))
    elif luck > 0.945:
        givens, rules = scatter(rng, NO_SYMBOLS, rng.choice([0.3, 1])), None
    played = rng.random() < (0.6 if style.hand and not (rules and rules.cages) else 0.85)
    entries = scatter(rng, DIGITS, played * min(1, 0.03 + 1.2 * rng.random() ** 1.5))
    entries = grid.without(entries, [cell for cell in range(81) if givens[cell] != grid.BLANK])
    return sheet.draw(rng, style, givens, entries, pitch, rules=rules), style, entries, is_key


def _taken(rng: np.random.Generator, page: Sheet, style: Style, is_key: bool) -> Sheet:
    if style.hand is None and rng.random() < 0.6:  # a screenshot, or a born-digital page
        return wear.shared(rng, wear.damaged(rng, page, 0.1), 16)
    if rng.random() < 0.08 and style.hand and style.paper[0] > 100 and style.ink[0] < 70:
        if rng.random() < 0.5 or style.thin < 0.01:
            return page
        scan = camera.bitonal(rng, page.pixels.mean(axis=2, keepdims=True))
        return replace(page, pixels=scan.repeat(3, axis=2))
    contrast = abs(np.subtract(style.paper, style.ink) @ LUMA) / 150
    harshness = (1.6 if is_key else min(1, style.height / 0.45) ** 1.5) * np.clip(contrast, 0.5, 1)
    page = wear.damaged(rng, replace(page, pixels=camera.light(rng, page.pixels)), 0.3)
    return wear.photographed(rng, page, harshness, is_screen=style.hand is None)


def any_rules(rng: np.random.Generator) -> Rules:
    """Always nine by nine, as a cell looks the same in any size."""
    symbols = CLASSIC.symbols
    if rng.random() < 0.21:
        alphabet = ALPHABETS[rng.choice(3, p=[0.4, 0.4, 0.2])]
        symbols = tuple(dict.fromkeys(rng.permutation(alphabet).tolist()))[:9]
    shapes = _shapes(int(rng.integers(60)))
    return make_rules(
        symbols=symbols,
        regions=shapes[0] if rng.random() < 0.08 else None,
        cages=shapes[1] if rng.random() < 0.24 and symbols == CLASSIC.symbols else (),
        diagonals=rng.random() < 0.13,
        windows=rng.random() < 0.02,
        even=tuple(np.flatnonzero(rng.random(81) < 0.3).tolist()) if rng.random() < 0.03 else (),
    )


@cache
def _shapes(number: int) -> tuple:
    rng = np.random.default_rng(number)
    return variants.regions(rng, 9), variants.filled(rng, killer=int(rng.integers(3, 7)))[0].cages


def scatter(rng: np.random.Generator, alphabet: str, share: float) -> str:
    return "".join(np.where(rng.random(81) < share, rng.choice(list(alphabet), 81), "."))


def scattered(rng: np.random.Generator, rules: Rules, share: float) -> str:
    """Any digits in this share of a grid's cells."""
    digits = list(rules.layout.empty)
    for cell in rules.layout.cells:
        digits[cell] = rng.choice(list(rules.digits)) if rng.random() < share else digits[cell]
    return "".join(digits)


def of_board(rng: np.random.Generator, board: Board) -> list[Shot]:
    puzzle, notes = board.label, np.zeros((81, 10), np.int8)
    labels = labels_of(grid.merge(puzzle["givens"], puzzle["entries"]), EMPTY)
    for name, digits in puzzle["candidates"].items():
        notes[CLASSIC.layout.index(name)] = *(digit in digits for digit in DIGITS), 1
    labels[notes.any(axis=1), KIND] = Kind.NOTES
    left, top = np.maximum(board.lattice[0, 0] - 8, 0).astype(int)
    right, bottom = (board.lattice[-1, -1] + 8).astype(int)
    pixels, lattice = board.rgb()[top:bottom, left:right], board.lattice - np.float32([left, top])
    return _of_screen(rng, Shot(pixels, lattice, labels, is_filled(puzzle["entries"]), notes))


def _of_screen(rng: np.random.Generator, shot: Shot) -> list[Shot]:
    """As it is, in another theme, and now and then photographed."""
    least = 30 if shot.notes.any() else 20
    themes = shot.pixels, wear.recoloured(rng, shot.pixels)
    pages = [Sheet(each, shot.lattice, shot.labels, each, {}) for each in themes]
    pages = [wear.shared(rng, page, least) for page in pages]
    if rng.random() < 0.3:
        lit = replace(pages[1], pixels=camera.light(rng, pages[1].pixels.astype(np.float32)))
        pages[1] = wear.photographed(rng, lit, 0.3, is_screen=True)
    return [shot._replace(pixels=page.pixels, lattice=page.lattice) for page in pages]


def of_real(rng: np.random.Generator, placed: real.Placed) -> list[Shot]:
    """Photographed again."""
    if len(placed.lattices[0]) != CLASSIC.size + 1:
        return []
    flat = geometry.flatten(placed.rgb, placed.lattices[0], PITCH, PITCH // 2)
    lattice = Lattice.flat(9, 9, PITCH, (PITCH - 1) / 2).points
    labels, entries = _real_labels(placed, flat, lattice), placed.label.get("entries", EMPTY)
    notes = np.zeros((81, 10), np.int8)
    notes[~np.isin(labels[:, KIND], [Kind.BLANK, Kind.PRINTED, Kind.WRITTEN])] = UNLABELLED
    notes[labels[:, KIND] == Kind.NOTES, -1] = 0
    shot = Shot(flat, lattice, labels, is_filled(entries), notes)
    if placed.is_app:
        return _of_screen(rng, shot)
    middles = np.zeros((81, PITCH, PITCH), np.float32)
    middles[labels[:, SYMBOL] != UNLABELLED, 6:-6, 8:-8] = 1
    middles = np.pad(np.block([[*row] for row in middles.reshape(9, 9, PITCH, PITCH)]), PITCH // 2)
    grey = cv2.blur(cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY), (3, 3))
    depth = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((15, 15))).astype(np.float32)
    page = Sheet(flat.astype(np.float32), lattice, labels, middles * depth**2, {})
    page = wear.damaged(rng, page, 0.3)
    page = wear.photographed(rng, page, 0.4, is_screen=False) if rng.random() < 0.7 else page
    return [shot._replace(pixels=page.pixels, lattice=page.lattice, labels=page.labels)]


def _real_labels(placed: real.Placed, flat: np.ndarray, lattice: np.ndarray) -> np.ndarray:
    label, digits = placed.label, real.digits_of(placed.label)
    if placed.is_on_screen:  # Its label does not say which empty cells have candidates.
        labels = labels_of(digits, EMPTY)
        labels[~is_filled(digits), KIND] = UNLABELLED
        return labels
    labels = labels_of(label.get("givens", digits), label.get("entries", EMPTY))
    labels[np.array(list(label.get("notes", EMPTY))) == "n", KIND] = Kind.NOTES
    if placed.name.startswith("biro"):
        cut = Cut.of(Pixels(flat, flat.shape[1::-1]), Lattice(lattice))
        hues, filled = (
            hue(absorbed(*cells.colours(cut.rgb, cut.ink, np.zeros(81, bool)))),
            is_filled(digits),
        )
        apart = np.linalg.norm(hues - np.median(hues[filled], axis=0), axis=1)
        labels[filled & (apart > PRINT_HUE), KIND] = UNLABELLED
        labels[filled & (apart > PEN_HUE), KIND] = Kind.WRITTEN
    elif "/hand-" in placed.name:  # Its givens may be in handwriting too, and it may have notes.
        labels[labels[:, KIND] != Kind.WRITTEN, KIND] = UNLABELLED
    return labels


def is_filled(digits: str) -> np.ndarray:
    return np.array(list(digits)) != grid.BLANK


def labels_of(printed: str, written: str) -> np.ndarray:
    labels = np.zeros((81, SIGNS + len(Sign)), np.int8)
    labels[:, [SYMBOL, SIGNS + Sign.DAMAGE]] = UNLABELLED
    for digits, kind in (written, Kind.WRITTEN), (printed, Kind.PRINTED):
        for cell in grid.filled(digits):
            labels[cell, [KIND, SYMBOL, SIGNS + Sign.DAMAGE]] = kind, SYMBOLS.index(digits[cell]), 0
    return labels


def seeded(*keys: object) -> np.random.Generator:
    return np.random.default_rng(zlib.crc32(repr(keys).encode()))
