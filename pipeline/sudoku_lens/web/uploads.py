"""The folders in which uploaded files lie, so that all can be deleted when the server stops."""

import shutil
import tempfile
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import Path

from sudoku_lens.web.replies import Refusal


@contextmanager
def room() -> Iterator[None]:
    """Round the writing of an upload."""
    try:
        yield
    except OSError as error:
        raise Refusal(507, "write_failed", f"No room for the file: {error.strerror}.") from error


async def spool(chunks: AsyncIterator[bytes], folder: Path) -> Path:
    """Writes an upload, under a name of our own."""
    with room(), open(folder / "body", "wb") as file:
        async for chunk in chunks:
            file.write(chunk)
    return folder / "body"


class Uploads:
    def __init__(self) -> None:
        self.stopping = False
        self._folders: set[Path] = set()

    @contextmanager
    def folder(self, purpose: str = "upload") -> Iterator[Path]:
        self._folders.add(folder := Path(tempfile.mkdtemp(prefix=f"sudoku-lens-{purpose}-")))
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
            if not self.stopping and not folder.exists():  # else a thread may still write there
                self._folders.discard(folder)

    def discard_all(self) -> None:
        self.stopping = True
        for folder in list(self._folders):
            shutil.rmtree(folder, ignore_errors=True)
