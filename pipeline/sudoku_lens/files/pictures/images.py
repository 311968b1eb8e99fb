"""Pictures, through Pillow: a file, bytes, an image or an array in, and pixels out."""

import ctypes
import io
import math
import os
import platform
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from typing import Any, BinaryIO, cast

import cv2
import numpy as np
from PIL import Image

from sudoku_lens.errors import Damaged, SudokuLensError, TooLarge, Unsupported
from sudoku_lens.files.formats import sniff
from sudoku_lens.files.opening import open_file
from sudoku_lens.files.pictures import decoders, rgb, tiff
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.pixels import FIRST_SIDE, Pixels

Source = str | os.PathLike[str] | bytes | Image.Image | Array

LARGE_PIXELS = 30_000_000  # of which one process decodes one at a time
MOST_READ = 8_000_000  # pixels of a larger picture that even a closer look keeps
SHARP_SIDE = 3000  # pixels of the long side that a closer look needs
NOT_PICTURES = {"PDF": "a PDF", "TEXT": "text", "CBZ": "a ZIP archive", "VIDEO": "a video"}

_LARGE = threading.RLock()


def load(source: Source, page: int = 1, side: int = FIRST_SIDE) -> Pixels:
    """The pixels of a page, reduced to between `side` and twice that, where it is larger."""
    if isinstance(source, np.ndarray) and _is_ready(source, side):  # as a video's frames are
        return Pixels(np.array(source, order="C"), (source.shape[1], source.shape[0]))
    with _opened(source, page) as image:
        width, height = image.size
        if image.format in ("JPEG", "MPO"):
            share = min(1, side / max(image.size))
            image.draft(None, (max(1, int(width * share)), max(1, int(height * share))))
        factor = max(1, max(image.size) // side)
        if image.width * image.height > LARGE_PIXELS:
            factor = max(factor, math.ceil(math.sqrt(image.width * image.height / MOST_READ)))
        upright = rgb.upright_rgb(image, factor)
        if rgb.orientation(image) in (5, 6, 7, 8):
            width, height = height, width
        across, down = _resolution(image) or (0, 0)
        if upright is not image:
            image.close()  # before the copy below is made
        pixels = np.asarray(upright)
    if 1.5 * down < across < 2.5 * down:  # a fax, whose pixels are twice as high as wide
        pixels = cv2.resize(pixels, None, fx=1, fy=2)
    reduced = pixels.shape[1] < width and side < SHARP_SIDE
    closer = (lambda: load(source, page, SHARP_SIDE)) if reduced else None
    return Pixels(pixels, (width, height), closer)


def _is_ready(array: Array, side: int) -> bool:
    is_rgb = array.dtype == np.uint8 and array.shape[2:] == (3,)
    return is_rgb and array.size > 0 and max(array.shape) < min(2 * side, 2 * FIRST_SIDE)


def load_full(source: Source, page: int = 1) -> Image.Image:
    """The picture of a page at full size, to draw on."""
    with _opened(source, page) as image:
        upright = decoders.plain(rgb.upright_rgb(image))
        upright.info = _carried_over(image)
    return upright


def carried_over(source: Source) -> dict[Any, Any]:
    with _opened(source, 1) as image:
        return _carried_over(image)


def _carried_over(image: Image.Image) -> dict[Any, Any]:
    """Of a picture's metadata, only its resolution and colour profile go into a drawn copy."""
    profile = image.info.get("icc_profile") if image.mode in ("RGB", "RGBA") else None
    kept = {"dpi": _resolution(image), "icc_profile": profile}
    return {key: value for key, value in kept.items() if value}


def encoding(source: Source, page: int = 1) -> tuple[str, Any]:
    """How a page is stored: its mode, and a TIFF's compression."""
    with _opened(source, page) as image:
        return image.mode, image.info.get("compression")


def count_pages(path: str) -> int:
    """Of a TIFF. Other formats' frames are thumbnails, depth maps or animation, and no pages."""
    with open_file(path) as file:
        return sum(1 for _ in tiff.Reader(file).pages())


def give_memory_back() -> None:
    """Have Pillow hold a large picture in blocks so large that they return to the system."""
    Image.core.set_block_size(64 * 2**20)  # type: ignore[attr-defined]


@contextmanager
def in_turn(source: Source, page: int = 1) -> Iterator[int]:
    """Keeps other large pictures waiting meanwhile, if this is one. Gives its number of pixels."""
    with ExitStack() as stack:
        with _opened(source, page) as image:
            pixels = image.width * image.height
        if pixels > LARGE_PIXELS:
            stack.enter_context(_LARGE)
            if platform.libc_ver()[0] == "glibc":  # It keeps what the smaller arrays took.
                stack.callback(ctypes.CDLL(None).malloc_trim, 0)
        yield pixels


def _resolution(image: Image.Image) -> tuple[float, float] | None:
    """Pillow says 1 where a file states none, and files state 0/0 or words."""
    with suppress(KeyError, TypeError, ValueError, ZeroDivisionError):
        across, down = map(float, image.info["dpi"])
        return (across, down) if 1 < across < 2**16 and 1 < down < 2**16 else None
    return None


@contextmanager
def _opened(source: Source, page: int) -> Iterator[Image.Image]:
    """An image of our own, checked for size. Whatever its decoder raises becomes our error."""
    kind = "picture"
    with ExitStack() as stack:
        try:
            if isinstance(source, str | os.PathLike | bytes):
                file = io.BytesIO(source) if isinstance(source, bytes) else open_file(source)
                stack.enter_context(file)
                kind = sniff(file)
                image = _in_file(file, kind, page)
            else:
                image = _in_memory(source, page)
                decoders.check_size(image.size)
            if not image.width * image.height:
                raise Damaged("The picture has no pixels.")
            if image.width * image.height > LARGE_PIXELS:
                stack.enter_context(_LARGE)
            yield image.copy() if image is source else image
        except SudokuLensError:
            raise
        except Image.DecompressionBombError as error:  # a caller's image is under Pillow's limit
            raise TooLarge(f"Pillow refuses the picture: {error}") from error
        except MemoryError as error:
            raise TooLarge("The picture does not fit in memory: save a smaller copy.") from error
        except Exception as error:  # decoders raise a dozen types, SyntaxError among them
            words = " ".join(str(error).split()) or type(error).__name__
            raise Damaged(
                f"The {kind} is cut off or damaged, or a variant that cannot be decoded ({words}): "
                "copy it again, or save it afresh as a PNG or JPEG."
            ) from error


def _in_file(file: BinaryIO, kind: str, page: int) -> Image.Image:
    if kind in NOT_PICTURES:
        found = NOT_PICTURES[kind]
        raise Unsupported(f"Expected a picture, such as a JPEG, PNG or HEIC, and found {found}.")
    if kind != "TIFF":
        image = decoders.open_as(kind, file)
        if page > 1:
            image.seek(page - 1)
            decoders.check_size(image.size)
        return image
    reader = tiff.Reader(file)
    if not (directory := next(islice(reader.pages(), page - 1, None), None)):
        raise Damaged(f"The TIFF has no page {page}.")
    image = decoders.open_as(kind, cast(BinaryIO, tiff.StartingAt(file, reader.dialect, directory)))
    if reader.number(directory, tiff.Tag.BITS, 1) == 16:
        decoders.widen_planes(image, reader.dialect.order)
    return image


def _in_memory(source: Image.Image | Array, page: int) -> Image.Image:
    if isinstance(source, Image.Image):
        if page > 1:
            source.seek(page - 1)
        return source
    if not isinstance(source, np.ndarray):
        raise Unsupported("A picture is a path, bytes, a Pillow image or a NumPy array.")
    channels = source.shape[2:]
    if source.ndim < 2 or channels not in ((), (1,), (3,), (4,)) or source.dtype.kind not in "biuf":
        raise Unsupported(f"An array of {source.dtype} and shape {source.shape} is not a picture.")
    array = source[..., 0] if channels == (1,) else source
    is_bytes = array.dtype == np.uint8
    return Image.fromarray(array if is_bytes else rgb.eight_bit(array, rgb.white_of(array)))
