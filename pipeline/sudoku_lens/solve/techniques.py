"""The techniques people use. Each finds every place where its pattern shows in the candidates."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import combinations, permutations

from sudoku_lens.grid import BOXES, CELLS, COLUMNS, PEERS, ROWS, listed, name, names

Candidates = list[set[str]]  # for each cell; empty where a digit stands

UNITS = {
    f"{kind} {number}": cells
    for kind, units in (("box", BOXES), ("row", ROWS), ("column", COLUMNS))
    for number, cells in enumerate(units, 1)
}
SIZES = {2: "pair", 3: "triple"}


@dataclass(frozen=True)
class Placement:
    technique: str
    cell: int
    digit: str
    text: str
    cells: tuple[int, ...] = field(compare=False)


@dataclass(frozen=True)
class Elimination:
    technique: str
    text: str
    cells: tuple[int, ...]
    removes: tuple[tuple[int, str], ...] = field(compare=False)


def candidates(grid: str) -> Candidates:
    return [
        set("123456789") - {grid[p] for p in PEERS[c]} if grid[c] == "." else set() for c in CELLS
    ]


def singles(open_: Candidates) -> Iterator[Placement]:
    """Easiest first: a unit's last cell, a digit's only place, a cell's only digit."""
    for unit, cells in UNITS.items():
        empty = [cell for cell in cells if open_[cell]]
        if len(empty) == 1:
            cell, digit = empty[0], min(open_[empty[0]])
            text = f"{name(cell)} is the last empty cell in {unit}, so it must be {digit}."
            yield Placement("full house", cell, digit, text, tuple(cells))
    for unit, cells in UNITS.items():
        for digit, homes in _homes(open_, cells).items():
            if len(homes) == 1:
                text = f"In {unit}, the only place left for {digit} is {name(homes[0])}."
                yield Placement("hidden single", homes[0], digit, text, tuple(cells))
    for cell in CELLS:
        if len(open_[cell]) == 1:
            digit = min(open_[cell])
            text = f"{name(cell)} must be {digit}: its row, column and box rule out all others."
            seen = tuple(peer for peer in PEERS[cell] if not open_[peer])
            yield Placement("naked single", cell, digit, text, seen)


def locked_candidates(open_: Candidates) -> Iterator[Elimination]:
    for unit, other in _CROSSING:
        for digit, homes in _homes(open_, UNITS[unit]).items():
            if len(homes) > 1 and set(homes) <= set(UNITS[other]):
                text = (
                    f"In {unit}, {digit} fits only in {listed(names(homes))}, "
                    f"so it cannot go elsewhere in {other}."
                )
                removes = _present(open_, set(UNITS[other]) - set(homes), digit)
                yield Elimination("locked candidates", text, tuple(homes), removes)


def naked_sets(size: int, open_: Candidates) -> Iterator[Elimination]:
    for unit, cells in UNITS.items():
        for group in combinations([c for c in cells if 2 <= len(open_[c]) <= size], size):
            digits = sorted(set().union(*(open_[cell] for cell in group)))
            if len(digits) == size:
                text = (
                    f"{listed(names(group))} can hold only {listed(digits)}, "
                    f"so those digits cannot go elsewhere in {unit}."
                )
                removes = _present(open_, set(cells) - set(group), digits)
                yield Elimination(f"naked {SIZES[size]}", text, group, removes)


def hidden_sets(size: int, open_: Candidates) -> Iterator[Elimination]:
    for unit, cells in UNITS.items():
        homes = _homes(open_, cells)
        for digits in combinations([d for d in homes if 2 <= len(homes[d]) <= size], size):
            group = tuple(sorted({cell for digit in digits for cell in homes[digit]}))
            if len(group) == size:
                text = (
                    f"In {unit}, {listed(digits)} fit only in {listed(names(group))}, "
                    "so no other digit can go in those cells."
                )
                removes = _present(open_, group, set(homes) - set(digits))
                yield Elimination(f"hidden {SIZES[size]}", text, group, removes)


def x_wings(open_: Candidates) -> Iterator[Elimination]:
    for (kind, lines), (cross, crossing) in permutations([("rows", ROWS), ("columns", COLUMNS)]):
        homes = [_homes(open_, line) for line in lines]
        for a, b in combinations(range(9), 2):
            for digit in sorted(homes[a].keys() & homes[b].keys()):
                places = [[lines[k].index(cell) for cell in homes[k][digit]] for k in (a, b)]
                if len(places[0]) == 2 and places[0] == places[1]:
                    (c, d), group = places[0], (*homes[a][digit], *homes[b][digit])
                    text = (
                        f"In {kind} {a + 1} and {b + 1}, {digit} fits only in {cross} {c + 1} and "
                        f"{d + 1}, so it cannot go elsewhere in those {cross}."
                    )
                    removes = _present(open_, {*crossing[c], *crossing[d]} - set(group), digit)
                    yield Elimination("x-wing", text, group, removes)


def _homes(open_: Candidates, cells: list[int]) -> dict[str, list[int]]:
    """Where in a unit each missing digit can go."""
    digits = sorted(set().union(*(open_[cell] for cell in cells)))
    return {digit: [cell for cell in cells if digit in open_[cell]] for digit in digits}


def _present(
    open_: Candidates, cells: Iterable[int], digits: Iterable[str]
) -> tuple[tuple[int, str], ...]:
    return tuple((cell, digit) for cell in cells for digit in digits if digit in open_[cell])


_CROSSING = [(a, b) for a, b in permutations(UNITS, 2) if len({*UNITS[a]} & {*UNITS[b]}) == 3]

ELIMINATIONS: dict[str, Callable[[Candidates], Iterator[Elimination]]] = {  # easiest first
    "locked candidates": locked_candidates,
    "naked pair": partial(naked_sets, 2),
    "hidden pair": partial(hidden_sets, 2),
    "naked triple": partial(naked_sets, 3),
    "hidden triple": partial(hidden_sets, 3),
    "x-wing": x_wings,
}
