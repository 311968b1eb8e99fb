"""The pictures that several networks learn from. Each is made once, and kept in the work folder."""

import argparse
import json
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeVar

import cv2
import numpy as np

from tools.boards.screenshots import screenshots
from tools.synth import hands
from tools.train import real

Made = TypeVar("Made")

BOARDS = {"train": 3200, "calibrate": 250}


class Board(NamedTuple):
    """An imagined app's screenshot."""

    path: Path
    label: dict

    def rgb(self) -> np.ndarray:
        return cv2.imdecode(np.fromfile(self.path, np.uint8), cv2.IMREAD_COLOR_RGB)

    @property
    def lattice(self) -> np.ndarray:
        """In the DOM a pixel's corner is whole, and in a lattice its middle."""
        return np.float32(self.label["lattice"]) - 0.5


def kept(args: argparse.Namespace, name: str, make: Callable[[], Made]) -> Made:
    path = args.work / f"{name}.pickle"
    if not path.exists():
        hands.use_data(args.data)
        args.work.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pickle.dumps(make()))
    return pickle.loads(path.read_bytes())


def placed(args: argparse.Namespace, split: str) -> list[real.Placed]:
    return kept(args, f"real-{split}", lambda: list(real.pictures(args.data, split)))


def boards(args: argparse.Namespace, split: str) -> list[Board]:
    folder = args.boards / split
    screenshots(folder, BOARDS[split], args.seed, split)
    records = map(json.loads, (folder / "labels.jsonl").read_text().splitlines())
    return [Board(folder / record["file"], record["puzzles"][0]) for record in records]
