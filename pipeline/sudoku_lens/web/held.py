"""The page's files, held for a while so that a book is sent once, and not once for each page."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from sudoku_lens.web.limits import MB
from sudoku_lens.web.replies import Refusal
from sudoku_lens.web.uploads import Uploads, room, spool

IDLE_SECONDS = 15 * 60.0
MOST_BYTES = 400 * MB
MOST_FILES = 5000


class Missing(Refusal):
    """The page sends these files, and asks again."""

    def __init__(self, ids: list[str]) -> None:
        super().__init__(409, "missing", "The files have not been sent.", {"ids": ids})


@dataclass
class _File:
    path: Path
    size: int
    cleanup: ExitStack  # deletes it
    users: int = 0
    expiry: asyncio.TimerHandle | None = None


class HeldFiles:
    """One that is idle is deleted, as is the idlest of too many. Only the event loop calls this."""

    def __init__(self, uploads: Uploads) -> None:
        self._uploads = uploads
        self._files: dict[str, _File] = {}  # the idlest first

    async def receive(self, id: str, chunks: AsyncIterator[bytes]) -> None:
        with ExitStack() as cleanup, room():
            path = await spool(chunks, cleanup.enter_context(self._uploads.folder("held")))
            if id not in self._files:  # Another tab may have sent it meanwhile.
                self._files[id] = _File(path, path.stat().st_size, cleanup.pop_all())
        self._touch(id)
        self._make_room()

    @contextmanager
    def using(self, ids: Sequence[str]) -> Iterator[dict[str, Path]]:
        """Where each lies. None is deleted meanwhile."""
        if missing := [id for id in ids if id not in self._files]:
            raise Missing(missing)
        for id in ids:
            self._files[id].users += 1
        try:
            yield {id: self._files[id].path for id in ids}
        finally:
            for id in ids:
                self._files[id].users -= 1
                self._touch(id)

    def _touch(self, id: str) -> None:
        file = self._files[id] = self._files.pop(id)
        if file.expiry:
            file.expiry.cancel()
        file.expiry = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._drop, id)

    def _make_room(self) -> None:
        for id in list(self._files)[:-1]:
            size = sum(file.size for file in self._files.values())
            if size <= MOST_BYTES and len(self._files) <= MOST_FILES:
                return
            self._drop(id)

    def _drop(self, id: str) -> None:
        if (file := self._files[id]).users:
            return
        if file.expiry:
            file.expiry.cancel()
        del self._files[id]
        file.cleanup.close()
