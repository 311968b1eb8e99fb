"""Why a puzzle has no answer, and what is amiss with a page, in words."""

from collections.abc import Iterator

from sudoku_lens.puzzle.fields import UnreadGrid
from sudoku_lens.puzzle.rules import Layout
from sudoku_lens.puzzle.rules.model import reachable_totals
from sudoku_lens.puzzle.verdict import PageResult, Verdict
from sudoku_lens.puzzle.why import Doubt
from sudoku_lens.words import count, listed

MOST_CELLS = 6  # named in a sentence
MOST_ITEMS = 4  # doubts or changes in a sentence
SEVERAL = "The givens have more than one solution: one is missing, or extra rules apply."
UNKNOWN_RULE = (
    "It has marks of a rule that Sudoku Lens does not know, such as thermometers or dots."
)
HINDRANCES = {
    "budget": "The search ran out of budget before it could tell how many solutions there are.",
    "exported": "It was exported from a picture that did not settle it.",
    "digits_only": "--ocr tesseract reads only the digits 1 to 9: "
    "use --ocr builtin for a {kind} puzzle.",
}
DOUBTS = {
    "regions": "its regions",
    "boxes": "the shape of its boxes",
    "walls": "the walls between {first} and {last}",
    "cages": "its cages",
    "outline": "the cages at {first}",
    "sum": "the sum at {first}",
    "shade": "whether {first} is shaded",
}
UNREAD = {
    "cut_off": "is cut off by the edge of the picture, and was not read",
    "illegible": "looks like a sudoku, but its digits could not be read",
}
SIGNED = (
    "The PDF is signed. The signature does not hold in a copy with marks added; "
    "the original is untouched."
)


def reason(verdict: Verdict) -> str:
    """Empty for a puzzle that is answered."""
    why = verdict.why
    if verdict.answered or why.stated:
        return why.stated or ""
    if verdict.unknown_rule:
        return UNKNOWN_RULE
    if why.hindrance:
        return HINDRANCES[why.hindrance].format(kind=verdict.rules.kind)
    explain = {"multiple": _several, "unsolvable": _unsolvable, "unsure": _unsure}[verdict.status]
    sentences = list(explain(verdict))
    if why.shading:
        sentences.append(
            f"Its shading may be only a design. If the shaded cells must be {why.shading}, "
            "type the puzzle with that rule."
        )
    return " ".join(sentences)


def warnings(page: PageResult) -> tuple[str, ...]:
    return (SIGNED,) * page.signed + tuple(map(unread, page.unread_grids))


def unread(grid: UnreadGrid) -> str:
    x, y = grid.place
    return f"A grid at ({x:.0f}, {y:.0f}) {UNREAD[grid.cause]}."


def some_cells(names: tuple[str, ...], most: int = MOST_CELLS) -> str:
    """By name, or by their number if they are many."""
    return listed(names) if len(names) <= most else count(len(names), "cell")


def _several(verdict: Verdict) -> Iterator[str]:
    yield SEVERAL
    for extra in verdict.suggested:
        yield f"As a {extra} puzzle it has exactly one."
    if verdict.why.entries_settle:
        yield "The entries would settle it, but they are the player's own."
    if verdict.why.candidates_settle:
        yield "Its candidates would settle it, but they are taken as notes, not as clues."


def _unsolvable(verdict: Verdict) -> Iterator[str]:
    rules = verdict.rules
    cause = f"The {'givens and sums' if rules.cages else 'givens'} cannot all hold"
    if clashes := rules.clashes(verdict.givens):
        cause = f"The givens clash at {listed(rules.layout.names(clashes))}"
    yield f"{cause}, so there is no solution."
    yield from _of_sums(verdict)


def _unsure(verdict: Verdict) -> Iterator[str]:
    layout, doubts = verdict.rules.layout, verdict.why.doubts
    cells = layout.names({*verdict.unsettled}.difference(*(doubt.cells for doubt in doubts)))
    named = [*dict.fromkeys(_doubt(doubt, layout) for doubt in doubts), *cells]
    what = listed(_shortened(named, "{} more")) if doubts else some_cells(cells)
    yield f"The picture does not settle {what or 'its rules'}."
    yield from _of_sums(verdict)


def _doubt(doubt: Doubt, layout: Layout) -> str:
    names = layout.names(doubt.cells) or ("",)
    return DOUBTS[doubt.what].format(first=names[0], last=names[-1])


def _of_sums(verdict: Verdict) -> Iterator[str]:
    rules, needed = verdict.rules, verdict.rules.grand_total
    yield from map(rules.why_impossible, rules.impossible_cages[:MOST_ITEMS])
    if rules.surplus:
        yield f"The sums total {needed + rules.surplus}, and must total {needed}."
    if len(lost := rules.lost_cages) == 1 and rules.is_all_caged and not rules.impossible_cages:
        cells, left = lost[0].cells, needed - sum(cage.total for cage in rules.cages)
        if left in reachable_totals(len(cells), rules.size):
            yield f"If the other sums are right, that at {rules.layout.name(cells[0])} is {left}."
    read = {cage.cells: cage.total for cage in rules.cages}
    changes = [
        f"{'+'.join(rules.layout.names(cage.cells))} from {read.get(cage.cells)} to {cage.total}"
        for cage in verdict.why.remedies
    ]
    if changes:
        offered = listed(_shortened(changes, "one of {} more"), "or")
        yield f"Changing one sum would give a solution: {offered}."


def _shortened(items: list[str], rest: str) -> list[str]:
    kept = items[: MOST_ITEMS - 1]
    return items if len(items) <= MOST_ITEMS else [*kept, rest.format(len(items) - len(kept))]
