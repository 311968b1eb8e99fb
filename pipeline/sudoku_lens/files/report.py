"""One self-contained HTML page on which to review a run."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import mean
from typing import BinaryIO

from jinja2 import Environment, PackageLoader, StrictUndefined

from sudoku_lens.files.pictures import previews
from sudoku_lens.puzzle.grid import Cells
from sudoku_lens.puzzle.proof import Fault, Proof
from sudoku_lens.puzzle.proof.review import review, worth_a_look
from sudoku_lens.puzzle.verdict import PageResult, Verdict
from sudoku_lens.render import findings, places, terminal
from sudoku_lens.render.plan import Plan, cell_kind
from sudoku_lens.vision.pixels import Pixels
from sudoku_lens.words import printable

MOST_BARS = 400  # in the chart; in a longer book each stands for several puzzles
SIDES = {"top": (-1, 0), "right": (0, 1), "bottom": (1, 0), "left": (0, -1)}

_TEMPLATES = Environment(
    loader=PackageLoader(__package__), autoescape=True, trim_blocks=True, undefined=StrictUndefined
)

Fetch = Callable[[PageResult], Pixels | None]  # a page again, for its crops
Commands = Callable[[PageResult, Fault], list[tuple[str, str]]]  # each after the words for it


@dataclass(frozen=True)
class _Cell:
    classes: Sequence[str] = ()
    symbol: str = ""
    caged: bool = False
    total: int | str = ""


@dataclass(frozen=True)
class _Section:
    title: str
    text: str
    crop: str = ""
    rows: Sequence[Sequence[_Cell]] = ()
    commands: Sequence[tuple[str, str]] = ()  # each with the words that lead to it


@dataclass(frozen=True)
class _Bar:
    score: float
    label: str
    title: str


def write(
    pages: Iterable[PageResult],
    proof: Proof,
    file: BinaryIO,
    pixels: Fetch,
    commands: Commands,
    corrected: Sequence[tuple[str, str]] = (),
) -> None:
    """`pages` is gone through twice. `corrected` says where a person changed what."""
    faulty, doubtful, gridless = review(pages, proof)
    html = _TEMPLATES.get_template("report.html").stream(
        totals=findings.totals(pages, proof),
        proof=proof,
        summary=findings.summary(proof),
        findings=(
            each for page, own in faulty for each in _findings(page, own, pixels(page), commands)
        ),
        corrected=corrected,
        any_doubtful=bool(doubtful),
        doubtful=(each for page in doubtful for each in _doubts(page, pixels(page))),
        bars=_bars(proof),
        any_gridless=bool(gridless),
        gridless=(
            (places.briefly(page, True), page.unread_grids, previews.thumbnail(pixels(page)))
            for page in gridless
        ),
    )
    html.dump(file, "utf-8")


def _findings(
    page: PageResult, faults: list[Fault], picture: Pixels | None, commands: Commands
) -> Iterator[_Section]:
    for fault in faults:
        title, text = findings.heading(fault), printable(findings.message(fault))
        if not fault.item or not fault.place.position:
            yield _Section(title, text, previews.thumbnail(picture))
            continue
        verdict = fault.item.verdict
        crop = previews.crop(picture, verdict, fault.cells)
        yield _Section(title, text, crop, _rows(verdict, fault.cells), commands(page, fault))


def _doubts(page: PageResult, picture: Pixels | None) -> Iterator[_Section]:
    for position, verdict in enumerate(page.verdicts, 1):
        if worth_a_look(verdict):
            title = places.where(page.source, page.page, position, page.line, verdict.number)
            cells = *verdict.worth_a_look, *verdict.mistakes, *(r.cell for r in verdict.repairs)
            cells += tuple(cage.cell for cage in verdict.sum_repairs)
            text, crop = (
                " ".join(terminal.sentences(verdict)),
                previews.crop(picture, verdict, cells),
            )
            yield _Section(title, text, crop, _rows(verdict, ()))


def _bars(proof: Proof) -> list[_Bar]:
    rated = [(item, item.verdict.difficulty) for item in proof.puzzles if item.verdict.difficulty]
    each, bars = -(-len(rated) // MOST_BARS) or 1, []
    for start in range(0, len(rated), each):
        (first, rating), score = rated[start], mean(r.score for _, r in rated[start : start + each])
        place = places.where(*first.place, first.line, first.verdict.number)
        bars.append(_Bar(score, rating.label, place))
    return bars


def _rows(verdict: Verdict, marked: Cells) -> list[list[_Cell]]:
    plan, layout = Plan(verdict.rules), verdict.rules.layout

    def shown(row: int, column: int) -> _Cell:
        if (cell := layout.at(row, column)) is None:
            return _Cell()
        kind, symbol = cell_kind(verdict, cell)
        classes = ["cell", kind, *plan.tags[cell], *["marked"] * (cell in marked)]
        for side, (down, across) in SIDES.items():
            edge = plan.edge((row, column), (row + down, column + across))
            classes += [f"wall-{side}"] * edge.wall + [f"fence-{side}"] * edge.fence
        return _Cell(classes, symbol.strip("."), cell in plan.cages, plan.sums.get(cell, ""))

    return [[shown(row, column) for column in range(layout.columns)] for row in range(layout.rows)]
