"""How many of a book's own numbers are read rightly, in simulated books of many designs."""

import argparse
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

import sudoku_lens
from tools.synth import book, puzzles

UNNUMBERED = 8  # One book in so many has no numbers, but all the other print.

Truth = dict[tuple[int, int], str | None]  # by page and position


def make(seed: int, split: str, count: int, folder: Path) -> tuple[dict[str, Path], Truth]:
    rng = np.random.default_rng(seed)
    plan = book.design(rng, split)
    plan = plan if seed % UNNUMBERED else replace(plan, label="", badge=False)
    paths = {kind: folder / f"{seed}-{kind}.pdf" for kind in ("born-digital", "scanned")}
    printed, keys = zip(*(puzzles.puzzle(rng, 36) for _ in range(count)), strict=True)
    places = book.typeset(plan, printed, keys, paths["born-digital"])
    book.scan(rng, *paths.values())
    return paths, {place: plan.number(k % count) for k, place in enumerate(places)}


def outcomes(path: Path, truth: Truth) -> Counter[str]:
    """A page on which a grid was missed is counted apart, as its positions are not comparable."""
    tally, on_page = Counter[str](), Counter(page for page, _ in truth)
    for page in sudoku_lens.solve_pages(path, jobs=0):
        if len(page.puzzles) != on_page[page.page]:
            tally["on a page with a missed grid"] += on_page[page.page]
            continue
        for position, puzzle in enumerate(page.puzzles, 1):
            right, read = truth[page.page, position], puzzle.number
            good = "right" if right else "rightly null"
            tally[good if read == right else "wrong" if read else "null"] += 1
    return tally


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.book_numbers", description=__doc__)
    parser.add_argument("--books", type=int, default=24)
    parser.add_argument("--puzzles", type=int, default=16, help="in each book, and as many keys")
    parser.add_argument("--split", choices=["calibrate", "test"], default="test", help="of fonts")
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()
    totals: dict[str, Counter[str]] = {}
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(args.seed, args.seed + args.books):
            paths, truth = make(seed, args.split, args.puzzles, Path(folder))
            for kind, path in paths.items():
                totals.setdefault(kind, Counter()).update(tally := outcomes(path, truth))
                if tally.keys() - {"right", "rightly null"}:
                    print(f"Book {seed}, {kind}: {dict(tally)}", flush=True)
    for kind, tally in totals.items():
        print(f"{kind}: {dict(tally)}")
