"""The puzzles of a run as a list for other programs."""

import csv
import io
import re
from collections.abc import Iterable
from pathlib import Path

from sudoku_lens.render import atomic
from sudoku_lens.render.terminal import printable
from sudoku_lens.results import Page


def write(pages: Iterable[Page], path: Path) -> None:
    """By the path's ending, a CSV of every grid or an .sdm of the givens that were read surely."""
    with atomic.writing(path) as file:
        if path.suffix.lower() == ".sdm":
            puzzles = (puzzle for page in pages for puzzle in page.puzzles)
            sure = (puzzle for puzzle in puzzles if puzzle.status not in ("unsure", "complete"))
            file.writelines(f"{puzzle.givens}\n".encode() for puzzle in sure)
            return
        text = io.TextIOWrapper(file, "utf-8", newline="")
        table = csv.writer(text)
        table.writerow(["source", "page", "position", "status", "givens", "solution"])
        for page in pages:
            source = _as_text(printable(page.source or ""))
            for position, puzzle in enumerate(page.puzzles, 1):
                grids = map(_as_text, (puzzle.givens, puzzle.solution or ""))
                table.writerow([source, page.page, position, puzzle.status, *grids])
        text.detach()


def _as_text(value: str) -> str:
    """A spreadsheet would run a formula, and round 81 digits to 15: a leading ' stops both."""
    return f"'{value}" if re.match(r"\s*[=+@-]|\d*\.?\d+\.?$", value) else value
