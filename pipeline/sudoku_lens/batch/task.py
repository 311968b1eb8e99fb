"""One page's work, complete in itself, so that any process on any machine can do it."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Self

from sudoku_lens.batch.outputs import format_of
from sudoku_lens.decide import coach, verdict
from sudoku_lens.errors import SudokuLensError, TooLarge, UsageError
from sudoku_lens.load.files import Format
from sudoku_lens.results import Page, Problem, failed

if TYPE_CHECKING:
    from sudoku_lens.load.pixels import Pixels


@dataclass(frozen=True)
class Setting:
    """One --set or --set-entry."""

    page: int | None
    position: int
    cell: str
    digit: str
    entry: bool

    @classmethod
    def parse(cls, text: str, entry: bool) -> Self:
        form = r"(?:p(\d{1,9}):)?(?:([1-9]\d{0,3}):)?(r[1-9]c[1-9])=([0-9.])"
        if not (match := re.fullmatch(form, text.lower().replace(" ", ""))):
            raise UsageError(f"Cannot set {text!r}: write r3c4=7, 2:r3c4=. or p12:2:r3c4=7.")
        return cls(
            int(match[1]) if match[1] else None, int(match[2] or 1), match[3], match[4], entry
        )


@dataclass(frozen=True)
class Task:
    source: str
    path: str
    kind: Format
    page: int
    command: str = "solve"
    ocr: str = "builtin"
    settings: tuple[Setting, ...] = ()
    known: Page | None = None  # typed or saved: nothing to read
    picture: Path | None = None  # where to draw it, unless it is part of a book
    keep_empty: bool = False  # draw it even if it holds no grid


def perform(task: Task) -> Page:
    """Errors of the page come back in it; only a `UsageError` is raised."""
    page = task.known
    try:
        page = _adjust(page or _read(task), task)
        if task.picture and not page.error and (page.puzzles or task.keep_empty):
            _draw(page, task, task.picture)
            page = replace(page, output=str(task.picture))
        return page
    except UsageError:
        raise
    except SudokuLensError as error:
        if page:
            return replace(page, error=Problem(error.code, str(error)))
        return failed(task.source, task.page, error)
    except MemoryError:
        return failed(task.source, task.page, TooLarge("Out of memory: try fewer --jobs."))


def load(path: str, kind: Format, page: int) -> "Pixels":
    if kind == "PDF":
        from sudoku_lens.load import pdf

        return pdf.load(path, page)
    from sudoku_lens.load import images

    return images.load(path, page)


def _read(task: Task) -> Page:
    from sudoku_lens.page import solve_page
    from sudoku_lens.read import engine

    puzzles = solve_page(load(task.path, task.kind, task.page), engine(task.ocr))
    return Page(source=task.source, page=task.page, puzzles=puzzles)


def _adjust(page: Page, task: Task) -> Page:
    puzzles = list(page.puzzles)
    for position in {setting.position for setting in task.settings if not page.error}:
        if position > len(puzzles):
            found = f"page {page.page} has {len(puzzles)}"
            raise UsageError(f"A correction names puzzle {position}, but {found}.")
        mine = [setting for setting in task.settings if setting.position == position]
        givens, entries = ({s.cell: s.digit for s in mine if s.entry == e} for e in (False, True))
        puzzles[position - 1] = verdict.correct(puzzles[position - 1], givens, entries)
    if task.command != "solve":
        puzzles = list(map(coach.check if task.command == "check" else coach.hint, puzzles))
    return replace(page, puzzles=tuple(puzzles))


def _draw(page: Page, task: Task, path: Path) -> None:
    from sudoku_lens.load import images
    from sudoku_lens.render import picture

    image = picture.draw(images.load_full(task.path), page.puzzles)
    picture.save(image, path, format_of(path) or "PNG")
