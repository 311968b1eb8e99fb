"""What the arguments name: files, folders of pages, standard input or a typed puzzle."""

import glob
import io
import os
import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from types import ModuleType
from typing import BinaryIO

from sudoku_lens.batch import folders
from sudoku_lens.batch.ledger import NAMELESS
from sudoku_lens.errors import BadPuzzle, NotFound, SudokuLensError, Unsupported, UsageError
from sudoku_lens.files import atomic
from sudoku_lens.files.formats import Format, sniff
from sudoku_lens.files.names import natural, unescaped
from sudoku_lens.files.opening import open_file
from sudoku_lens.files.pages import count_pages, is_signed
from sudoku_lens.puzzle.typed import Typed
from sudoku_lens.puzzle.verdict import PageResult


@dataclass(frozen=True)
class Document:
    source: str  # as given
    name: Path  # for its output: the file's name, after its subfolders if found in a folder
    path: str = ""
    kind: Format = "TEXT"
    length: int = 1  # all its pages
    pages: Sequence[int] = (1,)  # those to read
    typed: tuple[Typed, ...] = ()
    folder: str | None = None  # the argument under which it was found
    error: SudokuLensError | None = None
    output: Path | None = None
    passed_over: tuple[str, ...] = ()  # the files of that folder which are not read
    signed: bool = False
    lesson: bool = False  # its output is a PDF of clean grids and words, and no copy of it
    ranges: tuple[range, ...] = ()  # of the pages that were asked for, if not all
    filmed: tuple[PageResult, ...] = ()  # a video's pages, once it has been watched
    cut: SudokuLensError | None = None  # why a video ended too soon

    @property
    def identity(self) -> str:
        """By which the ledger knows it again."""
        return NAMELESS if self.source == "-" or not self.path else self.path

    @property
    def one_output(self) -> bool:
        """Whether its output is written from all its pages at once."""
        return self.is_book or self.kind in ("TEXT", "VIDEO") or self.lesson

    @property
    def is_book(self) -> bool:
        return self.kind in ("PDF", "CBZ") or (self.kind == "TIFF" and self.length > 1)


def gather(
    arguments: Sequence[str],
    wanted: str | None = None,
    spool: Path | None = None,
    is_own_output: Callable[[str, str], bool] | None = None,
) -> list[Document]:
    """A bad input becomes a document with an error. Standard input is kept in `spool`.

    `is_own_output` takes a folder and a file in it, which the last run of this job may have left.
    """
    ranges = page_ranges(wanted) if wanted is not None else None
    documents = []
    for argument in arguments:
        if os.path.isdir(argument):
            found = _folder(argument, len(arguments) > 1, is_own_output)
            if ranges and all(document.length == 1 and not document.is_book for document in found):
                documents += [found[number - 1] for number in _select(ranges, len(found), argument)]
                continue
        elif argument == "-" and spool:
            with atomic.guarded(spool), open(spool, "wb") as file:
                shutil.copyfileobj(sys.stdin.buffer if sys.stdin else io.BytesIO(), file)
            found = [_file(Document("-", Path("stdin"), str(spool)))]
        elif not os.path.lexists(argument) and is_puzzle(argument):
            found = [_typed(Document(argument.strip(), Path("puzzle")), argument)]
        else:
            found = [
                _file(Document(argument, Path(Path(argument).name), os.path.abspath(argument)))
            ]
        for document in found:
            document = replace(document, ranges=tuple(ranges)) if ranges else document
            is_counted = ranges and not document.error and document.kind != "VIDEO"
            documents.append(with_pages(document, document.length) if is_counted else document)
    check_any_page(documents)
    return documents


def with_pages(document: Document, length: int) -> Document:
    """With those that were asked for, of so many."""
    pages = _select(document.ranges, length, None) if document.ranges else range(1, length + 1)
    return replace(document, length=length, pages=pages)


def check_any_page(documents: list[Document]) -> None:
    if documents and not any(document.pages for document in documents):
        longest = max(document.length for document in documents)
        raise UsageError(f"There are no such pages: the last page is {longest}.")


def expanded(arguments: Sequence[str]) -> Iterator[str]:
    """With the files that `*.jpg` stands for, as the shells of Windows leave that to us."""
    for argument in map(unescaped, arguments):
        is_pattern = re.search("[*?]", argument) and not os.path.lexists(argument)
        found = glob.glob(argument.replace("[", "[[]")) if is_pattern else []
        yield from sorted(found, key=natural) or [argument]


def page_ranges(wanted: str) -> list[range]:
    ranges = []
    for part in wanted.replace(" ", "").split(","):
        match = re.fullmatch(r"(\d{1,9})(-(\d{0,9}))?", part)
        first = int(match[1]) if match else 0
        last = int(match[3] or sys.maxsize - 1) if match and match[2] else first
        if not 1 <= first <= last:
            raise UsageError(f"Cannot choose the pages {part!r}: write them like 3-10,14 or 20-.")
        ranges.append(range(first, last + 1))
    return ranges


def _select(ranges: Sequence[range], length: int, folder: str | None) -> list[int]:
    pages = [page for page in range(1, length + 1) if any(page in span for span in ranges)]
    if folder and not pages:
        raise UsageError(f"There are no such pages: the last page of {folder} is {length}.")
    return pages


def is_puzzle(argument: str) -> bool:
    """Rather than an option, or a mistyped name."""
    if re.fullmatch(r"--?[a-z]+(-[a-z]+)?", argument):
        return False
    return _parsers().is_literal(argument)


def _parsers() -> ModuleType:
    from sudoku_lens.files import text  # A photo is solved sooner without them.

    return text


def _file(document: Document) -> Document:
    try:
        with open_file(document.path) as file:
            if (kind := sniff(file)) == "TEXT":
                return _typed(document, file)
        document = replace(document, signed=is_signed(document.path, kind))
        length = count_pages(document.path, kind)
        return replace(document, kind=kind, length=length, pages=range(1, length + 1))
    except SudokuLensError as error:
        return replace(document, error=error)


def _typed(document: Document, given: str | BinaryIO) -> Document:
    text = _parsers()
    content = given if isinstance(given, str) else text.read(given)
    if typed := tuple(text.parse(content)):
        return replace(document, typed=typed, length=len(typed), pages=range(1, len(typed) + 1))
    if re.search(r"\.(txt|csv|sd[km]|ss|jsonl?)$", document.source, re.I) or not document.path:
        return replace(document, error=BadPuzzle(f"No puzzle in this text: {text.FORMS}."))
    message = f"Not a picture or a PDF, and as text it holds no puzzle: {text.FORMS}."
    return replace(document, error=Unsupported(message))


def _folder(
    folder: str, prefixed: bool, is_own_output: Callable[[str, str], bool] | None
) -> list[Document]:
    prefix = Path(os.path.abspath(folder)).name if prefixed else ""
    listed = folders.listing(
        folder, lambda path: bool(is_own_output and is_own_output(folder, path))
    )
    documents = []
    for path in listed.pages:
        name = Path(prefix, os.path.relpath(path, folder))
        documents.append(_file(Document(path, name, os.path.abspath(path), folder=folder)))
    nothing = NotFound("The folder holds no pictures, PDFs or puzzle files.")
    documents = documents or [Document(folder, Path(prefix), folder=folder, error=nothing)]
    passed_over = tuple(listed.passed_over)
    return [replace(document, passed_over=passed_over) for document in documents]
