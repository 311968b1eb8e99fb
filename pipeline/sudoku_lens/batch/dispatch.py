"""Hand tasks to a pool and take their results in order, with bounded work in flight."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from typing import TypeVar

from sudoku_lens.batch import executors
from sudoku_lens.batch.journal import Journal
from sudoku_lens.batch.task import Done, Task, perform
from sudoku_lens.errors import Crashed, SudokuLensError, UsageError, WriteFailed, unexpected
from sudoku_lens.puzzle.verdict import PageResult, failed

Item = TypeVar("Item")
Result = TypeVar("Result")
Keep = Callable[[Task, Done], PageResult]  # writes a finished task's picture


def results(
    tasks: Iterable[Task], pool: executors.Pool, keep: Keep, journal: Journal | None
) -> Iterator[PageResult]:
    started = ((task, _start(task, pool, keep, journal)) for task in tasks)
    return (outcome(task, future) for task, future in in_order(started, pool))


def in_order(
    started: Iterable[tuple[Item, Future[Result]]], pool: executors.Pool
) -> Iterator[tuple[Item, Future[Result]]]:
    """Each once it is done. No more are taken, and so started, than the pool has room for."""
    flying = deque[tuple[Item, Future[Result]]]()
    for each in started:
        flying.append(each)
        if len(flying) >= pool.capacity:
            yield _oldest(flying, pool)
    while flying:
        yield _oldest(flying, pool)


def ready(result: Result) -> Future[Result]:
    return executors.INLINE.submit(lambda: result)


def _start(
    task: Task, pool: executors.Pool, keep: Keep, journal: Journal | None
) -> Future[PageResult]:
    if not task.needs_pixels and not task.picture:
        pool, journal = executors.INLINE, None
    if journal and (page := journal.recall(task)):
        return ready(page)
    kept = Future[PageResult]()

    def finish(done: Future[Done]) -> None:
        try:
            page = keep(task, done.result())
            if journal and not page.error:
                journal.record(task, page)
            kept.set_result(page)
        except BaseException as error:  # it belongs to whoever waits for the page
            kept.set_exception(error)

    pool.submit(perform, task).add_done_callback(finish)
    return kept


def _oldest(
    flying: deque[tuple[Item, Future[Result]]], pool: executors.Pool
) -> tuple[Item, Future[Result]]:
    """It is waited for as long as the pool goes on finishing tasks."""
    while not flying[0][1].done():
        unfinished = [future for _, future in flying if not future.done()]
        if not wait([flying[0][1], *unfinished], pool.patience, FIRST_COMPLETED).done:
            raise Crashed(
                f"No worker has finished a page in {pool.patience:g} s: "
                "once they are back, the same command does the rest."
            )
    return flying.popleft()


def outcome(task: Task, future: Future[Result]) -> Result | PageResult:
    """The result, or else the task's page with the error."""
    try:
        return future.result()
    except (UsageError, WriteFailed):  # the second from the journal: no run can go on
        raise
    except SudokuLensError as error:
        return failed(task.source, task.page, error, task.typed.line if task.typed else None)
    except Exception as error:
        if type(error).__name__ == "KilledWorker":
            return failed(
                task.source, task.page, Crashed("It killed its Dask workers: try it alone.")
            )
        if isinstance(error, CancelledError) or type(error).__module__.startswith("distributed"):
            raise Crashed(executors.LOST) from error  # the journal stays, and no book is written
        return failed(task.source, task.page, unexpected(error))
