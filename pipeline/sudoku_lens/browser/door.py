"""Where the page's questions come in. `static/worker.js` is on the other side."""

import json
from typing import Any

from sudoku_lens import deadline
from sudoku_lens.browser import pictures, reading, saving
from sudoku_lens.desk import entry
from sudoku_lens.desk.forms import Filming, Work, parsed
from sudoku_lens.errors import SudokuLensError, only_our_errors

Asked = Any  # the `question`, its `values` as JSON, and any `files` or camera's `frame`
Page = Any  # takes a `part`, a `reply` or a `failure`, and says when it `hasLeft`


async def answer(asked: Asked, page: Page) -> None:
    try:
        with only_our_errors():
            page.reply(await _reply(asked, page))
    except SudokuLensError as error:
        page.failure(error.code, str(error))
    if asked.question in (*entry.OF_PICTURES, "save"):
        pictures.forget()


async def _reply(asked: Asked, page: Page) -> str | pictures.Blob:
    """JSON, or a file."""
    question, request, files = asked.question, asked.values.encode(), [*asked.files]
    if question == "save":
        return await saving.saved(parsed(request, Work), files[0])
    if question == "read":
        async for part in reading.parts(parsed(request, Work), files):
            if await page.hasLeft():
                break
            page.part(json.dumps(part))
        return "null"
    host = pictures.Host()
    if question == "frame":
        host.picture, host.camera = (
            await pictures.decoded(asked.frame),
            parsed(request, Filming).camera,
        )
    elif question in entry.OF_PICTURES:
        host.picture = await pictures.decoded(files[0].blob, files[0].id)
    with deadline.limited() if question == "review" else deadline.limited(deadline.USUAL_SECONDS):
        reply = entry.answer(question, request, host)
    return await host.with_urls(json.dumps(reply))
