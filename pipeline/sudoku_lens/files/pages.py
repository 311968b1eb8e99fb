"""The pages of any file of pictures."""

from types import ModuleType
from typing import TYPE_CHECKING

from sudoku_lens.files.formats import PAGED, Format

if TYPE_CHECKING:
    from sudoku_lens.files.pictures.images import Source
    from sudoku_lens.vision.pixels import Pixels


def count_pages(path: str, kind: Format) -> int:
    return _reader(kind).count_pages(path) if kind in PAGED else 1


def load(path: str, kind: Format, page: int) -> "Pixels":
    return _reader(kind).load(path, page)


def load_picture(source: "Source") -> "Pixels":
    """From a file, its bytes, an image or an array."""
    return _reader(None).load(source)


def is_signed(path: str, kind: Format) -> bool:
    return kind == "PDF" and _reader(kind).is_signed(path)


def _reader(kind: Format | None) -> ModuleType:
    """Each kind's library is slow to load, so it is imported only when that kind is met."""
    if kind == "PDF":
        from sudoku_lens.files.pdf import reading

        return reading
    if kind == "CBZ":
        from sudoku_lens.files.scans import cbz

        return cbz
    from sudoku_lens.files.pictures import images

    return images
