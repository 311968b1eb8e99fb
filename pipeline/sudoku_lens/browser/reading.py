"""The reply to `read`: which pages are coming, and then each as a sheet."""

import io
from collections.abc import AsyncIterator
from dataclasses import replace
from typing import Any, NamedTuple, get_args

from sudoku_lens import deadline
from sudoku_lens.browser import pictures
from sudoku_lens.desk import photo, typed
from sudoku_lens.desk.audit import rated
from sudoku_lens.desk.forms import Json, Work, kept_page
from sudoku_lens.errors import BadPuzzle, SudokuLensError, TooLarge, Unsupported
from sudoku_lens.files import formats, text
from sudoku_lens.files.formats import Format, Picture
from sudoku_lens.puzzle.numbering import NEIGHBOURS, numbered
from sudoku_lens.puzzle.typed import Typed
from sudoku_lens.puzzle.verdict import PageResult, failed

Brought = Any  # a file from the page: its `id`, its `blob`, and its number of `pixels`

MOST_PIXELS = 65_000_000  # A browser decodes a picture whole, in four bytes a pixel.
FOR_A_COMPUTER = {"PDF": "A PDF", "TIFF": "A TIFF", "CBZ": "A CBZ book", "VIDEO": "A video"}


class _Page(NamedTuple):
    file: int
    number: int
    content: Typed | SudokuLensError | None = None  # None: the file is a picture


def needing_a_computer(what: str) -> Unsupported:
    return Unsupported(f"{what} needs Sudoku Lens on a computer.")


async def kind_of(file: Brought) -> Format:
    head = await file.blob.slice(0, formats.HEAD).arrayBuffer()
    return formats.sniff(io.BytesIO(head.to_bytes()))


async def parts(work: Work, files: list[Brought]) -> AsyncIterator[Json]:
    """Of the work's sheets if it names any, and else of every page. A book is rated too."""
    coming = [page for k, file in enumerate(files) for page in await _pages_of(file, k)]
    is_book, wanted = len(coming) > 1, {(sheet.file, sheet.number) for sheet in work.sheets}
    coming = [page for page in coming if not wanted or (page.file, page.number) in wanted]
    yield {"coming": [{"file": p.file, "number": p.number} for p in coming], "book": is_book}

    read: list[PageResult] = []
    settled = numbered(read)  # It looks ahead in the list, so that is kept a few pages longer.
    for done, page in enumerate(coming, 1):
        for ahead in coming[len(read) : done + NEIGHBOURS]:
            read.append(await _read(ahead, files[ahead.file], is_book))
        result = next(settled)
        yield {"sheet": kept_page(next(rated([result])) if is_book else result, page.file)}


async def _pages_of(file: Brought, index: int) -> list[_Page]:
    try:
        kind = await kind_of(file)
        if kind in FOR_A_COMPUTER:
            raise needing_a_computer(FOR_A_COMPUTER[kind])
        if kind in get_args(Picture):
            return [_Page(index, 1)]
        data = (await file.blob.slice(0, text.MAX_BYTES + 1).arrayBuffer()).to_bytes()
        if found := list(text.parse(text.read(io.BytesIO(data)))):
            return [_Page(index, number, each) for number, each in enumerate(found, 1)]
        raise BadPuzzle(f"Not a picture, and as text it holds no puzzle: {typed.ROWS}.")
    except SudokuLensError as error:
        return [_Page(index, 1, error)]


async def _read(page: _Page, file: Brought, in_book: bool) -> PageResult:
    try:
        if isinstance(page.content, SudokuLensError):
            raise page.content
        with deadline.limited(deadline.USUAL_SECONDS):
            if page.content:
                return typed.page_of(page.content, page.number)
            return replace(await _read_picture(file, in_book), page=page.number)
    except SudokuLensError as error:
        return failed(None, page.number, error)


async def _read_picture(file: Brought, in_book: bool) -> PageResult:
    if file.pixels > MOST_PIXELS:
        limit = f"the limit of {MOST_PIXELS // 10**6} megapixels"
        raise TooLarge(f"The picture is over {limit}: save a smaller copy.")
    picture = await pictures.decoded(file.blob, file.id)
    return photo.read(picture.pixels, in_book=in_book)
