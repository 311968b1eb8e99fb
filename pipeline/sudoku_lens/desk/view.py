"""The judgement of one puzzle, as facts and words for the page. The page draws the board itself.

Cells are indexes, and digits are a grid's characters.
"""

from sudoku_lens.desk import links
from sudoku_lens.desk.forms import Draft, Json, Viewing
from sudoku_lens.desk.stages import Stage, stages_of
from sudoku_lens.errors import BadPuzzle
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.coach.steps import WRONG_NOTES, Step
from sudoku_lens.puzzle.rules import CLASSIC, Rules
from sudoku_lens.puzzle.rules.choice import Choice
from sudoku_lens.puzzle.verdict import Verdict
from sudoku_lens.render import summaries
from sudoku_lens.render.advice import link_to


def viewed(asked: Viewing) -> Json:
    """All of a hint's stages come at once, so that going through them needs no further question."""
    verdict = asked.slot.verdict
    is_for_a_solver = verdict.rules == CLASSIC and verdict.status != "unsure"
    stages = stages_of(verdict, asked.mode)
    return {
        "solution": verdict.solution,  # for Reveal
        "unsettled": verdict.unsettled,
        "stages": [_shown(stage, number) for number, stage in enumerate(stages)],
        "text": links.as_text(verdict),
        "solver": link_to(CLASSIC, verdict.givens) if is_for_a_solver else None,
        "link": links.packed(verdict),
    }


def problem_of(draft: Draft) -> Json:
    """Why no grid could follow some rules, if none could."""
    try:
        Rules.from_dict(draft.rules)
    except BadPuzzle as error:
        return {"problem": str(error)}
    return {"problem": None}


def _shown(stage: Stage, number: int) -> Json:
    verdict = stage.verdict
    return {
        **summaries.summary(verdict, stage.headline)._asdict(),
        "offers": _offers(stage, number),
        "flags": {
            "wrong": verdict.mistakes,
            "clash": verdict.conflicts,
            "doubt": verdict.worth_a_look,
            "slip": verdict.wrong_notes,
            "open": verdict.openness.cells if verdict.openness else (),
            "hinted": verdict.advice.cells if verdict.advice else (),
        },
        "answers": _answers(verdict),
        "candidates": dict(stage.evidence),
        "step": _pattern(stage.steps[-1]) if stage.steps else None,
    }


def _answers(verdict: Verdict) -> dict[int, str]:
    """The digits to draw in. One for a cell that has an entry stands beside that."""
    if verdict.openness and verdict.openness.clue:
        return dict([verdict.openness.clue])
    if verdict.advice:
        return verdict.advice.placed
    solution, questioned = verdict.solution or "", {*verdict.mistakes, *verdict.worth_a_look}
    return {
        cell: solution[cell]
        for cell in grid.filled(solution)
        if verdict.givens[cell] == grid.BLANK
        and (verdict.entries[cell] == grid.BLANK or cell in questioned)
    }


def _pattern(step: Step) -> Json:
    """A candidate is a cell and a digit. A link is two of those, and whether it is strong."""
    return {
        "pattern": list(map(list, step.candidates)),
        "opposite": list(map(list, step.opposites)),
        "removed": list(map(list, step.removed)),
        "links": [[list(start), list(end), strong] for start, end, strong in step.links],
    }


def _offers(stage: Stage, number: int) -> list[Json]:
    """The buttons under the words. Each leads to a `stage`, makes an `edit` or writes a digit."""
    shown, offers = stage.verdict, list[Json]()
    advice = shown.advice
    if number:
        offers.append({"label": "Back", "stage": number - 1})
    if advice and advice.digit:
        offers.append({"label": "Write it in", "write": [advice.cell, advice.digit]})
    elif stage.steps:
        offers.append({"label": "Remove them", "edit": {"marks": _marks_after(stage.steps)}})
    elif advice and advice.technique == WRONG_NOTES:
        cleared = dict.fromkeys(advice.cells, "")
        offers.append({"label": "Clear those notes", "edit": {"marks": cleared}})
    if stage.onward:
        offers.append({"label": stage.onward, "stage": number + 1})
    if shown.may_be_accepted:
        offers.append({"label": "All is read rightly", "edit": {"accepted": True}})
    for extra in shown.suggested:
        rules = Choice.parse(f"auto,{extra}").over(shown.rules)
        offers.append({"label": f"Use the {extra} rule", "edit": {"rules": rules.to_dict()}})
    return offers


def _marks_after(steps: tuple[Step, ...]) -> dict[int, str]:
    """The pencil marks of each cell that they remove something from."""
    return {
        cell: "".join(digit for digit in digits if (cell, digit) not in step.removed)
        for step in steps
        for cell, digits in step.remaining
        if any(each.cell == cell for each in step.removed)
    }
