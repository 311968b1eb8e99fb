"""The small values in a public result. Cells have their names here, such as "r1c1"."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, Literal

from sudoku_lens.puzzle.pencil import Named
from sudoku_lens.puzzle.rules import Rules

Status = Literal["solved", "complete", "multiple", "unsolvable", "unsure"]
# What suggests that some digits are a grid's number: a word such as "No.", or standing alone.
Cue = Literal["word", "alone", "none"]
Points = tuple[tuple[float, float], ...]


@dataclass(frozen=True)
class Correction:
    """A digit that the rules, or a person, changed from its first reading."""

    cell: str
    read: str
    now: str


@dataclass(frozen=True)
class SumCorrection:
    """A cage, by its first cell, whose sum the rules changed. `read` is None if none was seen."""

    cell: str
    read: int | None
    now: int


@dataclass(frozen=True)
class CellDigit:
    cell: str
    digit: int


@dataclass(frozen=True)
class HintLink:
    start: CellDigit
    end: CellDigit
    strong: bool


@dataclass(frozen=True)
class HintStep:
    technique: str
    text: str
    cells: tuple[str, ...]
    removed: tuple[CellDigit, ...]
    placed: CellDigit | None = None
    candidates: tuple[CellDigit, ...] = ()
    opposites: tuple[CellDigit, ...] = ()
    links: tuple[HintLink, ...] = ()
    remaining: Named = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Ambiguity:
    """Where several solutions differ, and a given that would leave one."""

    cells: tuple[str, ...]
    clue: CellDigit | None


@dataclass(frozen=True)
class Lettering:
    """How the givens are printed: their height in cells, and weight from 0 (light) to 1 (black)."""

    height: float
    weight: float


@dataclass(frozen=True)
class Numeral:
    """Digits that a page prints near a grid, and that may be its number.

    Lengths are in sides of the grid.
    """

    readings: tuple[tuple[str, float], ...]  # each with its probability, the likeliest first
    side: Literal["above", "below", "left", "right"]
    away: float  # from that side of the grid to the line of print
    along: float  # from the start of that side to the digits
    cue: Cue = "none"
    like_folio: bool = False  # They are small and in the margin, as a page's number is.

    @property
    def announced(self) -> bool:
        return self.cue != "none"


@dataclass(frozen=True)
class Difficulty:
    score: float
    label: str
    hardest: str


@dataclass(frozen=True)
class Hint:
    """The next step: `digit` goes in `cell` (None, unless it places one), because of `cells`."""

    technique: str
    text: str
    cell: str
    digit: int | None
    cells: tuple[str, ...]
    steps: tuple[HintStep, ...] = ()
    position: str | None = None
    link: str | None = None
    candidates: Named = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Problem:
    """Why a file or page has no result."""

    code: str
    message: str


@dataclass(frozen=True)
class UnreadGrid:
    """A grid that was seen and not read, and its middle in the page's units."""

    cause: Literal["cut_off", "illegible"]
    place: tuple[float, float]


def plain(value: Any) -> Any:
    """As JSON has it."""
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items()}
    if isinstance(value, Rules):
        return value.to_dict()
    if isinstance(value, float) or not is_dataclass(value):
        return value
    return {each.name: plain(getattr(value, each.name)) for each in fields(value)}
