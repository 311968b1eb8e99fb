"""Results: frozen dataclasses that mirror the JSON."""

import re
from dataclasses import dataclass, fields, is_dataclass
from typing import Any, Literal, Self, get_args

from sudoku_lens.errors import Damaged, SudokuLensError
from sudoku_lens.grid import EMPTY

SCHEMA = 1

Status = Literal["solved", "complete", "multiple", "unsolvable", "unsure"]
Points = tuple[tuple[float, float], ...]

_GRID, _CELL, _COLOUR = "[1-9.]{81}", "r[1-9]c[1-9]", "#[0-9a-f]{6}"


@dataclass(frozen=True)
class Correction:
    """A given that the rules changed from its first reading."""

    cell: str
    read: str
    now: str


@dataclass(frozen=True)
class Hint:
    """The next step: `digit` goes in `cell` (for a mistake, None), because of `cells`."""

    technique: str
    text: str
    cell: str
    digit: int | None
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Problem:
    """Why a file or page has no result."""

    code: str
    message: str


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """One grid and its verdict. docs/json.md describes the fields."""

    status: Status
    reason: str | None = None
    givens: str
    entries: str = EMPTY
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

    @property
    def answered(self) -> bool:
        return self.status in ("solved", "complete")

    def to_dict(self) -> dict[str, Any]:
        return _plain(self)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """The reverse of `to_dict`. Fields of later releases are ignored."""
        try:
            lists = ("doubtful", "conflicts", "mistakes", "unclear", "notes")
            cells: dict[str, Any] = {key: _all(_CELL, data.get(key, ())) for key in lists}
            hint, solution = data.get("hint"), data.get("solution")
            remaining = data.get("remaining")
            return cls(
                status=_one("|".join(get_args(Status)), data["status"]),
                reason=data.get("reason") and str(data["reason"]),
                givens=_one(_GRID, data["givens"]),
                entries=_one(_GRID, data.get("entries") or EMPTY),
                solution=solution and _one(_GRID, solution),
                corners=_points(data.get("corners"), 4),
                lattice=_points(data.get("lattice"), 100),
                corrected=tuple(
                    Correction(
                        _one(_CELL, change["cell"]),
                        *_all("[1-9.]", [change["read"], change["now"]]),
                    )
                    for change in data.get("corrected", ())
                ),
                colours=_all(_COLOUR, data.get("colours", ())),
                remaining=None if remaining is None else int(remaining),
                hint=_hint(hint) if hint else None,
                **cells,
            )
        except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
            raise Damaged(f"Not a saved puzzle ({error!r}): use what --json printed.") from error


@dataclass(frozen=True, kw_only=True)
class Page:
    """One picture, one page of a book or one typed puzzle."""

    source: str | None = None
    page: int | None = 1
    line: int | None = None
    error: Problem | None = None
    output: str | None = None
    puzzles: tuple[Puzzle, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {"schema": SCHEMA, **_plain(self)}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """The reverse of `to_dict`. Fields of later releases are ignored."""
        try:
            if data["schema"] != SCHEMA:
                raise Damaged(f"Saved results of schema {data['schema']} need a newer Sudoku Lens.")
            error = data.get("error")
            return cls(
                source=data["source"] and str(data["source"]),
                page=data["page"] and int(data["page"]),
                line=data.get("line"),
                error=Problem(str(error["code"]), str(error["message"])) if error else None,
                output=data.get("output"),
                puzzles=tuple(Puzzle.from_dict(puzzle) for puzzle in data["puzzles"]),
            )
        except (AttributeError, KeyError, OverflowError, TypeError, ValueError) as error:
            raise Damaged(f"Not a saved page ({error!r}): use what --json printed.") from error


def failed(source: str, page: int | None, error: SudokuLensError, line: int | None = None) -> Page:
    return Page(source=source, page=page, line=line, error=Problem(error.code, str(error)))


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    if isinstance(value, float) or not is_dataclass(value):
        return value
    return {field.name: _plain(getattr(value, field.name)) for field in fields(value)}


def _one(pattern: str, text: Any) -> Any:
    if not re.fullmatch(pattern, text):
        raise ValueError(text[:90])
    return text


def _all(pattern: str, texts: Any) -> tuple[str, ...]:
    return tuple(_one(pattern, text) for text in texts)


def _points(data: Any, count: int) -> Points | None:
    if not data:
        return None
    if len(data) != count or not all(abs(x) < 1e6 and abs(y) < 1e6 for x, y in data):
        raise ValueError(f"expected {count} points")
    return tuple((float(x), float(y)) for x, y in data)


def _hint(data: dict[str, Any]) -> Hint:
    digit = data["digit"] and int(_one("[1-9]", str(data["digit"])))
    cell, cells = _one(_CELL, data["cell"]), _all(_CELL, data["cells"])
    return Hint(str(data["technique"]), str(data["text"]), cell, digit, cells)
