"""Do the documents' pages: in order, with bounded work in flight, resuming if possible."""

import os
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path

from sudoku_lens.batch import books, executors
from sudoku_lens.batch.inputs import Document
from sudoku_lens.batch.journal import Journal
from sudoku_lens.batch.saved import Saved, pages_of
from sudoku_lens.batch.task import Setting, Task, perform
from sudoku_lens.batch.worker import unexpected
from sudoku_lens.decide import verdict
from sudoku_lens.errors import Crashed, SudokuLensError, UsageError, WriteFailed
from sudoku_lens.render import atomic
from sudoku_lens.results import Page, Puzzle, failed

TIMEOUT = 120.0  # seconds for one page; it takes well under one


@dataclass(frozen=True)
class Options:
    command: str = "solve"
    ocr: str = "builtin"
    settings: tuple[Setting, ...] = ()
    saved: Saved | None = None
    jobs: int | None = None  # None: all cores; 0: no worker processes
    scheduler: str | None = None
    timeout: float = TIMEOUT


class Run:
    """Iterating gives each page, and for a file that fails as a whole a page numbered None."""

    def __init__(self, documents: list[Document], options: Options) -> None:
        _check_settings(documents, options.settings)
        self.options = options
        self.documents = [_writable(document) for document in documents]
        self.total = sum(len(document.pages) for document in self.documents)
        self.resumed = 0
        self.written: list[Path] = []
        self._pictures = [d for d in self.documents if d.kind != "TEXT" and not d.error]
        self._count = sum(len(document.pages) for document in self._pictures)
        outputs = [document.output for document in self._pictures if document.output]
        self.journal = Journal(_journal_path(outputs)) if outputs and self._count > 1 else None

    def __iter__(self) -> Generator[Page, None, None]:
        finished = False
        try:
            with self._pool() as pool:
                results = self._results(pool)
                whole = True
                for document in self.documents:
                    whole &= yield from self._deliver(document, results)
            finished = whole  # if a book could not be written, its pages are worth keeping
        finally:
            if self.journal:
                self.journal.close(finished)

    def _pool(self) -> AbstractContextManager[executors.Pool]:
        options = self.options
        if options.scheduler and self._count:
            return executors.cluster(options.scheduler, options.timeout)
        one_photo = self._count <= 1 and not any(d.is_book for d in self._pictures)
        if one_photo or options.jobs == 0:
            return nullcontext(executors.INLINE)
        return executors.local(options.jobs or executors.cores(), options.timeout)

    def _deliver(self, document: Document, results: Iterator[Page]) -> Generator[Page, None, bool]:
        if document.error:
            yield failed(document.source, None, document.error)
            return True
        shelf, book = books.Shelf(), document.output if document.is_book else None
        for page in islice(results, len(document.pages)):
            if book:
                shelf.add(page)
            elif page.output and document.output:
                self.written.append(document.output)
            yield replace(page, output=str(document.output)) if book or page.output else page
        if book and document.pages:
            try:
                books.write_book(document.path, shelf, book)
                self.written.append(book)
            except SudokuLensError as error:
                yield failed(document.source, None, error)
                return not isinstance(error, WriteFailed)
        return True

    def _results(self, pool: executors.Pool) -> Iterator[Page]:
        flying: deque[tuple[Task, Future[Page]]] = deque()
        for task in self._tasks():
            flying.append((task, self._start(task, pool)))
            if len(flying) >= pool.capacity:
                yield _outcome(*flying.popleft())
        while flying:
            yield _outcome(*flying.popleft())

    def _start(self, task: Task, pool: executors.Pool) -> Future[Page]:
        if task.known and not task.picture:
            return executors.INLINE.submit(perform, task)
        journal = self.journal
        if journal is None:
            return pool.submit(perform, task)
        key, recorded = journal.key(task), Future[Page]()
        if page := journal.recall(key):
            self.resumed += 1
            recorded.set_result(page)
            return recorded

        def record(done: Future[Page]) -> None:
            try:
                if not done.result().error:
                    journal.record(key, done.result())
                recorded.set_result(done.result())
            except BaseException as error:  # it belongs to whoever waits for the page
                recorded.set_exception(error)

        pool.submit(perform, task).add_done_callback(record)
        return recorded

    def _tasks(self) -> Iterator[Task]:
        options = self.options
        for document in self.documents:
            if document.error:
                continue
            known = pages_of(document, options.saved) if options.saved is not None else {}
            for page in document.pages:
                yield Task(
                    document.source,
                    document.path,
                    document.kind,
                    page,
                    options.command,
                    options.ocr,
                    tuple(setting for setting in options.settings if setting.page in (None, page)),
                    known.get(page) or _typed_page(document, page),
                    document.output.absolute()
                    if document.output and not document.is_book
                    else None,
                    keep_empty=bool(document.folder),
                )


def _outcome(task: Task, future: Future[Page]) -> Page:
    try:
        return future.result()
    except (UsageError, WriteFailed):  # the second from the journal: no run can go on
        raise
    except SudokuLensError as error:
        return failed(task.source, task.page, error)
    except Exception as error:
        if type(error).__name__ == "KilledWorker":
            return failed(
                task.source, task.page, Crashed("It killed its Dask workers: try it alone.")
            )
        if isinstance(error, CancelledError) or type(error).__module__.startswith("distributed"):
            raise Crashed(executors.LOST) from error  # the journal stays, and no book is written
        return failed(task.source, task.page, unexpected(error))


def _typed_page(document: Document, number: int) -> Page | None:
    if not document.typed:
        return None
    typed = document.typed[number - 1]
    if typed.error:
        return failed(document.source, number, typed.error, typed.line)
    puzzle = verdict.judge(Puzzle(status="unsure", givens=typed.givens, entries=typed.entries))
    return Page(source=document.source, page=number, line=typed.line, puzzles=(puzzle,))


def _writable(document: Document) -> Document:
    if document.output:
        size = 0
        with suppress(OSError):
            size = os.path.getsize(document.path) if document.is_book else 0
        try:
            atomic.check_writable(document.output, size)
        except WriteFailed as error:
            return replace(document, error=error, pages=(1,))
    return document


def _journal_path(outputs: list[Path]) -> Path:
    if len(outputs) == 1:
        return outputs[0].with_name(f"{outputs[0].name}.journal")
    return Path(os.path.commonpath([path.parent for path in outputs]), "sudoku-lens.journal")


def _check_settings(documents: list[Document], settings: tuple[Setting, ...]) -> None:
    if settings and len(documents) > 1:
        raise UsageError("--set and --set-entry take one input: name only the file to correct.")
    for setting in settings:
        if documents[0].error:
            return
        pages = documents[0].pages
        if setting.page is None and len(pages) > 1:
            raise UsageError(
                f"This input has several pages: write p{pages[0]}:1:{setting.cell}=..."
            )
        if setting.page is not None and setting.page not in pages:
            raise UsageError(f"A correction names page {setting.page}, which is not being read.")
