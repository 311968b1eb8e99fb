"""A hint, a little at a time: a nudge, each reason, the cell that they settle, and its digit."""

from dataclasses import dataclass, replace

from sudoku_lens.desk.forms import Work
from sudoku_lens.desk.modes import Mode, in_mode
from sudoku_lens.puzzle import player
from sudoku_lens.puzzle.coach.hints import nudge_towards
from sudoku_lens.puzzle.coach.steps import Advice, Step
from sudoku_lens.puzzle.pencil import Pencilled
from sudoku_lens.puzzle.verdict import PageResult, Verdict
from sudoku_lens.render.advice import SEEING, title
from sudoku_lens.render.steps import step_text


@dataclass(frozen=True)
class Stage:
    verdict: Verdict  # with only what may be seen so far
    headline: str = ""
    onward: str | None = None  # the words on the button that leads to the next
    steps: tuple[Step, ...] = ()  # those that have been told, with the one that is being told
    evidence: Pencilled = ()  # the candidates that it is checked from


def as_shown(work: Work) -> PageResult:
    """The work's first page as the screen has it: in its mode, with each hint at its stage."""
    page = work.pages[0]
    pairs = zip(page.verdicts, work.sheets[0].slots, strict=True)
    return replace(page, verdicts=tuple(stage_of(v, work.mode, s.stage).verdict for v, s in pairs))


def stage_of(verdict: Verdict, mode: Mode, number: int) -> Stage:
    stages = stages_of(verdict, mode)
    return stages[min(number, len(stages) - 1)]


def stages_of(verdict: Verdict, mode: Mode) -> list[Stage]:
    return _of_hint(verdict) if mode == "hint" else [Stage(in_mode(verdict, mode))]


def _of_hint(verdict: Verdict) -> list[Stage]:
    hinted = player.hint(verdict)
    if not (advice := hinted.advice):
        return [Stage(hinted)]
    if not advice.steps:
        return [Stage(hinted, "A mistake first" if hinted.mistakes else "Your notes first")]

    def telling(number: int, headline: str, onward: str | None = None) -> Stage:
        step = advice.steps[number - 1]
        text = step_text(step, verdict.rules) + (f"\n{SEEING}" if step.needs_sight else "")
        digit = step.placed.digit if step.placed else None
        alone = Advice(step.technique, advice.cell, digit, step.cells, (step,), text=text)
        evidence = step.remaining if step.removed else step.evidence
        shown = replace(hinted, advice=alone)
        return Stage(shown, headline, onward, advice.steps[:number], evidence)

    *reasons, last = advice.steps
    total = len(advice.steps)
    nudged = replace(hinted, advice=nudge_towards(list(advice.steps)))
    nudge = Stage(nudged, "Where to look", "Tell me more")
    if not last.placed:
        return [nudge, telling(total, title(last.technique))]
    name, symbol = verdict.rules.layout.name(advice.cell), verdict.rules.symbol(advice.digit or "")
    question = f"That is enough to settle {name}. Can you see its digit?"
    asking = Advice(last.technique, advice.cell, None, (*last.cells, advice.cell), text=question)
    unanswered = replace(hinted, advice=asking)
    return [
        nudge,
        *(
            telling(number, f"{number} of {total}: {title(step.technique)}", "Next")
            for number, step in enumerate(reasons, 1)
        ),
        Stage(unanswered, title(last.technique), "Show the digit", evidence=last.evidence),
        telling(total, f"{name} is {symbol}"),
    ]
