"""The page's own routes, which carry its questions to `desk` over HTTP."""

from contextlib import ExitStack

from fastapi import APIRouter, Request, Response

from sudoku_lens.batch import saving
from sudoku_lens.deadline import USUAL_SECONDS
from sudoku_lens.desk import entry
from sudoku_lens.desk.forms import Filming, Work, parsed
from sudoku_lens.web import with_files
from sudoku_lens.web.cameras import Cameras
from sudoku_lens.web.held import HeldFiles
from sudoku_lens.web.host import Host
from sudoku_lens.web.limits import body, upload
from sudoku_lens.web.replies import json_response
from sudoku_lens.web.stream import Job, Stream
from sudoku_lens.web.threads import FOR_PUZZLES, work
from sudoku_lens.web.uploads import Uploads

BOOK_SECONDS = 3600.0  # for work on all of a book's pages, each of which has the usual limit too


def desk_routes(uploads: Uploads) -> APIRouter:
    routes, cameras, held = APIRouter(prefix="/page"), Cameras(), HeldFiles(uploads)

    @routes.put("/file")
    async def hold(request: Request, id: str = "") -> Response:
        await held.receive(id, upload(request))
        return json_response({})

    @routes.post("/read")
    @routes.post("/book")  # the same work, but one at a time
    async def read(request: Request) -> Response:
        asked = parsed(await body(request), Work)
        with ExitStack() as cleanup:
            paths = cleanup.enter_context(held.using(asked.ids))
            in_order = [paths[id] for id in asked.ids]
            job = Job(await work(request, with_files.run_for_the_page, asked, in_order), uploads)
            return Stream(job, with_files.records(job, in_order), cleanup.pop_all())

    @routes.post("/save")
    async def save(request: Request) -> Response:
        asked = parsed(await body(request), Work)
        with held.using(asked.ids) as paths:
            in_order = [paths[id] for id in asked.ids]
            data, kind = await work(request, saving.saved, asked, in_order, seconds=BOOK_SECONDS)
        return Response(data, media_type=kind)

    @routes.post("/look")
    @routes.post("/whole")
    @routes.post("/corners")
    async def of_a_picture(request: Request) -> Response:
        asked = await body(request)
        with held.using(parsed(asked, Work).ids) as paths:
            reply = await work(request, entry.answer, _question(request), asked, Host(paths))
        return json_response(reply)

    @routes.post("/frame")
    async def of_a_frame(request: Request) -> Response:
        asked, _, frame = (await body(request)).partition(b"\n")
        host = Host(feed=cameras.called(parsed(asked, Filming).camera), frame=frame)
        return json_response(await work(request, entry.answer, "frame", asked, host))

    async def of_values(request: Request) -> Response:
        asked = _question(request), await body(request), Host()
        seconds = BOOK_SECONDS if _question(request) == "review" else USUAL_SECONDS
        reply = await work(request, entry.answer, *asked, threads=FOR_PUZZLES, seconds=seconds)
        return json_response(reply)

    for question in entry.OF_VALUES:
        routes.post(f"/{question}")(of_values)
    return routes


def _question(request: Request) -> str:
    return request.url.path.rpartition("/")[2]
