"""The numerals that a page prints round its grids. `puzzle/numbering` picks the numbers."""

import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import numpy as np

from sudoku_lens.puzzle.fields import Numeral
from sudoku_lens.puzzle.verdict import PageResult
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.numerals.lines import Characters, Line, Typeset, typeset_lines
from sudoku_lens.vision.numerals.places import REACH, distances, from_grid
from sudoku_lens.vision.numerals.scanned import scanned_lines
from sudoku_lens.vision.numerals.wording import MOST_DIGITS, digits_in
from sudoku_lens.vision.pixels import Pixels

SIDES: tuple[Literal["left", "above", "right", "below"], ...] = "left", "above", "right", "below"
MOST_NUMERALS = 6  # for each grid
LEGIBLE = 13  # pixels of a line's height. Doubtful smaller print is read again in full detail.
DOUBTFUL = 0.9
FOLIO_HEIGHT = 0.024  # of the page's long side
FOLIO_MARGIN = 0.12  # of the page, at its head and its foot
FOLIO_APART = 2  # heights of its line, from the grid


def with_numerals(page: PageResult, pixels: Pixels) -> PageResult:
    """From the page's text layer if that has any, and else from its pixels."""
    lattices = [Lattice.of(verdict.lattice) for verdict in page.verdicts if verdict.lattice]
    if not lattices:
        return page
    rightward = np.sum([each.corners[1] - each.corners[0] for each in lattices], axis=0)
    around: list[tuple[Numeral, ...]] = []
    if isinstance(pixels, Typeset):
        around = _around(_typeset(pixels.characters(), lattices, rightward), lattices, pixels)
    if not any(around):
        around = _around(_scanned(pixels, lattices, rightward), lattices, pixels)
    pairs = zip(page.verdicts, around, strict=True)
    return replace(page, verdicts=tuple(replace(v, numerals=each) for v, each in pairs))


def _typeset(characters: Characters, lattices: list[Lattice], rightward: Array) -> list[Line]:
    text, boxes = characters
    middles = (boxes[:, :2] + boxes[:, 2:]) / 2
    away = distances(middles, [each.points for each in lattices]).min(axis=0)
    near = np.flatnonzero((away > 0) & (away < 2 * REACH))
    return typeset_lines([_plain(text[k]) for k in near], boxes[near], rightward)


def _plain(character: str) -> str:
    """A small letter, or a digit of any script as one of 0 to 9."""
    return str(unicodedata.digit(character, character.lower()[0]))


def _scanned(pixels: Pixels, lattices: list[Lattice], rightward: Array) -> list[Line]:
    lines = scanned_lines(pixels, lattices, rightward)
    legible = LEGIBLE * pixels.size[0] / pixels.grey.shape[1]
    small = (each for line in lines if line.height < legible for each in line.doubts.values())
    if any(readings and readings[0][1] < DOUBTFUL for readings in small) and pixels.sharper:
        return scanned_lines(pixels.sharper, lattices, rightward)
    return lines


def _around(lines: list[Line], lattices: list[Lattice], page: Pixels) -> list[tuple[Numeral, ...]]:
    lines = [line for line in lines if any(digits_in(line.text))]
    found = ([n for line in lines for n in _numerals(line, each, page)] for each in lattices)
    return [tuple(sorted(each, key=lambda n: n.away)[:MOST_NUMERALS]) for each in found]


def _numerals(line: Line, lattice: Lattice, page: Pixels) -> Iterator[Numeral]:
    corners = from_grid(line.corners, lattice.points)
    beyond = np.concatenate([-corners.max(axis=0), corners.min(axis=0) - 1])  # each of the SIDES
    if (away := float(beyond.max())) > REACH:
        return
    # Print off a corner is counted as above or below, as it is when it is a little longer.
    side = SIDES[1 + 2 * int(beyond[3] > 0) if max(beyond[1::2]) > 0 else int(beyond.argmax())]
    away = float(beyond[SIDES.index(side)])
    for found, cue in digits_in(line.text):
        readings = line.doubts.get(found.start(), ((found[0], 1.0),))
        readings = tuple(each for each in readings if len(each[0]) <= MOST_DIGITS and int(each[0]))
        middle = line.places[found.start() : found.end()].mean(axis=0)
        along = float(from_grid(middle, lattice.points)[int(side in ("left", "right"))])
        is_apart = away * lattice.cell_size * lattice.columns > FOLIO_APART * line.height
        like_folio = cue != "word" and is_apart and _is_like_folio(line, page)
        if readings:
            yield Numeral(readings, side, round(away, 3), round(along, 3), cue, like_folio)


def _is_like_folio(line: Line, page: Pixels) -> bool:
    """Small print near any edge, as the page may lie on its side."""
    place = line.corners.mean(axis=0) / page.size
    in_margin = abs(place - 0.5).max() > 0.5 - FOLIO_MARGIN
    return bool(in_margin and line.height < FOLIO_HEIGHT * max(page.size))
