"""Results as text for a person."""

import json
from collections import Counter
from dataclasses import dataclass, field

from sudoku_lens.puzzle import pencil
from sudoku_lens.puzzle.coach.steps import Advice, Openness
from sudoku_lens.puzzle.rules import CLASSIC, Rules
from sudoku_lens.puzzle.verdict import PageResult, Verdict
from sudoku_lens.render import places
from sudoku_lens.render.advice import advice_text, lacking, link_to, repeated
from sudoku_lens.render.board import board
from sudoku_lens.render.names import capitalised
from sudoku_lens.render.reasons import reason, some_cells
from sudoku_lens.words import count, listed

MOST_DIFFERING = 12  # cells that are named one by one


def _heading(page: PageResult, position: int, paged: bool) -> str:
    rules = page.verdicts[position - 1].rules
    return places.briefly(page, paged, position) + ("" if rules == CLASSIC else f" ({rules.kind})")


def rating(page: PageResult, position: int, paged: bool) -> str:
    verdict, heading = page.verdicts[position - 1], _heading(page, position, paged)
    if not (rated := verdict.difficulty):
        return f"{heading}: {verdict.status}, so not rated. {reason(verdict)}".rstrip()
    return f"{heading}: {rated.label}, score {rated.score}; hardest technique: {rated.hardest}"


def describe(page: PageResult, position: int, paged: bool, colour: bool) -> str:
    verdict = page.verdicts[position - 1]
    lines = [f"{_heading(page, position, paged)}: {_state(verdict)}"]
    if verdict.status == "complete":
        return f"{lines[0]} (all {len(verdict.rules.layout.cells)} cells are filled and valid)"
    return "\n".join([*lines, *board(verdict, colour), *sentences(verdict)])


def _state(verdict: Verdict) -> str:
    """A player would take "solved" to mean that they have finished."""
    if verdict.status != "solved" or verdict.remaining is None:
        return verdict.status
    if verdict.mistakes:
        return count(len(verdict.mistakes), "mistake")
    return "in progress" if verdict.remaining or verdict.unclear else "finished"


def sentences(verdict: Verdict) -> list[str]:
    name, symbol = verdict.rules.layout.name, verdict.rules.symbol
    lines = [] if verdict.answered else [reason(verdict)]
    lines += [
        f"{name(r.cell)} first read as {symbol(r.read)}; the rules make it {symbol(r.now)}."
        for r in verdict.repairs
    ]
    for cage in verdict.sum_repairs:
        read = "could not be read" if cage.read is None else f"first read as {cage.read}"
        lines.append(f"The sum at {name(cage.cell)} {read}; the rules make it {cage.now}.")
    for cell in verdict.mistakes:
        right = f", which should be {symbol(verdict.solution[cell])}" if verdict.solution else ""
        repeat = verdict.rules.repeat(verdict.digits, cell)
        why = f" {capitalised(repeated(repeat, verdict.rules))}." if repeat else ""
        lines.append(f"Mistake: the {symbol(verdict.entries[cell])} in {name(cell)}{right}.{why}")
    if verdict.wrong_notes and (verdict.mistakes or not verdict.advice):
        lines.append(lacking(verdict.wrong_notes, verdict.rules))
    if verdict.answered and verdict.worth_a_look:
        unread = listed(verdict.rules.layout.names(verdict.worth_a_look))
        lines.append(f"Could not read {unread}, which the solution does not rest on.")
    if verdict.answered and verdict.remaining is not None:
        where = " in the cells that could be read" if verdict.worth_a_look else ""
        fine = "" if verdict.mistakes else f"No mistakes found{where}. "
        lines.append(f"{fine}{count(verdict.remaining, 'cell')} left.")
    if verdict.openness:
        lines += differences(verdict.openness, verdict.rules)
    return lines + (_advice(verdict.advice, verdict.rules) if verdict.advice else [])


def differences(openness: Openness, rules: Rules) -> list[str]:
    where = some_cells(rules.layout.names(openness.cells), MOST_DIFFERING)
    lines = [f"The solutions differ in {where}."]
    if clue := openness.clue:
        setting = f"{rules.layout.name(clue.cell)}={rules.symbol(clue.digit)}"
        lines.append(f"One more given would settle it, such as {setting}.")
    return lines


def _advice(advice: Advice, rules: Rules) -> list[str]:
    text = advice_text(advice, rules, with_candidates=True)
    lines = ["Hint:" + ("\n" if len(advice.steps) > 1 else " ") + text]
    if advice.position:
        typed: dict[str, object] = {"givens": advice.position, "rules": rules.to_dict()}
        if advice.candidates:
            typed["candidates"] = pencil.named(advice.candidates, rules.layout)
        lines.append(f"Position: {advice.position if rules == CLASSIC else json.dumps(typed)}")
    link = link_to(rules, advice.position, advice.candidates)
    site = "SudokuWiki's solver" if rules == CLASSIC else "SudokuPad"
    return [*lines, f"In {site}: {link}"] if link else lines


@dataclass
class Totals:
    pages: int = 0
    errors: int = 0
    keys: int = 0
    statuses: Counter[str] = field(default_factory=Counter)

    def add(self, page: PageResult) -> None:
        self.pages += page.page is not None
        self.errors += page.error is not None
        self.keys += sum(verdict.is_full for verdict in page.verdicts)
        self.statuses.update(verdict.status for verdict in page.verdicts if not verdict.is_full)

    def __str__(self) -> str:
        kinds = ", ".join(f"{number} {status}" for status, number in self.statuses.most_common())
        text = f"{count(self.pages, 'page')}, {count(self.statuses.total(), 'puzzle')}"
        text += f" ({kinds})" if kinds else ""
        text += f", {count(self.keys, 'answer key')}" if self.keys else ""
        return text + (f", {count(self.errors, 'error')}" if self.errors else "")
