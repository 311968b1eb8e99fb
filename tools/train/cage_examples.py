"""Labelled sums and edges, from simulated killers and from grids that only look like them."""

from dataclasses import replace
from functools import cache

import numpy as np

from sudoku_lens.puzzle.rules import CLASSIC, Cage, Rules
from sudoku_lens.vision import geometry
from sudoku_lens.vision.lattice import inner_edges
from sudoku_lens.vision.read import cage_cuts
from sudoku_lens.vision.read.cage_cuts import NO_SUM
from tools.synth import camera, sheet, styles, variants
from tools.synth.puzzles import DIGITS
from tools.synth.sheet import UNLABELLED, Sheet
from tools.synth.style import Style
from tools.train.shots import scatter
from tools.train.wear import photograph, roughly

SHOTS = 2
SUMS_KEPT, EDGES_KEPT = 40, 48
TENS, UNITS, OPERATOR, TURNED = range(4)  # the columns of a corner's label
LARGEST = 45

Example = tuple[np.ndarray, ...]  # corners and their labels, edges and theirs


def simulated(rng: np.random.Generator, split: str) -> list[Example]:
    rules = _caged(rng) if rng.random() < 0.93 else CLASSIC
    style = styles.for_rules(rng, styles.anything(rng, split), rules, split)
    style = replace(style, border=min(style.border, 0.15), thick=min(style.thick, 0.11))
    if rng.random() < 0.08:
        style = replace(style, caging=replace(style.caging, operators=True))
    givens = scatter(rng, DIGITS, rng.choice([0, 0, 0.1, 0.3]))
    entries = scatter(rng, DIGITS, rng.choice([0, rng.random(), rng.uniform(0.6, 1)]))
    page = sheet.draw(rng, style, givens, entries, int(rng.integers(50, 72)), True, rules)
    return [_keep(rng, *_shot(rng, page, style), page.sums, style, rules) for _ in range(SHOTS)]


def _caged(rng: np.random.Generator) -> Rules:
    """The sums need not add up, and every number should be seen often."""
    cages = _shapes(int(rng.integers(300)))
    cages = [cage for cage in cages if len(cage.cells) > 1] if rng.random() < 0.2 else cages
    totals = rng.integers(1, rng.choice([10, 20, 30, LARGEST + 1, LARGEST + 1], len(cages)))
    return replace(CLASSIC, cages=tuple(map(Cage, (cage.cells for cage in cages), totals.tolist())))


@cache
def _shapes(number: int) -> tuple[Cage, ...]:
    rng = np.random.default_rng(number)
    return variants.filled(rng, killer=int(rng.integers(2, 8)))[0].cages


def _shot(rng: np.random.Generator, page: Sheet, style: Style) -> tuple[np.ndarray, np.ndarray]:
    """Bounded, so that the sums stay legible."""
    pixels, lattice, height = page.pixels, page.lattice, style.caging.height
    tall = height * geometry.cell_size(lattice)  # pixels of a sum
    if rng.random() < 0.35:  # a screenshot, or a born-digital page
        shrink = min(1, rng.uniform(4.5, 14) / tall)
        pixels, lattice = camera.resize(pixels, lattice, shrink)
        return camera.jpeg(pixels, rng.uniform(55, 100)), lattice
    pixels = camera.blur(camera.light(rng, pixels), 0.2 + tall * 0.11 * rng.random() ** 1.5)
    return photograph(rng, pixels, lattice, height * 1.5)


def _keep(
    rng: np.random.Generator,
    pixels: np.ndarray,
    lattice: np.ndarray,
    sums: dict[int, str],
    style: Style,
    rules: Rules,
) -> Example:
    ink = cage_cuts.flat_ink(camera.to_bytes(pixels[..., 0]), roughly(rng, lattice, 0.022))
    low, labels = style.caging.bottom_right, np.tile([UNLABELLED, NO_SUM, 0, UNLABELLED], (81, 1))
    for cell, text in sums.items():
        digits = "".join(filter(str.isdigit, text))
        labels[cell] = *divmod(int(digits), 10), digits != text, 0
    corners = cage_cuts.corners(ink, low)
    # The same sums as they look in a grid that is not upright, and the corner that has none.
    turned = cage_cuts.corners(np.rot90(ink, 2), not low)[::-1]
    if rng.random() < 0.4:  # in a mirror
        turned = cage_cuts.corners(ink.T, low).reshape(9, 9, *cage_cuts.CORNER).swapaxes(0, 1)
        turned = turned.reshape(corners.shape)
    for cell in rng.choice(list(sums), 3, replace=False) if sums else ():
        corners[cell], labels[cell] = turned[cell], (UNLABELLED, UNLABELLED, UNLABELLED, 1)
    bare = [cell for cell in range(81) if cell not in sums]
    opposite = rng.choice(bare, len(bare) // 6, replace=False)
    corners[opposite] = cage_cuts.corners(ink, not low)[opposite]
    odds = np.where(labels[:, UNITS] == NO_SUM, 0.2, 1)
    kept = rng.choice(81, SUMS_KEPT, replace=False, p=odds / odds.sum())
    cage_of = np.full(81, -1)
    for number, cage in enumerate(rules.cages):
        cage_of[list(cage.cells)] = number
    beside = cage_of[inner_edges(9)]
    fences = (beside[:, 0] != beside[:, 1]) & bool(style.caging.outline)
    some = rng.choice(len(fences), EDGES_KEPT, replace=False)
    pictures = corners[kept], cage_cuts.edges(ink)[some]
    small = [(each * 127).round().astype(np.int8) for each in pictures]
    return small[0], labels[kept].astype(np.int8), small[1], fences[some].astype(np.int8)
