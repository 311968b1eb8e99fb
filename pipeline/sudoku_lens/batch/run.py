"""A whole run: each document's pages in order, and its output once they are done."""

import os
from collections.abc import Generator, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from sudoku_lens.batch import books, dispatch, executors, settings
from sudoku_lens.batch.inputs import Document, check_any_page
from sudoku_lens.batch.journal import Journal, path_beside
from sudoku_lens.batch.keeper import Keeper
from sudoku_lens.batch.ledger import Output
from sudoku_lens.batch.outputs import MARKED, protected
from sudoku_lens.batch.plan import Options, tasks, version_of
from sudoku_lens.batch.shelf import Shelf
from sudoku_lens.batch.task import Done, Task
from sudoku_lens.errors import (
    Changed,
    SudokuLensError,
    Unsupported,
    UsageError,
    WouldReplace,
    WriteFailed,
)
from sudoku_lens.files import atomic
from sudoku_lens.files.formats import format_of
from sudoku_lens.puzzle.fields import Problem
from sudoku_lens.puzzle.numbering import numbered
from sudoku_lens.puzzle.verdict import PageResult, failed

NEED_NO_WORKER = "TEXT", "VIDEO"  # for their pages


class Run:
    """Iterating gives each page, and for a file that fails as a whole a page numbered None."""

    def __init__(
        self,
        documents: list[Document],
        options: Options,
        spared: Sequence[str | Path] = (),
        beside: Path | None = None,
    ) -> None:
        """`spared` are the command's other files, which the journal must keep clear of.

        It lies `beside` that name if the run writes no picture or book.
        """
        self.options = options
        tried: set[Path] = set()
        self.documents = [_writable(document, tried) for document in documents]
        self.written: list[Path] = []
        self.spared: list[Path] = []  # earlier outputs that were left, as nothing was read
        self._working = executors.INLINE
        self._pictures = [d for d in self.documents if d.kind not in NEED_NO_WORKER and not d.error]
        self._count = sum(len(document.pages) for document in self._pictures)
        outputs = [document.output for document in self._pictures if document.output]
        outputs = outputs or [*filter(None, [beside])]
        self.journal = None
        self.keeper = Keeper(options.kept) if options.kept else None
        self._current: set[Path] = set()  # pictures of a kept run that need no drawing
        if outputs and self._count > 1 and not self.keeper:  # A kept run needs no journal.
            self.journal = Journal(path_beside(outputs, [*protected(documents), *outputs, *spared]))
        self._outputs = self._checked_outputs()
        for folder in {output.parent for output in outputs}:
            atomic.sweep(folder)
        self.documents = [_watched(document, options) for document in self.documents]
        check_any_page(self.documents)
        self.options = replace(options, settings=settings.placed(options.settings, self.documents))
        self.total = sum(len(document.pages) for document in self.documents)

    def _checked_outputs(self) -> dict[Path, Output]:
        outputs, drawn = {}, self.journal.pictures() if self.journal else set()
        for document in self.documents:
            if document.output and document.pages and not document.error:
                output = outputs[document.output] = self._output(document, document.output)
                if drawn and (digest := output.digest()) and (document.source, digest) in drawn:
                    output.remember(digest)
                output.check()
                _check_pages_can_be_kept(document, output)
        return outputs

    def _output(self, document: Document, path: Path) -> Output:
        version = version_of(document) if document.is_book else None
        edition = f"{self.options.command} {version.digest}" if version else None
        return Output(path, MARKED, (document.identity,), edition, self.options.force)

    @property
    def resumed(self) -> int:
        return self.journal.recalled if self.journal else 0

    def interrupt(self) -> None:
        """Have the page that is being waited for fail at once. Any thread may call this."""
        self._working.stop()

    def __iter__(self) -> Generator[PageResult, None, None]:
        finished = False
        try:
            with self._pool() as pool:
                self._working = pool
                planned = tasks(self.documents, self.options)
                if self.keeper:
                    planned = map(self._unless_drawn, self.keeper.known(planned, pool))
                results = numbered(dispatch.results(planned, pool, self._keep, self.journal))
                whole = True
                for document in self.documents:
                    whole &= yield from self._deliver(document, results)
                    if document.cut:
                        yield failed(document.source, None, document.cut)
            finished = whole  # if a book could not be written, its pages are worth keeping
        finally:
            if self.journal:
                self.journal.close(finished)
            if self.options.kept:
                self.options.kept.close()

    def _unless_drawn(self, task: Task) -> Task:
        """The task without its picture, if the file there was drawn from just the same."""
        if not task.picture or not self.keeper:
            return task
        output, edition = self._outputs[task.picture], self.keeper.edition(task)
        if self.options.force or not output.was_edition(edition):
            self._outputs[task.picture] = replace(output, edition=edition)
            return task
        self._current.add(task.picture)
        return replace(task, picture=None)

    def _pool(self) -> AbstractContextManager[executors.Pool]:
        options = self.options
        if options.scheduler and self._count:
            return executors.cluster(options.scheduler, options.timeout)
        one_photo = self._count <= 1 and not any(d.is_book for d in self._pictures)
        if one_photo or options.jobs == 0:
            return nullcontext(executors.INLINE)
        return executors.local(options.jobs or executors.cores(), options.timeout)

    def _keep(self, task: Task, done: Done) -> PageResult:
        if not task.picture or done.picture is None:
            return done.page
        try:
            with self._outputs[task.picture].writing() as file:
                file.write(done.picture)
        except WriteFailed as error:
            return replace(done.page, error=Problem(error.code, str(error)))
        return replace(done.page, output=str(task.picture))

    def _deliver(
        self, document: Document, results: Iterator[PageResult]
    ) -> Generator[PageResult, None, bool]:
        """Returns whether nothing of it is left to do."""
        if document.error:
            yield failed(document.source, None, document.error)
            return True
        shelf, shared = Shelf(), document.output if document.one_output else None
        needs_a_puzzle = document.lesson or document.kind == "VIDEO"
        for page in islice(results, len(document.pages)):
            if page.page == document.pages[0]:
                page = replace(page, signed=document.signed)
            if page.error and page.error.code == Changed.code:
                shared = None  # its other pages are of a file that is gone
            if shared and not page.error and (page.verdicts or not needs_a_puzzle):
                page = replace(page, output=str(shared))
                shelf.add(page)
            elif document.output in self._current and not page.error:
                page = replace(page, output=str(document.output))
            elif page.output:
                self.written.append(Path(page.output))
            yield page
        if not shared or not document.pages:
            return True
        try:
            self._write_whole(document, shelf, self._outputs[shared])
        except UsageError:  # the pages are not the file's any more
            yield failed(document.source, None, Changed())
        except SudokuLensError as error:
            yield failed(document.source, None, error)
            return not isinstance(error, WriteFailed)
        return True

    def _write_whole(self, document: Document, shelf: Shelf, output: Output) -> None:
        if not shelf.has_grids and output.holds_something():
            self.spared.append(output.path)
        elif shelf:
            some_unread = len(shelf) < document.length
            earlier = output.path if some_unread and output.is_same_edition() else None
            saved_as, rules = format_of(output.path) or "PNG", self.options.rules
            kind = "TEXT" if document.lesson else document.kind  # A lesson needs no picture.
            with output.writing() as file:
                books.write(document.path, kind, shelf, file, saved_as, earlier, rules)
            self.written.append(output.path)


def _watched(document: Document, options: Options) -> Document:
    if document.kind != "VIDEO" or document.error:
        return document
    if not options.videos:
        return replace(document, error=Unsupported("A video is read by sudoku-lens solve."))
    from sudoku_lens.batch import films  # It needs OpenCV.

    return films.watched(document, options)


def _check_pages_can_be_kept(document: Document, output: Output) -> None:
    """Pages that are not read keep their marks, but only from a book of the same file."""
    in_part = document.is_book and len(document.pages) < document.length
    if in_part and output.holds_something() and not (output.force or output.is_same_edition()):
        raise WouldReplace(
            f"{output.path} was made by another command, or from another version of the book, so "
            "its other pages cannot be kept: read them all, or choose another name."
        )


def _writable(document: Document, tried: set[Path]) -> Document:
    """A folder that is among those `tried` has taken a file."""
    if document.output and (document.is_book or document.output.parent not in tried):
        size = 0
        with suppress(OSError):
            size = os.path.getsize(document.path) if document.is_book else 0
        try:
            atomic.check_writable(document.output, size)
            tried.add(document.output.parent)
        except WriteFailed as error:
            return replace(document, error=error, pages=(1,))
    return document
