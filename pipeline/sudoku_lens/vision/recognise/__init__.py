"""A grid's reading -> the rules that its picture shows, or None if it is no sudoku."""

import logging
from dataclasses import replace
from itertools import product

import numpy as np

from sudoku_lens.puzzle.rules.description import CLASSIC_SIZE, SAMURAI_SIDE, Description
from sudoku_lens.puzzle.rules.kinds import build
from sudoku_lens.puzzle.why import Doubt
from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.labels import Sign
from sudoku_lens.vision.reading import HIDDEN, PRINTED, WRITTEN, Reading
from sudoku_lens.vision.recognise.cages import CageProposal, Cages, cages
from sudoku_lens.vision.recognise.extras import extra_units
from sudoku_lens.vision.recognise.regions import Regions, regions
from sudoku_lens.vision.recognise.shown import Proposal, Shown
from sudoku_lens.vision.recognise.symbols import symbols

LEGIBLE = 0.7  # probability of one digit from which a cell counts as a digit
FEWEST_DIGITS = 0.12  # share of its cells; with fewer it is a table or an empty grid
MOST_FOREIGN = 0.3  # cells that hold something else, for each digit, in a grid that is no 9x9
MOST_REPEATED = 0.35  # share of its printed digits that repeat in a row or column
DECORATION = 2.0  # nats: diagonals and windows that no solution obeys are only a design
FEWEST_STRANGE = 4  # cells with the mark of an unknown rule
FEWEST_SHADED = 6  # cells; fewer are a prize's, or an app's selection
SURE_SHADE = 2.0  # nats
FEWEST_FENCED = 0.3  # share of the edges with an outline, in a killer whose cages were not made out

log = logging.getLogger("sudoku_lens.recognise")


def recognise(reading: Reading) -> Shown | None:
    samurai = reading.lattice.columns == SAMURAI_SIDE
    size = CLASSIC_SIZE if samurai else reading.lattice.columns
    plain = Description(size, samurai, symbols(reading.look, size), as_read=True)
    parts = Regions([(0, "", ())], seen=True) if samurai else regions(reading)
    caged = cages(reading) if reading.caging else None
    unread = parts.unread + _unread_cages(reading, caged)
    strange = (reading.look.signs[:, Sign.STRANGE] > 0.5).sum() >= FEWEST_STRANGE
    if fault := _no_sudoku(reading, plain, parts, caged, bool(strange or unread or caged)):
        log.info("Passed over the grid %s: %s.", geometry.where(reading.lattice.points), fault)
        return None
    proposals = [
        Proposal(
            replace(plain, regions=letters or None, cages=made), cost + more, walls + changes, sums
        )
        for (cost, letters, walls), (more, made, changes, sums) in product(
            parts.proposals, caged.proposals if caged else [CageProposal(0, (), (), ())]
        )
    ]
    diagonals, windows = extra_units(reading, proposals[0].rules)
    if diagonals or windows:
        obeyed = [
            replace(proposal.rules, diagonals=diagonals, windows=windows) for proposal in proposals
        ]
        proposals = [
            replace(proposal, rules=rules)
            for proposal, rules in zip(proposals, obeyed, strict=True)
        ] + [replace(proposal, cost=proposal.cost + DECORATION) for proposal in proposals]
    shades = reading.ruling.shaded
    shaded, half_shaded = (
        tuple(np.flatnonzero(k).tolist()) for k in (shades > 0, abs(shades) < SURE_SHADE)
    )
    may_be_even = len(shaded) >= FEWEST_SHADED and not (samurai or caged)
    return Shown(
        sorted(proposals, key=lambda proposal: proposal.cost),
        unread,
        caged.doubts if caged else (),
        shaded if may_be_even else (),
        bool(strange),
        half_shaded if may_be_even else (),
    )


def _unread_cages(reading: Reading, caged: Cages | None) -> tuple[Doubt, ...]:
    caging = reading.caging
    if caging and not caged and (caging.fences > 0).mean() > FEWEST_FENCED:
        return (Doubt("cages", tuple(np.flatnonzero(caging.sums[:, 0] < 0.5).tolist())),)
    return ()


def _no_sudoku(
    reading: Reading, plain: Description, parts: Regions, caged: Cages | None, marked: bool
) -> str | None:
    """Why it is none, if it is not. A `marked` sudoku may do with few givens."""
    assert plain.symbols
    if reading.caging and reading.caging.operators:
        return "its cages have signs of arithmetic, as in a KenKen"
    boxes_go_without_saying = plain.size in (9, 16) or (caged and caged.plausible)
    if not parts.proposals or not (parts.seen or boxes_go_without_saying):
        return "it shows no boxes or regions"
    rules = build(replace(plain, regions=parts.proposals[0][1] or None))
    every = reading.look.classes(plain.symbols)
    classes = every[list(rules.layout.cells)]
    digits = ((classes[:, PRINTED] + classes[:, WRITTEN]).max(axis=1) > LEGIBLE).sum()
    is_blotted = classes[:, PRINTED].sum() - digits > FEWEST_DIGITS * len(classes)
    may_lack_digits = (caged and caged.plausible) or (marked and parts.seen and not is_blotted)
    if not may_lack_digits and digits < max(3, FEWEST_DIGITS * len(classes)):
        return f"it has {digits} legible digits, too few for a puzzle"
    foreign = classes[:, HIDDEN].sum()
    if foreign > (digits if plain.size == CLASSIC_SIZE else MOST_FOREIGN * digits) + plain.size / 2:
        return "too many of its cells hold something other than its digits"
    may_repeat = plain.samurai or caged or parts.unread
    if not may_repeat and _repeated(every[:, PRINTED], plain.size) > MOST_REPEATED:
        return "its digits repeat in their rows and columns, as in a table"
    return None


def _repeated(printed: Array, side: int) -> float:
    """The share of the printed digits that another in their row or column repeats."""
    shown = (printed > LEGIBLE).reshape(side, side, -1)
    repeats = (shown.sum(axis=0, keepdims=True) > 1) | (shown.sum(axis=1, keepdims=True) > 1)
    return float((shown & repeats).sum() / max(shown.sum(), side * 2))
