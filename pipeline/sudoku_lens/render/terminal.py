"""Results as text for a person."""

import shlex
from collections import Counter
from dataclasses import dataclass, field

from sudoku_lens import grid
from sudoku_lens.results import Page, Puzzle

# How each kind of cell is written, and its colour where the terminal has any.
STYLES = {
    "given": (" {} ", "1"),
    "answer": ("({})", "36"),
    "entry": (" {}'", "0"),
    "mistake": (" {}!", "31"),
    "clash": ("!{}!", "31"),
    "doubtful": (" {}?", "33"),
}
RULE = "+" + "---------+" * 3
MAX_SETTINGS = 12  # with more cells in doubt, another photo is quicker


def printable(text: str) -> str:
    """A file's name cannot steer the terminal or fail to encode."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def place(page: Page, paged: bool) -> str:
    where = f", line {page.line}" if page.line else f", page {page.page}"
    return printable(page.source or "") + (where if paged and page.page else "")


def describe(page: Page, position: int, paged: bool, colour: bool) -> str:
    puzzle = page.puzzles[position - 1]
    which = f", puzzle {position}" if len(page.puzzles) > 1 else ""
    lines = [f"{place(page, paged)}{which}: {puzzle.status}"]
    if puzzle.status == "complete":
        return f"{lines[0]} (all 81 cells are filled and valid)"
    lines += [*_board(puzzle, colour), *sentences(puzzle)]
    if flags := mend(page, position, paged):
        lines.append(f"Compare with the original, put these right, and run again with: {flags}")
    elif not puzzle.answered and len(puzzle.doubtful) > MAX_SETTINGS:
        lines.append("Try a sharper picture, or type the puzzle.")
    elif not puzzle.answered:
        lines.append(f"To add or change a given, use --set {_prefix(page, position, paged)}r3c4=7.")
    return "\n".join(lines)


def sentences(puzzle: Puzzle) -> list[str]:
    lines = [puzzle.reason] if puzzle.reason else []
    lines += [
        f"{c.cell} first read as {c.read}; the rules make it {c.now}." for c in puzzle.corrected
    ]
    for cell in puzzle.mistakes:
        right = f", which should be {puzzle.solution[grid.index(cell)]}" if puzzle.solution else ""
        lines.append(f"Mistake: the {puzzle.entries[grid.index(cell)]} in {cell}{right}.")
    if puzzle.answered and puzzle.doubtful:
        lines.append(
            f"Could not read {grid.listed(puzzle.doubtful)}, which the verdict does not need."
        )
    if puzzle.answered and puzzle.remaining is not None:
        fine = "" if puzzle.mistakes else "No mistakes found. "
        lines.append(f"{fine}{count(puzzle.remaining, 'cell')} left.")
    return [*lines, f"Hint: {puzzle.hint.text}"] if puzzle.hint else lines


def mend(page: Page, position: int, paged: bool) -> str:
    """The `--set` options that name each cell in question, with its present reading."""
    puzzle = page.puzzles[position - 1]
    cells = sorted({*puzzle.doubtful, *puzzle.conflicts})
    if puzzle.answered or len(cells) > MAX_SETTINGS:
        return ""
    prefix = _prefix(page, position, paged)
    settings = (f"{prefix}{cell}={puzzle.givens[grid.index(cell)]}" for cell in cells)
    return " ".join(f"--set {shlex.quote(setting)}" for setting in settings)


def _prefix(page: Page, position: int, paged: bool) -> str:
    if paged:
        return f"p{page.page}:{position}:"
    return f"{position}:" if len(page.puzzles) > 1 else ""


def cell_kind(puzzle: Puzzle, cell: int) -> tuple[str, str]:
    """A key of STYLES, and the digit to show."""
    name, digit = grid.name(cell), grid.merge(puzzle.givens, puzzle.entries)[cell]
    if digit == "." and puzzle.solution:
        return "answer", puzzle.solution[cell]
    if puzzle.hint and puzzle.hint.digit and puzzle.hint.cell == name:
        return "answer", str(puzzle.hint.digit)
    flagged = {"mistake": puzzle.mistakes, "clash": puzzle.conflicts, "doubtful": puzzle.doubtful}
    plain = "given" if puzzle.entries[cell] == "." else "entry"
    return next((kind for kind, cells in flagged.items() if name in cells), plain), digit


def _board(puzzle: Puzzle, colour: bool) -> list[str]:
    def show(kind: str, digit: str) -> str:
        form, code = STYLES[kind]
        return f"\x1b[{code}m{form.format(digit)}\x1b[0m" if colour else form.format(digit)

    cells = [cell_kind(puzzle, cell) for cell in grid.CELLS]
    lines = [RULE]
    for number, row in enumerate(grid.ROWS, 1):
        boxes = ("".join(show(*cells[cell]) for cell in row[k : k + 3]) for k in (0, 3, 6))
        lines += [f"|{'|'.join(boxes)}|"] + [RULE] * (number % 3 == 0)
    used = {kind for kind, _ in cells}
    return [*lines, "  ".join(f"{show(kind, 'n')} {kind}" for kind in STYLES if kind in used)]


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


@dataclass
class Totals:
    pages: int = 0
    errors: int = 0
    statuses: Counter[str] = field(default_factory=Counter)

    def add(self, page: Page) -> None:
        self.pages += page.page is not None
        self.errors += page.error is not None
        self.statuses.update(puzzle.status for puzzle in page.puzzles)

    def __str__(self) -> str:
        kinds = ", ".join(f"{number} {status}" for status, number in self.statuses.most_common())
        text = f"{count(self.pages, 'page')}, {count(self.statuses.total(), 'puzzle')}"
        text += f" ({kinds})" if kinds else ""
        return text + (f", {count(self.errors, 'error')}" if self.errors else "")
