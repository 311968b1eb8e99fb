"""Find keys that are printed under another puzzle's number."""

from collections import defaultdict
from collections.abc import Iterator

from sudoku_lens.puzzle.proof.items import Item
from sudoku_lens.puzzle.proof.pairing import Pairs


def swapped(puzzles: list[Item], keys: list[Item], pairs: Pairs) -> Iterator[tuple[Item, Item]]:
    """Each such key, with the puzzle that it solves."""
    numbers_of: dict[str, set[int | None]] = defaultdict(set)  # Repeats share their keys.
    for puzzle in puzzles:
        numbers_of[_solved_by(puzzle)].add(puzzle.read_number)
    rightly, wrongly = 0, list[tuple[Item, Item]]()
    for key in keys:
        if key.read_number is not None and (solved := pairs.puzzle_of.get(key)):
            numbers = numbers_of[_solved_by(solved)]
            if key.read_number in numbers:
                rightly += 1
            elif None not in numbers:
                wrongly.append((key, solved))
    # A book may number its keys in a way of its own, such as straight through its sections.
    in_use = {puzzle.read_number for puzzle in puzzles}
    follows_puzzles = rightly >= len(wrongly) or all(k.read_number in in_use for k, _ in wrongly)
    if follows_puzzles:
        yield from ((key, solved) for key, solved in wrongly if key.read_number in in_use)
    yield from _across_sections(puzzles, keys, pairs)


def _solved_by(puzzle: Item) -> str:
    return puzzle.verdict.solution or puzzle.verdict.givens


def _across_sections(
    puzzles: list[Item], keys: list[Item], pairs: Pairs
) -> Iterator[tuple[Item, Item]]:
    """The keys on both sides of it show that it stands for another puzzle of the same number."""
    places = {puzzle: place for place, puzzle in enumerate(puzzles)}
    solved = [pairs.puzzle_of.get(key) for key in keys]
    for key, before, own, after in zip(keys[1:], solved, solved[1:], solved[2:], strict=False):
        if before and own and after and places[after] - places[before] == 2:
            meant, number = puzzles[places[before] + 1], key.read_number
            same_number = number is not None and number == own.read_number == meant.read_number
            if same_number and _solved_by(meant) != _solved_by(own):
                yield key, own
