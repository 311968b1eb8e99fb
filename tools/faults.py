"""The right result of pictures in the labelled data's `faults` folder."""

from collections.abc import Callable
from pathlib import Path

import sudoku_lens
from sudoku_lens import Puzzle


def _true_or_unsure(cell: str, digit: str) -> Callable[[Puzzle], bool]:
    def is_right(puzzle: Puzzle) -> bool:
        if puzzle.solution:
            return puzzle.solution[puzzle.rules.layout.index(cell)] == digit
        return puzzle.status == "unsure" and cell in puzzle.doubtful

    return is_right


def _begins(row: str) -> Callable[[Puzzle], bool]:
    return lambda puzzle: (puzzle.solution or "").startswith(row)


def _no_mistake(puzzle: Puzzle) -> bool:
    return puzzle.answered and not puzzle.mistakes


def _blames(*cells: str) -> Callable[[Puzzle], bool]:
    return lambda p: not (p.answered or p.mistakes) and {*cells} <= {*p.doubtful, *p.conflicts}


Checks = dict[str, Callable[[Puzzle], bool] | None]

READING: Checks = {
    "glare-real.jpg": _true_or_unsure("r5c3", "9"),
    "white-out.jpg": _true_or_unsure("r5c3", "9"),
    "glare-drawn.jpg": _true_or_unsure("r1c8", "8"),
    "app-covered.jpg": lambda p: p.status == "unsure" and "r6c2" in p.doubtful,
    "app-several.jpg": lambda p: p.status == "multiple" and "would settle" in p.reason,
    "jigsaw.jpg": lambda p: p.answered and p.rules.kind == "jigsaw",
    "entry-half-covered.jpg": _no_mistake,
    "entry-streaked.jpg": _no_mistake,
    "stray-tick.jpg": _no_mistake,
    "show-through.png": lambda p: p.answered and not p.entries.strip("."),
    "clean-multiple.pdf": lambda p: p.status == "multiple",
    "small-digits.pdf": lambda p: p.status == "solved",
    "maths-figure.pdf": None,  # no puzzle
}
HARM: Checks = {
    "killer-misprint.png": _blames("r4c8", "r5c8"),
    "killer-misprint-played.png": _blames("r5c2", "r6c2"),
    "killer-smudged.png": lambda p: p.status == "unsure" and {"r2c5", "r3c4"} <= {*p.doubtful},
    "shaded-ring.png": lambda p: p.status == "multiple",
}
LOOKS: Checks = {
    "diagonal-highlight.png": _begins("542983617"),
    "some-cages.png": _begins("817293456"),
    "jigsaw-glare.png": lambda p: _begins("519246387")(p) or p.status == "unsure",
    "mirrored.jpg": _begins("849127356"),
}


def failing(folder: Path, checks: Checks) -> list[str]:
    failed = []
    for name, is_right in checks.items():
        pages = sudoku_lens.solve_pages(folder / name, jobs=0)
        puzzles = [puzzle for page in pages for puzzle in page.puzzles]
        if not (puzzles and all(map(is_right, puzzles)) if is_right else not puzzles):
            failed.append(name)
    return failed
