"""The one door through which the page reaches `desk`, whatever carries its questions.

A carrier passes on each question by name, with its JSON, and supplies a `Host` for pictures. It
answers `read` and `save` itself, as those are about file formats. `web/static/carrier.js` is the
page's side.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Any, Protocol

from sudoku_lens.desk import corners, live, looks, review, typed, view
from sudoku_lens.desk.forms import (
    Draft,
    File,
    Filming,
    Json,
    Typing,
    Viewing,
    Work,
    parsed,
)
from sudoku_lens.errors import UsageError
from sudoku_lens.puzzle.verdict import PageResult
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.locate import checked_corners
from sudoku_lens.vision.pixels import Pixels


class Host(Protocol):
    """What only a carrier can do: decode and encode pictures, and remember a camera."""

    def pixels(self, file: File, page: int) -> AbstractContextManager[Pixels]:
        """A page of one of the files that the question names."""

    def url(self, picture: Array) -> str:
        """An address at which the page can show it."""

    def filmed(self) -> AbstractContextManager[tuple[live.Camera, Pixels]]:
        """The camera that is asking, and the frame that came with the question."""


def answer(question: str, request: bytes, host: Host) -> Json:
    """Raises a `SudokuLensError` whose message is fit to show."""
    if question in OF_VALUES:
        form, reply = OF_VALUES[question]
        return reply(parsed(request, form))
    if question in OF_PICTURES:
        form, reply_with = OF_PICTURES[question]
        return reply_with(parsed(request, form), host)
    raise UsageError("Not a question that this page asks: reload it.")


def _shown(
    picture_of: Callable[[Pixels, PageResult, looks.Url], Json], work: Work, host: Host
) -> Json:
    page = work.pages[0]
    with host.pixels(work.files[0], page.page or 1) as pixels:
        return picture_of(pixels, page, host.url)


def _corners(work: Work, host: Host) -> Json:
    page, quad = work.pages[0], work.corners or ()
    checked_corners(quad)  # before a long wait
    with host.pixels(work.files[0], page.page or 1) as pixels:
        return corners.framed(pixels, page, quad)


def _frame(asked: Filming, host: Host) -> Json:
    with host.filmed() as (camera, pixels):
        return camera.show(pixels, asked)


# Each question's form, and what answers it.
OF_VALUES: dict[str, tuple[type, Callable[[Any], Json]]] = {
    "typed": (Typing, typed.opened),
    "view": (Viewing, view.viewed),
    "draft": (Draft, view.problem_of),
    "blank": (Work, corners.blank),
    "review": (Work, review.reviewed),
}
OF_PICTURES: dict[str, tuple[type, Callable[[Any, Host], Json]]] = {
    "look": (Work, partial(_shown, looks.look)),
    "whole": (Work, partial(_shown, looks.whole)),
    "corners": (Work, _corners),
    "frame": (Filming, _frame),
}
