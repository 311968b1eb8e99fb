"""Weigh the possible readings of the givens against the rules.

A reading's cost is how much less likely the picture makes it than the likeliest, in nats: each
nat is a factor of e. Published puzzles nearly always have one solution, so a reading with one may
win at some cost; but only if no reading with another solution comes close. A cell that is
damaged, or that had to be repaired, may hold any digit: the answer must not rest on it.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.grid import BLANK, VALUES
from sudoku_lens.puzzle.rules import CLASSIC, Limit, Rules
from sudoku_lens.puzzle.solve.search import OutOfBudget, first_two
from sudoku_lens.vision.choices import cheapest_first
from sudoku_lens.vision.geometry import Array

SYMBOLS = BLANK + VALUES
CLEAR = 5.5  # a cell whose other readings all cost this much (250 to 1) is never changed
MAX_REPAIR = 9.0  # all the changes of a repair together
RIVAL_COST = 5.0  # by which a reading with another solution must lose
MAX_GUESS = 3.0  # to prefer a reading with one solution to a reading with several
MAX_REPAIRS = 80  # readings tried for one that solves
MAX_READINGS = 600  # tried for a rival; a picture that allows more settles nothing
BUDGET = 20_000  # solver moves for one reading
LARGE_BUDGET = 300_000  # for one of a killer, a samurai or a 16x16


@dataclass(frozen=True)
class Weighed:
    first: str  # the likeliest reading, cell by cell
    givens: str  # the accepted reading, or else the likeliest
    solution: str | None  # if one is accepted
    unsettled: list[int]


def weigh(rules: Rules, probabilities: Array, open_: list[int]) -> Weighed:
    """`probabilities` is [cell, symbol], by SYMBOLS. An `open_` cell may hold any given or none."""
    costs = -np.log(np.maximum(probabilities, 1e-12))
    costs -= costs.min(axis=1, keepdims=True)
    costs[:, rules.size + 1 :] = np.inf
    first = "".join(SYMBOLS[k] for k in costs.argmin(axis=1))
    unsettled = {*np.flatnonzero(_doubt(costs) < CLEAR).tolist(), *open_}
    with suppress(OutOfBudget):
        givens, solution, disputed = _accepted(rules, costs, open_)
        # What the rules had to mend was misread once, so its second reading is no surer.
        mended = [cell for cell in grid.differing(givens, first) if cell not in open_]
        if solution and mended and solutions(rules, grid.without(givens, mended)) != [solution]:
            solution, disputed = None, mended
        if solution:
            return Weighed(first, givens, solution, open_)
        unsettled |= {*disputed}
    return Weighed(first, first, None, sorted(unsettled))


def _accepted(rules: Rules, costs: Array, open_: list[int]) -> tuple[str, str | None, list[int]]:
    """A reading; its solution, unless a rival has another; and the cells where the two differ."""
    costs = costs.copy()
    costs[open_] = np.inf
    costs[open_, 0] = 0
    first = "".join(SYMBOLS[k] for k in costs.argmin(axis=1))
    if not (found := _repair(rules, costs, first)):
        return first, None, []
    givens, solution = found
    if (rival := _rival(rules, costs, givens, solution, bool(open_))) is None:
        return givens, solution, []
    return givens, None, [cell for cell in rules.layout.cells if rival[cell] != givens[cell]]


def _doubt(costs: Array) -> Array:
    """The cost of each cell's second reading."""
    return np.sort(costs, axis=1)[:, 1]


def _each(costs: Array, givens: str) -> Array:
    return costs[np.arange(len(givens)), [max(0, SYMBOLS.find(symbol)) for symbol in givens]]


def _allowed(rules: Rules, costs: Array, givens: str, horizon: float) -> list[str] | None:
    """Up to two solutions among all the readings whose every change is cheaper than `horizon`.

    A cell that may be empty allows any digit, and another in doubt those that it may show.
    """
    doubtful = np.flatnonzero(_doubt(costs) < horizon).tolist()
    limits = tuple(
        Limit("", "".join(VALUES[k] for k in np.flatnonzero(costs[cell, 1:] < horizon)), (cell,))
        for cell in doubtful
        if costs[cell, 0] >= horizon
    )
    with suppress(OutOfBudget):  # with fewer givens, a killer may be far harder
        wider = replace(rules, limits=rules.limits + limits) if limits else rules
        return solutions(wider, grid.without(givens, doubtful))
    return None


def _repair(rules: Rules, costs: Array, first: str) -> tuple[str, str] | None:
    """The cheapest reading with one solution, and that solution."""
    found = _allowed(rules, costs, first, CLEAR)
    if found == []:
        return None
    if found and len(found) == 1:  # it is settled, however many cells are in doubt
        printed = _each(costs, found[0]) < costs[:, 0]
        givens = "".join(np.where(printed, list(found[0]), BLANK))
        return (givens, found[0]) if _each(costs, givens).max() < CLEAR else None
    for _, givens in islice(_readings(costs, CLEAR, MAX_REPAIR), MAX_REPAIRS):
        if len(found := solutions(rules, givens)) == 1:
            return givens, found[0]
    return None


def _rival(rules: Rules, costs: Array, givens: str, solution: str, covered: bool) -> str | None:
    """A reading nearly as likely that allows another solution, if there is one."""
    paid = _each(costs, givens)
    horizon = min(paid.sum(), CLEAR) + RIVAL_COST
    if _doubt(costs).min() >= horizon or _allowed(rules, costs, givens, horizon) == [solution]:
        return None
    for reading in _misread_alike(costs, givens):
        if len(found := solutions(rules, reading)) == 1 and found != [solution]:
            return reading
    # Where a given may be covered, several solutions are no sign of a wrong reading.
    several = paid.sum() + (RIVAL_COST if covered else -MAX_GUESS)
    for count, (cost, reading) in enumerate(_readings(costs, horizon, paid.sum() + RIVAL_COST)):
        if count > MAX_READINGS:
            return givens
        if all(given in (BLANK, other) for given, other in zip(givens, reading, strict=True)):
            continue  # with more givens, no other solution appears
        found = solutions(rules, reading)
        if found not in ([], [solution]) and (len(found) == 1 or cost < several):
            return reading
    return None


def _misread_alike(costs: Array, givens: str) -> Iterator[str]:
    """Readings in which one shape is another digit throughout. Type repeats, and so its doubts."""
    symbols = np.array([max(0, SYMBOLS.find(symbol)) for symbol in givens])
    for symbol in sorted({*symbols.tolist()} - {0}):
        doubtful = (costs < RIVAL_COST) & (symbols == symbol)[:, None]
        for other in np.flatnonzero(doubtful.sum(axis=0) > 1).tolist():
            if other not in (0, symbol):
                yield "".join(np.where(doubtful[:, other], SYMBOLS[other], list(givens)))


def _readings(costs: Array, each: float, total: float) -> Iterator[tuple[float, str]]:
    """Every reading within these limits on one change and on all, cheapest first."""
    for cost, chosen in cheapest_first(costs, each, total):
        yield cost, "".join(SYMBOLS[k] for k in chosen)


def solutions(rules: Rules, givens: str) -> list[str]:
    """Up to two, within the budget for one reading."""
    plain = len(givens) <= len(CLASSIC.layout.cells) and not rules.cages
    return first_two(rules, givens, BUDGET if plain else LARGE_BUDGET)
