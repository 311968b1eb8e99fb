"""Add marks to a PDF as vector text and lines, leaving all that it holds as it is."""

import io
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
import pikepdf

from sudoku_lens.errors import Damaged, SudokuLensError
from sudoku_lens.files.earlier import unusable
from sudoku_lens.files.opening import open_file
from sudoku_lens.files.pdf import erasing, numbering, placing
from sudoku_lens.files.pdf.pen import Caption, Drawing, Matrix, Pen, Typeface
from sudoku_lens.files.pdf.positions import remove_positions
from sudoku_lens.puzzle.verdict import PageResult, Verdict
from sudoku_lens.render.colours import MISTAKE, paper_colour
from sudoku_lens.render.marks import Fill
from sudoku_lens.render.overlay import marks
from sudoku_lens.render.reasons import reason
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.lattice import Lattice

NOTE_HEIGHT = 0.02  # of the grid's width
NOTE_LETTERS, NOTE_LINES = 76, 3
MIDDLE = (0.27, 0.27), (0.73, 0.27), (0.73, 0.73), (0.27, 0.73)  # of a cell, clear of any sum


class _Patient(io.BytesIO):
    """Passes writes on, and raises their failure only on closing: qpdf aborts on one it sees."""

    def __init__(self, target: BinaryIO) -> None:
        self._target = target
        self._failure: OSError | None = None

    def write(self, data: Any) -> int:
        try:
            if self._failure is None:
                self._target.write(data)
        except OSError as error:
            self._failure = error
        return len(data)

    def __exit__(self, *_: object) -> None:
        if self._failure:
            raise self._failure


def write(
    source: str, pages: Iterable[PageResult], file: BinaryIO, earlier: Path | None = None
) -> None:
    """A page that is not among `pages`, or has an error, keeps the marks that it has in `earlier`.

    That is our own earlier output of the same source.
    """
    try:
        with numbering.opened(source) as (pdf, pdf_pages), ExitStack() as stack:
            remove_positions(pdf)
            pen, unread = Pen(pdf), dict(pdf_pages)
            for page in (page for page in pages if not page.error):
                unread.pop(number := page.page or 1, None)
                if not page.verdicts:
                    continue
                if number not in pdf_pages:
                    raise Damaged(numbering.TOO_DAMAGED)
                drawings = [
                    (Lattice.of(v.lattice), [*marks(v), *_note(v)], paper_colour(v))
                    for v in page.verdicts
                    if v.lattice
                ]
                _draw(pdf, pen, pdf_pages[number], drawings, [*_changed_cells(page)])
            if earlier and unread:
                _keep_marks(pdf, unread.values(), earlier, stack)
            _save(pdf, file)
    except (pikepdf.PdfError, pikepdf.PasswordError) as error:
        raise Damaged(numbering.TOO_DAMAGED) from error


def _keep_marks(
    pdf: pikepdf.Pdf, pdf_pages: Iterable[pikepdf.Page], earlier: Path, stack: ExitStack
) -> None:
    """`earlier` stays open on the stack, as qpdf copies from it only on saving."""
    try:
        before = stack.enter_context(pikepdf.open(stack.enter_context(open_file(earlier))))
        pairs = zip(pdf.pages, before.pages, strict=True)
        twins = {pdf_page.obj.objgen: twin for pdf_page, twin in pairs}
    except (pikepdf.PdfError, pikepdf.PasswordError, SudokuLensError, ValueError) as error:
        raise unusable() from error
    for pdf_page in pdf_pages:
        form = placing.forms_of(twins[pdf_page.obj.objgen]).get(placing.name_for_marks(pdf_page))
        if isinstance(form, pikepdf.Stream):
            _place(pdf, pdf_page, pdf.copy_foreign(form))


def _changed_cells(page: PageResult) -> Iterator[Array]:
    for verdict in page.verdicts:
        if verdict.lattice:
            yield from (Lattice.of(verdict.lattice).place(c.cell, MIDDLE) for c in verdict.changed)


def _note(verdict: Verdict) -> Iterator[Fill | Caption]:
    """Under a puzzle that has no answers, why not."""
    layout = verdict.rules.layout
    corner, height = layout.cells[-1] - layout.columns + 1, NOTE_HEIGHT * layout.columns
    text = "" if verdict.answered else f"Not solved. {reason(verdict)}"
    for k, line in enumerate(textwrap.wrap(text, NOTE_LETTERS, max_lines=NOTE_LINES)):
        top, right = 1.1 + 1.8 * height * k, layout.columns * len(line) / NOTE_LETTERS
        bottom = top + 1.8 * height
        yield Fill(corner, ((0, top), (right, top), (right, bottom), (0, bottom)), None, 0.85)
        yield Caption(corner, line, MISTAKE, height, 0, top + 1.3 * height)


def write_new(
    pages: Iterable[Sequence[Drawing]],
    size: tuple[int, int],
    file: BinaryIO,
    face: Typeface | None = None,
    title: str = "",
) -> None:
    """A PDF of white pages with these marks."""
    with pikepdf.new() as pdf:
        pen = Pen(pdf, face)
        for drawings in pages:
            _draw(pdf, pen, pdf.add_blank_page(page_size=size), drawings)
        pen.finish()
        if title:
            pdf.docinfo["/Title"] = title
        _save(pdf, file)


def _draw(
    pdf: pikepdf.Pdf,
    pen: Pen,
    pdf_page: pikepdf.Page,
    drawings: Sequence[Drawing],
    erased: Sequence[Array] = (),
) -> None:
    matrix = placing.from_display(pdf_page)
    if (form := pen.form(drawings, matrix, placing.shown_box(pdf_page))) is not None:
        form[placing.AREAS] = [_box(lattice.points, matrix) for lattice, _, _ in drawings]
        if erased:
            form[placing.ERASED] = [_box(cell, matrix) for cell in erased]
        _place(pdf, pdf_page, form)


def _box(displayed: Array, matrix: Matrix) -> placing.Box:
    points = displayed.reshape(-1, 2) @ np.reshape(matrix[:4], (2, 2)) + matrix[4:]
    return np.round([*points.min(axis=0), *points.max(axis=0)], 1).tolist()


def _place(pdf: pikepdf.Pdf, pdf_page: pikepdf.Page, form: pikepdf.Object) -> None:
    if boxes := placing.boxes_in(form.get(placing.ERASED, [])):
        erasing.erase(pdf, pdf_page, boxes)
    placing.place(pdf, pdf_page, form)


def _save(pdf: pikepdf.Pdf, file: BinaryIO) -> None:
    with _Patient(file) as target:
        pdf.save(
            target,
            compress_streams=False,
            fix_metadata_version=False,
            encryption=pdf.is_encrypted,
            deterministic_id=not pdf.is_encrypted,
        )
