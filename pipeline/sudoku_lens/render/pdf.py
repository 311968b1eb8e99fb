"""Add marks to a PDF as vector text and lines, leaving all that it holds as it is."""

import io
import zlib
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Any, BinaryIO

import pikepdf
from pikepdf import Dictionary, Name

from sudoku_lens.errors import Damaged
from sudoku_lens.load.files import open_file
from sudoku_lens.render import atomic
from sudoku_lens.render.marks import Colour, Digit, Fill, Mark, marks, paper_colour
from sudoku_lens.results import Page, Points, Puzzle

# Helvetica is in every PDF viewer. Its digits, in units of the font size:
DIGIT_WIDTH, DIGIT_HEIGHT = 0.556, 0.703
FONT = "/SudokuLens"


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


def write(source: str, pages: Iterable[Page], path: Path) -> None:
    try:
        with open_file(source) as original, pikepdf.open(original) as pdf:
            helvetica = Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica)
            font, sheets = pdf.make_indirect(helvetica), list(pdf.pages)
            save_state = pdf.make_stream(b"q\n")
            for page in pages:
                sheet = sheets[(page.page or 1) - 1]
                if drawing := "".join(_puzzle(sheet, puzzle) for puzzle in page.puzzles):
                    sheet.add_resource(font, Name.Font, Name(FONT))
                    content = f"\nQ q {_from_display(sheet)} cm 1 J 1 j\n{drawing}Q\n".encode()
                    stream = pdf.make_stream(zlib.compress(content), Filter=Name.FlateDecode)
                    sheet.contents_add(save_state, prepend=True)
                    sheet.contents_add(stream)
            with atomic.writing(path) as target, _Patient(target) as file:
                pdf.save(
                    file,
                    compress_streams=False,
                    fix_metadata_version=False,
                    encryption=pdf.is_encrypted,
                    deterministic_id=not pdf.is_encrypted,
                )
    except (pikepdf.PdfError, pikepdf.PasswordError, IndexError) as error:
        message = "The PDF is too damaged to add answers to: print it to a new PDF and use that."
        raise Damaged(message) from error


def _from_display(sheet: pikepdf.Page) -> str:
    """The matrix from points right and down of the displayed page's corner to the page's own."""
    boxes = [[float(value) for value in box.as_list()] for box in (sheet.mediabox, sheet.cropbox)]
    left, bottom = (max(min(box[k], box[k + 2]) for box in boxes) for k in (0, 1))
    right, top = (min(max(box[k], box[k + 2]) for box in boxes) for k in (0, 1))
    return [
        f"1 0 0 -1 {left:.3f} {top:.3f}",
        f"0 1 1 0 {left:.3f} {bottom:.3f}",
        f"-1 0 0 1 {right:.3f} {bottom:.3f}",
        f"0 -1 -1 0 {right:.3f} {top:.3f}",
    ][int(sheet.obj.get("/Rotate", 0)) // 90 % 4]


def _puzzle(sheet: pikepdf.Page, puzzle: Puzzle) -> str:
    if puzzle.lattice is None:
        return ""
    parts = []
    for colour, run in groupby(marks(puzzle), lambda mark: mark.colour or paper_colour(puzzle)):
        parts.append(f"{_colour(colour)} rg {_colour(colour)} RG\n")
        parts += [_mark(sheet, mark, puzzle.lattice) for mark in run]
    return "".join(parts)


def _mark(sheet: pikepdf.Page, mark: Mark, lattice: Points) -> str:
    first = mark.cell + mark.cell // 9
    a, b, c, d = (complex(*lattice[first + step]) for step in (0, 1, 10, 11))
    across, down = (b - a + d - c) / 2, (c - a + d - b) / 2

    def place(x: float, y: float) -> str:
        return _pair((a + b + c + d) / 4 + (x - 0.5) * across + (y - 0.5) * down)

    if isinstance(mark, Digit):
        size = mark.height / DIGIT_HEIGHT
        start = place(mark.x - size * DIGIT_WIDTH / 2, mark.y + mark.height / 2)
        matrix = f"{_pair(across * size)} {_pair(-down * size)} {start}"
        return f"BT {FONT} 1 Tf {matrix} Tm ({mark.text}) Tj ET\n"
    path = " ".join(f"{place(*point)} {'l' if k else 'm'}" for k, point in enumerate(mark.points))
    if isinstance(mark, Fill):
        state = Name(f"{FONT}{round(100 * mark.opacity)}")
        sheet.add_resource(Dictionary(ca=mark.opacity), Name.ExtGState, state)
        return f"q {state} gs {path} f Q\n"
    return f"{abs(across) * mark.width:.2f} w {path} S\n"


def _pair(point: complex) -> str:
    return f"{point.real:.1f} {point.imag:.1f}"


def _colour(colour: Colour) -> str:
    return " ".join(f"{channel / 255:.2f}" for channel in colour)
