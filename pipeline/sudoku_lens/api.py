"""The Python API: a thin door to `desk` and `batch`.

What needs OpenCV or Pillow is imported when it is called, so that typed puzzles start without them.
"""

import os
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from sudoku_lens import arguments
from sudoku_lens.arguments import File, StrPath
from sudoku_lens.batch import books, inputs, ledger, outputs, plan, run, settings
from sudoku_lens.batch.kept import Kept
from sudoku_lens.desk import puzzles
from sudoku_lens.desk.audit import rated, to_audits
from sudoku_lens.desk.publish import from_page, to_page
from sudoku_lens.desk.puzzles import Grid
from sudoku_lens.errors import SudokuLensError as SudokuLensError
from sudoku_lens.errors import Unsupported, UsageError, WouldReplace, only_our_errors
from sudoku_lens.files.formats import PAGED, SAVED_AS, kind_of
from sudoku_lens.files.pages import load_picture
from sudoku_lens.puzzle.correct import CandidateChanges, Changes
from sudoku_lens.puzzle.fields import Correction as Correction
from sudoku_lens.puzzle.fields import Hint as Hint
from sudoku_lens.puzzle.fields import Problem as Problem
from sudoku_lens.puzzle.proof import proof
from sudoku_lens.puzzle.proof.results import Audit, Finding
from sudoku_lens.puzzle.results import Page as Page
from sudoku_lens.puzzle.results import Puzzle as Puzzle
from sudoku_lens.puzzle.rules import Rules as Rules
from sudoku_lens.puzzle.rules.choice import Choice
from sudoku_lens.puzzle.verdict import PageResult
from sudoku_lens.render.sheet import Design, contents

if TYPE_CHECKING:
    from PIL.Image import Image

    from sudoku_lens.files.pictures.images import Source


@only_our_errors()
def solve_image(
    image: "Source",
    *,
    ocr: str = "builtin",
    corners: Sequence[Sequence[float]] | None = None,
    rules: str | Iterable[str] = "auto",
) -> Page:
    """Every puzzle in a picture: a path, a file's bytes, a Pillow image, or a grey or RGB array.

    With `corners`, four (x, y) points in any order, only the grid within them is read.
    `rules` such as "2:diagonal" are for one puzzle.
    """
    from sudoku_lens.desk import photo

    source = os.fspath(image) if isinstance(image, str | os.PathLike) else None
    choice, own = settings.parse_rules(arguments.texts(rules))
    if any(each.file or each.page not in (None, 1) for each in own):
        raise UsageError("A picture is one page: place a puzzle's rules as in 2:diagonal.")
    read = partial(photo.read, load_picture(image), ocr, corners=corners)
    result = settings.apply(own, settings.read_under(read, choice, own))
    return to_page(replace(result, source=source, digest=arguments.digest(image)))


class Tracker:
    """Follows the puzzles before a camera. Give it each frame in turn, from one thread."""

    @only_our_errors()
    def __init__(self, *, rules: str = "auto") -> None:
        from sudoku_lens.vision.track.scene import Scene

        self._scene = Scene(Choice.parse(rules))

    @only_our_errors()
    def update(self, frame: "Source") -> Page:
        """The puzzles that this frame shows, as all the frames so far settle them."""
        return to_page(self._scene.update(load_picture(frame)))


def solve_pages(
    paths: File | Iterable[File],
    *,
    pages: str | int | Iterable[int] | None = None,
    ocr: str = "builtin",
    jobs: int | None = None,
    scheduler: str | None = None,
    rules: str | Iterable[str] = "auto",
    keep: StrPath | None = None,
    givens: Changes | None = None,
    entries: Changes | None = None,
    sums: Changes | None = None,
    accept: str | Iterable[str] = (),
) -> Generator[Page, None, None]:
    """The pages of pictures, books, videos, text files and folders, in order, as they are solved.

    A file or page that fails comes with its `error` set. `jobs` is the number of worker
    processes: by default one a core, and 0 for none. Closing the generator stops them.

    `keep` names a file of readings and corrections, which is read and updated. A correction has
    its place as on the command line: `givens={"a.jpg:r3c4": 7}`, `accept="p3:4"`,
    `rules=["auto", "p3:1:diagonal"]`.
    """
    with only_our_errors(), arguments.on_disk(paths) as sources:
        choice, own = settings.parse_rules(arguments.texts(rules))
        changes = (arguments.changes(each) for each in (givens, entries, sums))
        documents = inputs.gather(sources.paths, arguments.pages(pages))
        kept = None if keep is None else arguments.path(keep)
        outputs.refuse_overwriting(outputs.protected(documents), filter(None, [kept]))
        options = plan.Options(
            ocr=ocr,
            rules=choice,
            settings=(*own, *settings.parse_all([*changes, arguments.texts(accept)])),
            kept=Kept(kept) if kept else None,
            videos=True,
            jobs=arguments.jobs(jobs),
            scheduler=scheduler,
        )
        with closing(iter(run.Run(documents, options))) as results:
            for result in results:
                yield to_page(replace(result, source=sources.name(result.source)))


@only_our_errors()
def count_pages(path: File) -> int:
    """How many pages `solve_pages` gives for a file or folder."""
    with arguments.on_disk([path]) as sources:
        documents = run.Run(inputs.gather(sources.paths), plan.Options(videos=True)).documents
    if len(documents) == 1 and documents[0].error:
        raise documents[0].error
    return sum(document.length for document in documents)


@only_our_errors()
def solve_grid(grid: Grid, *, rules: str = "auto") -> Puzzle:
    """The verdict on one typed puzzle.

    It is text in any accepted form, nine rows of nine numbers, or a dict of `givens` and `rules`.
    """
    return puzzles.worked(grid, "solve", rules)


@only_our_errors()
def solutions(grid: Grid, *, rules: str = "auto") -> Iterator[str]:
    """Every solution of a typed puzzle, as it is found."""
    return puzzles.solutions(grid, rules)


@only_our_errors()
def correct(
    puzzle: Puzzle | Grid,
    *,
    givens: Changes | None = None,
    entries: Changes | None = None,
    sums: Changes | None = None,
    candidates: CandidateChanges | None = None,
    rules: str = "auto",
) -> Puzzle:
    """The verdict once cells are overruled or confirmed, as in `givens={"r3c4": 7}`; 0 clears.

    `sums` names a cage by any of its cells. `candidates` replaces those of each cell that it
    names, as in `{"r1c2": [1, 3, 7]}`; an empty list clears.
    """
    return puzzles.worked(puzzle, "solve", rules, (givens, entries, sums, candidates))


@only_our_errors()
def check(puzzle: Puzzle | Grid, *, rules: str = "auto") -> Puzzle:
    """The puzzle with its `mistakes` and `remaining`, and without its solution."""
    return puzzles.worked(puzzle, "check", rules)


@only_our_errors()
def hint(puzzle: Puzzle | Grid, *, nudge: bool = False, rules: str = "auto") -> Puzzle:
    """Like `check`, with the easiest next digit in `hint`; or a `nudge`, which gives no digit."""
    return puzzles.worked(puzzle, "nudge" if nudge else "hint", rules)


@only_our_errors()
def walkthrough(puzzle: Puzzle | Grid, *, rules: str = "auto") -> Puzzle:
    """Like `hint`, with every step to the end in `hint.steps`."""
    return puzzles.worked(puzzle, "walkthrough", rules)


@only_our_errors()
def rate(puzzle: Puzzle | Grid, *, rules: str = "auto") -> Puzzle:
    """The puzzle with its `difficulty`, and without its solution."""
    return puzzles.worked(puzzle, "rate", rules)


@only_our_errors()
def audit(pages: Iterable[Page]) -> Audit:
    """Proof-read these pages as one book, which has the first page's `source`."""
    results = list(rated(_results(pages)))
    if not results:
        return Audit(None, (), ())
    return to_audits(proof(results), {page.source: results[0].source for page in results})[0]


@only_our_errors()
def draw(image: "Source", result: Page | Puzzle) -> "Image":
    """An upright RGB copy of the picture, with whatever the result holds drawn on it.

    It is enlarged if the steps of a hint would be too small to read.
    """
    from sudoku_lens.files.pictures import images, painting

    page = from_page(Page(puzzles=(result,)) if isinstance(result, Puzzle) else result)
    return painting.draw_legibly(images.load_full(image, page.page or 1), page.verdicts)


@only_our_errors()
def write_book(
    source: File, pages: Iterable[Page], output: StrPath, *, force: bool = False
) -> None:
    """Save a copy of a PDF, TIFF or CBZ with its own pages' results drawn in.

    A file at `output` is replaced only if we made it from this source, or with `force`.
    """
    with arguments.on_disk([source]) as sources:
        [path] = sources.paths
        job = (sources.name(path) or ledger.NAMELESS,)
        edition = f"write_book {arguments.digest(path)}"
        book = ledger.Output(arguments.path(output), outputs.MARKED, job, edition, force)
        _check(book, [path])
        earlier = book.path if book.is_same_edition() and not force else None
        if (kind := kind_of(path)) not in (*PAGED, "VIDEO"):
            raise Unsupported(
                "A book is a PDF, a TIFF, a CBZ or a video; for one picture, use draw."
            )
        with book.writing() as file:
            books.write(path, kind, _results(pages), file, SAVED_AS.get(kind, kind), earlier)


@only_our_errors()
def write_report(
    pages: Iterable[Page], output: StrPath, *, source: File | None = None, force: bool = False
) -> None:
    """Save an HTML page for review. Crops come from `source`, or else from each page's own.

    A file at `output` is replaced only if it is our report on these pages' files, or with `force`.
    """
    from sudoku_lens.batch import reporting

    results = list(_results(pages))
    with arguments.on_disk([source] if source else []) as sources:
        files = {page.source: next(iter(sources.paths), page.source or "") for page in results}
        outputs.refuse_overwriting(sources.paths, [arguments.path(output)])
        with _made_from(files, output, "report", force).writing() as file:
            reporting.write_report(results, file, files, proof(rated(results)))


@only_our_errors()
def write_sheet(
    pages: Iterable[Page],
    output: StrPath,
    *,
    paper: str = "a4",
    per_page: int | None = None,
    title: str = "",
    only: str | None = None,
    force: bool = False,
) -> tuple[Finding, ...]:
    """Save these pages' puzzles typeset for print, and then their answers.

    Repeats, and puzzles without exactly one solution, are left out: their findings are returned.
    """
    press, results = books.press(Design.of(paper, per_page, title, only)), list(_results(pages))
    sheet = _made_from([page.source for page in results], output, "sheet", force)
    found = proof(rated(results))
    fit, unfit = contents(found)
    if not fit:
        raise UsageError("No puzzle is fit to print: none has exactly one solution.")
    with sheet.writing() as file:
        press.write(fit, file)
    left_out = {(item, why) for why, items in unfit.items() for item in items}
    faults = [fault for fault in found.faults if (fault.item, fault.code) in left_out]
    books_of = dict.fromkeys(page.source for page in results)
    return to_audits(replace(found, faults=faults), books_of)[0].findings


def _made_from(
    sources: Iterable[str | None], output: StrPath, role: str, force: bool
) -> ledger.Output:
    job = tuple(dict.fromkeys(name or ledger.NAMELESS for name in sources)) or (ledger.NAMELESS,)
    made = ledger.Output(arguments.path(output), role, job, force=force)
    _check(made, filter(None, job))
    return made


def _check(output: ledger.Output, sources: Iterable[str]) -> None:
    outputs.refuse_overwriting(sources, [output.path])
    try:
        output.check()
    except WouldReplace as error:
        raise WouldReplace(f"{error} To replace it, pass force=True.") from None


def _results(pages: Iterable[Page]) -> Iterator[PageResult]:
    return map(from_page, pages if isinstance(pages, Iterable) else [pages])
