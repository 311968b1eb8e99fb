"""How much a request may bring, how slowly, and how many of its kind may run at once."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass

from starlette.requests import ClientDisconnect, Request

from sudoku_lens.web.replies import Refusal

MB = 2**20
UPLOAD_SECONDS = 180


@dataclass(frozen=True)
class Limit:
    size: int  # bytes of one request
    at_once: int
    patience: float = 0  # seconds for which one more waits for its turn


PICTURES = Limit(50 * MB, 4)
BOOKS = Limit(200 * MB, 1, patience=2)  # an abandoned book takes a moment to stop
FILES = Limit(200 * MB, 4)
FRAMES = Limit(4 * MB, 4)
PUZZLES = Limit(MB, 8)
LIMITS = {
    "/api/read": PICTURES,
    "/api/draw": PICTURES,
    "/api/judge": PUZZLES,
    "/api/book": BOOKS,
    "/page/file": FILES,
    "/page/read": PICTURES,
    "/page/book": BOOKS,
    "/page/look": PICTURES,
    "/page/whole": PICTURES,
    "/page/corners": PICTURES,
    "/page/save": PICTURES,
    "/page/review": PICTURES,
    "/page/frame": FRAMES,
    "/page/typed": PUZZLES,
    "/page/view": PUZZLES,
    "/page/draft": PUZZLES,
    "/page/blank": PUZZLES,
}


async def upload(request: Request) -> AsyncIterator[bytes]:
    """A request's body, refused as soon as it is known to be too large or too slow."""
    limit, size = LIMITS[request.url.path].size, 0
    too_large = Refusal(413, "too_large", f"The upload is over the limit of {limit // MB} MB.")
    if int(request.headers.get("content-length") or 0) > limit:
        raise too_large
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            async for chunk in request.stream():
                if (size := size + len(chunk)) > limit:
                    raise too_large
                yield chunk
    except (TimeoutError, ClientDisconnect) as error:
        raise Refusal(408, "timeout", "The upload did not finish: try again.") from error


async def body(request: Request) -> bytes:
    return b"".join([chunk async for chunk in upload(request)])
