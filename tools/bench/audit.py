"""How an audit's time grows with a typed book."""

from functools import partial
from pathlib import Path

import numpy as np

from sudoku_lens.puzzle import grid
from tools.bench.measure import LENS, cpu, report, wall
from tools.faulty_book import disguised
from tools.synth import puzzles

FAULTY = 20  # One puzzle in so many has each kind of fault.


def audit(data: Path, scratch: Path) -> None:
    """Different puzzles, with their keys in another order after them."""
    rng = np.random.default_rng(0)
    seeds = [puzzles.puzzle(rng, 32) for _ in range(50)]
    lines, keys = [], []
    for number in range(10_000):
        givens, key = disguised(rng, *seeds[number % len(seeds)])
        for cell in rng.integers(81, size=8):
            givens = grid.put(givens, cell, key[cell])
        cell, fault = rng.choice(grid.filled(givens)), number % FAULTY
        other = str(int(key[cell]) % 9 + 1)
        lines.append(grid.put(givens, cell, other) if fault == 0 else givens)
        keys.append(grid.put(key, cell, {1: other, 2: grid.BLANK}.get(fault, key[cell])))
    times = []
    for count in 10_000, 1000:
        (path := scratch / f"{count}.sdm").write_text("\n".join(lines[:count] + keys[:count][::-1]))
        times.append(cpu(partial(wall, [*LENS, "audit", path])))
    report("CPU to audit 10,000 typed puzzles with keys against 1,000", *times, "s")
