"""What the page saves: a picture, a whole book, or its report. Nothing is read again.

Every file is written by the code that the command uses.
"""

import io
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path, PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile

from sudoku_lens.batch import books
from sudoku_lens.batch.reporting import write_report
from sudoku_lens.desk.audit import rated
from sudoku_lens.desk.corrections import corrections
from sudoku_lens.desk.forms import Work
from sudoku_lens.desk.modes import TAGS, page_in_mode
from sudoku_lens.desk.stages import as_shown
from sudoku_lens.errors import UsageError
from sudoku_lens.files.formats import ENDINGS, SAVED_AS, Format, kind_of
from sudoku_lens.files.pdf.joining import as_pdf, can_be_joined, joined
from sudoku_lens.files.pictures import images, painting, previews
from sudoku_lens.files.scans import cbz
from sudoku_lens.puzzle.proof import proof
from sudoku_lens.puzzle.verdict import PageResult

MEDIA_TYPES = {
    "JPEG": "image/jpeg",
    "PNG": "image/png",
    "WEBP": "image/webp",
    "TIFF": "image/tiff",
    "PDF": "application/pdf",
    "CBZ": "application/vnd.comicbook+zip",
}


class Part(NamedTuple):
    """One of a book's files."""

    name: str
    path: Path
    kind: Format
    pages: list[PageResult]  # those that could be read; the others are among the findings


def saved(work: Work, paths: list[Path]) -> tuple[bytes, str]:
    """The file, and its media type. `paths` are those of the work's files."""
    if work.wanted == "picture":
        return _picture(work, paths[0])
    pages = work.pages
    shown = [page_in_mode(page, work.mode) for page in pages]
    if work.wanted == "report":
        places: dict[str | None, str] = dict(zip(work.sources, map(str, paths), strict=True))
        corrected = [(each.where, each.text) for each in corrections(work, pages)]
        found, report = proof(rated(pages)), io.BytesIO()
        write_report(shown, report, places, found, corrected=corrected)
        return report.getvalue(), "text/html"
    parts = [
        Part(file.name, path, kind_of(path), read)
        for file, source, path in zip(work.files, work.sources, paths, strict=True)
        if (read := [page for page in shown if page.source == source and not page.error])
    ]
    if not parts:
        raise UsageError("No page of this book could be read, so there is nothing to save.")
    if len(parts) == 1 and (work.wanted == "files" or parts[0].kind == "PDF"):
        return _written(parts[0]), MEDIA_TYPES[_saved_as(parts[0])]
    if work.wanted == "book" and all(can_be_joined(p.path) for p in parts if p.kind == "PDF"):
        return joined(pdf for part in parts for pdf in _as_pdfs(part)), MEDIA_TYPES["PDF"]
    return _zipped(parts, TAGS[work.mode]), "application/zip"


def _picture(work: Work, path: Path) -> tuple[bytes, str]:
    """One page as the screen has it, in the form that its file had."""
    page, kind = as_shown(work), kind_of(path)
    part = Part("", path, kind, [page])
    if kind == "PDF" or (kind == "TEXT" and page.verdicts):
        saved_as: Format = "PDF" if kind == "PDF" else "PNG"
        return _written(part, saved_as), MEDIA_TYPES[saved_as]
    source, number = _picture_of(part, page)
    return previews.drawn(source, page, number), MEDIA_TYPES["JPEG"]


def _picture_of(part: Part, page: PageResult) -> tuple[images.Source, int]:
    """What holds a page's picture, and its number there."""
    number = page.page or 1
    return (
        (cbz.page_bytes(str(part.path), number), 1) if part.kind == "CBZ" else (part.path, number)
    )


def _saved_as(part: Part) -> Format:
    return "PDF" if part.kind == "TEXT" else SAVED_AS.get(part.kind, part.kind)


def _written(part: Part, saved_as: Format | None = None) -> bytes:
    file = io.BytesIO()
    books.write(str(part.path), part.kind, part.pages, file, saved_as or _saved_as(part))
    return file.getvalue()


def _zipped(parts: list[Part], tag: str) -> bytes:
    """Each file as the command would write it."""
    file, taken = io.BytesIO(), set[str]()
    with ZipFile(file, "w") as archive:
        for part in parts:
            stem = PurePosixPath(re.split(r"[/\\]", part.name)[-1]).stem
            ending = ENDINGS[_saved_as(part)][0]
            names = (f"{stem}{f'-{n}' * (n > 1)}.{tag}{ending}" for n in count(1))
            name = next(name for name in names if name.casefold() not in taken)
            taken.add(name.casefold())
            archive.writestr(name, _written(part))
    return file.getvalue()


def _as_pdfs(part: Part) -> Iterator[bytes]:
    if _saved_as(part) == "PDF":
        yield _written(part)
        return
    for page in part.pages:
        with images.in_turn(*(source := _picture_of(part, page))):
            pdf = as_pdf(painting.draw(images.load_full(*source), page.verdicts))
        yield pdf
