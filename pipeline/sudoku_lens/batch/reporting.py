"""A run's report, for whose crops the pages are fetched again."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from functools import lru_cache
from typing import BinaryIO

from sudoku_lens import deadline
from sudoku_lens.batch import belonging, remedies
from sudoku_lens.batch.worker import Worker
from sudoku_lens.errors import SudokuLensError
from sudoku_lens.files import formats, report, versions, video
from sudoku_lens.files.pages import load
from sudoku_lens.puzzle.proof import Proof
from sudoku_lens.puzzle.verdict import PageResult
from sudoku_lens.vision.pixels import Pixels


def write_report(
    pages: Iterable[PageResult],
    file: BinaryIO,
    places: Mapping[str | None, str],
    found: Proof,
    timeout: float = deadline.USUAL_SECONDS,
    job: remedies.Job | None = None,
    corrected: Sequence[tuple[str, str]] = (),
) -> None:
    """`places` says where a source's file is, if not at its name. Another file gives no crops."""
    version = lru_cache(maxsize=1)(versions.version)

    def pixels(page: PageResult) -> Pixels | None:
        deadline.check()
        where = places.get(page.source) or page.source or ""
        with suppress(SudokuLensError):
            kind, number = formats.kind_of(where), page.page or 1
            if page.error or kind == "TEXT":  # what stopped a worker must not stop the report
                return None
            if kind == "VIDEO":
                is_of_it = page.digest == version(where).digest
                return video.frame_at(where, page.time) if is_of_it else None
            if kind == "PDF":  # whose pages may take any time to draw
                picture = _rendered_apart(worker, timeout, where, number)
            else:
                picture = load(where, kind, number)
            if page.digest != version(where).digest:
                with deadline.limited(timeout):
                    belonging.check_picture(page, lambda: picture, None)
            return picture
        return None

    with closing(Worker()) as worker:
        report.write(pages, found, file, pixels, remedies.commands(job, found), corrected)


def _rendered_apart(worker: Worker, timeout: float, path: str, page: int) -> Pixels:
    first: Pixels = worker.call(timeout, _rendered, path, page, False)

    def closer() -> Pixels:
        with suppress(SudokuLensError):
            return worker.call(timeout, _rendered, path, page, True)
        return first

    return replace(first, reload=closer)


def _rendered(path: str, page: int, closely: bool) -> Pixels:
    pixels = load(path, "PDF", page)
    return replace((closely and pixels.sharper) or pixels, reload=None)
