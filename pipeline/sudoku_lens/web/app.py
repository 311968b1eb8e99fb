"""The public routes. They keep nothing between requests: each brings what it needs."""

import json
import mimetypes
from contextlib import ExitStack
from pathlib import Path
from typing import Any, cast, get_args

from fastapi import FastAPI, Request, Response
from fastapi.staticfiles import StaticFiles

from sudoku_lens.desk import puzzles
from sudoku_lens.desk.modes import Mode
from sudoku_lens.desk.publish import from_page
from sudoku_lens.errors import SudokuLensError
from sudoku_lens.files.formats import kind_of
from sudoku_lens.files.pictures import images, previews
from sudoku_lens.puzzle.results import Page
from sudoku_lens.puzzle.rules.choice import Choice
from sudoku_lens.web import with_files
from sudoku_lens.web.guard import Guard
from sudoku_lens.web.limits import body, upload
from sudoku_lens.web.page_routes import desk_routes
from sudoku_lens.web.replies import Refusal, json_response
from sudoku_lens.web.stream import Job, Stream
from sudoku_lens.web.threads import FOR_PUZZLES, work
from sudoku_lens.web.uploads import Uploads, room, spool

STATUSES = {"usage": 400, "too_large": 413, "unsupported": 415}


def create_app(token: str | None = None, uploads: Uploads | None = None) -> Guard:
    # Windows may say text/plain, which browsers refuse.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    mimetypes.add_type("image/svg+xml", ".svg")
    images.give_memory_back()
    uploads = uploads or Uploads()
    app = FastAPI(openapi_url=None)
    app.state.uploads = uploads

    @app.exception_handler(SudokuLensError)
    def refuse(request: Request, error: SudokuLensError) -> Response:
        return Refusal(STATUSES.get(error.code, 422), error.code, str(error)).response()

    @app.exception_handler(Refusal)
    def pass_on(request: Request, refusal: Refusal) -> Response:
        return refusal.response()

    @app.post("/api/read")
    async def read(
        request: Request,
        mode: str = "solve",
        corners: str = "",
        preview: str = "",
        rules: str = "auto",
    ) -> Any:
        points = _parse(corners.encode(), "corners") if corners else None
        asked = await body(request), _mode(mode), points, Choice.parse(rules), preview == "1"
        return json_response(await work(request, with_files.read, *asked))

    @app.post("/api/judge")
    async def judge(request: Request, mode: str = "solve", rules: str = "auto") -> Any:
        asked = _parse(await body(request), "the body")
        puzzle = await work(request, puzzles.judged, asked, _mode(mode), rules, threads=FOR_PUZZLES)
        return json_response(puzzle.to_dict())

    @app.post("/api/draw")
    async def draw(request: Request) -> Response:
        line, _, picture = (await body(request)).partition(b"\n")
        page = from_page(Page.from_dict(_parse(line, "the first line")))
        drawn = await work(request, previews.drawn, picture, page, page.page or 1)
        return Response(drawn, media_type="image/jpeg")

    @app.post("/api/book")
    async def book(request: Request, name: str = "book.pdf", rules: str = "auto") -> Response:
        with ExitStack() as cleanup:
            with room():
                path = await spool(upload(request), cleanup.enter_context(uploads.folder()))
            if not path.stat().st_size or kind_of(path) != "PDF":
                raise Refusal(415, "unsupported", "This file is not a PDF.")
            job = Job(await work(request, with_files.run, [path], Choice.parse(rules)), uploads)
            return Stream(job, with_files.book_records(job, path, name), cleanup.pop_all())

    app.include_router(desk_routes(uploads))
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return Guard(app, token)


def _parse(data: bytes, what: str) -> Any:
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise Refusal(400, "usage", f"Expected JSON in {what}.") from error


def _mode(name: str) -> Mode:
    if name not in get_args(Mode):
        raise Refusal(400, "usage", "The mode is solve, check or hint.")
    return cast(Mode, name)
