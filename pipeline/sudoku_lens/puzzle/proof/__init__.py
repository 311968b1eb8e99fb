"""Proof-read a book: pair its puzzles with their keys, and find what is wrong with either."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sudoku_lens.puzzle.fields import Problem, UnreadGrid
from sudoku_lens.puzzle.grid import Cells
from sudoku_lens.puzzle.proof.items import Item, Place, items_of, sort_out
from sudoku_lens.puzzle.proof.pairing import differing, paired
from sudoku_lens.puzzle.proof.repeats import repeats
from sudoku_lens.puzzle.verdict import PageResult

FEWEST_TO_PAIR = 8  # givens


@dataclass(frozen=True)
class Misprint:
    cell: int
    printed: str  # blank for a gap
    right: str


@dataclass(frozen=True)
class Fault:
    code: str
    place: Place
    item: Item | None = None
    cells: Cells = ()
    puzzle: Item | None = None  # the one that the item repeats, or is the key of
    is_of_key: bool = False
    cause: Problem | UnreadGrid | None = None  # why nothing was read
    misprints: tuple[Misprint, ...] = ()


@dataclass(frozen=True)
class Proof:
    puzzles: list[Item]
    keys: dict[Item, Item]  # of each puzzle that has one
    faults: list[Fault]  # in the order of the pages


def proof(pages: Iterable[PageResult]) -> Proof:
    """It goes by the pages alone, so that every door finds the same."""
    items, faults, order = list[Item](), list[Fault](), dict[str | None, int]()
    lengths = Counter[str | None]()
    for page in pages:
        order.setdefault(page.source, len(order))
        lengths[page.source] += 1
        faults += _unread(page)
        items += items_of(page)
    puzzles, keys = sort_out(items)
    key_of, puzzle_of = paired(puzzles, keys)
    faults += _of_puzzles(puzzles)
    faults += _of_keys(keys, puzzle_of, [each for each in puzzles if each not in key_of])

    def book(source: str | None) -> str | None:
        """A file of several pages is a book of its own, and all the single pages make one."""
        return source if lengths[source] > 1 else None

    with_keys = {book(each.place.source) for each in (*keys, *key_of)}
    faults += [
        Fault("no_key", each.place, each)
        for each in puzzles
        if each.verdict.answered and each not in key_of and book(each.place.source) in with_keys
    ]
    faults.sort(key=lambda f: (order[f.place.source], f.place.page or 0, f.place.position or 0))
    return Proof(puzzles, key_of, faults)


def _unread(page: PageResult) -> Iterator[Fault]:
    for cause in (page.error,) if page.error else page.unread_grids:
        yield Fault("unread", Place(page.source, page.page, None), cause=cause)


def _of_puzzles(puzzles: list[Item]) -> Iterator[Fault]:
    for each in puzzles:
        if not (verdict := each.verdict).answered:
            cells = tuple(sorted({*verdict.unsettled, *verdict.conflicts}))
            yield Fault(verdict.status, each.place, each, cells)
    for later, first in repeats(puzzles):
        yield Fault("duplicate", later.place, later, puzzle=first)


def _of_keys(keys: list[Item], puzzle_of: dict[Item, Item], keyless: list[Item]) -> Iterator[Fault]:
    # A key may be that of a puzzle of which too little was read to tell.
    unknown = sum(not each.verdict.answered and each.count < FEWEST_TO_PAIR for each in keyless)
    for key in keys:
        verdict, puzzle = key.verdict, puzzle_of.get(key)
        wrong = differing(key, puzzle) if puzzle else ()
        if verdict.status == "unsure":
            yield Fault("unsure", key.place, key, verdict.unsettled, is_of_key=True)
        elif puzzle and key.stated and not key.count:
            yield Fault("wrong_key", key.place, key, (), puzzle, is_of_key=True)
        elif puzzle and wrong:
            right = puzzle.verdict.solution
            misprints = tuple(Misprint(c, verdict.digits[c], right[c]) for c in wrong if right)
            yield Fault("wrong_key", key.place, key, wrong, puzzle, True, misprints=misprints)
        elif not puzzle and (unknown := unknown - 1) < 0:
            yield Fault("orphan_key", key.place, key, is_of_key=True)
