"""The public results: frozen dataclasses that mirror the JSON."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Self

from sudoku_lens.errors import Damaged
from sudoku_lens.puzzle import pencil, schema_1
from sudoku_lens.puzzle.fields import (
    Ambiguity,
    CellDigit,
    Correction,
    Difficulty,
    Hint,
    Lettering,
    Numeral,
    Points,
    Problem,
    Status,
    SumCorrection,
    UnreadGrid,
    plain,
)
from sudoku_lens.puzzle.rules import CLASSIC, Rules
from sudoku_lens.puzzle.rules.kinds import from_result
from sudoku_lens.puzzle.rules.schema import converted
from sudoku_lens.puzzle.why import Why

SCHEMA = 2
MAX_COORDINATE = 1e6


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """One grid and its verdict. docs/json.md describes the fields."""

    status: Status
    reason: str | None = None
    givens: str
    entries: str = CLASSIC.layout.empty
    solution: str | None = None
    corners: Points | None = None
    lattice: Points | None = None
    corrected: tuple[Correction, ...] = ()
    doubtful: tuple[str, ...] = ()
    conflicts: tuple[str, ...] = ()
    mistakes: tuple[str, ...] = ()
    unclear: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    colours: tuple[str, ...] = ()
    remaining: int | None = None
    hint: Hint | None = None
    rules: Rules = CLASSIC
    suggested: tuple[str, ...] = ()
    ambiguity: Ambiguity | None = None
    difficulty: Difficulty | None = None
    lettering: Lettering | None = None
    changed: tuple[Correction, ...] = ()
    corrected_sums: tuple[SumCorrection, ...] = ()
    key: str | None = None
    unknown_rule: bool = False
    why: Why | None = None
    candidates: pencil.Named = field(default_factory=dict, hash=False)
    wrong_notes: tuple[str, ...] = ()
    number: str | None = None
    number_inferred: bool = False
    numerals: tuple[Numeral, ...] = ()

    @property
    def answered(self) -> bool:
        return self.status in ("solved", "complete")

    def to_dict(self) -> dict[str, Any]:
        return plain(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """The reverse of `to_dict`. Fields of later releases are ignored."""
        with _saved("puzzle"):
            given = {key: value for key, value in data.items() if value not in (None, "", [], {})}
            rules = from_result(given.pop("rules")) if "rules" in given else CLASSIC
            given.setdefault("entries", rules.layout.empty)
            puzzle = replace(converted(given, cls), rules=rules)
            check_fit(puzzle)
            return puzzle


@dataclass(frozen=True, kw_only=True)
class Page:
    """One picture, one page of a book or one typed puzzle."""

    source: str | None = None
    page: int | None = 1
    line: int | None = None
    error: Problem | None = None
    output: str | None = None
    puzzles: tuple[Puzzle, ...] = ()
    digest: str | None = None
    warnings: tuple[str, ...] = ()
    unread_grids: tuple[UnreadGrid, ...] = ()
    signed: bool = False
    time: float | None = None

    def to_dict(self) -> dict[str, Any]:
        return {"schema": SCHEMA, **plain(self)}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """The reverse of `to_dict`. Fields of later releases are ignored."""
        with _saved("page"):
            if data["schema"] == 1:
                data = schema_1.migrated(data)
            elif data["schema"] != SCHEMA:
                raise Damaged(f"Saved results of schema {data['schema']} need a newer Sudoku Lens.")
            about = {key: value for key, value in data.items() if value and key != "puzzles"}
            about |= {key: data[key] for key in ("source", "page")}
            about["time"] = data.get("time")  # The first frame of a video is at 0.
            puzzles = tuple(map(Puzzle.from_dict, data["puzzles"]))
            return replace(converted(about, cls), puzzles=puzzles)


def check_fit(puzzle: Puzzle) -> None:
    """Raises a `ValueError` unless its grids, cells and points are those of its rules."""
    rules, layout, hint = puzzle.rules, puzzle.rules.layout, puzzle.hint
    for digits in (puzzle.givens, puzzle.entries, puzzle.solution or layout.empty):
        if not rules.fits(digits):
            raise ValueError(f"{digits[:20]!r}... is not a {rules.kind} grid")
    named = [*puzzle.doubtful, *puzzle.conflicts, *puzzle.mistakes, *puzzle.unclear, *puzzle.notes]
    named += puzzle.wrong_notes
    pencilled = [hint.candidates, *(step.remaining for step in hint.steps)] if hint else []
    for candidates in puzzle.candidates, *pencilled:
        pencil.by_cell(candidates, rules)
    corrections = *puzzle.corrected, *puzzle.changed
    named += [change.cell for change in corrections]
    named += [change.cell for change in puzzle.corrected_sums]
    named += [hint.cell, *hint.cells, *(c for s in hint.steps for c in s.cells)] if hint else []
    named += puzzle.ambiguity.cells if puzzle.ambiguity else ()
    marked = list(_cell_digits(puzzle))
    for name in [*named, *(each.cell for each in marked)]:
        layout.index(name)
    if not all(1 <= each.digit <= rules.size for each in marked):
        raise ValueError("a step or clue has a digit that the grid has not")
    changes = {digit for change in corrections for digit in (change.read, change.now)}
    if changes - {".", *rules.digits} or (hint and not 0 <= (hint.digit or 0) <= rules.size):
        raise ValueError("a hint or correction has a digit that the grid has not")
    why = puzzle.why or Why()
    groups = [doubt.cells for doubt in why.doubts] + [cage.cells for cage in why.remedies]
    if not all({*cells} <= {*layout.cells} for cells in groups):
        raise ValueError("a doubt is of a cell that the grid has not")
    if not isinstance(puzzle.key, str | None):
        raise ValueError("the key is not text")
    readings = [reading for numeral in puzzle.numerals for reading in numeral.readings]
    readings += [] if puzzle.number is None else [(puzzle.number, 1)]
    if not all(re.fullmatch("[0-9]{1,9}", digits) and 0 < p <= 1 for digits, p in readings):
        raise ValueError("a number is not a string of digits")
    if not all(numeral.readings for numeral in puzzle.numerals):
        raise ValueError("a numeral has no reading")
    if not all(re.fullmatch("#[0-9a-f]{6}", colour) for colour in puzzle.colours):
        raise ValueError("a colour is not #rrggbb")
    if (type_ := puzzle.lettering) and not (0 < type_.height <= 1 and 0 <= type_.weight <= 1):
        raise ValueError("the lettering is out of range")
    crossings = (layout.rows + 1) * (layout.columns + 1)
    for points, count in (puzzle.corners, 4), (puzzle.lattice, crossings):
        if points is None:
            continue
        if len(points) != count or not all(abs(at) < MAX_COORDINATE for xy in points for at in xy):
            raise ValueError(f"expected {count} points")


def _cell_digits(puzzle: Puzzle) -> Iterator[CellDigit]:
    if puzzle.ambiguity and puzzle.ambiguity.clue:
        yield puzzle.ambiguity.clue
    for step in puzzle.hint.steps if puzzle.hint else ():
        yield from filter(None, (step.placed, *step.removed, *step.candidates, *step.opposites))
        yield from (end for link in step.links for end in (link.start, link.end))


@contextmanager
def _saved(what: str) -> Iterator[None]:
    try:
        yield
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
        cause = f"it has no {error}" if isinstance(error, KeyError) else str(error).rstrip(".")
        raise Damaged(f"Not a saved {what} ({cause}): use results as they were printed.") from error
