"""What is known of a puzzle: the value that passes from `decide` to the renderers.

Cells are indexes here. `publish` makes the public `Puzzle` and `Page` from these.
"""

from dataclasses import dataclass

from sudoku_lens.errors import SudokuLensError
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.coach.steps import Advice, Openness
from sudoku_lens.puzzle.fields import (
    Difficulty,
    Lettering,
    Numeral,
    Points,
    Problem,
    Status,
    UnreadGrid,
)
from sudoku_lens.puzzle.grid import Cells
from sudoku_lens.puzzle.pencil import Pencilled
from sudoku_lens.puzzle.rules import Rules
from sudoku_lens.puzzle.why import Why

KEY_SHARE = 0.86  # of its cells filled, a grid that could not be read is taken for a key


@dataclass(frozen=True)
class Repair:
    """A digit that the rules, or a person, changed from its first reading."""

    cell: int
    read: str
    now: str


@dataclass(frozen=True)
class SumRepair:
    """A cage, by its first cell, whose sum the rules changed. `read` is None if none was seen."""

    cell: int
    read: int | None
    now: int


@dataclass(frozen=True, kw_only=True)
class Verdict:
    rules: Rules
    givens: str
    entries: str
    status: Status = "unsure"
    why: Why = Why()  # noqa: RUF009 - it is frozen
    solution: str | None = None
    suggested: tuple[str, ...] = ()  # choices of rules that would leave one solution
    lattice: Points | None = None  # its crossings, row by row, in the page's units
    repairs: tuple[Repair, ...] = ()
    sum_repairs: tuple[SumRepair, ...] = ()
    changed: tuple[Repair, ...] = ()  # by a person, so that the picture no longer shows them
    unsettled: Cells = ()  # the picture does not show which given these hold, if any
    unclear: Cells = ()  # entries not read with confidence
    conflicts: Cells = ()
    mistakes: Cells = ()
    notes: Cells = ()
    candidates: Pencilled = ()  # the player's own, which are never trusted
    wrong_notes: Cells = ()  # whose candidates leave out the right digit
    colours: tuple[str, ...] = ()
    lettering: Lettering | None = None
    unknown_rule: bool = False  # the picture has marks of a rule that we do not know
    key: str | None = None  # the solution that was typed beside it, of whatever length
    number: str | None = None  # the digits that the page prints beside it
    number_inferred: bool = False  # The number was not read, but follows from its neighbours'.
    numerals: tuple[Numeral, ...] = ()  # from which the book's sequence picks the number
    remaining: int | None = None
    advice: Advice | None = None
    openness: Openness | None = None
    difficulty: Difficulty | None = None

    @property
    def answered(self) -> bool:
        return self.status in ("solved", "complete")

    @property
    def may_be_accepted(self) -> bool:
        """Whether a person can settle it by confirming the reading, as none can a lost sum."""
        return self.status == "unsure" and bool(self.unsettled) and not self.rules.lost_cages

    @property
    def is_full(self) -> bool:
        """Whether it is printed as an answer key is."""
        share = KEY_SHARE if self.status == "unsure" else 1
        return len(grid.filled(self.givens)) >= share * len(self.rules.layout.cells)

    @property
    def digits(self) -> str:
        """All that stands in the grid."""
        return grid.merge(self.givens, self.entries)

    @property
    def worth_a_look(self) -> Cells:
        """The cells to point out. Entries matter only once there is a solution to hold them to."""
        return tuple(sorted({*self.unsettled, *(self.unclear if self.answered else ())}))


@dataclass(frozen=True, kw_only=True)
class PageResult:
    source: str | None = None
    page: int | None = 1
    line: int | None = None
    error: Problem | None = None
    output: str | None = None
    verdicts: tuple[Verdict, ...] = ()  # in reading order
    digest: str | None = None  # of the file that it was read from
    unread_grids: tuple[UnreadGrid, ...] = ()
    signed: bool = False  # its file is a PDF with a signature
    time: float | None = None  # the second of a video at which it was best seen
    log: tuple[str, ...] = ()  # what the stages said, if that was asked for


def failed(
    source: str | None, page: int | None, error: SudokuLensError, line: int | None = None
) -> PageResult:
    return PageResult(source=source, page=page, line=line, error=Problem(error.code, str(error)))
