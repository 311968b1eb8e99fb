"""An audit's findings in words."""

from collections import Counter
from collections.abc import Iterator

from sudoku_lens.puzzle.fields import Problem
from sudoku_lens.puzzle.grid import Cells
from sudoku_lens.puzzle.proof import Fault, Proof
from sudoku_lens.puzzle.proof.items import Item
from sudoku_lens.render.places import where
from sudoku_lens.render.reasons import reason, some_cells, unread
from sudoku_lens.words import count, listed, printable

TITLES = {
    "multiple": "Several solutions",
    "unsolvable": "No solution",
    "unsure": "Not read surely",
    "wrong_key": "Wrong key",
    "no_key": "No key",
    "orphan_key": "Key without a puzzle",
    "duplicate": "Repeat",
    "unread": "Not read",
}
UNPAIRED = {
    "no_key": "No answer key fits this puzzle.",
    "orphan_key": "This answer key fits no puzzle.",
}


def heading(fault: Fault) -> str:
    return f"{where(*fault.place, fault.item.line if fault.item else None)}: {TITLES[fault.code]}"


def message(fault: Fault) -> str:
    if fault.cause:
        return fault.cause.message if isinstance(fault.cause, Problem) else unread(fault.cause)
    assert fault.item
    if fault.puzzle and fault.is_of_key:
        return _of_wrong_key(fault.item, fault.puzzle, fault.cells)
    if fault.puzzle:
        return _of_repeat(fault.item, fault.puzzle)
    if fault.code in UNPAIRED:
        return UNPAIRED[fault.code]
    why = reason(fault.item.verdict)
    return f"This answer key could not be read surely. {why}" if fault.is_of_key else why


def _of_repeat(later: Item, first: Item) -> str:
    one, other = later.verdict, first.verdict
    exact = one.givens == other.givens and one.rules == other.rules
    how = "" if exact else ", turned, mirrored or with its digits renamed"
    return f"It repeats {_seen_from(later, first)}{how}."


def _of_wrong_key(key: Item, puzzle: Item, wrong: Cells) -> str:
    rules = puzzle.verdict.rules
    if cells := some_cells(key.verdict.rules.layout.names(wrong)):
        if key.stated:
            return f"The solution beside it does not solve it, and is wrong in {cells}."
        return f"This key differs from the solution of {_seen_from(key, puzzle)} in {cells}."
    typed, length = (puzzle.verdict.key or "").replace(" ", ""), len(rules.layout.cells)
    if len(typed) != length and set(typed) <= {*rules.digits, "."}:
        return f"The key on line {puzzle.line} has {count(len(typed), 'digit')}, not {length}."
    return f"The key on line {puzzle.line} is not a grid of {length} digits: {typed[:20]!r}."


def _seen_from(here: Item, other: Item) -> str:
    source, page, position = other.place
    return where(None if source == here.place.source else source, page, position, other.line)


def lines(proof: Proof) -> Iterator[str]:
    for fault in proof.faults:
        yield f"{heading(fault)}. {printable(message(fault))}"
    yield summary(proof)


def summary(proof: Proof) -> str:
    labels = Counter(p.verdict.difficulty.label for p in proof.puzzles if p.verdict.difficulty)
    labels.update(
        "unrated"
        for p in proof.puzzles
        if p.verdict.status == "solved" and not p.verdict.difficulty
    )
    rated = listed([f"{number} {label}" for label, number in labels.most_common()])
    return (
        f"{count(len(proof.puzzles), 'puzzle')}{f' ({rated})' if rated else ''}, "
        f"{len(proof.keys)} with a key. {count(len(proof.faults), 'finding')}."
    )
