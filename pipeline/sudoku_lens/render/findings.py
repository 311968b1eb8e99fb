"""An audit's findings in words."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sudoku_lens.puzzle.fields import Problem
from sudoku_lens.puzzle.grid import BLANK
from sudoku_lens.puzzle.proof import Fault, Proof
from sudoku_lens.puzzle.proof.faults import Misprint
from sudoku_lens.puzzle.proof.items import Item
from sudoku_lens.puzzle.rules import Rules
from sudoku_lens.puzzle.verdict import PageResult
from sudoku_lens.render.places import where
from sudoku_lens.render.reasons import MOST_CELLS, reason, some_cells, unread
from sudoku_lens.render.terminal import Totals
from sudoku_lens.words import count, listed, printable

TITLES = {
    "multiple": "Several solutions",
    "unsolvable": "No solution",
    "unsure": "Not read surely",
    "wrong_clue": "Wrong clue",
    "wrong_key": "Wrong key",
    "swapped_key": "Swapped key",
    "no_key": "No key",
    "orphan_key": "Key without a puzzle",
    "duplicate": "Repeat",
    "unread": "Not read",
}
CLUES_LEAVE = {
    "multiple": "The givens have more than one solution.",
    "unsolvable": "The givens have no solution.",
    "solved": "The givens have one solution, but not the printed one.",
}
DISGUISE = "turned, mirrored, with rows or columns swapped, or with its digits renamed"


def heading(fault: Fault) -> str:
    line = fault.item.line if fault.item else None
    return f"{where(*fault.place, line, fault.number)}: {TITLES[fault.code]}"


def message(fault: Fault) -> str:
    if fault.cause:
        return fault.cause.message if isinstance(fault.cause, Problem) else unread(fault.cause)
    assert fault.item
    item, puzzle = fault.item, fault.puzzle
    match fault.code:
        case "wrong_key" if puzzle:
            return _of_wrong_key(fault, item, puzzle)
        case "swapped_key" if puzzle:
            printed = f"This key is printed as No. {item.verdict.number}"
            return f"{printed}, but belongs to {_seen_from(item, puzzle)}."
        case "duplicate" if puzzle:
            return _of_repeat(item, puzzle)
        case "no_key":
            return _of_lacking_keys(fault, item)
        case "orphan_key":
            return "This answer key fits no puzzle."
    if fault.is_of_key:
        return f"This answer key could not be read surely. {reason(item.verdict)}"
    if fault.key and fault.misprints:
        return _of_clues(item, fault.key, fault.misprints)
    return reason(item.verdict)


def _of_repeat(later: Item, first: Item) -> str:
    one, other = later.verdict, first.verdict
    exact = one.givens == other.givens and one.rules == other.rules
    return f"It repeats {_seen_from(later, first)}{'' if exact else f', {DISGUISE}'}."


def _of_lacking_keys(fault: Fault, first: Item) -> str:
    if not fault.run:
        return "No answer key fits this puzzle."
    if fault.is_of_book:
        return f"No answer key fits any puzzle of this book, which has {1 + len(fault.run)}."
    last = _seen_from(first, fault.run[-1])
    return f"No answer key fits the {1 + len(fault.run)} puzzles from this one to {last}."


def _of_clues(puzzle: Item, key: Item, wrong: tuple[Misprint, ...]) -> str:
    rules, status = puzzle.verdict.rules, puzzle.verdict.status
    its_key = "the solution beside it" if key.stated else f"its key ({_seen_from(puzzle, key)})"
    state = CLUES_LEAVE[status]
    if wrong[0].printed == BLANK:
        clues = listed([f"{rules.layout.name(m.cell)}={rules.symbol(m.right)}" for m in wrong])
        return f"{state} Adding {clues}, from {its_key}, would settle it."
    return f"{state} Compared with {its_key}, {_misprints(wrong, rules)}."


def _misprints(wrong: tuple[Misprint, ...], rules: Rules) -> str:
    """As in "it prints 5 for 2 at r5c7, and lacks the 4 at r1c1"."""
    name, symbol = rules.layout.name, rules.symbol
    printed = [each for each in wrong if each.printed != BLANK]
    gaps = {each.cell: each.right for each in wrong if each.printed == BLANK}
    changes = [f"{symbol(m.printed)} for {symbol(m.right)} at {name(m.cell)}" for m in printed]
    lacking = []
    for unit in rules.units_of("row", "column", "box"):
        if gaps.keys() >= {*unit.cells}:
            lacking.append(f"{unit.label} ({' '.join(symbol(gaps.pop(c)) for c in unit.cells)})")
    singles = [f"the {symbol(right)} at {name(cell)}" for cell, right in gaps.items()]
    lacking += singles if len(singles) <= MOST_CELLS else [count(len(singles), "digit")]
    parts = [f"lacks {listed(lacking)}"] if lacking else []
    if len(changes) > MOST_CELLS:
        parts.insert(0, f"is wrong in {len(changes)} cells")
    elif changes:
        parts.insert(0, f"prints {listed(changes)}")
    return f"it {', and '.join(parts)}"


def _of_wrong_key(fault: Fault, key: Item, puzzle: Item) -> str:
    rules = puzzle.verdict.rules
    if fault.cells:
        cells = some_cells(rules.layout.names(fault.cells))
        flaws = f"it has clashes or gaps in {cells}"
        how = _misprints(fault.misprints, rules) if fault.misprints else flaws
        if key.stated:
            return f"The solution beside it does not solve it: {how}."
        return f"This key does not solve {_seen_from(key, puzzle)}: {how}."
    typed, length = (puzzle.verdict.key or "").replace(" ", ""), len(rules.layout.cells)
    if len(typed) != length and set(typed) <= {*rules.digits, "."}:
        return f"The key on line {puzzle.line} has {count(len(typed), 'digit')}, not {length}."
    return f"The key on line {puzzle.line} is not a grid of {length} digits: {typed[:20]!r}."


def _seen_from(here: Item, other: Item) -> str:
    source, page, position = other.place
    source = None if source == here.place.source else source
    return where(source, page, position, other.line, other.verdict.number)


def lines(proof: Proof) -> Iterator[str]:
    for fault in proof.faults:
        yield f"{heading(fault)}. {printable(message(fault))}"
    yield summary(proof)


def totals(pages: Iterable[PageResult], proof: Proof) -> Totals:
    """Only an audit can tell a key with gaps from a puzzle."""
    counted = Totals()
    for page in pages:
        counted.add(page)
    statuses = Counter[str](puzzle.verdict.status for puzzle in proof.puzzles)
    keys = counted.keys + counted.statuses.total() - statuses.total()
    return replace(counted, keys=keys, statuses=statuses)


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
