"""One page's work, complete in itself, so that any process on any machine can do it."""

import io
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from sudoku_lens import deadline
from sudoku_lens.batch import belonging, books
from sudoku_lens.batch.saved import revived
from sudoku_lens.batch.settings import Setting, apply, check_position, read_under
from sudoku_lens.desk.modes import Command, in_mode
from sudoku_lens.errors import SudokuLensError, TooLarge, UsageError
from sudoku_lens.files.formats import Format, format_of
from sudoku_lens.files.pages import load
from sudoku_lens.files.versions import Version
from sudoku_lens.puzzle import player
from sudoku_lens.puzzle.fields import Problem
from sudoku_lens.puzzle.judge import judge_typed
from sudoku_lens.puzzle.rules.choice import AUTO, Choice
from sudoku_lens.puzzle.typed import Typed
from sudoku_lens.puzzle.verdict import PageResult, failed


@dataclass(frozen=True)
class Task:
    source: str | None
    path: str
    kind: Format
    page: int
    version: Version | None = None  # of the file, when the run came to it
    command: Command = "solve"
    in_book: bool = False  # so that the number printed by its grid is worth reading
    ocr: str = "builtin"
    rules: Choice = AUTO
    settings: tuple[Setting, ...] = ()
    chosen: int | None = None  # the one puzzle that the command is for; the others are checked
    typed: Typed | None = None
    known: PageResult | None = None  # saved: nothing to read
    picture: Path | None = None  # where to draw it, unless it is part of a book
    keep_empty: bool = False  # draw it even if it holds no grid
    rated: bool = False  # add each puzzle's difficulty, if time is left for that
    timeout: float = deadline.USUAL_SECONDS
    verbose: bool = False  # bring back what the stages log

    @property
    def digest(self) -> str | None:
        return self.version.digest if self.version else None

    @property
    def needs_pixels(self) -> bool:
        """Saved results that no digest vouches for are checked against the picture."""
        return self.kind != "TEXT" and (self.known is None or self.known.digest != self.digest)


class Done(NamedTuple):
    """A worker writes no file: it may be on another machine, and may be killed at any time."""

    page: PageResult
    picture: bytes | None = None  # the file to write at the task's `picture`


def perform(task: Task) -> Done:
    """Errors of the page come back in it; only a `UsageError` is raised."""
    page, line = None, task.typed.line if task.typed else None
    try:
        with deadline.limited(task.timeout):
            corrected = apply(task.settings, replace(_found(task), digest=task.digest))
            page, picture = _in_mode(corrected, task), None
            if task.picture and not page.error and (page.verdicts or task.keep_empty):
                picture = _drawn(page, task, format_of(task.picture) or "PNG")
            if task.rated:
                page = replace(page, verdicts=tuple(map(player.with_difficulty, page.verdicts)))
        return Done(page, picture)
    except UsageError:
        raise
    except SudokuLensError as error:
        if page:
            return Done(replace(page, error=Problem(error.code, str(error))))
        return Done(failed(task.source, task.page, error, line))
    except MemoryError:
        return Done(failed(task.source, task.page, TooLarge("Out of memory: try fewer jobs.")))


def _in_mode(page: PageResult, task: Task) -> PageResult:
    if task.chosen and not page.error:
        check_position(task.chosen, page)
    verdicts = (
        in_mode(verdict, task.command if task.chosen in (None, position) else "check")
        for position, verdict in enumerate(page.verdicts, 1)
    )
    return replace(page, verdicts=tuple(verdicts))


def _found(task: Task) -> PageResult:
    if task.known and not task.needs_pixels:
        return revived(task.known)
    if task.typed:
        verdicts = (judge_typed(task.typed, task.rules),)
        return PageResult(
            source=task.source, page=task.page, line=task.typed.line, verdicts=verdicts
        )
    try:
        if task.known is None:
            return _read(task)
        pixels = partial(load, task.path, task.kind, task.page)
        belonging.check_picture(task.known, pixels, task.source, task.rules)
        return revived(task.known)
    finally:
        _check_unchanged(task)  # if it changed, that is the cause of any other error too


def _read(task: Task) -> PageResult:
    from sudoku_lens.desk import photo  # Typed puzzles start sooner without OpenCV.

    with _logged(task.verbose) as lines:
        pixels = load(task.path, task.kind, task.page)
        read = partial(photo.read, pixels, task.ocr, in_book=task.in_book)
        result = read_under(read, task.rules, task.settings)
    return replace(result, source=task.source, page=task.page, log=tuple(lines))


@contextmanager
def _logged(wanted: bool) -> Iterator[list[str]]:
    """The stages' log, kept to travel with the result: the page may be read on another machine."""
    lines: list[str] = []
    if not wanted:
        yield lines
        return

    class Keep(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            lines.append(f"{record.name.removeprefix('sudoku_lens.')}: {record.getMessage()}")

    logger, handler = logging.getLogger("sudoku_lens"), Keep()
    level = logger.level
    logger.setLevel(logging.INFO)
    logger.addHandler(handler)
    try:
        yield lines
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


def _drawn(page: PageResult, task: Task, saved_as: Format) -> bytes:
    try:
        books.write(task.path, task.kind, [page], file := io.BytesIO(), saved_as)
        return file.getvalue()
    finally:
        _check_unchanged(task)


def _check_unchanged(task: Task) -> None:
    if task.version:
        task.version.check(task.path)
