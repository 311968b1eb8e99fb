"""Handwritten digits: real pen strokes, pen paths of our own design, MNIST and fonts."""

import json
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from tools.synth import fonts
from tools.synth.fonts import HEIGHT

# The ways people form each digit. Points are "xy" on a 10 x 10 raster, y downwards; a comma is
# a sharp turn and a slash lifts the pen.
FORMS = {
    "1": [
        "50 55 59",
        "60 54 49",
        "23 42 60,55 59",
        "15 43 60,65 69",
        "32 50,55 59/29 59 89",
        "41 50,55 59",
        "23 50,54 59/19 59 88",
    ],
    "2": [
        "12 30 60 82 65 19,59 99",
        "22 40 71 73 47 19 07 26 58 89",
        "11 50 72 46 19,48 98",
        "23 21 50 81 74 28,49 89",
        "10 40 80,45 19,59 99",
        "21 50 82 66 39 18 37 69 98",
    ],
    "3": [
        "11 40 71 73 34,75 87 59 18",
        "10 40 80,34,64 86 68 39 08",
        "21 50 81 63 44,75 87 69 29",
        "12 30 60 72 44,64 86 78 49 17",
        "20 60 72 34,76 68 19",
    ],
    "4": [
        "60 33 06,56 96/60 65 69",
        "20 13 15,55 95/70 75 79",
        "40 23 06,46 96/63 66 59",
        "10 13 25 55 74/70 74 69",
        "69 65 60,33 06,56 96",
        "50 23 16 46 95/64 67 69",
        "20 23 14,44 84/80 85 89",
    ],
    "5": [
        "80 50 20,22 14,43 75 77 49 18",
        "30 22 24,54 86 68 39 17/30 60 90",
        "80 40 22 34 65 77 59 18",
        "20 23 24,53 85 87 59 29/21 51 90",
        "90 31,24,65 77 49 08",
    ],
    "6": [
        "70 41 14 17 49 78 76 55 26 17",
        "60 33 16 28 59 87 75 45 27",
        "81 60 31 15 28 59 88 75 45 16",
        "50 23 17 39 78 86 65 46 49",
        "60 24 28 59 77 55 26",
    ],
    "7": [
        "10 50 90,64 39",
        "10 50 80,64 49/25 55 85",
        "12,10,50 80,64 59",
        "01 41 80,65 49/15 54 94",
        "10 31 80,74 69",
        "12,10,40 80,55 39/35 55 75",
        "11 40 70 82 65 49",
    ],
    "8": [
        "71 50 21 23 55 77 59 28 26 54 72 71",
        "50 21 23 54 73 71 50/54 26 28 59 88 86 54",
        "80 40 21 33 66 68 39 17 35 63 90",
        "61 40 11 23 65 87 59 28 36 63 71 50",
    ],
    "9": [
        "81 50 21 13 35 64 81,75 79",
        "81 50 21 13 35 74 81,85 78 49 18",
        "71 40 12 24 53 71,65 49",
        "82 60 31 23 44 73 82,76 59 29",
        "74 44 22 30 60 82 75 59",
    ],
}
MNIST_KEPT_BACK = 20  # one training digit in so many is for calibration
KEPT_BACK = "train-7", "train-14", "train-21"  # writers of `pen`, for calibration
DATA = "SUDOKU_LENS_DATA"  # in the environment, so that worker processes have it too


@dataclass(frozen=True)
class Hand:
    """One person's way of writing."""

    source: str = "paths"  # or "pen", "mnist", "font"
    split: str = "train"
    face: fonts.Face | None = None
    writer: int = 0  # of those in `pen`
    habits: tuple[int, ...] = (0,) * 9  # which form of each digit
    pen: float = 0.09  # fraction of the digit's height
    width: float = 0.62
    slant: float = 0.1
    shake: float = 0.035


def pick(rng: np.random.Generator, split: str) -> Hand:
    """Outside training, only hands that training has not seen: no pen paths."""
    shares = [0.42, 0.18, 0.32, 0.08] if split == "train" else [0.5, 0, 0.3, 0.2]
    return Hand(
        str(rng.choice(["pen", "paths", "mnist", "font"], p=shares)),
        split,
        fonts.pick(rng, fonts.HAND[split], old_style=0),
        int(rng.integers(27 * 14 * 3)),
        tuple(rng.integers(420, size=9)),
        rng.uniform(0.035, 0.13),
        rng.uniform(0.45, 0.85),
        rng.normal(0.08, 0.13),
        rng.uniform(0.02, 0.055),
    )


def write(rng: np.random.Generator, hand: Hand, digit: str) -> np.ndarray:
    """One symbol, as a mask like `fonts.glyph`'s."""
    if len(digit) > 1:
        return _side_by_side([write(rng, hand, each) for each in digit], rng.integers(3, 16))
    if hand.source == "pen" and digit.isdigit():
        mask = _from_pen(rng, hand, digit)
    elif hand.source == "paths" and digit in FORMS:
        mask = _trace(rng, hand, digit)
    elif hand.source == "mnist" and digit.isdigit():
        mask = _from_mnist(rng, hand, digit)
    else:
        mask = fonts.glyph(hand.face or fonts.Face(), digit)
    side = 2 * HEIGHT
    wobble = rng.normal(0, 2.8 if hand.source == "font" else 1.3, (5, 5, 2)).astype(np.float32)
    where = cv2.resize(wobble, (side, side), interpolation=cv2.INTER_CUBIC) + _pixels()
    slant = (hand.slant + rng.normal(0, 0.06)) * (1 if hand.source == "paths" else 0.4)
    where[..., 0] += slant * (_pixels()[..., 1] - HEIGHT)
    return cv2.remap(mask, where, None, cv2.INTER_LINEAR)


def _side_by_side(masks: list[np.ndarray], gap: int) -> np.ndarray:
    boxes = map(cv2.boundingRect, masks)
    parts = [mask[:, x : x + width] for mask, (x, _, width, _) in zip(masks, boxes, strict=True)]
    return np.hstack([np.pad(part, ((0, 0), (gap // 2, gap // 2))) for part in parts])


@cache
def _pixels() -> np.ndarray:
    return np.indices((2 * HEIGHT,) * 2, np.float32)[::-1].transpose(1, 2, 0).copy()


def _trace(rng: np.random.Generator, hand: Hand, digit: str) -> np.ndarray:
    forms = FORMS[digit]
    habit = hand.habits[int(digit) - 1] if rng.random() < 0.8 else rng.integers(420)
    mask = np.zeros((2 * HEIGHT,) * 2, np.uint8)
    size = HEIGHT * np.array([hand.width * rng.uniform(0.85, 1.15), 0.95])
    for stroke in forms[habit % len(forms)].split("/"):
        path = np.empty((0, 2))
        for run in stroke.split(","):
            points = np.array([[int(x), int(y)] for x, y in run.split()]) / 9 - 0.5
            points += rng.normal(0, hand.shake, points.shape)
            path = np.vstack([path, _spline(np.vstack([path[-1:], points]))])
        pixels = ((path * size + HEIGHT) * 16).astype(np.int32)
        pen = max(2, round(hand.pen * HEIGHT * rng.uniform(0.85, 1.1)))
        cv2.polylines(mask, [pixels], False, 255, pen, cv2.LINE_AA, 4)
    return mask


def _spline(points: np.ndarray) -> np.ndarray:
    """A smooth curve through the points, by four-point subdivision."""
    for _ in range(2):
        p = np.vstack([points[:1], points, points[-1:]])
        finer = np.repeat(points, 2, axis=0)[:-1]
        finer[1::2] = (9 * (p[1:-2] + p[2:-1]) - p[:-3] - p[3:]) / 16
        points = finer
    return points


def use_data(folder: Path) -> None:
    """Where the labelled data lies, if not in `../shared/data`."""
    os.environ[DATA] = str(folder.resolve())


def _data() -> Path:
    return Path(os.environ.get(DATA, "../shared/data"))


@cache
def _writers(split: str) -> list[dict[int, list]]:
    """For each writer of a split, the strokes of every sample of each digit."""
    folder = _data() / "pen"
    writers: dict[str, dict[int, list]] = {}
    with open(folder / ("test.jsonl" if split == "test" else "train.jsonl")) as file:
        for sample in map(json.loads, file):
            if split == "test" or (sample["writer"] in KEPT_BACK) == (split == "calibrate"):
                strokes = [np.array(stroke, float) for stroke in sample["strokes"] if stroke]
                digits = writers.setdefault(sample["writer"], {})
                digits.setdefault(sample["digit"], []).append(strokes)
    return [writers[name] for name in sorted(writers)]


def _from_pen(rng: np.random.Generator, hand: Hand, digit: str) -> np.ndarray:
    writers = _writers(hand.split)
    samples = writers[hand.writer % len(writers)][int(digit)]
    strokes = samples[rng.integers(len(samples))]
    points = np.vstack(strokes)
    middle, (width, height) = (points.min(0) + points.max(0)) / 2, np.ptp(points, axis=0)
    scale = HEIGHT * 0.95 / max(height, width * 0.85, 1) * np.array([(hand.width / 0.65) ** 0.6, 1])
    paths = [(((stroke - middle) * scale + HEIGHT) * 16).astype(np.int32) for stroke in strokes]
    pen = max(2, round(hand.pen * HEIGHT * rng.uniform(0.85, 1.1)))
    mask = np.zeros((2 * HEIGHT,) * 2, np.uint8)
    return cv2.polylines(mask, paths, False, 255, pen, cv2.LINE_AA, 4)


@cache
def _mnist(split: str) -> list[np.ndarray]:
    """The pictures of each digit. Its test writers are others than its training writers."""
    stored = np.load(_data() / "mnist" / ("test.npz" if split == "test" else "train.npz"))
    images, digits = stored["images"], stored["digits"]
    is_kept_back = np.arange(len(digits)) % MNIST_KEPT_BACK == 0
    wanted = (split == "test") | (is_kept_back == (split == "calibrate"))
    return [images[wanted & (digits == digit)] for digit in range(10)]


def _from_mnist(rng: np.random.Generator, hand: Hand, digit: str) -> np.ndarray:
    pool = _mnist(hand.split)[int(digit)]
    large = cv2.resize(
        np.float32(pool[rng.integers(len(pool))]), (92, 92), interpolation=cv2.INTER_CUBIC
    )
    large = np.pad(large, HEIGHT - 46)
    # MNIST's strokes are felt-tip thick: keep what lies near the middle of each.
    depth = cv2.distanceTransform((large > 90).astype(np.uint8), cv2.DIST_L2, 3)
    crest = cv2.dilate(depth, np.ones((7, 7), np.uint8))
    thin = depth - np.maximum(crest - hand.pen * HEIGHT * 0.6, 0)
    return (np.clip(thin, 0, 1) * 255).astype(np.uint8)
