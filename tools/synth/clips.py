"""Simulated video: pages before a hand-held camera."""

from collections.abc import Callable, Iterable, Iterator

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from tools.synth import camera
from tools.synth.sheet import Sheet

FRAME = 640, 480


def filmed(
    rng: np.random.Generator, pages: Iterable[Sheet], frame: tuple[int, int] = FRAME
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """A frame of each page in turn, and where its lattice lies. The camera sways, and trembles."""
    half = 0.38 * min(frame)
    rest = np.array(frame) / 2 + half * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
    rest += rng.normal(0, 0.03 * half, (4, 2))
    phases = rng.uniform(0, 7, 3)
    for number, page in enumerate(pages):
        x, y, turn = np.sin(phases + number * np.array([0.21, 0.16, 0.11]))
        sway = cv2.getRotationMatrix2D(np.divide(frame, 2).tolist(), 4 * turn, 1)
        quad = cv2.transform(rest[None], sway)[0] + 0.08 * half * np.array([x, y])
        quad += rng.normal(0, 0.004 * half, 2)
        plane = cv2.getPerspectiveTransform(
            geometry.corners(page.lattice).astype(np.float32), quad.astype(np.float32)
        )
        pixels = cv2.warpPerspective(page.pixels, plane, frame, borderValue=(120, 100, 80))
        pixels = camera.blur(pixels * np.float32(rng.uniform(0.82, 0.88)), rng.uniform(0.5, 0.9))
        pixels = camera.jpeg(camera.noise(rng, pixels, 2.5), 80)
        yield camera.to_bytes(pixels), geometry.project(page.lattice, plane)


def _out_of_focus(rng: np.random.Generator, frame: np.ndarray, amount: float) -> np.ndarray:
    return camera.blur(frame, 0.01 + amount * len(frame) / 60)


def _shaken(rng: np.random.Generator, frame: np.ndarray, amount: float) -> np.ndarray:
    return camera.shake(rng, frame, amount * len(frame) / 14)


def _moved(frame: np.ndarray, turn: float, scale: float, shift: float) -> np.ndarray:
    size = frame.shape[1::-1]
    move = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), turn, scale)
    move[0, 2] += shift * size[0]
    return cv2.warpAffine(frame, move, size, borderValue=frame[0, 0].tolist())


def _from_afar(rng: np.random.Generator, frame: np.ndarray, amount: float) -> np.ndarray:
    return _out_of_focus(rng, _moved(frame, 20 * amount, 1 - 0.75 * amount, 0), amount / 4)


def _from_the_side(rng: np.random.Generator, frame: np.ndarray, amount: float) -> np.ndarray:
    return _shaken(rng, _moved(frame, 0, 1, 0.6 * amount), amount / 3)


def _in_the_dark(rng: np.random.Generator, frame: np.ndarray, amount: float) -> np.ndarray:
    return camera.noise(rng, _out_of_focus(rng, frame, amount / 3) * (1 - 0.9 * amount), 6 * amount)


def _dazzled(rng: np.random.Generator, frame: np.ndarray, amount: float) -> np.ndarray:
    return _out_of_focus(rng, frame, amount / 3) * (1 + 1.2 * amount)


Trouble = Callable[[np.random.Generator, np.ndarray, float], np.ndarray]
BAD_STARTS: dict[str, Trouble] = {
    "out of focus": _out_of_focus,
    "shaken": _shaken,
    "from afar": _from_afar,
    "from the side": _from_the_side,
    "in the dark": _in_the_dark,
    "dazzled": _dazzled,
}


def settling(
    rng: np.random.Generator, frames: list[np.ndarray], trouble: Trouble, lasting: float
) -> Iterator[np.ndarray]:
    """The trouble passes by fits and starts in the first half, but for a `lasting` share of it."""
    for number, frame in enumerate(frames):
        amount = max(1 - 2 * number / len(frames), lasting) * rng.uniform(0.7, 1)
        yield camera.to_bytes(trouble(rng, frame.astype(np.float32), amount))


def hand_passing(rng: np.random.Generator, page: Sheet, frames: int) -> Iterator[Sheet]:
    """A hand, half as wide as the grid, goes from one side to the other."""
    side = page.pixels.shape[1]
    skin = np.array([225, 170, 140], np.float32) * np.float32(rng.uniform(0.5, 1))
    for across in np.linspace(-0.2, 1.2, frames):
        mask = np.zeros(page.pixels.shape[:2], np.uint8)
        for finger, reach in enumerate((0.3, 0.15, 0.2, 0.35)):
            x = round((across + (finger - 1.5) * 0.11) * side)
            cv2.line(mask, (x, round(reach * side)), (x + side // 20, side), 255, side // 10)
        cover = cv2.blur(mask, (side // 60,) * 2)[..., None] / np.float32(255)
        shade = cv2.blur(cover, (side // 10,) * 2)[..., None]
        pixels = page.pixels * (1 - 0.35 * shade) * (1 - cover) + skin * (0.6 + 0.4 * shade) * cover
        yield Sheet(pixels, page.lattice, page.labels, page.symbols, page.sums)
