"""The Python API: thin doors to the stages. Each imports what it needs when called."""

import os
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from sudoku_lens.decide import coach, verdict
from sudoku_lens.errors import BadPuzzle, Timeout, UsageError
from sudoku_lens.load import text
from sudoku_lens.results import Page, Puzzle
from sudoku_lens.solve import search

if TYPE_CHECKING:
    from PIL.Image import Image

    from sudoku_lens.load.images import Source

StrPath = str | os.PathLike[str]
Grid = str | Sequence[Sequence[int]]


def solve_image(
    image: "Source", *, ocr: str = "builtin", corners: Sequence[Sequence[float]] | None = None
) -> Page:
    """Every puzzle in a picture: a path, a file's bytes, a Pillow image, or a grey or RGB array.

    With `corners`, four (x, y) points in any order, only the grid within them is read.
    """
    from sudoku_lens.load import images
    from sudoku_lens.locate import checked_quad
    from sudoku_lens.page import solve_page
    from sudoku_lens.read import engine

    quad = None if corners is None else checked_quad(corners)
    source = os.fspath(image) if isinstance(image, str | os.PathLike) else None
    return Page(source=source, puzzles=solve_page(images.load(image), engine(ocr), quad))


def solve_pages(
    paths: StrPath | Iterable[StrPath],
    *,
    pages: str | None = None,
    ocr: str = "builtin",
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Generator[Page, None, None]:
    """The pages of pictures, PDFs, text files and folders, in order, as they are solved.

    A file or page that fails comes with its `error` set. `jobs` is the number of worker
    processes: by default one a core, and 0 for none. Closing the generator stops them.
    """
    from sudoku_lens.batch import inputs, run

    if jobs is not None and jobs < 0:
        raise UsageError("jobs must be 0 or more.")
    paths = [paths] if isinstance(paths, str | os.PathLike) else paths
    documents = inputs.gather([os.fspath(path) for path in paths], pages)
    options = run.Options(ocr=ocr, jobs=jobs, scheduler=scheduler)
    with closing(iter(run.Run(documents, options))) as results:
        yield from results


def count_pages(path: StrPath) -> int:
    """How many pages `solve_pages` gives for a file or folder."""
    from sudoku_lens.batch import inputs

    documents = inputs.gather([os.fspath(path)])
    if len(documents) == 1 and documents[0].error:
        raise documents[0].error
    return sum(document.length for document in documents)


def solve_grid(grid: Grid) -> Puzzle:
    """The verdict on one typed puzzle: text in any accepted form, or nine rows of nine numbers."""
    typed = _typed(grid)
    return verdict.judge(Puzzle(status="unsure", givens=typed.givens, entries=typed.entries))


def solutions(grid: Grid) -> Iterator[str]:
    """Every solution of a typed puzzle, as it is found."""
    return _within_budget(search.solutions(_typed(grid).givens))


def correct(
    puzzle: Puzzle,
    *,
    givens: Mapping[str, str | int] | None = None,
    entries: Mapping[str, str | int] | None = None,
) -> Puzzle:
    """The verdict once cells are overruled or confirmed, as in `givens={"r3c4": 7}`; 0 clears."""
    return verdict.correct(puzzle, givens or {}, entries or {})


def check(puzzle: Puzzle | Grid) -> Puzzle:
    """The puzzle with its `mistakes` and `remaining`, and without its solution."""
    return coach.check(puzzle if isinstance(puzzle, Puzzle) else solve_grid(puzzle))


def hint(puzzle: Puzzle | Grid) -> Puzzle:
    """Like `check`, with the easiest next step in `hint`."""
    return coach.hint(puzzle if isinstance(puzzle, Puzzle) else solve_grid(puzzle))


def draw(image: "Source", result: Page | Puzzle) -> "Image":
    """An upright RGB copy of the picture, with whatever the result holds drawn on it."""
    from sudoku_lens.load import images
    from sudoku_lens.render import picture

    page = result if isinstance(result, Page) else Page(puzzles=(result,))
    return picture.draw(images.load_full(image, page.page or 1), page.puzzles)


def write_book(source: StrPath, pages: Iterable[Page], output: StrPath) -> None:
    """Save a copy of a PDF or TIFF with its pages' results drawn in."""
    from sudoku_lens.batch import books, outputs

    outputs.refuse_overwriting([os.fspath(source)], [Path(output)])
    books.write_book(os.fspath(source), pages, Path(output))


def write_report(pages: Iterable[Page], output: StrPath, *, source: StrPath | None = None) -> None:
    """Save an HTML page for review. Crops come from `source`, or else from each page's own."""
    from sudoku_lens.batch import books, outputs

    pages = list(pages)
    files = {page.source: os.fspath(source or page.source or "") for page in pages}
    outputs.refuse_overwriting(files.values(), [Path(output)])
    books.write_report(pages, Path(output), files)


def _typed(grid: Grid) -> text.Typed:
    try:
        rows = grid if isinstance(grid, str) else "\n".join(",".join(map(str, r)) for r in grid)
    except TypeError as error:
        raise BadPuzzle("A grid is text, or nine rows of nine numbers.") from error
    return text.parse_one(rows)


def _within_budget(found: Iterator[str]) -> Iterator[str]:
    try:
        yield from found
    except search.OutOfBudget as error:
        raise Timeout("The search ran out of budget, so more solutions may exist.") from error
