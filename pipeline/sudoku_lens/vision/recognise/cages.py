"""A killer's cages: their shapes from outlines or colour, and the readings of their sums."""

from collections.abc import Iterator
from itertools import islice
from math import exp, inf, log
from typing import NamedTuple

import numpy as np

from sudoku_lens.puzzle.rules import NO_SUM, Cage
from sudoku_lens.puzzle.rules.model import reachable_totals
from sudoku_lens.puzzle.why import Doubt
from sudoku_lens.vision.choices import cheapest_first
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.labels import Kind
from sudoku_lens.vision.reading import Caging, Reading
from sudoku_lens.vision.recognise import partition
from sudoku_lens.vision.recognise.partition import Piece, Pieces
from sudoku_lens.vision.recognise.shown import RIVAL_COST, Sum

MOST_COST = 70.0  # nats of edges and corners that may speak against the cages' shapes
UNCAGED = 6.0  # nats for cells in no cage, unless they are givens
COVERING = 0.15  # share of the cells with a sum, below which cages cannot be meant to cover them
OFF_CORNER = 3.0  # for a sum in another cell of its cage than the usual one
SURE_CORNER = 9.0  # no corner is surer than this to hold a sum, or to hold none
MOST_MISREAD = 16.0  # for all the changes that make the sums add up
CLEAR_SUM = 5.5  # a sum cannot be a total that costs this much (250 to 1)
LEGIBLE = 0.75  # probability of one total from which a sum is legible
SEEN = 0.1  # probability of one total from which a sum shows; a 6, 8 or 9 may seem upside down
SOUND = 0.75  # share of a killer's cells whose cages have sums that they could have
MOST_LOST = 0.25  # share of the pieces with no sum, up to which they are cages that have lost it
MOST_TRIED, MOST_KEPT, MOST_SHAPES = 4000, 16, 4
OUTLINED = 0.25  # share of a killer's edges that must show an outline, if any are to
EDGES_A_CAGE = 3  # or so many for each sum, where cages cover only some of the grid


class CageProposal(NamedTuple):
    cost: float
    cages: tuple[Cage, ...]
    changes: tuple[Doubt, ...]
    sums: tuple[Sum, ...]


class Cages(NamedTuple):
    proposals: list[
        CageProposal
    ]  # the first is the likeliest reading, whether or not its sums can hold
    doubts: tuple[Doubt, ...]
    plausible: bool  # its sums are a killer's, though a few may be wrong


def cages(reading: Reading) -> Cages | None:
    """None where no cages fit the sums, which may then be a player's notes."""
    caging, size = reading.caging, reading.lattice.columns
    assert caging
    corners = _Corners(caging, reading)
    fewest = min(OUTLINED * len(caging.fences), EDGES_A_CAGE * (caging.sums[:, 0] < 0.5).sum())
    evidence = caging.fences if (caging.fences > 0).sum() > fewest else reading.ruling.parted
    if (evidence > 0).sum() < fewest:
        return None
    shapes = partition.partitions(size, evidence, corners.price, MOST_COST)[:MOST_SHAPES]
    if not shapes:
        return None
    (least, likeliest), proposals = shapes[0], []
    for cost, pieces in shapes:
        moved = partition.differing(pieces, likeliest)
        changed = (Doubt("outline", moved),) if moved else ()
        sums = corners.sums(pieces)
        for misread, made in islice(sums.adding_up(), MOST_KEPT):
            changes = changed + sums.changes(made)
            proposals.append(CageProposal(cost - least + misread, made, changes, sums.each))
    proposals = sorted(proposals, key=lambda proposal: proposal.cost)[:MOST_KEPT]
    proposals = [
        proposal._replace(cost=proposal.cost - proposals[0].cost) for proposal in proposals
    ]
    sums = corners.sums(likeliest)
    first = CageProposal(0, sums.first_read, (), sums.each)
    others = [proposal for proposal in proposals if proposal.changes]
    return Cages([first, *others], sums.doubts(), bool(proposals) or sums.are_plausible())


class _Corners:
    """What the sums in the cells' corners say of any piece of the grid."""

    def __init__(self, caging: Caging, reading: Reading) -> None:
        self.size, self.last = reading.lattice.columns, caging.bottom_right
        self.probabilities = caging.sums
        present = np.clip(1 - caging.sums[:, 0], 1e-9, 1 - 1e-9)
        odds = np.clip(np.log(present / (1 - present)), -SURE_CORNER, SURE_CORNER)
        self.with_sum, self.without = np.maximum(-odds, 0), np.maximum(odds, 0)
        self.uncaged = UNCAGED if (odds > 0).mean() > COVERING else 0
        self.given = reading.look.kinds[:, Kind.PRINTED] > 0.5

    def price(self, piece: Piece) -> float:
        return min(self._holders(piece).values())

    def holder(self, piece: Piece) -> int | None:
        """The cell that has its sum; None if the piece is no cage."""
        costs = self._holders(piece)
        return min(costs, key=costs.__getitem__)

    def _holders(self, piece: Piece) -> dict[int | None, float]:
        bare, usual = self.without[list(piece)].sum(), piece[-1 if self.last else 0]
        costs: dict[int | None, float] = {
            cell: bare - self.without[cell] + self.with_sum[cell] + OFF_CORNER * (cell != usual)
            for cell in piece
            if len(piece) <= self.size
        }
        return costs | {None: bare + (0 if self.given[list(piece)].all() else self.uncaged)}

    def sums(self, pieces: Pieces) -> "_Sums":
        holders = {piece: self.holder(piece) for piece in pieces}
        bare = [p for p in pieces if holders[p] is None and not self.given[list(p)].all()]
        if len(bare) <= MOST_LOST * len(pieces) and all(len(p) <= self.size for p in bare):
            holders |= {piece: piece[-1 if self.last else 0] for piece in bare}
        held = {piece: cell for piece, cell in holders.items() if cell is not None}
        return _Sums(self.size, list(held), self.probabilities[list(held.values())])


class _Sums:
    """The readings of some cages' sums. `probabilities` is [cage, total], where 0 is no sum."""

    def __init__(self, size: int, shapes: list[Piece], probabilities: Array) -> None:
        self.size, self.shapes = size, shapes
        self.needed = size**2 * (size + 1) // 2 if sum(map(len, shapes)) == size**2 else None
        self.each = tuple(map(self._sum, shapes, probabilities))
        self.first_read = tuple(each.cage for each in self.each)

    def _sum(self, cells: Piece, probabilities: Array) -> Sum:
        """A sum that is lost may be any total, and so may one that is likely to be misread."""
        reachable = reachable_totals(len(cells), self.size)
        read = int(probabilities[1:].argmax()) + 1
        likely = probabilities / (probabilities[1:].sum() + 1e-12) + 1e-9
        costs = {total: log(likely[read] / likely[total]) for total in reachable}
        if probabilities[read] < SEEN:
            return Sum(Cage(cells, NO_SUM), {t: min(cost, CLEAR_SUM) for t, cost in costs.items()})
        any_other = (1 - likely[read]) / len(reachable)
        least = likely[read] * exp(-CLEAR_SUM)
        possible = {total: costs[total] for total in costs if likely[total] + any_other > least}
        return Sum(Cage(cells, read), possible, is_legible=probabilities[read] >= LEGIBLE)

    def adding_up(self) -> Iterator[tuple[float, tuple[Cage, ...]]]:
        """The readings that arithmetic allows, cheapest first."""
        if not self.each or not all(each.costs for each in self.each):
            return
        costs = np.full((len(self.each), self.size * (self.size + 1) // 2 + 1), inf)
        for row, each in zip(costs, self.each, strict=True):
            row[list(each.costs)] = list(each.costs.values())
        least = costs.min(axis=1, keepdims=True)
        limit = MOST_MISREAD if self.needed else 2 * RIVAL_COST
        for cost, totals in islice(cheapest_first(costs - least, limit, limit), MOST_TRIED):
            if self.needed in (None, sum(totals)):
                yield float(least.sum()) + cost, tuple(map(Cage, self.shapes, totals))

    def are_plausible(self) -> bool:
        """Whether sums that their cages could have cover nearly all the grid, as in a killer."""
        sound = (cage for cage, costs, _ in self.each if cage.total in costs)
        return sum(len(cage.cells) for cage in sound) >= SOUND * self.size**2

    def changes(self, made: tuple[Cage, ...]) -> tuple[Doubt, ...]:
        return tuple(_doubt(cage) for cage in made if cage not in self.first_read)

    def doubts(self) -> tuple[Doubt, ...]:
        """The sums that may be another. One that its cage cannot have may be partly wiped."""
        return tuple(_doubt(s.cage) for s in self.each if [*s.costs] != [s.cage.total])


def _doubt(cage: Cage) -> Doubt:
    return Doubt("sum", cage.cells[:1])
