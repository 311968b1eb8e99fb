"""Find puzzles that are one and the same, under any symmetry of their rules.

A puzzle is taken as named groups of cells: its units, cages and limits, and the cells that hold
each digit. Cells are told apart by the groups that they are in, and groups by their cells, again
and again. That puts the cells in an order which no swap of bands, stacks, rows or columns, no
transposing and no renaming changes. In that order, the groups are the puzzle's canonical form.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from zlib import crc32

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.grid import Cells
from sudoku_lens.puzzle.proof.items import Item
from sudoku_lens.puzzle.rules import Rules

FEW_FORMS = 4  # A size with so few different puzzles that shuffled ones meet by chance.

Group = tuple[str, Cells]
Colours = dict[int, int]  # Cells that have not been told apart have the same colour.


def repeats(puzzles: list[Item]) -> Iterator[tuple[Item, Item]]:
    """Each later one, with the first of its kind."""
    firsts: dict[tuple[str, bytes], Item] = {}
    for puzzle in puzzles:
        verdict = puzzle.verdict
        if verdict.status != "unsure":
            first = firsts.setdefault(canonical(verdict.rules, verdict.givens), puzzle)
            if first is not puzzle:
                yield puzzle, first


@lru_cache(maxsize=8)
def canonical(rules: Rules, givens: str) -> tuple[str, bytes]:
    """The groups' names and cells. Puzzles with equal forms are certainly the same puzzle."""
    groups = list(_groups(rules, givens))
    colours = _Graph(groups).all_different()
    rank = {cell: k for k, cell in enumerate(sorted(colours, key=colours.__getitem__))}
    ranked = sorted((name, sorted(map(rank.__getitem__, cells))) for name, cells in groups)
    names = " ".join(f"{name}:{len(cells)}" for name, cells in ranked)
    return names, array("H", [cell for _, cells in ranked for cell in cells]).tobytes()


def _groups(rules: Rules, givens: str) -> Iterator[Group]:
    yield from (("unit", unit.cells) for unit in rules.units)
    yield from ((f"sum {cage.total}", cage.cells) for cage in rules.cages)
    yield from ((limit.label, limit.cells) for limit in rules.limits)
    holding = defaultdict(list)
    for cell in grid.filled(givens):
        holding[givens[cell]].append(cell)
    values_count = bool(rules.cages or rules.limits)
    yield from ((digit if values_count else "digit", (*cells,)) for digit, cells in holding.items())
    if rules.size <= FEW_FORMS:  # Only turning and mirroring keep neighbours together.
        layout = rules.layout
        yield from (("beside", (a, b)) for a in layout.cells for b in layout.neighbours(a))


class _Graph:
    def __init__(self, groups: list[Group]) -> None:
        self._groups = [(crc32(name.encode()), cells) for name, cells in groups]
        self._groups_of: dict[int, list[int]] = defaultdict(list)
        for index, (_, cells) in enumerate(groups):
            for cell in cells:
                self._groups_of[cell].append(index)

    def all_different(self) -> Colours:
        """Where cells stay alike, as in two empty rows, one is singled out and the rest follow."""
        colours = self._refined(dict.fromkeys(self._groups_of, 0))
        while alike := [(n, colour) for colour, n in Counter(colours.values()).items() if n > 1]:
            _, rarest = min(alike)
            tries = (
                self._refined(colours | {cell: ~colour})
                for cell, colour in colours.items()
                if colour == rarest
            )
            colours = min(tries, key=lambda each: sorted(each.values()))
        return colours

    def _refined(self, colours: Colours) -> Colours:
        kinds = 0
        while kinds < (kinds := len({*colours.values()})) < len(colours):
            of_cell = colours.__getitem__
            of_group = [hash((name, *sorted(map(of_cell, cells)))) for name, cells in self._groups]
            colours = {
                cell: hash((colours[cell], *sorted(map(of_group.__getitem__, groups))))
                for cell, groups in self._groups_of.items()
            }
        return colours
