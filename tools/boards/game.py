"""A game in progress: what an app has to show."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules import CLASSIC
from tools.synth import puzzles

PUZZLES = 400  # different ones, each of which is played with its digits renamed
SYMMETRICAL = 0.45  # share of them


@dataclass(frozen=True)
class Game:
    givens: str
    entries: str
    solution: str
    candidates: dict[int, str]
    chosen: int | None  # the cell that is selected

    @cached_property
    def digits(self) -> str:
        return grid.merge(self.givens, self.entries)

    def is_wrong(self, cell: int) -> bool:
        return self.entries[cell] not in (grid.BLANK, self.solution[cell])

    def is_twin(self, cell: int) -> bool:
        """Whether it holds the chosen cell's digit."""
        return self.chosen is not None and grid.BLANK != self.digits[cell] == self.chosen_digit

    @property
    def chosen_digit(self) -> str:
        return grid.BLANK if self.chosen is None else self.digits[self.chosen]

    def label(self) -> dict:
        """As `score.py` takes it."""
        named = {CLASSIC.layout.name(cell): digits for cell, digits in self.candidates.items()}
        keys = "givens", "entries", "solution"
        return {key: getattr(self, key) for key in keys} | {"candidates": named}


def played(rng: np.random.Generator, with_candidates: bool) -> Game:
    renaming = str.maketrans(CLASSIC.digits, "".join(rng.permutation(list(CLASSIC.digits))))
    givens, solution = (each.translate(renaming) for each in _puzzle(int(rng.integers(PUZZLES))))
    shares = 0, rng.uniform(0.01, 0.12), rng.uniform(0.1, 0.95), 1
    share = rng.choice(shares, p=[0.15, 0.35, 0.48, 0.02])
    entries = puzzles.play(rng, givens, solution, share, rng.choice([0, 0, 1, 2, 5]))
    digits = grid.merge(givens, entries)
    moves = grid.filled(entries)
    chosen = int(rng.choice(moves if moves and rng.random() < 0.5 else 81))
    candidates = _candidates(rng, digits) if with_candidates else {}
    return Game(givens, entries, solution, candidates, chosen if rng.random() < 0.7 else None)


@cache
def _puzzle(number: int) -> tuple[str, str]:
    rng = np.random.default_rng(number)
    count = int(rng.choice([rng.integers(23, 38), rng.integers(23, 56)]))
    givens, solution = puzzles.puzzle(rng, count, symmetrical=rng.random() < SYMMETRICAL)
    if rng.random() < 0.15:  # A setter breaks the symmetry for a clue or two.
        for cell in rng.choice(len(givens), rng.integers(1, 5)):
            givens = grid.put(givens, cell, solution[cell])
    return givens, solution


def _candidates(rng: np.random.Generator, digits: str) -> dict[int, str]:
    """All that is possible, or some of it; or whatever a person tapped to try the feature."""
    noted, kept = rng.choice([0.15, 0.5, 1]), rng.choice([0.5, 0.8, 1])
    heedless, candidates = rng.random() < 0.35, {}
    for cell in (cell for cell in range(81) if digits[cell] == grid.BLANK and rng.random() < noted):
        seen = set() if heedless else {digits[peer] for peer in CLASSIC.peers[cell]}
        share = rng.uniform(0.1, 1) if heedless else kept
        if own := "".join(d for d in CLASSIC.digits if d not in seen and rng.random() < share):
            candidates[cell] = own
    return candidates
