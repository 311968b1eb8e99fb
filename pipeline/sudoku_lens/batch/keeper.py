"""A run with `--keep`: tell each page by its content, read the new ones, and correct them all."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from sudoku_lens import deadline
from sudoku_lens.batch import dispatch, records
from sudoku_lens.batch.executors import INLINE, Pool
from sudoku_lens.batch.kept import Kept, Notes, Place
from sudoku_lens.batch.saved import unrated
from sudoku_lens.batch.settings import apply, own_rules
from sudoku_lens.batch.task import Done, Task, perform
from sudoku_lens.errors import SudokuLensError, UsageError
from sudoku_lens.files.pages import load
from sudoku_lens.puzzle.typed import Typed
from sudoku_lens.puzzle.verdict import PageResult, failed


class Identified(NamedTuple):
    task: Task
    notes: Notes | None  # as they are to be; None for a page that could not be looked at
    is_news: bool = False  # its line is to be written, even if the notes are as they were


class Keeper:
    def __init__(self, kept: Kept) -> None:
        self._kept = kept
        self.recalled = 0  # pages that were not read again
        self.corrected = 0  # pages

    @cached_property
    def _program(self) -> str:
        return records.program()

    def known(self, tasks: Iterable[Task], pool: Pool) -> Iterator[Task]:
        """The same tasks, each with its page `known` and corrected."""
        contents = dispatch.in_order(((task, self._content(task, pool)) for task in tasks), pool)
        readings = (self._reading(task, content, pool) for task, content in contents)
        for identified, future in dispatch.in_order(readings, pool):
            done = dispatch.outcome(identified.task, future)
            yield self._corrected(identified, done.page if isinstance(done, Done) else done)

    def edition(self, task: Task) -> str:
        """A digest of all that the picture of a task with a known page is drawn from."""
        shown = (
            (each.rules.to_dict(), {**vars(each), "rules": None, "difficulty": None})
            for each in (task.known.verdicts if task.known else ())
        )
        return records.digest(self._program, task.digest, task.command, task.chosen, *shown)

    def _content(self, task: Task, pool: Pool) -> Future[str]:
        if not task.typed and (content := self._kept.content_at(_place(task))):
            return dispatch.ready(content)
        return (INLINE if task.typed else pool).submit(content_of, task)

    def _reading(
        self, task: Task, future: Future[str], pool: Pool
    ) -> tuple[Identified, Future[Done]]:
        """The page before any correction: as it was kept, or else as it is read now."""
        if isinstance(content := dispatch.outcome(task, future), PageResult):
            return Identified(task, None), dispatch.ready(Done(content))
        before = self._kept.notes(self._kept.claim(_place(task), content))
        notes = before.corrected(task.settings).seen_at(_place(task))
        under = " ".join([str(task.rules), *_spelt_rules(notes)])
        # A saved result replaces a reading, as other rules do, unless that was corrected.
        stands = before.is_settled if task.known else notes.is_settled or notes.under == under
        if not (reading := self._kept.reading(notes.content) if stands else None):
            return self._worked(task, replace(notes, under=None if task.known else under), pool)
        self.recalled += notes.content in self._kept.at_first
        page = _as_page_of(task, reading)
        if task.rated and notes.rated_by != self._rater(task):
            return self._worked(replace(task, known=unrated(page)), notes, pool)
        is_renamed = reading.source != task.source and not os.path.exists(reading.source or "")
        return Identified(task, notes, is_renamed), dispatch.ready(Done(page))

    def _worked(self, task: Task, notes: Notes, pool: Pool) -> tuple[Identified, Future[Done]]:
        """Start to read the page, unless it is known, and to rate it if the run needs that."""
        rules = tuple(each for each in notes.corrections if each.what == "rules" and not task.known)
        bare = replace(task, command="solve", settings=rules, picture=None, chosen=None)
        is_light = task.typed or not (bare.needs_pixels or bare.rated)
        notes = replace(notes, rated_by=self._rater(task) if task.rated else None)
        return Identified(task, notes, True), (INLINE if is_light else pool).submit(perform, bare)

    def _corrected(self, identified: Identified, reading: PageResult) -> Task:
        task, notes, _ = identified
        page = reading
        if notes and not reading.error:
            page = self._with_corrections(identified, notes, reading)
        wants_rating = task.rated or task.command == "rate"
        is_rated = wants_rating and notes and notes.rated_by == self._rater(task)
        known = replace(page if is_rated else unrated(page), digest=task.digest)
        return replace(task, known=known, settings=(), rated=task.rated and page != reading)

    def _with_corrections(
        self, identified: Identified, notes: Notes, reading: PageResult
    ) -> PageResult:
        task, before = identified.task, self._kept.notes(notes.content)
        try:
            with deadline.limited(task.timeout):
                page = apply(notes.corrections, reading, task.rules)
        except UsageError:
            raise
        except SudokuLensError as error:
            return failed(task.source, task.page, error, reading.line)
        self.corrected += bool(notes.corrections)
        if identified.is_news or notes != before:
            self._kept.put(notes, reading, page)
        return page

    def _rater(self, task: Task) -> str:
        """A rating holds for one program, and its absence for one limit on time."""
        return records.digest(self._program, float(task.timeout))


def content_of(task: Task) -> str:
    """A digest of what the page shows, whatever file it is in and wherever."""
    if task.typed:
        return _of_typed(task.typed)
    pixels = load(task.path, task.kind, task.page)
    if task.version:
        task.version.check(task.path)
    digest = hashlib.sha256(json.dumps([pixels.size, pixels.rgb.shape]).encode())
    digest.update(pixels.rgb.tobytes())
    return digest.hexdigest()


def _of_typed(typed: Typed) -> str:
    if typed.error:
        raise typed.error
    rules = {name: value for name, value in typed.rules.to_dict().items() if value}
    shown = [typed.givens, typed.entries, rules, typed.candidates, typed.unsure]
    return records.digest(json.dumps(shown, sort_keys=True))


def _place(task: Task) -> Place:
    return task.digest or records.digest(task.source), task.page


def _spelt_rules(notes: Notes) -> Iterator[str]:
    return (f"{position}:{own}" for position, own in sorted(own_rules(notes.corrections).items()))


def _as_page_of(task: Task, reading: PageResult) -> PageResult:
    """It may have been kept from another file, or from another place in this one."""
    page = replace(reading, source=task.source, page=task.page, digest=task.digest, line=None)
    if not task.typed:
        return page
    verdicts = tuple(replace(each, key=task.typed.key) for each in page.verdicts)
    return replace(page, line=task.typed.line, verdicts=verdicts)
