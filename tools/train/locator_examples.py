"""Small views of the scenes, each new, and what the locator should say of every spot in them."""

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from sudoku_lens.vision.locate import sight
from tools.synth import camera
from tools.train.scenes import NO_CELL, Scene

FAR_PITCHES = 2.8, 56
CLOSE_PITCHES = 13, 32
UNPLACED = 0.3  # how much it counts that a real picture shows no grid at some spot

# After the network's own channels, a target has the weights of two kinds of loss.
GRID_WEIGHT, CELL_WEIGHT = sight.CHANNELS, sight.CHANNELS + 1
_UNIT = geometry.corners(geometry.square(1, 1))


def view(
    rng: np.random.Generator, scene: Scene, clutter: np.ndarray, side: int, close: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The network's input, and its target as [channel, row, column].

    The cells of a `close` view are of a size and a turn to be told apart.
    """
    pitch, plane = _placement(rng, scene, side, close)
    low, high = _frame(rng, scene)
    part = scene.grey[low[1] : high[1], low[0] : high[0]]
    pixels = _warped(part, plane @ _shift(low), pitch / scene.pitch, side, cv2.BORDER_REPLICATE)
    target = _target(scene, plane, low, high, side, close)
    if rng.random() < (0.4 if close else 0.7):
        frame = geometry.project(_UNIT * (high - low) + low - 0.5, plane)
        inside = cv2.fillConvexPoly(np.zeros((side, side), np.uint8), np.int32(frame), 1)
        pixels = np.where(inside, pixels, _backdrop(rng, clutter, side, pixels.mean()))
    return sight.contrasts(_spoilt(rng, pixels, pitch, scene.is_real)), target.transpose(2, 0, 1)


def _shift(by: np.ndarray) -> np.ndarray:
    return np.array([[1, 0, by[0]], [0, 1, by[1]], [0, 0, 1.0]])


def _turn(degrees: float, scale: float) -> np.ndarray:
    return np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, scale), [0, 0, 1]])


def _placement(
    rng: np.random.Generator, scene: Scene, side: int, close: bool
) -> tuple[float, np.ndarray]:
    """The cells' size in the view, and the homography from the scene to it."""
    pitch = np.exp(rng.uniform(*np.log(CLOSE_PITCHES if close else FAR_PITCHES)))
    skew = rng.choice([0, 0.3, 1, 2], p=[0.27, 0.3, 0.28, 0.15])
    if close and rng.random() < 0.5:
        pitch, skew = sight.PITCH * rng.normal(1, 0.06), skew / 3
    degrees = rng.normal(0, 5 * skew) if close or rng.random() < 0.6 else rng.uniform(-45, 45)
    lean = np.eye(3)
    lean[:2, :2] += rng.normal(0, 0.09 * skew, (2, 2)).clip(-0.34, 0.34)
    lean[2, :2] = rng.normal(0, 0.02 * skew, 2).clip(-0.04, 0.04) / max(scene.pitch, 1)
    lean[2] /= [max(1, 14 / pitch), max(1, 14 / pitch), 1]
    reach = 0.5 * side / pitch * scene.pitch * (rng.uniform(-0.6, 0.3) if close else 0.5)
    low, high = np.sort([scene.box[0] - reach, scene.box[1] + reach], axis=0)
    scaled = _turn(degrees, pitch / scene.pitch) @ lean @ _shift(-rng.uniform(low, high))
    return pitch, _shift(np.full(2, side / 2)) @ scaled


def _frame(rng: np.random.Generator, scene: Scene) -> tuple[np.ndarray, np.ndarray]:
    """The part of the scene that the picture shows. It may be cropped to the grid, or into it."""
    whole = np.array(scene.grey.shape[::-1])
    margins = np.full((2, 2), whole.max(), float)
    if rng.random() < 0.25:
        margins = rng.uniform(-0.15, rng.choice([0.1, 0.6]), (2, 2)) * scene.pitch
    if rng.random() < 0.06:
        margins.flat[rng.integers(4)] = -rng.uniform(0.1, 0.4) * np.ptp(scene.box, axis=0).min()
    low, high = np.clip(scene.box + margins * [[-1], [1]], 0, whole).round().astype(int)
    return low, high


def _warped(
    grey: np.ndarray, plane: np.ndarray, scale: float, side: int, border: int
) -> np.ndarray:
    if scale < 0.8:
        size = np.maximum(np.array(grey.shape[::-1]) * scale * 1.15, 2).astype(int)
        back = np.diag([*(grey.shape[::-1] / size), 1])
        plane = plane @ _shift(np.full(2, -0.5)) @ back @ _shift(np.full(2, 0.5))
        grey = cv2.resize(grey, size.tolist(), interpolation=cv2.INTER_AREA)
    return cv2.warpPerspective(grey, plane, (side, side), borderMode=border).astype(np.float32)


def _backdrop(rng: np.random.Generator, clutter: np.ndarray, side: int, light: float) -> np.ndarray:
    scale, middle = rng.uniform(0.8, 1.3), rng.uniform(0, clutter.shape[::-1])
    for _ in range(rng.integers(3)):
        clutter, middle = cv2.pyrDown(clutter), middle / 2
    plane = _turn(rng.choice([0, rng.normal(0, 20)]), scale) @ _shift(-middle)
    pixels = _warped(clutter, plane, scale, side, cv2.BORDER_REFLECT)
    return pixels * np.float32(light / (pixels.mean() + 1)) if rng.random() < 0.5 else pixels


def _target(
    scene: Scene, plane: np.ndarray, low: np.ndarray, high: np.ndarray, side: int, close: bool
) -> np.ndarray:
    spots = sight.spots((side, side))
    origins = geometry.project(spots, np.linalg.inv(plane))
    shown = ((origins >= low) & (origins <= high - 1)).all(axis=2)
    x, y = np.clip(origins, low, high - 1).round().astype(int).transpose(2, 0, 1)
    inside = shown & (scene.cells[y, x] != NO_CELL)
    target = np.zeros((*inside.shape, CELL_WEIGHT + 1), np.float32)
    near = cv2.dilate(inside.astype(np.uint8), np.ones((5, 5))) > 0
    target[..., GRID_WEIGHT] = np.where(scene.is_real & shown & ~near, UNPLACED, 1)
    target[..., CELL_WEIGHT] = target[..., GRID_WEIGHT] * close
    if inside.any():
        cells = scene.cells[y, x][inside]
        quads = geometry.project(scene.quads[cells], plane) - spots[inside, None]
        target[inside, : sight.CHANNELS] = _of_cells(quads, scene.outer[cells])
    return target


def _of_cells(quads: np.ndarray, outer: np.ndarray) -> np.ndarray:
    """`quads` are the corners of each spot's own cell, as seen from that spot."""
    across, down = (quads[:, 1] - quads[:, 0]) @ [1, 1j], (quads[:, 3] - quads[:, 0]) @ [1, 1j]
    middle, area = quads.mean(axis=1) @ [1, 1j], (across.conj() * down).imag
    astray = np.maximum(*(np.abs((side.conj() * middle).imag / area) for side in (across, down)))
    turn = (across / np.abs(across) - 1j * down / np.abs(down)) ** 4
    target = np.empty((len(quads), sight.CHANNELS), np.float32)
    target[:, sight.IN_GRID] = 1
    target[:, sight.SIZE] = np.log(np.sqrt(np.abs(area)) / sight.PITCH)
    target[:, sight.TURN] = np.stack([turn.real, turn.imag], axis=1) / np.abs(turn)[:, None]
    target[:, sight.CENTRAL] = np.clip((0.48 - astray) / 0.2, 0, 1)
    target[:, sight.CORNERS] = quads.reshape(-1, 8) / sight.PITCH
    target[:, sight.OUTER] = outer
    return target


def _spoilt(rng: np.random.Generator, grey: np.ndarray, pitch: float, is_real: bool) -> np.ndarray:
    """Covered, lit and photographed."""
    side = len(grey)
    pixels = (255 - grey if rng.random() < 0.12 else grey)[..., None]
    whole = geometry.from_corners(_UNIT * side, max(3, round(side / pitch)))
    if rng.random() < 0.12:
        corner = rng.integers(side, size=2)
        (x, y), (right, bottom) = corner, corner + (rng.uniform(0.4, 3, 2) * pitch).astype(int)
        pixels[y:bottom, x:right] += (rng.uniform(0, 255) - pixels[y:bottom, x:right]) * min(
            1, rng.uniform(0.3, 1.6)
        )
    if rng.random() < 0.25:
        pixels = pixels.mean() + (pixels - pixels.mean()) * np.float32(rng.uniform(0.15, 0.8))
    if rng.random() < 0.4:
        return camera.to_bytes(pixels[..., 0])
    if rng.random() < 0.08:
        pixels = camera.finger(rng, pixels, whole, rng.uniform(0, side, 2))[0]
    for _ in range(rng.choice([0, 0, 0, 1, 3])):
        pixels = camera.shadow(rng, pixels, whole)
    if rng.random() < 0.1:
        pixels = camera.glare(rng, pixels, whole, rng.uniform(0.4, 1))[0]
    if rng.random() < 0.1:
        pixels = camera.moire(rng, pixels, 3 * pitch)
    if rng.random() < 0.1 and not is_real:
        pixels = camera.shake(rng, pixels, pitch * rng.uniform(0.05, 0.25))
    pixels = camera.blur(pixels, 0.2 + pitch * (0.03 if is_real else 0.08) * rng.random() ** 3)
    pixels = camera.noise(rng, pixels, 0.3 + 7 * rng.random() ** 4, rng.uniform(1, 2))
    if rng.random() < 0.2:
        pixels = camera.jpeg(pixels, rng.uniform(25, 90))
    return camera.to_bytes(pixels[..., 0])
