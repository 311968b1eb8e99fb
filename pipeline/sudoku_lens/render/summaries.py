"""What the page says of a puzzle."""

from typing import Literal, NamedTuple

from sudoku_lens.puzzle.verdict import Verdict
from sudoku_lens.render import reasons
from sudoku_lens.render.advice import advice_text, lacking
from sudoku_lens.render.terminal import differences
from sudoku_lens.words import count


class Summary(NamedTuple):
    tone: Literal["good", "hint", "doubt", "wrong"]
    headline: str
    detail: str


def summary(verdict: Verdict, hint_headline: str = "Hint") -> Summary:
    if not verdict.answered:
        return _unanswered(verdict)
    if advice := verdict.advice:
        return Summary(
            "wrong" if verdict.mistakes or verdict.wrong_notes else "hint",
            hint_headline,
            advice_text(advice, verdict.rules),
        )
    if verdict.status == "complete":
        return Summary("good", "Already complete", "Every cell is printed, and all is valid.")
    unread = len(verdict.worth_a_look)
    caveat = f" {count(unread, 'cell')} ringed in orange could not be read." if unread else ""
    wrong = count(len(verdict.mistakes), "mistake") if verdict.mistakes else ""
    if verdict.solution:
        whose = "its" if verdict.rules.kind == "classic" else f"the {verdict.rules.kind} puzzle's"
        marked = f"{wrong} marked, with the right digit beside."
        return Summary(
            "good", "Solved", (marked if wrong else f"This is {whose} only solution.") + caveat
        )
    left = f"{count(verdict.remaining or 0, 'cell')} left.{caveat}"
    if verdict.wrong_notes:
        notes = lacking(verdict.wrong_notes, verdict.rules)
        return Summary("wrong", wrong or "Check your notes", f"{notes} {left}")
    if wrong:
        return Summary("wrong", wrong, left)
    if unread:
        return Summary("doubt", "No mistakes in what could be read", left)
    if verdict.remaining:
        return Summary("good", "No mistakes so far", left)
    return Summary("good", "Finished", "Every cell is right.")


def _unanswered(verdict: Verdict) -> Summary:
    reason = reasons.reason(verdict)
    if verdict.unknown_rule:
        return Summary("doubt", "A rule that is not known", reason)
    if verdict.status == "unsure":
        advice = " Compare the grid with the photo, and correct what differs."
        return Summary("doubt", "This needs your eye", reason + advice * bool(verdict.lattice))
    if verdict.status == "unsolvable":
        return Summary("wrong", "No solution", reason)
    fits = [f"As a {extra} puzzle it has exactly one." for extra in verdict.suggested]
    lines = [reasons.SEVERAL, *fits] if fits else [reason]
    lines += differences(verdict.openness, verdict.rules) if verdict.openness else []
    return Summary("doubt", "More than one solution", " ".join(lines))
