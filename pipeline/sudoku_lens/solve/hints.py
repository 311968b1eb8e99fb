"""The easiest next digit, and the shortest story that leads to it."""

from sudoku_lens.grid import CELLS, name, names
from sudoku_lens.results import Hint
from sudoku_lens.solve.techniques import (
    ELIMINATIONS,
    Candidates,
    Elimination,
    Placement,
    candidates,
    singles,
)


def next_step(position: str, solution: str) -> Hint:
    """`position` agrees with `solution` and has an empty cell."""
    open_ = candidates(position)
    chain: list[Elimination] = []
    while not (placement := next(singles(open_), None)):
        step = next((s for find in ELIMINATIONS.values() for s in find(open_) if s.removes), None)
        if step is None:
            return _reveal(open_, solution)
        _apply(step, open_)
        chain.append(step)
    for step in chain[::-1]:
        shorter = [other for other in chain if other is not step]
        if _leads_to(placement, shorter, position):
            chain = shorter
    used = [step.technique for step in chain]
    return Hint(
        technique=max(used, key=list(ELIMINATIONS).index, default=placement.technique),
        text=" ".join([*(step.text for step in chain), placement.text]),
        cell=name(placement.cell),
        digit=int(placement.digit),
        cells=names([placement.cell, *placement.cells, *(c for step in chain for c in step.cells)]),
    )


def _apply(step: Elimination, open_: Candidates) -> None:
    for cell, digit in step.removes:
        open_[cell].discard(digit)


def _leads_to(placement: Placement, chain: list[Elimination], position: str) -> bool:
    open_ = candidates(position)
    for step in chain:
        again = next((s for s in ELIMINATIONS[step.technique](open_) if s == step), None)
        if again is None:
            return False
        _apply(again, open_)
    return placement in singles(open_)


def _reveal(open_: Candidates, solution: str) -> Hint:
    cell = min((cell for cell in CELLS if open_[cell]), key=lambda cell: len(open_[cell]))
    text = (
        "The next step takes more than singles, locked candidates, pairs, triples and X-wings, "
        f"so here is one cell revealed: {name(cell)} is {solution[cell]}."
    )
    return Hint("reveal", text, name(cell), int(solution[cell]), (name(cell),))
