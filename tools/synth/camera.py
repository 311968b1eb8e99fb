"""What cameras, scanners, light and fingers do to a page. Pixels are float32, [y, x, channel]."""

from collections.abc import Callable

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from tools.synth.canvas import LUMA


def _channels(pixels: np.ndarray) -> np.ndarray:
    return pixels.reshape(*pixels.shape[:2], -1)


def to_bytes(pixels: np.ndarray) -> np.ndarray:
    return np.clip(pixels + 0.5, 0, 255).astype(np.uint8)


def _ramp(pixels: np.ndarray, at: np.ndarray, angle: float) -> np.ndarray:
    """Signed distance from a line through `at`."""
    y, x = (np.arange(n, dtype=np.float32) for n in pixels.shape[:2])
    along_x, along_y = (x - at[0]) * np.cos(angle), (y - at[1]) * np.sin(angle)
    return along_x.astype(np.float32)[None] + along_y.astype(np.float32)[:, None]


def _clouds(rng: np.random.Generator, pixels: np.ndarray, knots: int) -> np.ndarray:
    noise = rng.standard_normal((knots, knots), np.float32)
    return cv2.resize(noise, pixels.shape[1::-1], interpolation=cv2.INTER_CUBIC)


def _somewhere(rng: np.random.Generator, lattice: np.ndarray) -> np.ndarray:
    return lattice[tuple(rng.integers(1, len(lattice) - 1, 2))] + rng.normal(0, 6, 2)


def light(rng: np.random.Generator, pixels: np.ndarray, unevenness: float = 0.08) -> np.ndarray:
    gain = rng.uniform(0.6, 1) * np.exp(unevenness * (_clouds(rng, pixels, 3) - 0.5))
    cast = rng.uniform(0.9, 1.04, pixels.shape[2]).astype(np.float32)
    return pixels * gain[..., None] * cast + np.float32(rng.uniform(0, 18))


def shadow(rng: np.random.Generator, pixels: np.ndarray, lattice: np.ndarray) -> np.ndarray:
    cell = geometry.cell_size(lattice)
    edge = _ramp(pixels, _somewhere(rng, lattice), rng.uniform(0, 7))
    edge += _clouds(rng, pixels, 5) * cell * 0.6
    dark = np.clip(edge / (cell * rng.uniform(0.04, 0.4)), 0, 1)
    return pixels * (1 - rng.uniform(0.35, 0.7) * dark)[..., None]


def bands(rng: np.random.Generator, pixels: np.ndarray, lattice: np.ndarray) -> np.ndarray:
    """The shadows of a blind, a railing or spread fingers."""
    cell = geometry.cell_size(lattice)
    phase = _ramp(pixels, _somewhere(rng, lattice), rng.uniform(0, 7)) / cell
    waves = np.sin(phase * np.float32(rng.uniform(1, 5)) + _clouds(rng, pixels, 3))
    dark = np.clip(
        (waves - np.float32(rng.uniform(-0.5, 0.6))) * np.float32(rng.uniform(1, 8)), 0, 1
    )
    return pixels * (1 - np.float32(rng.uniform(0.25, 0.65)) * dark)[..., None]


def glare(
    rng: np.random.Generator, pixels: np.ndarray, lattice: np.ndarray, peak: float
) -> tuple[np.ndarray, np.ndarray]:
    """The picture, and how far each pixel is washed out."""
    at, angle, cell = _somewhere(rng, lattice), rng.uniform(0, 7), geometry.cell_size(lattice)
    u = _ramp(pixels, at, angle) / (cell * rng.uniform(1, 3))
    v = _ramp(pixels, at, angle + np.pi / 2) / (cell * rng.uniform(1, 2))
    veil = np.minimum(peak * np.exp(-0.5 * (u * u + v * v)), 1)
    return pixels + (255 - pixels) * veil[..., None], veil


def finger(
    rng: np.random.Generator, pixels: np.ndarray, lattice: np.ndarray, tip: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The picture with a finger (or pen, or scrap of paper) reaching in to `tip`, and its mask."""
    cell = geometry.cell_size(lattice)
    outward = tip - lattice.mean(axis=(0, 1)) + rng.normal(0, cell / 2, 2)
    base = tip + outward / np.linalg.norm(outward) * cell * 12
    mask = np.zeros(pixels.shape[:2], np.uint8)
    ends = [tuple(point.astype(int).tolist()) for point in (tip, base)]
    cv2.line(mask, *ends, 255, int(cell * rng.uniform(0.9, 1.9)))
    cover = cv2.blur(mask, (int(cell * 0.08) + 1,) * 2) / np.float32(255)
    round_off = cv2.blur(cover, (int(cell * 0.7),) * 2)
    skin = np.array([225, 170, 140], np.float32) * np.float32(rng.uniform(0.3, 1.05))
    skin = skin if pixels.shape[2] == 3 else skin[None] @ LUMA
    flesh = (0.55 + 0.45 * round_off + 0.02 * _clouds(rng, pixels, 40))[..., None] * skin
    shaded = pixels * (1 - 0.4 * round_off)[..., None]
    return shaded + (flesh - shaded) * cover[..., None], cover


def moire(rng: np.random.Generator, pixels: np.ndarray, cell: float) -> np.ndarray:
    """The bands on a photo of a screen."""
    phase = _ramp(pixels, np.zeros(2), rng.uniform(0, 7)) / (cell * rng.uniform(0.012, 0.1))
    bands = np.sin(phase + _clouds(rng, pixels, 4) * np.float32(rng.uniform(2, 20)))
    return pixels * (1 + np.float32(rng.uniform(0.02, 0.13)) * bands)[..., None]


def blur(pixels: np.ndarray, sigma: float) -> np.ndarray:
    return _channels(cv2.GaussianBlur(pixels, (0, 0), sigma))


def shake(rng: np.random.Generator, pixels: np.ndarray, length: float) -> np.ndarray:
    side = int(length) // 2 * 2 + 3
    angle = rng.uniform(0, np.pi)
    reach = np.array([np.cos(angle), np.sin(angle)]) * length / 2
    ends = [tuple(((side // 2 + s * reach) * 16).astype(int).tolist()) for s in (-1, 1)]
    trail = cv2.line(np.zeros((side, side), np.uint8), *ends, 255, 1, cv2.LINE_AA, 4)
    return _channels(cv2.filter2D(pixels, -1, trail / np.float32(trail.sum())))


def sharpen(pixels: np.ndarray, sigma: float, amount: float) -> np.ndarray:
    return pixels + amount * (pixels - blur(pixels, sigma))


def noise(
    rng: np.random.Generator, pixels: np.ndarray, sigma: float, grain: float = 1
) -> np.ndarray:
    height, width = pixels.shape[:2]
    speckle = rng.standard_normal((int(height / grain), int(width / grain)), np.float32)
    return pixels + (cv2.resize(speckle, (width, height)) * np.float32(sigma))[..., None]


def jpeg(pixels: np.ndarray, quality: int) -> np.ndarray:
    data = cv2.imencode(".jpg", to_bytes(pixels), [cv2.IMWRITE_JPEG_QUALITY, int(quality)])[1]
    return _channels(cv2.imdecode(data, cv2.IMREAD_UNCHANGED)).astype(np.float32)


def bitonal(rng: np.random.Generator, pixels: np.ndarray) -> np.ndarray:
    low, high = np.percentile(pixels[::3, ::3], [1, 70])
    level = low + (high - low) * rng.uniform(0.5, 0.75)
    return (noise(rng, pixels, (high - low) * rng.uniform(0.02, 0.09)) > level) * np.float32(255)


def resize(pixels: np.ndarray, lattice: np.ndarray, factor: float) -> tuple[np.ndarray, np.ndarray]:
    how = cv2.INTER_AREA if factor < 1 else cv2.INTER_CUBIC
    resized = cv2.resize(pixels, None, fx=factor, fy=factor, interpolation=how)
    return _channels(resized), geometry.rescale(lattice, factor)


def bend(
    pixels: np.ndarray, lattice: np.ndarray, shift: Callable[[np.ndarray], np.ndarray]
) -> tuple[np.ndarray, np.ndarray]:
    """Each pixel is taken from `shift` of its place away."""
    where = geometry.square(pixels.shape[0] - 1, pixels.shape[1] - 1)
    where += shift(where)
    moved = lattice
    for _ in range(40):
        moved = (moved + lattice - shift(moved)) / 2
    bent = cv2.remap(pixels, where, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return _channels(bent), moved.astype(np.float32)


def curl(
    rng: np.random.Generator, pixels: np.ndarray, lattice: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A book's page diving into the gutter on one side."""
    (x, y), ninth = lattice.mean(axis=(0, 1)), geometry.cell_size(lattice) * (len(lattice) - 1) / 9
    side, squeeze, sag = rng.choice([-1, 1]), rng.uniform(0.3, 0.9), rng.uniform(-0.7, 0.7)

    def depth(across: np.ndarray) -> np.ndarray:
        return np.clip((across - x) * side / (4.5 * ninth), 0, 1.6) ** 2.5

    def shift(points: np.ndarray) -> np.ndarray:
        dive = depth(points[..., 0])
        down = sag * ninth + 0.06 * (points[..., 1] - y)
        return np.stack([dive * side * squeeze * ninth, dive * down], -1)

    bent, moved = bend(pixels, lattice, shift)
    gloom = 1 / (1 + 0.5 * depth(np.arange(pixels.shape[1])))
    return bent * gloom.astype(np.float32)[None, :, None], moved


def fold(
    rng: np.random.Generator, pixels: np.ndarray, lattice: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """A crease across the grid."""
    cell, at = geometry.cell_size(lattice), _somewhere(rng, lattice)
    angle = rng.choice([0, np.pi / 2]) + rng.normal(0, 0.15)
    normal, slope = np.array([np.cos(angle), np.sin(angle)]), rng.uniform(-0.09, 0.09, 2)
    bent, moved = bend(pixels, lattice, lambda p: np.abs((p - at) @ normal)[..., None] * slope)
    beyond = _ramp(pixels, at, angle) / cell
    shade = 1 - 0.18 * (beyond > 0) * np.exp(-np.abs(beyond) / 2)
    shade += rng.uniform(-0.3, 0.1) * np.exp(-((beyond / 0.04) ** 2))
    return bent * shade.astype(np.float32)[..., None], moved


def view(
    rng: np.random.Generator,
    pixels: np.ndarray,
    lattice: np.ndarray,
    frame: tuple[int, int],
    width: float,
    tilt: float = 0,
    turn: float = 0,
) -> tuple[np.ndarray, np.ndarray]:
    """The page on a table, seen `tilt` degrees off square, with the grid `width` pixels wide."""
    quad = geometry.corners(lattice)
    flat = (quad - quad.mean(axis=0)) / np.ptp(quad[:, 0])
    axis = rng.uniform(0, 2 * np.pi)
    lean = cv2.Rodrigues(np.radians(tilt) * np.array([np.cos(axis), np.sin(axis), 0]))[0]
    spin = cv2.Rodrigues(np.array([0, 0, np.radians(turn)]))[0]
    space = np.c_[flat, np.zeros(4)] @ (spin @ lean).T
    seen = space[:, :2] / (1 + space[:, 2:] / 2.2) * width
    seen *= min(1, *(0.95 * np.array(frame) / np.ptp(seen, axis=0)))
    room = np.array(frame) - np.ptp(seen, axis=0)
    seen += room * rng.uniform(0.3, 0.7, 2) - seen.min(axis=0)
    if width < 0.8 * np.ptp(quad[:, 0]):
        pixels, lattice = resize(pixels, lattice, 1.2 * width / np.ptp(quad[:, 0]))
    plane = cv2.getPerspectiveTransform(geometry.corners(lattice), seen.astype(np.float32))
    table = tuple(rng.uniform(40, 170) * np.array([1.15, 0.95, 0.75]))
    photo = cv2.warpPerspective(pixels, plane, frame, borderValue=table)
    return _channels(photo), geometry.project(lattice, plane)
