"""Pictures, through Pillow: any mode and orientation in, upright 8-bit RGB out."""

import io
import os
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module

import cv2
import numpy as np
from PIL import Image, ImageOps

from sudoku_lens.errors import Damaged, SudokuLensError, TooLarge, Unsupported
from sudoku_lens.geometry import Array
from sudoku_lens.load.files import open_file, sniff
from sudoku_lens.load.pixels import Pixels

Source = str | os.PathLike[str] | bytes | Image.Image | Array

MAX_PIXELS = 250_000_000  # a 200-megapixel phone fits
FIRST_SIDE = 1000  # pixels of the long side that a first look needs
SHARP_SIDE = 3000  # and a closer look
PLUGINS = {"JPEG": "Jpeg", "PNG": "Png", "GIF": "Gif", "BMP": "Bmp", "WEBP": "WebP"} | {
    "TIFF": "Tiff",
    "AVIF": "Avif",
}

if Image.MAX_IMAGE_PIXELS is not None:  # Pillow's own limit would refuse those phones
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_PIXELS)
# Pillow warns of bad metadata and of size; neither is the caller's concern.
warnings.filterwarnings("ignore", module=r"PIL\.(TiffImagePlugin|JpegImagePlugin|Image)$")


def load(source: Source, page: int = 1, side: int = FIRST_SIDE) -> Pixels:
    """A page reduced to between `side` and twice that, where it is larger."""
    with _opened(source, page) as image:
        width, height = image.size
        if image.format in ("JPEG", "MPO"):
            share = min(1, side / max(image.size))
            image.draft(None, (max(1, int(width * share)), max(1, int(height * share))))
        drafted = image.size
        upright = _upright_rgb(image)
    if upright.size != drafted:
        width, height = height, width
    factor = max(upright.size) // side
    rgb = np.asarray(upright.reduce(factor) if factor > 1 else upright)
    across, down = upright.info.get("dpi") or (0, 0)
    if 1.5 * down < across < 2.5 * down:  # a fax, whose pixels are twice as high as wide
        rgb = cv2.resize(rgb, None, fx=1, fy=2)
    reduced = rgb.shape[1] < width and side < SHARP_SIDE
    return Pixels(
        rgb, (width, height), (lambda: load(source, page, SHARP_SIDE)) if reduced else None
    )


def load_full(source: Source, page: int = 1) -> Image.Image:
    """A page at full size, to draw on. Of its metadata only resolution and colour profile stay."""
    with _opened(source, page) as image:
        keep = ("dpi", "icc_profile") if image.mode in ("RGB", "RGBA") else ("dpi",)
        upright = _upright_rgb(image)
    upright.info = {key: value for key, value in upright.info.items() if key in keep and value}
    return upright


def count_pages(source: Source) -> int:
    """Only a TIFF has pages: other formats' frames are thumbnails, depth maps or animation."""
    with _opened(source, 1) as image:
        return getattr(image, "n_frames", 1) if image.format == "TIFF" else 1


@contextmanager
def _opened(source: Source, page: int) -> Iterator[Image.Image]:
    """An image of our own, checked for size. Whatever its decoder raises becomes our error."""
    too_large = f"is over the limit of {MAX_PIXELS // 10**6} megapixels: save a smaller copy."
    try:
        with ExitStack() as stack:
            image = _open(source, stack)
            if page > 1:
                image.seek(page - 1)
            if image.width * image.height > MAX_PIXELS:
                raise TooLarge(f"The picture ({image.width} x {image.height}) {too_large}")
            if not image.width * image.height:
                raise Damaged("The picture has no pixels.")
            yield image.copy() if image is source else image
    except SudokuLensError:
        raise
    except Image.DecompressionBombError as error:
        raise TooLarge(f"The picture {too_large}") from error
    except MemoryError as error:
        raise TooLarge("The picture does not fit in memory: save a smaller copy.") from error
    except Exception as error:  # decoders raise a dozen types, SyntaxError among them
        raise Damaged("The picture is cut off or damaged: copy or download it again.") from error


def _open(source: Source, stack: ExitStack) -> Image.Image:
    if isinstance(source, Image.Image):
        return source
    if isinstance(source, np.ndarray):
        return _from_array(source)
    if not isinstance(source, str | os.PathLike | bytes):
        raise Unsupported("A picture is a path, bytes, a Pillow image or a NumPy array.")
    file = stack.enter_context(
        io.BytesIO(source) if isinstance(source, bytes) else open_file(source)
    )
    kind = sniff(file)
    if kind in ("PDF", "TEXT"):
        found = "a PDF" if kind == "PDF" else "text"
        raise Unsupported(f"Expected a picture, such as a JPEG, PNG or HEIC, and found {found}.")
    if kind == "HEIF":
        import_module("pillow_heif").register_heif_opener()
    else:
        import_module(f"PIL.{PLUGINS[kind]}ImagePlugin")  # or Pillow imports every plugin it has
    return Image.open(file, formats=[kind])


def _from_array(array: Array) -> Image.Image:
    if (
        array.ndim not in (2, 3)
        or array.shape[2:] not in ((), (1,), (3,), (4,))
        or array.dtype.kind not in "biuf"
    ):
        raise Unsupported(f"An array of {array.dtype} and shape {array.shape} is not a picture.")
    array = array[..., 0] if array.shape[2:] == (1,) else array
    return Image.fromarray(array if array.dtype == np.uint8 else _eight_bit(array))


def _eight_bit(values: Array) -> Array:
    """Whatever range the samples use: 0 to 1, 12 bits in 16, or all 16."""
    samples = np.nan_to_num(values.astype(np.float32), copy=False, posinf=0).clip(0)
    peak = float(samples.max(initial=0))
    white = next((top for top in (1, 255, 4095, 65535) if peak <= top), peak)
    return cv2.convertScaleAbs(samples, alpha=255 / white)


def _upright_rgb(image: Image.Image) -> Image.Image:
    image.load()
    ImageOps.exif_transpose(image, in_place=True)
    info = image.info
    if image.mode.startswith(("I", "F")):
        image = Image.fromarray(_eight_bit(np.asarray(image)))
    elif image.has_transparency_data:
        image = _flatten(image.convert("RGBA"))
    image = image if image.mode == "RGB" else image.convert("RGB")
    image.info = info
    return image


def _flatten(image: Image.Image) -> Image.Image:
    """On white; or on black, if all that is drawn is sparse and light, as for a dark theme."""
    sample = np.asarray(image.resize((256, 256), Image.Resampling.NEAREST))
    drawn = sample[sample[..., 3] > 127][:, :3]
    light = 0 < len(drawn) < 256 * 256 / 3 and np.percentile(drawn.mean(axis=1), 2) > 150
    flat = Image.new("RGB", image.size, "black" if light else "white")
    flat.paste(image, mask=image)
    return flat
