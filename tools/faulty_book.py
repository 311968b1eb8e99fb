"""Simulate a numbered book with faults of every kind planted in it, and audit it."""

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

import sudoku_lens
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules import CLASSIC
from sudoku_lens.puzzle.solve.search import first_two
from tools.synth import book, puzzles

SPOILT = 16  # puzzles that have a part in one fault of each kind
CLUE_CODES = "unsolvable", "wrong_clue", "multiple"  # by the number of solutions


class Expected(NamedTuple):
    code: str
    page: int
    position: int | None
    digits: tuple[tuple[str, int | None, int], ...] = ()  # cell, printed and right


class _Plot:
    """A book's puzzles and keys, which its methods spoil. Keys are indexed after the puzzles."""

    def __init__(self, rng: np.random.Generator, count: int) -> None:
        self.rng, self.count = rng, count
        made = [puzzles.puzzle(rng) for _ in range(count)]
        self.puzzles, self.keys = [givens for givens, _ in made], [key for _, key in made]
        self.faults: list[tuple[str, int, tuple]] = []

    def spoil(self, places: list[int]) -> None:
        """`places` are 16 puzzles in a row."""
        first, repeat, one, other, several, misprinted, wrong, gap, row = places[:9]
        self.repeat(first, repeat)
        self.keys[one], self.keys[other] = self.keys[other], self.keys[one]
        self.faults += [("swapped_key", self.count + k, ()) for k in (one, other)]
        self.drop_clue(several)
        self.misprint(misprinted)
        cell = int(self.rng.integers(81))
        self.spoil_key(wrong, {cell: str(int(self.keys[wrong][cell]) % 9 + 1)})
        self.spoil_key(gap, {int(self.rng.integers(81)): grid.BLANK})
        self.spoil_key(row, dict.fromkeys(range(72, 81), grid.BLANK))
        blotted, stray, _, *run, lost = places[9:]
        self.blot(blotted)
        self.keys[stray] = puzzles.full_grid(self.rng)
        self.faults += [("no_key", stray, ()), ("orphan_key", self.count + stray, ())]
        for k in (*run, lost):
            self.keys[k] = ""
        self.puzzles[lost] = "".join(d if d == "." else book.BLOT for d in self.puzzles[lost])
        self.faults += [("no_key", run[0], ()), ("unread", lost, ())]

    def repeat(self, first: int, later: int) -> None:
        pair = self.puzzles[first], self.keys[first]
        self.puzzles[later], self.keys[later] = disguised(self.rng, *pair)
        self.faults.append(("duplicate", later, ()))

    def drop_clue(self, k: int) -> None:
        while len(first_two(CLASSIC, givens := self.puzzles[k])) == 1:
            self.puzzles[k] = grid.put(givens, self.rng.choice(grid.filled(givens)), grid.BLANK)
        self.faults.append(("multiple", k, ()))

    def misprint(self, k: int) -> None:
        cell = self.rng.choice(grid.filled(givens := self.puzzles[k]))
        digit = str(self.rng.choice([*CLASSIC.digits.replace(givens[cell], "")]))
        self.puzzles[k] = grid.put(givens, cell, digit)
        code = CLUE_CODES[len(first_two(CLASSIC, self.puzzles[k]))]
        self.faults.append((code, k, tuple(_changes(givens, {cell: digit}))))

    def spoil_key(self, k: int, changes: dict[int, str]) -> None:
        self.faults.append(("wrong_key", self.count + k, tuple(_changes(self.keys[k], changes))))
        self.keys[k] = "".join(changes.get(cell, d) for cell, d in enumerate(self.keys[k]))

    def blot(self, k: int) -> None:
        """Over as many givens as it takes to leave several solutions."""
        for cell in grid.filled(self.puzzles[k]):
            self.puzzles[k] = grid.put(self.puzzles[k], cell, book.BLOT)
            if len(first_two(CLASSIC, self.puzzles[k].replace(book.BLOT, grid.BLANK))) > 1:
                break
        self.faults.append(("unsure", k, ()))


def disguised(rng: np.random.Generator, *grids: str) -> list[str]:
    """Grids of 9x9 under one random symmetry of sudoku."""
    rows, columns = (
        [3 * band + line for band in rng.permutation(3) for line in rng.permutation(3)]
        for _ in range(2)
    )
    order = np.arange(81).reshape(9, 9)[rows][:, columns]
    order = order.T if rng.random() < 0.5 else order
    names = str.maketrans(CLASSIC.digits, "".join(rng.permutation([*CLASSIC.digits])))
    return ["".join(each[cell] for cell in order.ravel()).translate(names) for each in grids]


def _changes(right: str, changes: dict[int, str]) -> Iterator[tuple[str, int | None, int]]:
    for cell, digit in changes.items():
        printed = None if digit == grid.BLANK else int(digit)
        yield CLASSIC.layout.name(cell), printed, int(right[cell])


def make(
    rng: np.random.Generator, count: int, path: Path, plan: book.Design, rounds: int = 1
) -> list[Expected]:
    """A born-digital book, with each kind of fault `rounds` times."""
    plot = _Plot(rng, count)
    for part in np.array_split(range(count), rounds) if rounds else ():
        start = int(rng.integers(part[0], part[-1] + 2 - SPOILT))
        plot.spoil(list(range(start, start + SPOILT)))
    places = book.typeset(plan, plot.puzzles, plot.keys, path)
    unread = [places[k] for code, k, _ in plot.faults if code == "unread"]

    def expected(code: str, k: int, digits: tuple) -> Expected:
        page, position = places[k]
        position -= sum(page == at and position > before for at, before in unread)
        return Expected(code, page, None if code == "unread" else position, digits)

    return sorted((expected(*fault) for fault in plot.faults), key=str)


def found(path: Path) -> list[Expected]:
    """Any of several clues may settle a puzzle, so such a clue is not compared."""
    seen = []
    for each in sudoku_lens.audit(sudoku_lens.solve_pages(path, jobs=0)).findings:
        digits = [(d.cell, d.printed, d.right) for d in each.digits]
        digits = [d for d in digits if d[1] or each.code != "multiple"]
        seen.append(Expected(each.code, each.page, each.position, tuple(digits)))
    return sorted(seen, key=str)


def _measure(rng: np.random.Generator, count: int, rounds: int, folder: Path) -> bool:
    typeset, scan, is_right = folder / "born-digital.pdf", folder / "scanned.pdf", True
    planted = make(rng, count, typeset, book.design(rng, "test"), rounds)
    book.scan(rng, typeset, scan)
    for path in typeset, scan:
        seen = found(path)
        missed, others = (
            [f for f in planted if f not in seen],
            [f for f in seen if f not in planted],
        )
        print(f"{path.stem}: {len(planted)} planted, {len(seen)} found.", flush=True)
        print(*(f"  missed {f}\n" for f in missed), *(f"  other {f}\n" for f in others), end="")
        is_right &= seen == planted
    return is_right


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.faulty_book", description=__doc__)
    parser.add_argument("--puzzles", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=5, help="of each fault; 0 for a clean book")
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        good = _measure(np.random.default_rng(args.seed), args.puzzles, args.rounds, Path(scratch))
    raise SystemExit(not good)
