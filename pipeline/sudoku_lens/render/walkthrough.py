"""A hint as a lesson: for each step, the grid as it then stands, and words that need no others."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.coach.steps import Step
from sudoku_lens.puzzle.verdict import Verdict
from sudoku_lens.render.advice import SEEING, advice_text, title
from sudoku_lens.render.reasons import reason
from sudoku_lens.render.steps import step_text

NAMING = "r3c4 is the cell in row 3 and column 4. Boxes are numbered in reading order."
CANDIDATES = (
    "Small digits are candidates: what a cell may still hold before this step. "
    "Those on green or blue make the pattern, and those that are struck out are removed."
)
LINKS = "At least one end of a solid line is true, and at most one end of a dashed line."
CAUSES = "Each line leads from a cause to its effect."
CAGES = "A cage is named by its first cell, where its sum is printed. No digit repeats in it."


class Leaf(NamedTuple):
    """One page of a lesson."""

    verdict: Verdict
    heading: str = ""
    text: str = ""
    legend: tuple[str, ...] = ()


def leaves(verdict: Verdict) -> Iterator[Leaf]:
    advice, entries = verdict.advice, verdict.entries
    if verdict.lattice and verdict.answered and verdict.remaining and not advice:
        return  # Another puzzle of its page was chosen for the hint.
    if not advice or not advice.steps:
        yield Leaf(verdict, text=_instead_of_steps(verdict))
        return
    for number, step in enumerate(advice.steps, 1):
        cell, digit = step.placed or (advice.cell, None)
        alone = replace(advice, cell=cell, digit=digit, cells=step.cells, steps=(step,))
        yield Leaf(
            replace(verdict, entries=entries, advice=alone, candidates=()),
            f"Step {number} of {len(advice.steps)}: {title(step.technique)}",
            step_text(step, verdict.rules),
            tuple(_legend(step, verdict)),
        )
        entries = grid.put(entries, *step.placed) if step.placed else entries


def _instead_of_steps(verdict: Verdict) -> str:
    """What must be put right before there can be a lesson."""
    if verdict.advice and (verdict.mistakes or verdict.wrong_notes):
        return advice_text(verdict.advice, verdict.rules)
    return reason(verdict) if verdict.lattice else ""


def _legend(step: Step, verdict: Verdict) -> Iterator[str]:
    yield NAMING
    yield from [CAGES] * bool(verdict.rules.cages)
    yield from [CANDIDATES] * bool(step.evidence)
    yield from [CAUSES if step.technique == "forcing chain" else LINKS] * bool(step.links)
    yield from [SEEING] * step.needs_sight
