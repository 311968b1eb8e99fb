"""What a person has corrected in a book's print, for its list and its report."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sudoku_lens.desk.forms import Work
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules import UNKNOWN_SUM
from sudoku_lens.puzzle.verdict import PageResult, Verdict
from sudoku_lens.render import places
from sudoku_lens.words import listed


class Correction(NamedTuple):
    sheet: int
    position: int  # from 0
    where: str
    text: str


def corrections(work: Work, pages: list[PageResult]) -> Iterator[Correction]:
    """`pages` are the work's, as they now stand."""
    for sheet, (kept, page) in enumerate(zip(work.sheets, pages, strict=True)):
        for position, (slot, now) in enumerate(zip(kept.slots, page.verdicts, strict=True)):
            is_touched = slot.changes.givens or slot.changes.rules or now.changed
            if is_touched and (changes := list(_changes(slot.read, now))):
                where = place_in(work, page, position + 1)
                yield Correction(sheet, position, where, f"Changed {listed(changes)}.")


def place_in(work: Work, page: PageResult, position: int | None) -> str:
    """A book of one file needs no name before each of its pages."""
    named = page if len(work.files) > 1 else replace(page, source=None)
    return places.briefly(named, True, position)


def _changes(read: Verdict, now: Verdict) -> Iterator[str]:
    name = now.rules.layout.name

    def spoken(digit: str) -> str:
        return "empty" if digit == grid.BLANK else now.rules.symbol(digit)

    # Work that an earlier release kept has its corrections in `changed` alone.
    clues = grid.filled(read.givens)
    earlier = {change.cell: change.read for change in read.changed if change.cell in clues}
    for cell in now.rules.layout.cells:
        if (printed := earlier.get(cell, read.givens[cell])) != now.givens[cell]:
            yield f"{name(cell)} from {spoken(printed)} to {spoken(now.givens[cell])}"
    sums = {cage.cells: cage.total for cage in read.rules.cages}
    for cage in now.rules.cages:
        if (total := sums.get(cage.cells, cage.total)) != cage.total:
            yield f"the sum at {name(cage.cells[0])} from {total or UNKNOWN_SUM} to {cage.total}"
    if sums.keys() != {cage.cells for cage in now.rules.cages}:
        yield "the cages"
    if replace(read.rules, cages=()) != replace(now.rules, cages=()):
        yield "the rules"
