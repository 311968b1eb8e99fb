"""Pictures for `desk`, as the server decodes and encodes them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from sudoku_lens.desk.forms import File
from sudoku_lens.desk.live import Camera
from sudoku_lens.errors import TooLarge
from sudoku_lens.files import formats, pages
from sudoku_lens.files.pictures import images, previews
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.pixels import Pixels
from sudoku_lens.web.cameras import Feed

MOST_PIXELS = 4_000_000  # in a frame


@dataclass(frozen=True)
class Host:
    """What came with one request."""

    paths: Mapping[str, Path] = field(default_factory=dict)  # of its files, by their ids
    feed: Feed = field(default_factory=Feed)
    frame: bytes = b""

    @contextmanager
    def pixels(self, file: File, page: int) -> Iterator[Pixels]:
        """A large picture waits for its turn."""
        path = self.paths[file.id]
        kind = formats.kind_of(path)
        with nullcontext() if kind in ("PDF", "CBZ") else images.in_turn(path):
            yield pages.load(str(path), kind, page)

    def url(self, picture: Array) -> str:
        height, width = picture.shape[:2]
        return previews.preview(Pixels(picture, (width, height)), {})["url"]

    @contextmanager
    def filmed(self) -> Iterator[tuple[Camera, Pixels]]:
        with images.in_turn(self.frame) as size:
            if size > MOST_PIXELS:
                raise TooLarge(f"A frame is over the limit of {MOST_PIXELS // 10**6} megapixels.")
        pixels = images.load(self.frame)
        with self.feed.turn:
            yield self.feed.camera, pixels
