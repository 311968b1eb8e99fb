"""Clocks and gauges."""

import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

LENS = [sys.executable, "-m", "sudoku_lens"]


def cpu(action: Callable[[], object]) -> float:
    """CPU seconds, those of finished child processes included."""

    def used() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    start = used()
    action()
    return used() - start


def side_by_side(*actions: Callable[[], object], rounds: int = 5) -> list[float]:
    """Each action's median CPU seconds, taking turns so that both meet the same machine."""
    times = [[cpu(action) for action in actions] for _ in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def wall(*commands: list, stdin: Path | None = None) -> float:
    """Seconds until all the commands, run at once, have ended."""
    start = time.perf_counter()
    with open(stdin or "/dev/null") as source:
        quiet = {"stdin": source, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        statuses = [process.wait() for process in [subprocess.Popen(c, **quiet) for c in commands]]
    if max(statuses) > 1 or min(statuses) < 0:
        raise SystemExit(f"Failed with {statuses}: {commands}")
    return time.perf_counter() - start


def wall_and_peak(command: list) -> tuple[float, float]:
    """Seconds, and the most megabytes that a command and its workers held together."""
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children()]))
        time.sleep(0.05)
    if process.returncode not in (0, 1):
        raise SystemExit(f"Failed with {process.returncode}: {command}")
    return time.perf_counter() - start, peak / 1e6


def report(measure: str, ours: float, theirs: float, unit: str = "ms") -> None:
    scale = 1000 if unit == "ms" else 1
    values = f"{ours * scale:.1f} / {theirs * scale:.1f} {unit}"
    print(f"{measure}: {ours / theirs:.2f}x ({values})", flush=True)
