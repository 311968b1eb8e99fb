"""Pictures for `desk`, as the browser decodes and encodes them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

import cv2
import js_pictures
import numpy as np
from pyodide.ffi import JsException, to_js

from sudoku_lens.desk.forms import File
from sudoku_lens.desk.live import Camera
from sudoku_lens.errors import Unsupported
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.pixels import FIRST_SIDE, Pixels, backdrop

Blob = Any  # These two are the browser's own.
Bitmap = Any

SHARP_SIDE = 2 * FIRST_SIDE  # A phone has less memory for a closer look than a computer.
OPAQUE = 255
UNDECODED = (
    "This browser cannot open this picture, which may be cut off or damaged: "
    "save it as a JPEG or PNG, and try again."
)


class Picture:
    """Upright and whole."""

    def __init__(self, bitmap: Bitmap) -> None:
        self.bitmap = bitmap

    @cached_property
    def pixels(self) -> Pixels:
        return _pixels_of(self.bitmap)


_last: dict[str | None, Picture] = {}  # by its file's id


async def decoded(blob: Blob, id: str | None = None) -> Picture:
    """The last one is kept until `forget`, as a picture is shown just after it is read."""
    if id is None or id not in _last:
        forget()
        try:
            _last[id] = Picture(await js_pictures.decoded(blob))
        except JsException as error:
            raise Unsupported(UNDECODED) from error
    return _last[id]


def forget() -> None:
    while _last:
        _last.popitem()[1].bitmap.close()


def _pixels_of(bitmap: Bitmap, side: int = FIRST_SIDE) -> Pixels:
    """Reduced to between `side` and twice that, where it is larger."""
    drawn = js_pictures.reduced(bitmap, side)
    rgba = np.empty((drawn.height, drawn.width, 4), np.uint8)
    drawn.data.assign_to(rgba.reshape(-1))
    has_more = drawn.width < bitmap.width and side < SHARP_SIDE
    closer = (lambda: _pixels_of(bitmap, SHARP_SIDE)) if has_more else None
    return Pixels(_opaque(rgba), (bitmap.width, bitmap.height), closer)


def _opaque(rgba: Array) -> Array:
    if rgba[..., 3].min() == OPAQUE:
        return cv2.cvtColor(rgba, cv2.COLOR_RGBA2RGB)
    cover, ground = rgba[..., 3:] / np.float32(OPAQUE), backdrop(rgba[::4, ::4])
    return (
        (rgba[..., :3] * cover + np.array(ground, np.float32) * (1 - cover))
        .round()
        .astype(np.uint8)
    )


@lru_cache(maxsize=1)  # A page has one camera at a time.
def _camera(name: str) -> Camera:
    return Camera()


@dataclass
class Host:
    """What came with one question. It is decoded before, and its pictures are encoded after."""

    picture: Picture | None = None
    camera: str = ""
    _shown: dict[str, Array] = field(default_factory=dict)

    @contextmanager
    def pixels(self, file: File, page: int) -> Iterator[Pixels]:
        assert self.picture
        yield self.picture.pixels

    @contextmanager
    def filmed(self) -> Iterator[tuple[Camera, Pixels]]:
        assert self.picture
        yield _camera(self.camera), self.picture.pixels

    def url(self, picture: Array) -> str:
        """A stand-in, which `with_urls` replaces."""
        stand_in = f"<picture {len(self._shown)}>"
        self._shown[stand_in] = picture
        return stand_in

    async def with_urls(self, reply: str) -> str:
        for stand_in, picture in self._shown.items():
            rgba, (height, width) = cv2.cvtColor(picture, cv2.COLOR_RGB2RGBA), picture.shape[:2]
            url = await js_pictures.dataUrl(to_js(rgba.reshape(-1)), width, height)
            reply = reply.replace(stand_in, url)
        return reply
