"""Proof-read a book: pair its puzzles with their keys, and find what is wrong with either."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from sudoku_lens.puzzle.numbering import numbered
from sudoku_lens.puzzle.proof import misprints
from sudoku_lens.puzzle.proof.faults import Fault as Fault
from sudoku_lens.puzzle.proof.items import Item, Place, items_of, sort_out
from sudoku_lens.puzzle.proof.pairing import FEWEST_KNOWN, Pairs, paired
from sudoku_lens.puzzle.proof.repeats import repeats
from sudoku_lens.puzzle.proof.swaps import swapped
from sudoku_lens.puzzle.verdict import PageResult


@dataclass(frozen=True)
class Proof:
    puzzles: list[Item]
    keys: dict[Item, Item]  # of each puzzle that has one
    faults: list[Fault]  # in the order of the pages


def proof(pages: Iterable[PageResult]) -> Proof:
    """It goes by the pages alone, so that every door finds the same."""
    items, faults, lengths = list[Item](), list[Fault](), Counter[str | None]()
    for page in numbered(pages):
        lengths[page.source] += 1
        faults += _unread(page)
        items += items_of(page)
    puzzles, keys = sort_out(items)
    pairs = paired(puzzles, keys)
    puzzles = [each for each in puzzles if each not in pairs.puzzle_of]
    is_puzzle = set(puzzles)
    keys = [each for each in items if each not in is_puzzle]
    of_puzzles = list(_of_puzzles(puzzles, pairs))
    blamed = {fault.item for fault in of_puzzles if fault.code == "wrong_clue"}
    faults += of_puzzles
    faults += _of_keys([key for key in keys if pairs.puzzle_of.get(key) not in blamed], pairs)
    faults += _orphans(puzzles, keys, pairs)
    for key, puzzle in swapped(puzzles, keys, pairs):
        faults.append(Fault("swapped_key", key.place, key, (), puzzle, is_of_key=True))
    faults += _lacking_keys(puzzles, keys, pairs, lengths)
    order = {source: rank for rank, source in enumerate(lengths)}
    faults.sort(key=lambda f: (order[f.place.source], f.place.page or 0, f.place.position or 0))
    return Proof(puzzles, pairs.key_of, faults)


def _unread(page: PageResult) -> Iterator[Fault]:
    for cause in (page.error,) if page.error else page.unread_grids:
        yield Fault("unread", Place(page.source, page.page, None), cause=cause)


def _of_puzzles(puzzles: list[Item], pairs: Pairs) -> Iterator[Fault]:
    for each in puzzles:
        verdict, key = each.verdict, pairs.key_of.get(each)
        wrong = misprints.in_clues(each, key) if key else ()
        if wrong or not verdict.answered:
            code = "wrong_clue" if verdict.answered else verdict.status
            cells = {clue.cell for clue in wrong} or {*verdict.unsettled, *verdict.conflicts}
            yield Fault(code, each.place, each, tuple(sorted(cells)), misprints=wrong, key=key)
    for later, first in repeats(puzzles):
        yield Fault("duplicate", later.place, later, puzzle=first)


def _of_keys(keys: list[Item], pairs: Pairs) -> Iterator[Fault]:
    for key in keys:
        puzzle = pairs.puzzle_of.get(key)
        if key.verdict.status == "unsure":
            yield Fault("unsure", key.place, key, key.verdict.unsettled, puzzle, is_of_key=True)
        elif puzzle and key.stated and not key.count:
            yield Fault("wrong_key", key.place, key, (), puzzle, is_of_key=True)
        elif puzzle and puzzle.verdict.status != "unsure":
            wrong = misprints.in_key(key, puzzle)
            cells = tuple(each.cell for each in wrong)
            if cells := cells if puzzle.verdict.solution else misprints.flaws_of(key, puzzle):
                yield Fault("wrong_key", key.place, key, cells, puzzle, True, misprints=wrong)


def _orphans(puzzles: list[Item], keys: list[Item], pairs: Pairs) -> Iterator[Fault]:
    """A key may be that of a puzzle of which too little was read to tell."""
    keyless = (each for each in puzzles if each not in pairs.key_of)
    unknown = sum(not each.verdict.answered and each.count < FEWEST_KNOWN for each in keyless)
    orphans = [key for key in keys if key not in pairs.puzzle_of and key.verdict.status != "unsure"]
    return (Fault("orphan_key", key.place, key, is_of_key=True) for key in orphans[unknown:])


def _lacking_keys(
    puzzles: list[Item], keys: list[Item], pairs: Pairs, lengths: Counter[str | None]
) -> Iterator[Fault]:
    """One fault for each run of puzzles. Typed lists and loose pictures may have no keys at all."""

    def book(item: Item) -> str | None:
        """A file of several pages is a book of its own, and all the single pages make one."""
        return item.place.source if lengths[item.place.source] > 1 else None

    with_keys, served = set(map(book, keys)), set(map(book, pairs.key_of))
    told = (each for each in puzzles if each.verdict.answered or each in pairs.key_of)
    for (name, has_key), run in groupby(told, lambda each: (book(each), each in pairs.key_of)):
        first, *rest = run
        is_printed = name is not None and first.verdict.lattice is not None
        if not has_key and (is_printed or name in with_keys or name in served):
            yield Fault("no_key", first.place, first, run=(*rest,), is_of_book=name not in served)
