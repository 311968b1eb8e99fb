"""The boxes of a grid, or a jigsaw's regions: from walls, or else from colour."""

from functools import cache
from math import inf, isqrt
from typing import NamedTuple

from sudoku_lens.puzzle.rules.description import CLASSIC_SIZE, LETTERS
from sudoku_lens.puzzle.rules.kinds import usual_box
from sudoku_lens.puzzle.rules.layout import square
from sudoku_lens.puzzle.why import Doubt
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.reading import Reading
from sudoku_lens.vision.recognise import partition
from sudoku_lens.vision.recognise.partition import Pieces

JIGSAW = 12.0  # nats by which a jigsaw must fit better than boxes, which are far commoner
MOST_COST = 60.0  # nats of edges that may speak against a jigsaw's regions
MOST_COLOUR_COST = 20.0  # colour is more often decoration
FEWEST_OUT_OF_PLACE = 3, 2  # a jigsaw has so many walls off the box lines, and gaps in them


class Regions(NamedTuple):
    proposals: list[
        tuple[float, str, tuple[Doubt, ...]]
    ]  # cost, a letter a cell, and what it changes
    seen: bool  # false where boxes are only assumed
    unread: tuple[Doubt, ...] = ()


def regions(reading: Reading) -> Regions:
    size, walls = reading.lattice.columns, reading.ruling.walls
    if proposals := _jigsaw(size, walls, MOST_COST):
        return Regions(proposals, seen=True)
    boxings = sorted(_boxings(size), key=lambda boxes: partition.disagreement(size, boxes, walls))
    likeliest = [(0.0, _letters(boxes), ()) for boxes in boxings[:1]]
    is_irregular = not reading.caging and _could_be_jigsaw(size, walls)
    if boxings and not is_irregular and walls[partition.cuts(size, boxings[0])].mean() > 0:
        return Regions([*likeliest], seen=True)
    coloured = [] if reading.caging else _jigsaw(size, reading.ruling.parted, MOST_COLOUR_COST)
    if coloured:
        return Regions(coloured, seen=True)
    if is_irregular:
        unread = Doubt("regions", partition.beside(size, walls > 0))
        return Regions([*likeliest], seen=size == CLASSIC_SIZE, unread=(unread,))
    either = (Doubt("boxes", (0,)),) * (len(boxings) > 1)
    return Regions([(0.0, _letters(boxes), either) for boxes in _boxings(size)], seen=False)


@cache
def _boxings(size: int) -> list[Pieces]:
    """Wide boxes and tall ones; none if the size is prime."""
    shapes = dict.fromkeys([usual_box(size), usual_box(size)[::-1]])
    return [
        tuple(
            square(size).block(top, left, height, width)
            for top in range(0, size, height)
            for left in range(0, size, width)
        )
        for height, width in shapes
        if min(height, width) > 1
    ]


def _jigsaw(size: int, odds: Array, most: float) -> list[tuple[float, str, tuple[Doubt, ...]]]:
    """Its likeliest regions and their rivals, if they fit clearly better than boxes do."""
    as_boxes = min((partition.disagreement(size, b, odds) for b in _boxings(size)), default=inf)
    if not _could_be_jigsaw(size, odds):
        return []
    found = partition.partitions(
        size,
        odds,
        lambda piece: 0 if len(piece) == size else inf,
        min(most, as_boxes - JIGSAW),
    )
    return [
        (cost - found[0][0], _letters(pieces), _changes(pieces, found[0][1]))
        for cost, pieces in found
    ]


def _could_be_jigsaw(size: int, odds: Array) -> bool:
    walls, (extra, lacking) = odds > 0, FEWEST_OUT_OF_PLACE
    shortest = 2 * size * (isqrt(size) - 1)  # all the walls, if the regions were squares
    return 0.8 * shortest < walls.sum() < 0.7 * len(walls) and all(
        (walls & ~lines).sum() >= extra and (lines & ~walls).sum() >= lacking
        for lines in (partition.cuts(size, boxes) for boxes in _boxings(size))
    )


def _changes(pieces: Pieces, likeliest: Pieces) -> tuple[Doubt, ...]:
    cells = partition.differing(pieces, likeliest)
    return (Doubt("walls", cells),) if cells else ()


def _letters(pieces: Pieces) -> str:
    letters = {
        cell: letter for letter, piece in zip(LETTERS, pieces, strict=False) for cell in piece
    }
    return "".join(letters[cell] for cell in sorted(letters))
