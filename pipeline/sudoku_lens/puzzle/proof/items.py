"""A book's grids, and which of them are plainly answer keys."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.verdict import PageResult, Verdict


class Place(NamedTuple):
    source: str | None
    page: int | None
    position: int | None  # from 1, in reading order


@dataclass(frozen=True, eq=False)
class Item:
    place: Place
    verdict: Verdict
    line: int | None = None  # where it was typed
    stated: bool = False  # it was typed beside a puzzle, as that puzzle's solution

    @property
    def count(self) -> int:
        """Of its givens."""
        return len(self.verdict.rules.layout.cells) - self.verdict.givens.count(grid.BLANK)

    @property
    def read_number(self) -> int | None:
        """Its number, if the page itself shows it. No accusation rests on any other."""
        number = self.verdict.number
        return None if number is None or self.verdict.number_inferred else int(number)


def items_of(page: PageResult) -> Iterator[Item]:
    """Its grids. A solution that was typed beside a puzzle follows it, if it is a grid at all."""
    for position, verdict in enumerate(page.verdicts, 1):
        yield Item(Place(page.source, page.page, position), verdict, page.line)
        if verdict.key is not None:
            rules, empty = verdict.rules, verdict.rules.layout.empty
            digits = verdict.key if rules.fits(verdict.key) else empty
            key = Verdict(rules=rules, givens=digits, entries=empty, status="complete")
            yield Item(Place(page.source, page.page, position + 1), key, page.line, stated=True)


def sort_out(items: list[Item]) -> tuple[list[Item], list[Item]]:
    """The puzzles and the keys. A key with gaps is among the puzzles, until it is paired."""
    puzzles, keys, seen = [], [], set()
    for item in items:
        verdict = item.verdict
        # A key may print the puzzle again, with the answers in another ink.
        reprinted = verdict.givens in seen and grid.BLANK not in verdict.digits and item.count > 0
        if item.stated or reprinted or verdict.is_full:
            keys.append(item)
        else:
            puzzles.append(item)
            seen.add(verdict.givens)
    return puzzles, keys
