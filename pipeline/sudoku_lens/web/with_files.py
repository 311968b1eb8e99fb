"""Requests that bring files: each is decoded here, and handed to `desk` or `batch`."""

import base64
import io
from dataclasses import replace
from pathlib import Path
from typing import Any

from sudoku_lens.batch import books, inputs, plan, reporting
from sudoku_lens.batch.run import Run
from sudoku_lens.desk import photo
from sudoku_lens.desk.audit import rated
from sudoku_lens.desk.forms import Json, Work, kept_page
from sudoku_lens.desk.modes import Mode, page_in_mode
from sudoku_lens.desk.publish import to_page
from sudoku_lens.files import atomic, versions
from sudoku_lens.files.pictures import images, previews
from sudoku_lens.puzzle.proof import proof
from sudoku_lens.puzzle.rules.choice import AUTO, Choice
from sudoku_lens.vision.locate import checked_corners
from sudoku_lens.web.stream import Job, Records

CHUNK = 3 * 2**18  # bytes of a file in one line


def read(upload: bytes, mode: Mode, corners: Any, choice: Choice, with_preview: bool) -> Json:
    if corners is not None:
        checked_corners(corners)  # before a long wait
    with images.in_turn(upload):
        page = photo.read(images.load(upload), choice=choice, corners=corners)
        page = replace(page_in_mode(page, mode), digest=versions.digest(io.BytesIO(upload)))
        reply = to_page(page).to_dict()
        if with_preview:
            larger = images.load(upload, side=previews.PREVIEW_SIDE)
            reply["preview"] = previews.preview(larger, images.carried_over(upload))
        return reply


def run(paths: list[Path], choice: Choice = AUTO) -> Run:
    return Run(_documents(paths), plan.Options(rules=choice))


def run_for_the_page(work: Work, paths: list[Path]) -> Run:
    """Over the work's sheets if it names any, and else over every page. A book is rated too."""
    documents = _documents(paths)
    is_book = _is_book(documents)
    if work.sheets:
        wanted = {(sheet.file, sheet.number) for sheet in work.sheets}
        documents = [
            replace(document, pages=[page for page in document.pages if (file, page) in wanted])
            for file, document in enumerate(documents)
        ]
        documents = [document for document in documents if document.pages]
    return Run(documents, plan.Options(rated=is_book))


def _documents(paths: list[Path]) -> list[inputs.Document]:
    documents = inputs.gather([str(path) for path in paths])
    if len(documents) == 1 and documents[0].error:
        raise documents[0].error
    return documents


def _is_book(documents: list[inputs.Document]) -> bool:
    return len(documents) > 1 or any(each.is_book or each.length > 1 for each in documents)


def records(job: Job, paths: list[Path]) -> Records:
    """The file and number of each page to come, and then each as a sheet."""
    files = {str(path): file for file, path in enumerate(paths)}
    coming = [
        {"file": files[document.source], "number": number}
        for document in job.run.documents
        for number in document.pages
    ]
    yield {"coming": coming, "book": _is_book(job.run.documents)}
    for page in job.pages():
        yield {"sheet": kept_page(page, files[page.source or ""])}


def book_records(job: Job, path: Path, name: str) -> Records:
    """A PDF's pages as they are solved, then the solved PDF and its report."""
    yield {"pages": job.run.total}
    solved = []
    for page in job.pages():
        solved.append(replace(page, source=name))
        yield {"page": to_page(solved[-1]).to_dict()}
    with atomic.writing(path.with_name("pdf")) as file:
        books.write(str(path), "PDF", solved, file, "PDF")
    job.go_on()
    with atomic.writing(path.with_name("report")) as file:
        reporting.write_report(solved, file, {name: str(path)}, proof(rated(solved)))
    for part in ("pdf", "report"):
        with open(path.with_name(part), "rb") as written:
            while chunk := written.read(CHUNK):
                job.go_on()
                yield {part: base64.b64encode(chunk).decode()}
