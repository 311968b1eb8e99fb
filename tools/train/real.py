"""Real pictures that may be trained on, with their grids placed by the product itself."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image

from sudoku_lens.puzzle import grid
from sudoku_lens.vision.labels import SYMBOLS
from sudoku_lens.vision.locate import locate
from sudoku_lens.vision.pixels import Pixels
from sudoku_lens.vision.read import BUILTIN, read
from sudoku_lens.vision.reading import Reading

LISTS = (
    "strangers/labels.jsonl",
    "biro/train.jsonl",
    "newspaper/train.jsonl",
    "completed/train.jsonl",
    "pencil/train.jsonl",
)
LONGEST = 1200  # pixels
KEPT_BACK = 4  # one source in so many is for calibration
MOST_MISREAD = 8  # cells; with more, the lattice may be out of place


@dataclass(frozen=True)
class Placed:
    """`label` is that of the first lattice."""

    name: str
    rgb: np.ndarray
    lattices: list[np.ndarray]
    label: dict

    @property
    def is_app(self) -> bool:
        return "/app-" in self.name

    @property
    def is_on_screen(self) -> bool:
        return self.is_app or "/screen-" in self.name


def pictures(data: Path, split: str) -> Iterator[Placed]:
    """Those whose grid the product finds, and reads nearly as labelled."""
    for name in LISTS:
        for record in map(json.loads, (data / name).read_text().splitlines()):
            source = record.get("repo") or record["puzzles"][0]["solution"] or record["file"]
            if (zlib.crc32(source.encode()) % KEPT_BACK == 0) == (split == "calibrate"):
                yield from _placed((data / name).with_name(record["file"]), record)


def _placed(path: Path, record: dict) -> Iterator[Placed]:
    """EXIF is ignored, as some of these photos have upright pixels and a stale rotation."""
    picture = Image.open(path).convert("RGBA")
    picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    picture.thumbnail((LONGEST, LONGEST))
    pixels = Pixels(np.asarray(picture.convert("RGB")), picture.size)
    readings = [read(pixels, each, BUILTIN.look) for each in locate(pixels.grey).lattices]
    for label in record["puzzles"][:1]:
        ranked = sorted(filter(None, readings), key=lambda reading: _misread(label, reading))
        if ranked and _misread(label, ranked[0]) <= MOST_MISREAD:
            lattices = [reading.lattice.points for reading in ranked]
            yield Placed(f"{path.parent.name}/{path.name}", pixels.rgb, lattices, label)


def digits_of(label: dict) -> str:
    return label.get("digits") or grid.merge(label["givens"], label.get("entries", label["givens"]))


def _misread(label: dict, reading: Reading) -> int:
    look, digits = reading.look, digits_of(label)
    seen = np.where(look.filled > 0.5, np.take(SYMBOLS, look.symbols.argmax(axis=1)), grid.BLANK)
    return sum(map(str.__ne__, digits, seen)) + abs(len(digits) - len(seen))
