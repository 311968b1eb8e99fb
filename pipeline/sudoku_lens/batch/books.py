"""A file's copy with marks, in which a book takes only the pages that are its own."""

from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from sudoku_lens.batch import belonging
from sudoku_lens.files import versions
from sudoku_lens.files.formats import PAGED, Format
from sudoku_lens.files.pages import count_pages, load
from sudoku_lens.puzzle.rules.choice import AUTO, Choice
from sudoku_lens.puzzle.verdict import PageResult
from sudoku_lens.render.sheet import Design

if TYPE_CHECKING:
    from sudoku_lens.files.pdf.sheet import Press


def write(
    source: str,
    kind: Format,
    pages: Iterable[PageResult],
    file: BinaryIO,
    saved_as: Format,
    earlier: Path | None = None,
    choice: Choice = AUTO,
) -> None:
    from sudoku_lens.files import writing  # A run that draws nothing starts sooner without it.

    own = _own(source, kind, pages, choice) if kind in (*PAGED, "VIDEO") else pages
    writing.write(source, kind, own, file, saved_as, earlier)


def press(design: Design) -> "Press":
    from sudoku_lens.files.pdf.sheet import Press  # Its libraries are slow to load.

    return Press(design)


def _own(
    source: str, kind: Format, pages: Iterable[PageResult], choice: Choice
) -> Iterator[PageResult]:
    version, length = versions.version(source), count_pages(source, kind)
    for page in pages:
        if page.verdicts and page.digest != version.digest:
            if kind == "VIDEO" or (page.page or 1) > length:
                raise belonging.foreign(page, None)
            belonging.check_picture(page, partial(load, source, kind, page.page or 1), None, choice)
        yield page
    version.check(source)
