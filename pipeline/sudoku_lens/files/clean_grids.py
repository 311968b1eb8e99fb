"""Puzzles as clean grids: a picture, or a PDF or TIFF with a page for each."""

from collections.abc import Iterable, Iterator
from typing import BinaryIO

from PIL import Image

from sudoku_lens.files.pictures import painting
from sudoku_lens.puzzle.verdict import PageResult, Verdict
from sudoku_lens.render.clean import BORDER, PAPER, PITCH, clean_marks
from sudoku_lens.render.walkthrough import leaves
from sudoku_lens.vision.lattice import Lattice


def write(pages: Iterable[PageResult], file: BinaryIO, kind: str) -> None:
    verdicts = (verdict for page in pages for verdict in page.verdicts)
    if kind == "PDF":
        from sudoku_lens.files.pdf import lessons

        lessons.write(pages, file)
    elif kind == "TIFF":
        steps = (leaf.verdict for verdict in verdicts for leaf in leaves(verdict))
        painting.save_pages(_pictures(steps), file)
    else:
        painting.encode(next(_pictures(verdicts)), file, kind)


def _pictures(verdicts: Iterable[Verdict]) -> Iterator[Image.Image]:
    for verdict in verdicts:
        rows, columns = verdict.rules.layout.rows, verdict.rules.layout.columns
        image = Image.new("RGB", (columns * PITCH + 2 * BORDER, rows * PITCH + 2 * BORDER), PAPER)
        painting.paint(image, Lattice.flat(rows, columns, PITCH, BORDER), clean_marks(verdict))
        yield image
