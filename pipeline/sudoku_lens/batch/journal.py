"""The record of finished pages that lets a stopped run go on.

JSON lines: a header with the format's version and a digest of the program, then a page a line
under a key that digests its input's content and its task. Anything that does not match is redone.
"""

import json
import os
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import BinaryIO

from sudoku_lens.batch import records
from sudoku_lens.batch.outputs import is_among
from sudoku_lens.batch.task import Task
from sudoku_lens.desk.publish import from_page, to_page
from sudoku_lens.errors import SudokuLensError
from sudoku_lens.files.atomic import resolved
from sudoku_lens.files.opening import open_file
from sudoku_lens.files.versions import version
from sudoku_lens.puzzle.correct import correct
from sudoku_lens.puzzle.results import Page
from sudoku_lens.puzzle.verdict import PageResult, Verdict

VERSION = 1
START = b'{"journal": '


def path_beside(outputs: list[Path], others: list[str | int | Path]) -> Path:
    """A name that none of the run's `others` has, nor any file but a journal."""
    path = outputs[0].with_name(f"{outputs[0].name}.journal")
    if len(outputs) > 1:
        path = Path(os.path.commonpath([path.parent for path in outputs]), "sudoku-lens.journal")
    names = (path.with_stem(path.stem + f"-{n}" * (n > 1)) for n in count(1))
    return next(name for name in names if not is_among(name, others) and _is_free(name))


def _is_free(path: Path) -> bool:
    with suppress(SudokuLensError), open_file(resolved(path)) as file:
        return START.startswith(file.read(len(START)))
    return not os.path.lexists(resolved(path))


class Journal:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.recalled = 0  # pages
        self._header = json.dumps({"journal": VERSION, "program": records.program()})
        self._earlier: dict[str, str] = {}
        self._is_begun = False
        self._lock = threading.Lock()
        with suppress(OSError), open(resolved(path), "rb") as file:
            if file.readline().rstrip() == self._header.encode():
                self._earlier = {key: line for key, line, _ in _entries(file)}

    def pictures(self) -> set[tuple[str, str]]:
        """Each source, and the digest of its picture, that the stopped run of any release drew."""
        drawn = set()
        with suppress(OSError), open(resolved(self.path), "rb") as file:
            for _, _, entry in _entries(file):
                with suppress(KeyError, TypeError):
                    drawn.add((entry["page"]["source"], entry["drawn"]))
        return drawn

    def recall(self, task: Task) -> PageResult | None:
        with suppress(KeyError, TypeError, ValueError, SudokuLensError):
            line = json.loads(self._earlier[_key(task)])
            page = from_page(Page.from_dict(line["page"]))
            ours = (page.page, page.digest) == (task.page, task.digest)
            if ours and all(map(_holds, page.verdicts)) and line["drawn"] == _drawn(page):
                self.recalled += 1
                return page
        return None

    def record(self, task: Task, page: PageResult) -> None:
        entry = {"key": _key(task), "page": to_page(page).to_dict(), "drawn": _drawn(page)}
        with self._lock:
            if not self._is_begun:
                records.rewrite(self.path, [self._header, *self._earlier.values()])
                self._is_begun = True
            records.append(self.path, json.dumps(entry))

    def close(self, finished: bool) -> None:
        with self._lock, suppress(OSError):
            if finished:
                resolved(self.path).unlink()


def _entries(file: BinaryIO) -> Iterator[tuple[str, str, records.Record]]:
    """Each page's key, line and object. A line without its end was cut off by the stop."""
    for line in file:
        with suppress(KeyError, RecursionError, TypeError, ValueError):
            if line.endswith(b"\n"):
                entry = json.loads(line)
                yield str(entry["key"]), line.decode().rstrip(), entry


def _key(task: Task) -> str:
    """A digest of all that its result depends on, but for the program."""
    known = task.known and to_page(task.known).to_dict()
    # Of the results that are kept, only a rating depends on the time that was allowed.
    timeout = task.timeout if task.rated else 0
    work = replace(task, version=None, known=None, timeout=timeout, verbose=False)
    return records.digest(work, task.digest, known)


def _drawn(page: PageResult) -> str | None:
    """The digest of a page's own picture, which another run may have replaced."""
    with suppress(SudokuLensError):
        return version(resolved(page.output)).digest if page.output else None
    return "missing"


def _holds(verdict: Verdict) -> bool:
    """Whether a recorded answer is the one that its givens have."""
    if not verdict.answered:
        return verdict.solution is None and verdict.advice is None
    solution, advice = correct(verdict, {}, {}).solution, verdict.advice
    if solution is None or verdict.solution not in (None, solution):
        return False
    return advice is None or advice.digit in (None, solution[advice.cell])
