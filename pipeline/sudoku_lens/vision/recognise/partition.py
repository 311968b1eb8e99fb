"""The likeliest ways to cut a grid into connected pieces, from the evidence along its edges."""

import heapq
from collections.abc import Callable
from functools import cache

import numpy as np

from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.lattice import inner_edges
from sudoku_lens.vision.recognise.shown import RIVAL_COST

SURE = 7.0  # nats; no one edge is surer than this, as a pen or a fold may have crossed it
MOST_STATES = 1200  # sets of edges tried
PROMISING = {40: 0.2, 250: 0.6}  # or so many, unless that share of cells was in sound pieces
FAULTY = 1.0  # nats; a piece that costs more may be wrongly cut

Piece = tuple[int, ...]
Pieces = tuple[Piece, ...]


def cuts(size: int, pieces: Pieces) -> Array:
    """Which inner edges lie between two pieces."""
    owner = np.zeros(size * size, int)
    for number, piece in enumerate(pieces):
        owner[list(piece)] = number
    beside = owner[inner_edges(size)]
    return beside[:, 0] != beside[:, 1]


def disagreement(size: int, pieces: Pieces, odds: Array) -> float:
    """The cost of the edges that speak against these pieces."""
    return float(np.abs(odds) @ (cuts(size, pieces) != (odds > 0)))


def partitions(
    size: int, odds: Array, price: Callable[[Piece], float], most: float
) -> list[tuple[float, Pieces]]:
    """The cheapest partition that costs under `most` nats, then its near rivals.

    `odds` are the log odds that each inner edge parts two pieces. Starting from what the edges say,
    the search overrules one more at a time, cheapest first, in or round the piece that fits worst.
    """
    odds, price = np.clip(odds, -SURE, SURE), cache(price)
    costs, edges = np.abs(odds).tolist(), inner_edges(size)
    found: dict[Pieces, float] = {}
    heap: list[tuple[float, tuple[int, ...]]] = [(0, ())]
    queued = set()
    fitting = 0  # the most cells that have lain in sound pieces
    for tried in range(MOST_STATES):
        hopeless = fitting < PROMISING.get(tried, 0) * size * size
        if not heap or heap[0][0] > most or hopeless:
            break
        paid, overruled = heapq.heappop(heap)
        parted = odds > 0
        parted[list(overruled)] ^= True
        pieces = _pieces(size, edges[~parted])
        fitting = max(fitting, sum(len(piece) for piece in pieces if price(piece) <= FAULTY))
        worst = max(pieces, key=lambda piece: (price(piece), -len(piece)))
        total = sum(map(price, pieces))
        total += disagreement(size, pieces, odds) if total < most else 0
        if total < most:
            found[pieces], most = total, min(most, total + RIVAL_COST)
        faulty = price(worst) > FAULTY
        suspects = _touching(size, worst) if faulty else np.abs(odds) < RIVAL_COST
        for edge in np.flatnonzero(suspects & (paid + np.abs(odds) <= most)).tolist():
            more = tuple(sorted((*overruled, edge)))
            if edge not in overruled and more not in queued:
                queued.add(more)
                heapq.heappush(heap, (paid + costs[edge], more))
    return sorted((total, pieces) for pieces, total in found.items() if total <= most)


def _touching(size: int, piece: Piece) -> Array:
    """Which inner edges lie in or round it."""
    inside = np.zeros(size * size, bool)
    inside[list(piece)] = True
    first, second = inside[inner_edges(size).T]
    return first | second


def _pieces(size: int, joined: Array) -> Pieces:
    """In reading order, as are their cells."""
    owner = list(range(size * size))

    def first(cell: int) -> int:
        while owner[cell] != cell:
            cell = owner[cell]
        return cell

    for a, b in joined.tolist():
        low, high = sorted((first(a), first(b)))
        owner[high] = owner[a] = owner[b] = low
    pieces: dict[int, list[int]] = {}
    for cell in range(size * size):
        pieces.setdefault(first(cell), []).append(cell)
    return tuple(map(tuple, pieces.values()))


def differing(pieces: Pieces, others: Pieces) -> tuple[int, ...]:
    """The cells beside the edges on which two partitions differ."""
    size = round(sum(map(len, pieces)) ** 0.5)
    return beside(size, cuts(size, pieces) != cuts(size, others))


def beside(size: int, edges: Array) -> tuple[int, ...]:
    return tuple(sorted({*inner_edges(size)[edges].ravel().tolist()}))
