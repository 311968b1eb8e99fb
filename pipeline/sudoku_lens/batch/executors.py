"""Who does the tasks: this process, local workers or a Dask cluster, behind one `Executor`.

Local and Dask threads alike only hand each task to a `Worker` process of their own. A process
pool would not do: one death there fails every task in flight, and a hung task cannot be stopped.
"""

import os
import queue
import threading
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple

from sudoku_lens.batch.worker import GRACE, Worker
from sudoku_lens.errors import Crashed, UsageError

AHEAD = 4  # tasks in flight for each worker: a slow page holds up none, and memory stays flat
MIN_CLUSTER_TASKS = 64
CONNECT_SECONDS = 10
LOST = "Lost the Dask scheduler: once it is back, the same command does the rest."

_thread = threading.local()


class Pool(NamedTuple):
    submit: Callable[..., Future[Any]]  # takes a function and its arguments
    capacity: int  # how many tasks to keep in flight
    patience: float = 0  # seconds without a finished task, after which its workers are lost
    stop: Callable[[], None] = lambda: None  # fails the tasks in flight; any thread may call it


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _patience(timeout: float) -> float:
    """Enough for a task to be lost with its worker, and done again by another."""
    return 2 * (timeout + GRACE) + CONNECT_SECONDS


def _isolated(timeout: float, function: Callable[..., Any], *arguments: Any) -> Any:
    if not hasattr(_thread, "worker"):  # a Dask thread, whose worker lives as long as it does
        _thread.worker = Worker()
        weakref.finalize(threading.current_thread(), _thread.worker.close)
    return _thread.worker.call(timeout, function, *arguments)


def _at_once(function: Callable[..., Any], *arguments: Any) -> Future[Any]:
    future: Future[Any] = Future()
    try:
        future.set_result(function(*arguments))
    except Exception as error:
        future.set_exception(error)
    return future


INLINE = Pool(_at_once, 1)


@contextmanager
def local(jobs: int, timeout: float) -> Iterator[Pool]:
    workers = [Worker() for _ in range(jobs)]
    # The last to work goes first, so that a few tasks start only one process.
    idle = queue.LifoQueue[Worker]()
    for worker in workers:
        idle.put(worker)

    def call(*arguments: Any) -> Any:
        worker = idle.get()
        try:
            return worker.call(timeout, *arguments)
        finally:
            idle.put(worker)

    def dismiss() -> None:
        for worker in workers:
            worker.close()

    def submit(*arguments: Any) -> Future[Any]:
        return executor.submit(call, *arguments)

    executor = ThreadPoolExecutor(jobs)
    try:
        yield Pool(submit, AHEAD * jobs, _patience(timeout), dismiss)
    finally:
        executor.shutdown(wait=False, cancel_futures=True)
        dismiss()
        executor.shutdown()


@contextmanager
def cluster(address: str, timeout: float) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError as error:
        raise UsageError('A scheduler needs the cluster extra: pip install ".[cluster]"') from error
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise UsageError(
            f"No Dask scheduler answers at {address}: start one, or check the address."
        ) from error
    with client:
        try:
            client.wait_for_workers(1, timeout)
        except TimeoutError as error:
            raise UsageError(f"The scheduler at {address} has no workers: start some.") from error
        executor = client.get_executor(pure=False)

        def submit(*call: Any) -> Future[Any]:
            if client.status != "running":
                raise Crashed(LOST)
            return executor.submit(_isolated, timeout, *call)

        # Workers may still be joining, so leave room for more than there are.
        capacity = max(MIN_CLUSTER_TASKS, AHEAD * sum(client.nthreads().values()))
        yield Pool(submit, capacity, _patience(timeout))
