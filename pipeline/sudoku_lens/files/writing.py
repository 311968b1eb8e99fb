"""A copy of any kind of file, with its pages' marks. Every door writes through here."""

from collections.abc import Iterable
from pathlib import Path
from typing import BinaryIO

from PIL import Image

from sudoku_lens.files import clean_grids, video
from sudoku_lens.files.formats import Format
from sudoku_lens.files.pictures import images, painting
from sudoku_lens.puzzle.verdict import PageResult


def write(
    source: str,
    kind: Format,
    pages: Iterable[PageResult],
    file: BinaryIO,
    saved_as: Format,
    earlier: Path | None = None,
) -> None:
    """A book's other pages keep the marks that they have in `earlier`, our own copy of it."""
    verdicts = (verdict for page in pages for verdict in page.verdicts)
    if kind == "TEXT":
        clean_grids.write(pages, file, saved_as)
    elif kind in ("PDF", "VIDEO"):
        from sudoku_lens.files.pdf import joining, writing

        if kind == "PDF":
            writing.write(source, pages, file, earlier)
        else:
            frames = (_marked_frame(source, page) for page in pages if page.verdicts)
            file.write(joining.joined(map(joining.as_pdf, frames)))
    elif kind == "CBZ" or kind == saved_as == "TIFF":
        from sudoku_lens.files.scans import writing as scans

        (scans.write_cbz if kind == "CBZ" else scans.write_tiff)(source, pages, file, earlier)
    else:
        with images.in_turn(source):
            painting.encode(
                painting.draw_legibly(images.load_full(source), verdicts), file, saved_as
            )


def _marked_frame(source: str, page: PageResult) -> Image.Image:
    pixels = video.frame_at(source, page.time)
    return painting.draw_legibly(Image.fromarray((pixels.sharper or pixels).rgb), page.verdicts)
