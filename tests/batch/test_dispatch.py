"""Who does a page, how many are in flight, and what a failure costs."""

import os
import signal
import sys
import threading
from concurrent.futures import CancelledError, Future
from contextlib import closing, nullcontext
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from PIL import Image

import sudoku_lens
from sudoku_lens import SudokuLensError, errors
from sudoku_lens.batch import executors, signals, worker
from tests.support import GIVENS, SOLUTION, picture, posix_only, wait_for

INLINE = executors.INLINE
JOURNAL = Path("solved/sudoku-lens.journal")


@cache
def small():
    return picture(pitch=30)


def scans(count=3):
    """A puzzle, and then blank pages, which are quick to read."""
    os.mkdir("scans")
    for number in range(1, count + 1):
        (Image.new("L", (40, 40), 255) if number > 1 else small()).save(f"scans/{number}.png")
    return "scans"


@pytest.fixture
def pool(monkeypatch):
    """Stands in for the workers. It records its pages, and fails those in `failures`."""
    seen = SimpleNamespace(pages=[], failures={}, jobs=[])

    def submit(function, task):
        seen.pages.append(name := Path(task.source).stem)
        if name not in seen.failures:
            return INLINE.submit(function, task)
        (failed := Future()).set_exception(seen.failures[name])
        return failed

    def local(jobs, timeout):
        seen.jobs.append(jobs)
        return nullcontext(executors.Pool(submit, 2, 60))

    monkeypatch.setattr(executors, "local", local)
    return seen


def codes(result):
    return [page["error"] and page["error"]["code"] for page in result.pages]


def stopped(cli, pool, *options, command="solve"):
    """A run that ends at its third page."""
    pool.failures = {"3": CancelledError()}
    assert cli(command, scans(), *options).status == 3
    pool.failures = {}
    pool.pages.clear()


def test_no_more_pages_are_in_flight_than_the_pool_holds(pool):
    with closing(sudoku_lens.solve_pages(scans(4))) as pages:
        assert [len(pool.pages) for _ in pages] == [2, 3, 4, 4]


def test_workers_are_hired_only_for_several_pictures_or_a_book(pool):
    scans(2), small().save("book.pdf"), Path("a.sdm").write_text(f"{GIVENS}\n{GIVENS}")
    for inputs, jobs in (["scans/2.png", "a.sdm"], 3), ("scans", 0), ("lost.pdf", 3):
        list(sudoku_lens.solve_pages(inputs, jobs=jobs))
    assert pool.jobs == []
    list(sudoku_lens.solve_pages(["a.sdm", "book.pdf"], jobs=3))
    list(sudoku_lens.solve_pages("scans"))
    assert (pool.jobs, pool.pages) == ([3, executors.cores()], ["book", "1", "2"])


@pytest.mark.parametrize(
    ("failure", "code", "advice"),
    [
        (errors.OutOfTime.after(1), "timeout", "after 1 s"),
        (type("KilledWorker", (Exception,), {})(), "crashed", "try it alone"),
        (KeyError("k"), "crashed", "KeyError"),
    ],
)
def test_a_failure_costs_its_own_page(pool, failure, code, advice):
    pool.failures = {"2": failure}
    first, second, third = sudoku_lens.solve_pages(scans())
    assert (first.error, third.error, second.error.code) == (None, None, code)
    assert (advice in second.error.message, second.page) == (True, 1)


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        (errors.UsageError("Misused"), "Misused"),
        (errors.WriteFailed("Full"), "Full"),
        (CancelledError(), "Lost the Dask"),
        (type("Closed", (Exception,), {"__module__": "distributed.comm"})(), "Lost the Dask"),
    ],
)
def test_a_failure_that_no_page_can_escape_ends_the_run(pool, failure, cause):
    pool.failures = {"1": failure}
    with pytest.raises(SudokuLensError, match=cause):
        list(sudoku_lens.solve_pages(scans(2)))


def test_running_out_of_memory_costs_a_page(cli, monkeypatch):
    def exhausted(*_, **__):
        raise MemoryError

    small().save("p.png")
    monkeypatch.setattr("sudoku_lens.desk.photo.solve_page", exhausted)
    assert codes(cli("solve", "p.png", "--json")) == ["too_large"]


@pytest.mark.parametrize("command", ["solve", "check", "hint", "audit"])
def test_a_stopped_run_reads_only_the_rest_and_then_leaves_no_journal(cli, pool, command):
    stopped(cli, pool, command=command)
    result = cli(command, "scans", "--verbose")
    assert (pool.pages, "Resumed with 2 done" in result.err) == (["3"], True)
    assert list(Path().rglob("*.journal")) == []


def test_a_run_that_is_stopped_twice_keeps_the_pages_of_both(cli, pool):
    stopped(cli, pool)
    for name, failing in ("4", "4"), ("5", None):
        Image.new("L", (40, 40), 255).save(f"scans/{name}.png")
        pool.failures, pool.pages[:] = {failing: CancelledError()}, []
        cli("solve", "scans")
    assert pool.pages == ["4", "5"]


@pytest.mark.parametrize("step", ["desk.photo.solve_page", "files.pictures.painting.draw"])
def test_a_page_that_failed_is_tried_again(cli, pool, monkeypatch, step):
    def too_slow(*_, **__):
        raise errors.OutOfTime.after(1)

    with monkeypatch.context() as patched:
        patched.setattr(f"sudoku_lens.{step}", too_slow)
        stopped(cli, pool)
    assert codes(cli("solve", "scans", "--json")) == [None] * 3


@pytest.mark.parametrize(("options", "read"), [([], ["3"]), (["--report", "r.html"], [*"123"])])
def test_another_timeout_matters_only_to_a_rating(cli, pool, options, read):
    stopped(cli, pool, *options)
    cli("solve", "scans", "--timeout", "99", *options)
    assert pool.pages == read


def test_another_program_reads_every_page_again_and_knows_its_pictures(cli, pool, monkeypatch):
    stopped(cli, pool)
    read = Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda p: read(p) + b"." * (p.suffix == ".onnx"))
    monkeypatch.setenv("XDG_STATE_HOME", os.path.abspath("no ledger"))
    assert (cli("solve", "scans").status, pool.pages) == (0, [*"123"])


@pytest.mark.parametrize(
    ("command", "before", "after"),
    [
        ("solve", '"status": "solved"', '"status": "multiple"'),
        ("solve", '"page": 1', '"page": 2'),
        ("solve", GIVENS, GIVENS[:40].ljust(81, ".")),
        ("check", GIVENS, GIVENS[:40].ljust(81, ".")),
        ("hint", '"status": "solved"', '"status": "multiple"'),
        ("hint", '"digit": {}', '"digit": {}'),
    ],
    ids=["status", "page", "givens", "checked givens", "hinted status", "hint"],
)
def test_a_journals_page_that_does_not_add_up_is_read_again(cli, pool, command, before, after):
    stopped(cli, pool, command=command)
    digit = sudoku_lens.hint(GIVENS).hint.digit
    header, first, *rest = JOURNAL.read_text().splitlines(keepends=True)
    changed = first.replace(before.format(digit), after.format(digit % 9 + 1))
    JOURNAL.write_text("".join([header, changed, "[]\n", *rest]))
    cli(command, "scans")
    assert pool.pages == ["1", "3"]


def test_a_picture_that_is_gone_is_drawn_again(cli, pool):
    stopped(cli, pool)
    os.remove("solved/1.solved.png")
    assert (cli("solve", "scans").status, pool.pages) == (0, ["1", "3"])


def test_a_page_without_a_grid_is_copied_only_as_part_of_a_folder(cli, pool):
    assert cli("solve", f"{scans(2)}/2.png", "--json").pages[0]["output"] is None
    assert "Wrote" in cli("solve", "scans").err
    assert sorted(os.listdir("solved")) == ["1.solved.png", "2.solved.png"]


@pytest.mark.parametrize(
    ("source", "ending", "kind"),
    [
        ("p.png", "jpg", "JPEG"),
        ("p.png", "tif", "TIFF"),
        ("p.tif", "png", "PNG"),
        ("p.tif", "tif", "TIFF"),
        (GIVENS, "jpg", "JPEG"),
    ],
)
def test_an_output_has_the_format_of_its_name(cli, source, ending, kind):
    small().save("p.png"), small().save("p.tif")
    [page] = cli("solve", source, "-o", f"out.{ending}", "--json").pages
    with Image.open(page["output"]) as image:
        assert image.format == kind


def test_the_stages_speak_only_when_asked_and_only_once(cli):
    small().save("p.png")
    quiet, told, again, after = (
        cli("solve", "p.png", "--no-image", *["--verbose"] * wanted).err for wanted in (0, 1, 1, 0)
    )
    assert (quiet, after, "Looking for grids" in told) == ("", "", True)
    assert len(again.splitlines()) == len(told.splitlines())


def test_typed_puzzles_keep_their_lines_whether_or_not_they_can_be_read():
    Path("a.sdm").write_text(f"\n{GIVENS}\n{GIVENS[1:]}")
    good, bad = sudoku_lens.solve_pages("a.sdm")
    assert (good.line, good.puzzles[0].solution, good.puzzles[0].difficulty) == (2, SOLUTION, None)
    assert (bad.page, bad.line, bad.error.code) == (2, 3, "bad_puzzle")


@posix_only
def test_a_worker_outlives_errors_is_replaced_when_it_dies_and_ends_when_closed(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS")
    with closing(worker.Worker()) as child:
        pid = child.call(60, os.getpid)
        assert os.getsid(pid) == pid
        assert child.call(60, os.write, 1, b" ") == 1
        assert child.call(60, os.read, 0, 1) == b""
        assert child.call(60, os.getenv, "OPENBLAS_NUM_THREADS") == "1"
        with pytest.raises(errors.BadPuzzle):
            child.call(60, sudoku_lens.solve_grid, "no puzzle")
        with pytest.raises(errors.Crashed, match="ValueError"):
            child.call(60, int, "x")
        assert child.call(60, os.getpid) == pid
        with pytest.raises(errors.Crashed, match="exit status 7"):
            child.call(60, os._exit, 7)
        idle = psutil.Process(child.call(60, os.getpid))
        idle.kill()
        wait_for(lambda: idle.status() == psutil.STATUS_ZOMBIE and idle.num_threads() == 1)
        pid = child.call(60, os.getpid)
    assert not psutil.pid_exists(pid)
    with pytest.raises(errors.Abandoned):
        child.call(60, os.getpid)


def test_a_local_pool_keeps_its_worker_until_it_is_left():
    threads = threading.active_count()
    with executors.local(1, 60) as pool:
        [pid] = {pool.submit(os.getpid).result() for _ in range(2)}
        assert (pid != os.getpid(), pool.capacity > 1, pool.patience > 2 * 60) == (True,) * 3
    assert not psutil.pid_exists(pid)
    wait_for(lambda: threading.active_count() <= threads)
    with executors.local(2, 60) as larger:
        assert larger.capacity == 2 * pool.capacity


@pytest.fixture
def dask(monkeypatch):
    """Stands in for the `distributed` package, and does each task at once."""

    class Client(nullcontext):
        status, threads, workers, tasks = "running", 1, True, 0

        def __init__(self, address, timeout, set_as_default):
            super().__init__()
            assert not set_as_default
            if address != "scheduler":
                raise OSError

        def wait_for_workers(self, count, timeout):
            if count > self.workers:
                raise TimeoutError

        def get_executor(self, pure):
            assert not pure
            return self

        def submit(self, isolated, timeout, *call):
            Client.tasks += 1
            return INLINE.submit(*call)

        def nthreads(self):
            return {"worker": self.threads}

    monkeypatch.setitem(sys.modules, "distributed", SimpleNamespace(Client=Client))
    return Client


def test_a_cluster_gets_the_pictures_and_room_for_more_workers(dask):
    Path("a.sdm").write_text(GIVENS)
    assert len(list(sudoku_lens.solve_pages("a.sdm", scheduler="none is needed"))) == 1
    assert len(list(sudoku_lens.solve_pages(scans(2), scheduler="scheduler"))) == dask.tasks
    for dask.threads, least in (1, 32), (100, 200):
        with executors.cluster("scheduler", 1) as pool:
            assert pool.capacity >= least


def test_a_cluster_that_cannot_work_says_why(dask, monkeypatch):
    def fails(cause, scheduler="scheduler"):
        with pytest.raises(SudokuLensError, match=cause):
            list(sudoku_lens.solve_pages("scans", scheduler=scheduler))

    scans(2)
    fails("No Dask scheduler", "another")
    dask.status = "closed"
    fails("Lost the Dask")
    dask.workers = False
    fails("no workers")
    monkeypatch.setitem(sys.modules, "distributed", None)
    fails("cluster extra")


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_an_ending_signal_unwinds_and_is_then_raised_again(monkeypatch, name):
    number, events = getattr(signal, name), []
    monkeypatch.setattr(signal, "raise_signal", events.append)
    with signals.tidy_on_signals():
        try:
            signal.getsignal(number)(number, None)
            events.append("went on")
        finally:
            events.append("tidied")
    with signals.tidy_on_signals():
        assert (events, callable(signal.getsignal(number))) == (["tidied", number], True)
    assert (len(events), signal.getsignal(number)) == (2, signal.SIG_DFL)


@posix_only
def test_a_signal_that_is_set_aside_stays_so_and_a_thread_touches_none():
    before, seen = signal.signal(signal.SIGHUP, signal.SIG_IGN), []

    def look():
        with signals.tidy_on_signals():
            seen.append([callable(signal.getsignal(n)) for n in (signal.SIGHUP, signal.SIGTERM)])

    try:
        look()
        (thread := threading.Thread(target=look)).start()
        thread.join()
    finally:
        signal.signal(signal.SIGHUP, before)
    assert seen == [[False, True], [False, False]]


def test_an_output_that_cannot_be_written_costs_its_input_before_any_reading(cli, pool):
    small().save("book.pdf", save_all=True, append_images=[small()])
    result = cli("solve", "book.pdf", "-o", "book.pdf/out/", "--json")
    assert (codes(result), pool.pages) == (["write_failed"], [])


def test_a_book_that_cannot_be_finished_keeps_its_journal(cli, pool, monkeypatch):
    def full(*_, **__):
        raise errors.WriteFailed("Full.")

    small().save("book.tif", save_all=True, append_images=[Image.new("RGB", (40, 40), "white")])
    with monkeypatch.context() as patched:
        patched.setattr("sudoku_lens.files.scans.writing.write_tiff", full)
        assert codes(cli("solve", "book.tif", "--json")) == [None, None, "write_failed"]
    result = cli("solve", "book.tif", "--json")
    assert (pool.pages, "Wrote book.solved.tif" in result.err) == (["book"] * 2, True)
    assert [page["output"] for page in result.pages] == ["book.solved.tif"] * 2
