"""A video as a book, with a page for each distinct puzzle."""

import threading
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from sudoku_lens import deadline
from sudoku_lens.batch import records
from sudoku_lens.batch.inputs import Document, with_pages
from sudoku_lens.batch.kept import Clip, Kept, Notes
from sudoku_lens.batch.plan import Options
from sudoku_lens.batch.worker import Worker
from sudoku_lens.desk import photo
from sudoku_lens.errors import Damaged, SudokuLensError
from sudoku_lens.files import versions, video
from sudoku_lens.puzzle.numbering import numbered
from sudoku_lens.puzzle.rules.choice import Choice
from sudoku_lens.puzzle.verdict import PageResult
from sudoku_lens.vision.film import Film
from sudoku_lens.vision.track.scene import Scene

FRAMES_A_SECOND = 10  # that are looked at, at most
NO_LIMIT = threading.TIMEOUT_MAX / 2  # on a whole video; each frame has the limit of a page


class Watched(NamedTuple):
    pages: list[PageResult]
    cut: str | None  # why it ended too soon


def watched(document: Document, options: Options) -> Document:
    """The document with its pages, which are all read by now."""
    try:
        version = versions.version(document.path)
        recalled = options.kept and _recalled(options.kept, version.digest, options.rules)
        pages, cut = recalled or _apart(document.path, options)
        version.check(document.path)
        if cut and not pages:
            raise Damaged(cut)
    except SudokuLensError as error:
        return replace(document, error=error)
    pages = [
        replace(page, source=document.source, page=number, digest=version.digest)
        for number, page in enumerate(pages or [PageResult()], 1)
    ]
    if options.kept and not recalled:
        _keep(options.kept, pages, Clip(len(pages), str(options.rules), cut))
    document = replace(document, filmed=tuple(pages), cut=Damaged(cut) if cut else None)
    return with_pages(document, len(pages))


def _apart(path: str, options: Options) -> Watched:
    """In a process of its own, so that a video that crashes its decoder costs only itself."""
    arguments = path, options.ocr, options.rules, options.timeout
    if options.jobs == 0:
        return watch(*arguments)
    with closing(Worker()) as worker:
        return worker.call(NO_LIMIT, watch, *arguments)


def watch(path: str, ocr: str, choice: Choice, timeout: float) -> Watched:
    film, scene, before, cut = Film(), Scene(choice), None, None
    try:
        for time, pixels in video.frames(path, FRAMES_A_SECOND):
            seconds = max(time - (time if before is None else before), 1 / FRAMES_A_SECOND)
            with deadline.limited(timeout):
                film.add(time, seconds, scene.update(pixels), pixels)
            before = time
    except Damaged as error:
        cut = str(error)
    # The best frames are read as photos too, for their numbers and what the tracker passed over.
    views = []
    for time in dict.fromkeys(each.time for each in film.puzzles()):
        with deadline.limited(timeout):
            pixels = video.frame_at(path, time)
            views.append(photo.read(pixels, ocr, choice, in_book=True))
            film.add(time, 0, views[-1], pixels)
    for view in numbered(views):
        film.take_numbers(view)
    pages = [PageResult(verdicts=(each.verdict,), time=each.time) for each in film.puzzles()]
    return Watched(pages, cut)


def _recalled(kept: Kept, digest: str, choice: Choice) -> Watched | None:
    """Under other rules it is watched again, unless a page of it was corrected."""
    if not (clip := kept.notes(_content(digest, 1)).clip):
        return None
    contents = [_content(digest, number) for number in range(1, clip.length + 1)]
    pages = [*filter(None, map(kept.reading, contents))]
    is_corrected = any(kept.notes(content).corrections for content in contents)
    holds = len(pages) == clip.length and (is_corrected or clip.rules == str(choice))
    return Watched(pages, clip.cut) if holds else None


def _keep(kept: Kept, pages: list[PageResult], clip: Clip) -> None:
    for number, page in enumerate(pages, 1):
        place = page.digest or "", number
        content = kept.claim(place, _content(*place))
        if not kept.notes(content).corrections:
            kept.put(Notes(content=content, places=(place,), clip=clip), page, page)


def _content(digest: str, number: int) -> str:
    return records.digest(digest, number)
