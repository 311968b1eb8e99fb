"""Which files of a folder are pages, and which are passed over."""

import os
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from sudoku_lens.errors import SudokuLensError
from sudoku_lens.files.atomic import DRAFT
from sudoku_lens.files.formats import PICTURE_ENDINGS, sniff
from sudoku_lens.files.names import is_litter, natural
from sudoku_lens.files.opening import open_file

# Not every ZIP is a book, and a phone saves a short video beside each photo.
NOT_PAGES = "TEXT", "CBZ", "VIDEO"
OUR_OUTPUT = re.compile(r".*\.(solved|checked|hint)\.\w+")
PAGE_ENDINGS = re.compile(rf"\.({PICTURE_ENDINGS}|pdf|cbz|sd[km]|ss|opensudoku)$", re.I)


@dataclass
class Listing:
    pages: list[str] = field(default_factory=list)  # and subfolders that cannot be listed
    passed_over: list[str] = field(default_factory=list)


def listing(folder: str, is_own_output: Callable[[str], bool]) -> Listing:
    """In natural order."""
    found = Listing()
    for path, wanted in _walk(folder):
        (found.pages if wanted and not is_own_output(path) else found.passed_over).append(path)
    return found


def _walk(folder: str) -> Iterator[tuple[str, bool]]:
    """Each file, and whether to read it. Links to folders are not followed, as they may loop."""
    try:
        with os.scandir(folder) as scan:
            entries = sorted(scan, key=lambda entry: (natural(entry.name), entry.name))
    except OSError:
        yield folder, True
        return
    for entry in entries:
        if is_litter(entry.name) or DRAFT.fullmatch(entry.name):
            continue
        if entry.name.startswith(".") or OUR_OUTPUT.fullmatch(entry.name):
            yield entry.path, False
        elif os.path.isdir(entry.path) and not _is_link(entry.path):
            yield from _walk(entry.path)
        else:
            named = PAGE_ENDINGS.search(entry.name) and not os.path.isdir(entry.path)
            yield entry.path, bool(named or _is_picture(entry.path))


def _is_link(path: str) -> bool:
    """Whether it leads elsewhere. A junction on Windows does, and is no symbolic link."""
    folder, name = os.path.split(path)
    return Path(os.path.realpath(path)) != Path(os.path.realpath(folder), name)


def _is_picture(path: str) -> bool:
    try:
        with open_file(path) as file:
            return sniff(file) not in NOT_PAGES
    except SudokuLensError:
        return False
