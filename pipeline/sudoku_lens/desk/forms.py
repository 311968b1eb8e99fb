"""The page's questions, and the forms in which it keeps pages and puzzles."""

from typing import Annotated, Any, Literal, TypeVar

import msgspec
import numpy as np
from msgspec import Meta, Struct

from sudoku_lens.desk.changes import Changes, applied
from sudoku_lens.desk.modes import Mode
from sudoku_lens.desk.publish import from_puzzle, to_puzzle
from sudoku_lens.errors import UsageError
from sudoku_lens.puzzle.fields import Problem, UnreadGrid
from sudoku_lens.puzzle.results import Puzzle
from sudoku_lens.puzzle.rules import CLASSIC
from sudoku_lens.puzzle.schema_1 import facts_in
from sudoku_lens.puzzle.verdict import PageResult, Verdict
from sudoku_lens.vision import geometry
from sudoku_lens.vision.lattice import Lattice

Json = dict[str, Any]
Index = Annotated[int, Meta(ge=0)]
Form = TypeVar("Form")


class File(Struct):
    name: str
    id: str  # by which the carrier finds its bytes


class Slot(Struct):
    """A puzzle as it was read, what has been changed, and how much of a hint has been asked for."""

    puzzle: Json
    changes: Changes = msgspec.field(default_factory=Changes)
    stage: Index = 0

    @property
    def read(self) -> Verdict:
        return from_puzzle(Puzzle.from_dict(self.puzzle))

    @property
    def verdict(self) -> Verdict:
        return applied(self.changes, self.read)


class KeptPage(Struct):
    """A page of one of the files."""

    file: Index = 0
    number: Annotated[int, Meta(ge=1)] | None = 1
    line: int | None = None
    digest: str | None = None
    error: Problem | None = None
    warnings: tuple[str, ...] = ()
    unread_grids: tuple[UnreadGrid, ...] | None = None  # None: it was kept with schema 1
    signed: bool = False
    slots: list[Slot] = []

    def result(self, source: str | None = None) -> PageResult:
        unread, signed = self.unread_grids, self.signed
        if unread is None:
            unread, signed = facts_in(self.warnings)
        verdicts = tuple(slot.verdict for slot in self.slots)
        # A grid whose corners a person has placed is no longer unread.
        unread = tuple(grid for grid in unread if not any(_covers(v, grid) for v in verdicts))
        return PageResult(
            source=source,
            page=self.number,
            line=self.line,
            digest=self.digest,
            error=self.error,
            unread_grids=unread,
            signed=signed,
            verdicts=verdicts,
        )


class Work(Struct):
    """Some files, and those of their pages that a question is about."""

    files: Annotated[list[File], Meta(min_length=1)]
    sheets: list[KeptPage] = []
    mode: Mode = "check"
    corners: list[tuple[float, float]] | None = None
    size: int = CLASSIC.size  # of the grid within the corners, if it is to be typed
    samurai: bool = False
    wanted: Literal["picture", "book", "files", "report"] = "picture"

    @property
    def ids(self) -> list[str]:
        return [file.id for file in self.files]

    @property
    def sources(self) -> list[str]:
        """The files' names, made to differ."""
        names = [file.name for file in self.files]
        distinct = len(set(names)) == len(names)
        return names if distinct else [f"{k}. {name}" for k, name in enumerate(names, 1)]

    @property
    def pages(self) -> list[PageResult]:
        sources = self.sources
        if not self.sheets or any(kept.file >= len(sources) for kept in self.sheets):
            raise UsageError("Expected pages of the files that were named.")
        return [kept.result(sources[kept.file]) for kept in self.sheets]


class Viewing(Struct):
    slot: Slot
    mode: Mode


class Typing(Struct):
    text: str


class Draft(Struct):
    """Rules being corrected. On the way, a region may be too large, or the sums may not add up."""

    rules: Json


class Filming(Struct):
    """What comes with a camera's frame."""

    camera: Annotated[str, Meta(max_length=64)]
    mode: Mode = "check"
    shutter: bool = False


def parsed(data: bytes, form: type[Form]) -> Form:
    try:
        return msgspec.json.decode(data, type=form)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise UsageError(f"Not a request that this page makes ({error}): reload it.") from error


def slot_of(verdict: Verdict) -> Json:
    """As the page keeps a puzzle that has just been read."""
    return {"puzzle": to_puzzle(verdict).to_dict(), "key": verdict.is_full}


def kept_page(page: PageResult, file: int) -> Json:
    kept = KeptPage(
        file=file,
        number=page.page,
        line=page.line,
        digest=page.digest,
        error=page.error,
        unread_grids=page.unread_grids,
        signed=page.signed,
    )
    return msgspec.to_builtins(kept) | {"slots": list(map(slot_of, page.verdicts))}


def _covers(verdict: Verdict, grid: UnreadGrid) -> bool:
    if not verdict.lattice:
        return False
    return geometry.contains(Lattice.of(verdict.lattice).points, np.array(grid.place, float))
