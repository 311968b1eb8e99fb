"""What the search, the techniques, the repair and the renderers know of a puzzle's kind."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules.layout import Layout
from sudoku_lens.words import count

UnitKind = Literal["row", "column", "box", "region", "diagonal", "window"]

NO_SUM = 0  # the total of a cage whose sum is not known
UNKNOWN_SUM = "?"  # as a person sees and writes that


@dataclass(frozen=True)
class Unit:
    """Cells that hold every symbol once."""

    kind: UnitKind
    label: str  # as a sentence has it: "row 3"
    cells: tuple[int, ...]


@dataclass(frozen=True)
class Cage:
    """Cells with no repeats, whose values add up to `total`."""

    cells: tuple[int, ...]
    total: int


@dataclass(frozen=True)
class Limit:
    """Cells that may hold only some digits."""

    label: str  # what those digits are: "even"
    digits: str
    cells: tuple[int, ...]


class Repeat(NamedTuple):
    """Another cell with the same digit, in a unit or cage that may have only one."""

    cell: int
    within: Unit | Cage


@dataclass(frozen=True, repr=False)
class Constraints:
    """All of `Rules` that needs no variant's name."""

    layout: Layout
    symbols: tuple[str, ...]  # how the print writes each value
    units: tuple[Unit, ...]
    cages: tuple[Cage, ...] = ()
    limits: tuple[Limit, ...] = ()

    @property
    def size(self) -> int:
        return len(self.symbols)

    @property
    def digits(self) -> str:
        """The characters that stand for its values in a grid."""
        return grid.VALUES[: self.size]

    def symbol(self, digit: str) -> str:
        """A grid's character as the print writes it."""
        return self.symbols[self.digits.index(digit)] if digit in self.digits else digit

    def units_of(self, *kinds: UnitKind) -> list[Unit]:
        return [unit for unit in self.units if unit.kind in kinds]

    @cached_property
    def peers(self) -> dict[int, frozenset[int]]:
        """For each cell, those that cannot hold the same digit."""
        seen: dict[int, set[int]] = {cell: set() for cell in self.layout.cells}
        groups: tuple[Unit | Cage, ...] = (*self.units, *self.cages)
        for group in groups:
            for cell in group.cells:
                seen[cell].update(group.cells)
        return {cell: frozenset(others - {cell}) for cell, others in seen.items()}

    def repeat(self, digits: str, cell: int) -> Repeat | None:
        groups: tuple[Unit | Cage, ...] = (*self.units, *self.cages)
        shared = (
            (other, group) for group in groups if cell in group.cells for other in group.cells
        )
        twins = (Repeat(c, group) for c, group in shared if c != cell and digits[c] == digits[cell])
        return next(twins, None)

    def clashes(self, digits: str) -> list[int]:
        """The filled cells that break a rule as they stand."""
        broken = {c for c in grid.filled(digits) for p in self.peers[c] if digits[p] == digits[c]}
        for limit in self.limits:
            broken.update(c for c in limit.cells if digits[c] not in grid.BLANK + limit.digits)
        for cage in (each for each in self.cages if each.total != NO_SUM):
            filled = [cell for cell in cage.cells if digits[cell] != grid.BLANK]
            left = cage.total - sum(grid.value(digits[cell]) for cell in filled)
            if left not in reachable_totals(len(cage.cells) - len(filled), self.size):
                broken.update(filled)
        return sorted(broken)

    # Sums that were read in a picture are kept as they stand, so they may be lost or impossible.

    @cached_property
    def sums_hold(self) -> bool:
        """Whether plain arithmetic finds nothing against them."""
        return not (self.lost_cages or self.impossible_cages or self.surplus)

    @property
    def lost_cages(self) -> list[Cage]:
        return [cage for cage in self.cages if cage.total == NO_SUM]

    @property
    def impossible_cages(self) -> list[Cage]:
        """Those with a sum that so many cells cannot have."""
        known = (cage for cage in self.cages if cage.total != NO_SUM)
        return [c for c in known if c.total not in reachable_totals(len(c.cells), self.size)]

    def why_impossible(self, cage: Cage) -> str:
        totals = reachable_totals(len(cage.cells), self.size)
        span = f"{totals[0]} to {totals[-1]}" if len(totals) > 1 else totals[0]
        return (
            f"The cage at {self.layout.name(cage.cells[0])} has {count(len(cage.cells), 'cell')}, "
            f"so its sum is {span}, not {cage.total}."
        )

    @property
    def is_all_caged(self) -> bool:
        return sum(len(cage.cells) for cage in self.cages) == len(self.layout.cells)

    @property
    def grand_total(self) -> int:
        """Of all the digits of a solution."""
        return len(self.layout.cells) * (self.size + 1) // 2

    @property
    def surplus(self) -> int:
        """By how much the sums exceed the grand total, where every cell counts towards one."""
        if self.lost_cages or not self.is_all_caged:
            return 0
        return sum(cage.total for cage in self.cages) - self.grand_total

    def fits(self, digits: str) -> bool:
        """Whether a string is a grid of this layout and size."""
        return digits.translate(self._to_blanks) == self.layout.empty

    @cached_property
    def _to_blanks(self) -> dict[int, str]:
        return dict.fromkeys(map(ord, self.digits), grid.BLANK)


def reachable_totals(cells: int, size: int) -> range:
    """What that many different values from 1 to `size` can add up to."""
    least = cells * (cells + 1) // 2
    return range(least, least + cells * (size - cells) + 1)
