"""Pair puzzles with keys by their digits, without comparing each with all."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import count

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.proof.items import Item
from sudoku_lens.puzzle.verdict import KEY_SHARE

MOST_WRONG = 0.3  # share of a puzzle's solution that its key may contradict
MOST_WRONG_GIVENS = 0.12  # or of its givens, of which fewer agree by chance
FEWEST_KNOWN = 8
GAPPED_SHARE = 0.55  # of its cells filled, a grid among whole keys may be a key with gaps
MOST_TIED = 8  # keys that fit a puzzle equally well, and are considered


@dataclass
class Pairs:
    """Repeats of a puzzle or of a key may share one of the other."""

    key_of: dict[Item, Item] = field(default_factory=dict)
    puzzle_of: dict[Item, Item] = field(default_factory=dict)

    def join(self, puzzle: Item, key: Item) -> None:
        self.key_of.setdefault(puzzle, key)
        self.puzzle_of.setdefault(key, puzzle)


def paired(puzzles: list[Item], keys: list[Item]) -> Pairs:
    """One of the `puzzles` that turns out to be a key with gaps is paired as a key."""
    pairs, at = Pairs(), {puzzle.place: puzzle for puzzle in puzzles}
    solving: dict[str, list[Item]] = defaultdict(list)
    for key in keys:
        if key.stated and (puzzle := at.get(key.place._replace(position=1))):
            pairs.join(puzzle, key)
        else:
            solving[key.verdict.digits].append(key)
    taken: dict[str, int] = defaultdict(int)
    for puzzle in puzzles:
        solution = puzzle.verdict.solution or ""
        if same := solving.get(solution):
            pairs.key_of.setdefault(puzzle, same[min(taken[solution], len(same) - 1)])
            pairs.puzzle_of |= dict.fromkeys(same, puzzle) if not taken[solution] else {}
            taken[solution] += 1
    keyless = [puzzle for puzzle in puzzles if puzzle not in pairs.key_of]
    _join_nearest(pairs, _near(keyless, [key for key in keys if key not in pairs.puzzle_of]))
    keyless = [puzzle for puzzle in keyless if puzzle not in pairs.key_of]
    gapped = [each for each in keyless if _may_be_key(each, among_keys=bool(keys))]
    near = _near(keyless, gapped)
    _join_nearest(pairs, [(puzzle, key) for puzzle, key in near if _filled(key) > _filled(puzzle)])
    return pairs


def _filled(item: Item) -> int:
    return len(grid.filled(item.verdict.digits))


def _may_be_key(item: Item, among_keys: bool) -> bool:
    cells = len(item.verdict.rules.layout.cells)
    return _filled(item) >= GAPPED_SHARE * cells if among_keys else item.count >= KEY_SHARE * cells


def _join_nearest(pairs: Pairs, near: list[tuple[Item, Item]]) -> None:
    """Each takes a free partner if it has one. No grid becomes both a puzzle and a key."""
    for wanted in all, any:
        for puzzle, key in near:
            free = puzzle not in pairs.key_of, key not in pairs.puzzle_of
            if wanted(free) and puzzle not in pairs.puzzle_of and key not in pairs.key_of:
                pairs.join(puzzle, key)


def _near(puzzles: list[Item], keys: list[Item]) -> list[tuple[Item, Item]]:
    """Each puzzle with the keys that could be its own, the closest pairs first.

    A misprinted clue may lead to a wholly different solution, so the givens are tried too.
    """
    index, distances = _Index(keys), dict[tuple[Item, Item], float]()
    for puzzle in puzzles if keys else ():
        solution, givens = puzzle.verdict.solution or "", puzzle.verdict.givens
        for known, most_wrong in (solution, MOST_WRONG), (givens, MOST_WRONG_GIVENS):
            for key in index.most_like(known, but=puzzle):
                if (distance := _share_wrong(key.verdict.digits, known) / most_wrong) <= 1:
                    distances.setdefault((puzzle, key), distance)
    return sorted(distances, key=distances.__getitem__)


def _share_wrong(digits: str, known: str) -> float:
    both = (pair for pair in zip(digits, known, strict=True) if all(d in grid.VALUES for d in pair))
    agreed = [ours == theirs for ours, theirs in both]
    return agreed.count(False) / len(agreed) if len(agreed) >= FEWEST_KNOWN else 1


class _Index:
    """Keys by their digits. A set of keys is an integer, so one step deals with all of them."""

    def __init__(self, keys: list[Item]) -> None:
        self._keys, self._places = keys, dict(zip(keys, count()))
        self._holding: dict[tuple[int, int, str], int] = defaultdict(int)
        for place, key in enumerate(keys):
            for fact in self._facts(key.verdict.digits):
                self._holding[fact] |= 1 << place

    @staticmethod
    def _facts(digits: str) -> Iterator[tuple[int, int, str]]:
        return ((len(digits), cell, digits[cell]) for cell in grid.filled(digits))

    def most_like(self, digits: str, but: Item) -> Iterator[Item]:
        """The keys that share the most digits with a grid, if they share any."""
        tally = [0] * len(digits).bit_length()  # Its sets are the bits of each key's count.
        best = 0
        for fact in self._facts(digits):
            carry = self._holding.get(fact, 0)
            best |= carry
            for bit, keys in enumerate(tally):
                tally[bit], carry = keys ^ carry, keys & carry
                if not carry:
                    break
        if but in self._places:
            best &= ~(1 << self._places[but])
        for keys in reversed(tally):
            best = best & keys or best
        for _ in range(min(best.bit_count(), MOST_TIED)):
            first = best & -best
            best ^= first
            yield self._keys[first.bit_length() - 1]
