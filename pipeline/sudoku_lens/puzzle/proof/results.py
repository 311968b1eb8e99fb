"""An audit's public form: frozen dataclasses that mirror its JSON."""

from dataclasses import dataclass
from typing import Any

from sudoku_lens.puzzle.fields import Difficulty, Status, plain
from sudoku_lens.puzzle.results import SCHEMA


@dataclass(frozen=True)
class KeyPlace:
    source: str | None
    page: int | None
    position: int | None


@dataclass(frozen=True)
class AuditedPuzzle:
    source: str | None
    page: int | None
    position: int | None
    status: Status
    difficulty: Difficulty | None
    key: KeyPlace | None
    number: str | None


@dataclass(frozen=True)
class WrongDigit:
    """Digits are values from 1. `printed` is None for a gap."""

    cell: str
    printed: int | None
    right: int


@dataclass(frozen=True)
class Finding:
    code: str
    source: str | None
    page: int | None
    position: int | None
    cells: tuple[str, ...]
    message: str
    number: str | None
    digits: tuple[WrongDigit, ...]


@dataclass(frozen=True)
class Audit:
    source: str | None
    puzzles: tuple[AuditedPuzzle, ...]
    findings: tuple[Finding, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"schema": SCHEMA, **plain(self)}
