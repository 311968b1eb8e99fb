"""A decoded picture of any mode and orientation -> upright 8-bit RGB."""

from collections.abc import Callable
from contextlib import suppress

import cv2
import numpy as np
from PIL import ExifTags, Image

from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.pixels import backdrop

STRIP_PIXELS = 1_000_000  # converted at a time, so that a huge picture is never held twice
WHITES = 1, 255, 4095, 65535  # the ranges that samples come in
OVERSHOOT = 1.5  # by which sharpening or resampling may take a float past its range's white
TURNS = {  # by EXIF orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def orientation(image: Image.Image) -> int:
    """Only this tag is read, as cameras and editors write all sorts into the others."""
    with suppress(Exception):  # broken metadata is no reason to refuse the pixels
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    return 1


def upright_rgb(image: Image.Image, factor: int = 1) -> Image.Image:
    """Reduced by `factor`. It may be `image` itself."""
    image.load()
    turn, convert = TURNS.get(orientation(image)), _converter(image)
    if factor == 1 or (image.mode == "RGB" and not image.has_transparency_data):
        rgb = convert(image).reduce(factor) if factor > 1 else convert(image)
    else:
        rgb = Image.new("RGB", (-(-image.width // factor), -(-image.height // factor)))
        step = factor * max(1, STRIP_PIXELS // (image.width * factor))
        for top in range(0, image.height, step):
            strip = image.crop((0, top, image.width, min(top + step, image.height)))
            rgb.paste(convert(strip).reduce(factor), (0, top // factor))
    return rgb if turn is None else rgb.transpose(turn)


def _converter(image: Image.Image) -> Callable[[Image.Image], Image.Image]:
    """What takes any part of this picture to RGB. Range and backdrop are judged from the whole."""
    if not image.mode.startswith(("I", "F")) and not image.has_transparency_data:
        return lambda part: part if part.mode == "RGB" else part.convert("RGB")
    sample = image.resize((256, 256), Image.Resampling.NEAREST)
    if image.mode.startswith(("I", "F")):
        white = white_of(np.asarray(sample))
        return lambda part: Image.fromarray(eight_bit(np.asarray(part), white)).convert("RGB")
    ground = backdrop(np.asarray(_rgba(sample)))

    def flatten(part: Image.Image) -> Image.Image:
        flat, part = Image.new("RGB", part.size, ground), _rgba(part)
        flat.paste(part, mask=part)
        return flat

    return flatten


def _rgba(image: Image.Image) -> Image.Image:
    return (image.convert("LA") if image.mode == "La" else image).convert("RGBA")


def white_of(values: Array) -> float:
    """Whatever range the samples use: 0 to 1, 12 bits in 16, or all 16."""
    peak = float(values[np.isfinite(values)].max(initial=0))
    allowed = OVERSHOOT if values.dtype.kind == "f" else 1
    return next((white for white in WHITES if peak <= allowed * white), peak)


def eight_bit(values: Array, white: float) -> Array:
    samples = np.nan_to_num(values.astype(np.float32), copy=False, posinf=0).clip(0)
    return cv2.convertScaleAbs(samples, alpha=255 / white)
