"""Straightened grids with known walls and fills, freshly shaded, highlighted and lit each time."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from sudoku_lens.puzzle.rules import CLASSIC, Rules, make_rules
from sudoku_lens.puzzle.rules.description import CLASSIC_SIZE, SAMURAI_SIDE, layout_of
from sudoku_lens.puzzle.rules.kinds import boxes, usual_box
from sudoku_lens.vision import geometry
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.read.ruling import PITCH
from tools.synth import camera, freehand, sheet, styles, variants
from tools.synth.sheet import UNLABELLED
from tools.synth.style import Style
from tools.train import shots, wear

SIZES = {4: 0.04, 6: 0.12, 8: 0.05, 9: 0.7, 10: 0.02, 12: 0.03, 16: 0.03, SAMURAI_SIDE: 0.01}
DRAWN_PITCH = 32
VISIBLY_HEAVIER = 1.25  # a wall's ink over a plain line's; under this it may or may not show
LATTICE_ERROR = 0.035  # cells, at the most
DIAGONAL, WINDOW, SHADED = range(3)  # the kinds of fill


class Ruled(NamedTuple):
    rgb: np.ndarray  # PITCH pixels a cell, with half a cell round it
    regions: np.ndarray  # [row, column]: a number for each, negative if its walls may not show
    colours: np.ndarray  # the same for coloured cages or regions
    fills: np.ndarray  # [row, column, kind]

    @property
    def size(self) -> int:
        return len(self.regions)


def classic(rgb: np.ndarray, lattice: np.ndarray, is_app: bool) -> Ruled:
    """An app's board or a real photo. An app may shade its givens."""
    fills = np.zeros((CLASSIC_SIZE, CLASSIC_SIZE, 3), np.int8)
    fills[..., -1] = UNLABELLED * is_app
    regions = _numbered(CLASSIC, CLASSIC.units_of("box"))
    return Ruled(geometry.flatten(rgb, lattice, PITCH, PITCH // 2), regions, regions * 0, fills)


def simulated(rng: np.random.Generator, split: str) -> Ruled:
    rules = _any_rules(rng, int(rng.choice(list(SIZES), p=list(SIZES.values()))))
    style = styles.for_rules(rng, styles.anything(rng, split), rules, split)
    if style.shading in ("cells", "prize", "diagonals"):  # `varied` adds these, with their labels.
        style = replace(style, shading="")
    givens = shots.scattered(rng, rules, 0 if rules.cages else rng.uniform(0.2, 0.6))
    entries = shots.scattered(rng, rules, rng.uniform(-1, 1))
    if rules == CLASSIC and rng.random() < 0.3:
        page = freehand.draw(rng, styles.newspaper(rng, split), givens, "", DRAWN_PITCH, False)
        plain = classic(camera.to_bytes(page.pixels), page.lattice, is_app=False)
        return plain._replace(regions=-1 - plain.regions)
    page = sheet.draw(rng, style, givens, entries, DRAWN_PITCH, rules=rules)
    if style.hand and rng.random() < 0.7:
        page = wear.photographed(rng, page, 0.6, is_screen=False)
    rgb = geometry.flatten(camera.to_bytes(page.pixels), page.lattice, PITCH, PITCH // 2)
    colours = _numbered(
        rules, (rules.cages or rules.units_of("box", "region")) if style.fills else ()
    )
    return Ruled(rgb, _regions(rules, style), colours, _fills(rules, style))


def _any_rules(rng: np.random.Generator, size: int) -> Rules:
    if size == SAMURAI_SIDE:
        return make_rules(samurai=True, diagonals=rng.random() < 0.3)
    luck, cells = rng.random(), np.flatnonzero(rng.random(size**2) < rng.uniform(0.12, 0.45))
    tall = boxes(layout_of(size, False), *usual_box(size)[::-1]) if luck > 0.75 else None
    is_killer = size <= CLASSIC_SIZE and rng.random() < 0.22
    return make_rules(
        size,
        regions=variants.regions(rng, size) if luck < 0.33 and size <= CLASSIC_SIZE else tall,
        cages=_cages(size, int(rng.integers(80))) if is_killer else (),
        diagonals=rng.random() < 0.15,
        windows=size == CLASSIC_SIZE and rng.random() < 0.08,
        even=tuple(cells.tolist()) if rng.random() < 0.12 and not is_killer else (),
    )


@cache
def _cages(size: int, number: int) -> tuple:
    rng = np.random.default_rng(number)
    return variants.filled(rng, size, killer=int(rng.integers(3, 6)))[0].cages


def _numbered(rules: Rules, groups: list) -> np.ndarray:
    numbers = np.zeros(len(rules.layout.empty), np.int16)
    for number, group in enumerate(groups, 1):
        numbers[list(group.cells)] = number
    return numbers.reshape(rules.layout.rows, -1)


def _regions(rules: Rules, style: Style) -> np.ndarray:
    numbers = _numbered(rules, rules.units_of("box", "region"))
    wall, line = (
        width * np.abs(np.subtract(colour, style.paper)).sum() + 1e-3
        for width, colour in ((style.thick, style.rule), (style.thin, style.thin_rule))
    )
    by_fill = style.shading == "boxes" or (style.fills and not rules.cages)
    if by_fill or wall > VISIBLY_HEAVIER * line:
        return numbers
    return -1 - numbers if wall > 1.05 * line else numbers * 0


def _fills(rules: Rules, style: Style) -> np.ndarray:
    groups = rules.units_of("diagonal"), rules.units_of("window"), rules.limits
    fills = np.stack([_numbered(rules, each if style.tint else ()) > 0 for each in groups], 2)
    fills = fills.astype(np.int8)
    if style.discs or style.shading == "givens" or style.fills:
        fills[..., -1] = UNLABELLED
    return fills


def varied(rng: np.random.Generator, grid: Ruled, scattered: float) -> Ruled:
    """As the product would straighten it, with no rim. A `scattered` share get shaded cells."""
    if rng.random() < 0.5:
        grid = Ruled(*(np.swapaxes(each, 0, 1) for each in grid))
    turns = rng.integers(4)
    grid = Ruled(*(np.rot90(each, turns).copy() for each in grid))
    rgb = wear.recoloured(rng, grid.rgb) if rng.random() < 0.4 else grid.rgb
    pixels = rgb.astype(np.float32)
    is_plain, luck = not (grid.fills > 0).any() and not grid.colours.any(), rng.random()
    if is_plain and rng.random() < scattered:
        pixels = _shaded(rng, pixels, grid.fills, SHADED)
    elif is_plain and luck < 0.2:
        pixels = _shaded(rng, pixels, grid.fills, rng.choice([DIAGONAL, WINDOW], p=[0.65, 0.35]))
    elif is_plain and luck < 0.47 and grid.size <= CLASSIC_SIZE:
        pixels = _coloured(rng, pixels, grid)
    if rng.random() < 0.25:
        pixels = _highlighted(rng, pixels, grid)
    lattice = Lattice.flat(grid.size, grid.size, PITCH, (PITCH - 1) / 2).points
    if rng.random() < 0.75:
        pixels = _lit(rng, pixels, lattice)
    rough = wear.roughly(rng, lattice, LATTICE_ERROR * rng.random() + 0.004)
    return grid._replace(rgb=geometry.straighten(camera.to_bytes(pixels), rough, PITCH, 0))


def parts(numbers: np.ndarray) -> np.ndarray:
    """Whether each cell's number differs from that on its right, and from that below."""
    parts = np.full((2, *numbers.shape), UNLABELLED, np.int8)
    differs = UNLABELLED if (numbers < 0).any() else 1
    parts[0, :, :-1] = differs * (numbers[:, :-1] != numbers[:, 1:])
    parts[1, :-1] = differs * (numbers[:-1] != numbers[1:])
    return parts


def _shaded(
    rng: np.random.Generator, pixels: np.ndarray, fills: np.ndarray, kind: int
) -> np.ndarray:
    """With diagonals, windows or scattered cells shaded, which are entered in `fills`."""
    size = len(fills)
    if size == SAMURAI_SIDE or (kind == WINDOW and size != CLASSIC_SIZE):
        return pixels
    rules = make_rules(size, diagonals=kind == DIAGONAL, windows=kind == WINDOW)
    pattern = _numbered(rules, rules.units_of("diagonal", "window")) > 0
    if kind == SHADED:
        pattern = rng.random((size, size)) < rng.uniform(0.08, 0.56)
    fills[..., kind] = np.where(pattern, 1, fills[..., kind])
    grounds = _grounds(pixels)
    is_dark = grounds.mean() < 100 and pixels.mean() > grounds.mean()
    depth = rng.uniform(0.05, 0.3) * rng.choice([np.ones(3), rng.uniform(0.2, 1.5, 3)])
    shades = grounds + (255 - grounds) * depth * 0.6 if is_dark else grounds * (1 - depth)
    if kind != SHADED and rng.random() < 0.12:  # An app may as well set them off the other way.
        shades = (2 * grounds - shades).clip(0, 255)
    shaded = _painted(pixels, pattern, shades)
    if kind == SHADED and rng.random() < 0.4:  # on discs, or on smaller squares
        offsets = (np.indices(pixels.shape[:2]) + PITCH // 2) % PITCH - (PITCH - 1) / 2
        reach = np.linalg.norm(offsets, rng.choice([2, np.inf]), axis=0)
        shape = np.clip(PITCH * rng.uniform(0.38, 0.48) - reach, 0, 1)
        return pixels + (shaded - pixels) * np.float32(shape[..., None])
    return shaded


def _coloured(rng: np.random.Generator, pixels: np.ndarray, grid: Ruled) -> np.ndarray:
    """With pastel cages, which are entered in its `colours`."""
    numbers = _numbered(make_rules(grid.size), _cages(grid.size, int(rng.integers(30))))
    if not grid.regions.any():  # Without heavy lines, the colours may be a jigsaw's regions.
        letters = variants.regions(rng, grid.size, 2 * grid.size)
        numbers = np.unique(list(letters), return_inverse=True)[1].reshape(numbers.shape) + 1
        grid.regions[:] = -numbers
    paper = tuple(np.median(_grounds(pixels), axis=(0, 1)))
    pastels = np.array(styles.pastels(rng, int(rng.integers(5, 10)), paper))
    grid.colours[:], grid.fills[..., -1] = (
        rng.integers(len(pastels), size=numbers.max() + 1)[numbers],
        UNLABELLED,
    )
    return _painted(pixels, numbers > 0, pastels[grid.colours])


def _highlighted(rng: np.random.Generator, pixels: np.ndarray, grid: Ruled) -> np.ndarray:
    """As an app lights the chosen cell's row, column and box, and the cells with its digit."""
    row, column = rng.integers(grid.size, size=2)
    peers = (grid.regions == grid.regions[row, column]) & grid.regions.any() & (rng.random() < 0.6)
    peers[row] = peers[:, column] = True
    twins = rng.random(peers.shape) < 0.04
    twins[row, column] = True
    paper, accent = np.median(_grounds(pixels), axis=(0, 1)), rng.uniform(0, 255, 3)
    for cells, share in (peers, rng.uniform(0.08, 0.45)), (twins, rng.uniform(0.3, 0.8)):
        if rng.random() < 0.75:
            pixels = _painted(pixels, cells, paper + (accent - paper) * share)
    return pixels


def _grounds(pixels: np.ndarray) -> np.ndarray:
    """[row, column, channel]: each cell's usual colour."""
    inside = pixels[PITCH // 2 : -PITCH // 2, PITCH // 2 : -PITCH // 2]
    size = len(inside) // PITCH
    samples = inside.reshape(size, PITCH, size, PITCH, 3)[:, 2:-1:3, :, 2:-1:3].swapaxes(1, 2)
    return np.median(samples.reshape(size, size, -1, 3), axis=2)


def _painted(pixels: np.ndarray, cells: np.ndarray, colours: np.ndarray) -> np.ndarray:
    """These cells have a new ground, under their digits and lines."""

    def spread(values: np.ndarray) -> np.ndarray:
        large = cv2.resize(np.float32(values), None, None, PITCH, PITCH, cv2.INTER_NEAREST)
        return cv2.copyMakeBorder(large, *[PITCH // 2] * 4, cv2.BORDER_CONSTANT)

    grounds = _grounds(pixels)
    bare = 1 - np.abs(pixels - spread(grounds)) @ np.full(3, 1 / 450, np.float32)
    return pixels + bare.clip(0)[..., None] * spread((colours - grounds) * cells[..., None])


def _gutter(rng: np.random.Generator, side: int) -> np.ndarray:
    """The light on a page that dives away to one side."""
    depth = np.linspace(-rng.uniform(0.3, 2), 1, side, dtype=np.float32).clip(0) ** 2.5
    light = 1 / (1 + np.float32(rng.uniform(0.2, 1)) * depth)
    return np.rot90(light[None, :, None], rng.integers(4))


def _lit(rng: np.random.Generator, pixels: np.ndarray, lattice: np.ndarray) -> np.ndarray:
    pixels = camera.light(rng, pixels, rng.uniform(0.02, 0.16))
    if rng.random() < 0.4:
        pixels = pixels * _gutter(rng, len(pixels))
    for _ in range(rng.choice(3, p=[0.3, 0.5, 0.2])):
        pixels = rng.choice([camera.shadow, camera.bands], p=[0.85, 0.15])(rng, pixels, lattice)
    if rng.random() < 0.2:
        pixels = camera.glare(rng, pixels, lattice, rng.uniform(0.4, 1.3))[0]
    if rng.random() < 0.05:
        pixels = camera.finger(rng, pixels, lattice, rng.uniform(0, len(pixels), 2))[0]
    return camera.noise(rng, pixels, 0.3 + 4 * rng.random() ** 3)
