"""Lines such as a book prints round its grids, worn as by a scanner, with their text."""

import string
from functools import lru_cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from sudoku_lens.vision.numerals import strips
from tools.synth import camera, fonts

# fmt: off
BEFORE = [
    "No.", "No.", "No", "Nr.", "N°", "#", "#", "Puzzle", "Puzzle", "Puzzle #", "Sudoku", "Sudoku #",
    "Solution", "Answer", "Grid", "Game", "Grille", "Rätsel", "Lösung", "page", "Page", "p.",
    "on page", "Level", "Level:", "Volume", "Vol.", "Book", "Difficulty", "Clues:", "Easy",
    "Hard -", "Medium", "Seite", "Day",
]
WORDS = [
    "Easy", "Medium", "Hard", "Expert", "Evil", "Mild", "Gentle", "Tough", "Fiendish", "Diabolical",
    "Solutions", "Answers", "Puzzles", "Sudoku", "Killer", "Time:", "Date:", "clues", "min",
    "stars", "of", "to", "is", "so", "Fill in", "all", "I", "II", "III", "Go", "Skill", "Good",
    "Big", "Classic",
]
# fmt: on
ORNAMENTS = "★★★☆☆●○◆■□•·|\u2013—()[]"
CONFUSABLE = "oOlIiSsBZzgqbGDT"
SIZE = 40  # pixels of an em, as a line is drawn
PAD = 30
LONGEST = 14  # characters


def _number(rng: np.random.Generator) -> str:
    length = rng.choice([1, 2, 3, 4], p=[0.2, 0.4, 0.32, 0.08])
    digits = "".join(rng.choice([*string.digits, "1"], length))
    return digits[0] * length if rng.random() < 0.04 else digits


def _word(rng: np.random.Generator) -> str:
    if rng.random() < 0.7:
        return str(rng.choice(WORDS))
    word = "".join(rng.choice([*string.ascii_lowercase, *CONFUSABLE], rng.integers(2, 7)))
    return word.capitalize()


def _runs(rng: np.random.Generator) -> list[str]:
    """The parts of a line, each of which may have a type of its own."""
    before, number = str(rng.choice(BEFORE)), _number(rng)
    before += " " * (before[-1].isalpha() or rng.random() < 0.6)
    ornament = str(rng.choice([*ORNAMENTS]))
    stars = ornament * rng.integers(1, 5) if ornament in "★☆●○◆■□" else ornament
    forms = [
        *[[number]] * 5,
        *[[before, number]] * 7,
        [number + str(rng.choice([".", ")", ":"])), " " + _word(rng)],
        [number, " " + _word(rng)],
        [_word(rng) + " ", number],
        [number, " " + stars],
        [stars + " ", number, " " + stars],
        [before, number, " " + stars],
        [number + str(rng.choice([*"/-.: "])) + _number(rng)],
        [str(rng.choice([*"EMHABS"])) + "-" * rng.integers(2) + number],
        [f"({number})"],
        [_word(rng)],
        [_word(rng), " " + _word(rng)],
        [_word(rng), " " + stars],
        [stars],
    ]
    runs = forms[rng.integers(len(forms))]
    return [run.upper() for run in runs] if rng.random() < 0.25 else runs


@lru_cache(maxsize=4000)
def _font(face: fonts.Face, size: int) -> ImageFont.FreeTypeFont:
    return face.font(size)


def _drawn(rng: np.random.Generator, runs: list[str], split: str) -> Image.Image:
    """Ink as 255."""
    mask = Image.new("L", (SIZE * (LONGEST + 6), SIZE + 2 * PAD))
    pen, face, x = ImageDraw.Draw(mask), fonts.pick(rng, fonts.PRINT[split]), float(PAD + 20)
    symbols = fonts.pick(rng, ["DejaVu Sans"])
    tracking = rng.uniform(-1, 7) if rng.random() < 0.12 else 0
    for run in runs:
        face = fonts.pick(rng, fonts.PRINT[split]) if rng.random() < 0.1 else face
        size = SIZE if run.isdigit() or rng.random() < 0.8 else 26
        font = _font(symbols if any(c in run for c in "★☆●○◆■□") else face, size)
        features = ["onum"] if face.old_style else None
        for piece in run if tracking else [run]:
            pen.text((x, PAD + 0.8 * SIZE), piece, 255, font, "ls", features=features)
            x += font.getlength(piece, features=features) + tracking
    return mask


def _framed(rng: np.random.Generator, mask: Image.Image, box: tuple[int, ...]) -> Image.Image:
    """Underlined, or in a ring, box or band, which may be solid with the print left white."""
    left, top, right, bottom = box
    if rng.random() < 0.15:
        y = bottom + rng.integers(1, 8)
        ImageDraw.Draw(mask).line((left, y, right, y), 255, int(rng.integers(1, 4)))
        return mask
    above, beside = rng.uniform(4, 20), rng.uniform(6, 26)
    if right - left < 60 and rng.random() < 0.6:  # as wide as it is high
        radius = min(max(right - left, bottom - top) / 2 + rng.uniform(6, 14), 42)
        above, beside = radius - (bottom - top) / 2, radius - (right - left) / 2
    frame, solid = Image.new("L", mask.size), rng.random() < 0.6
    tone = int(rng.choice([255, 255, 170, 70])) if solid else None
    above, beside = max(round(above), 3), max(round(beside), 3)
    outline = (left - beside, top - above, right + beside, bottom + above)
    roundest = min(right - left + 2 * beside, bottom - top + 2 * above) // 2 - 2
    corner = min(rng.choice([0, 8, 50]), roundest)
    ImageDraw.Draw(frame).rounded_rectangle(outline, corner, tone, tone or 255, rng.integers(1, 4))
    frame.paste(0 if tone and tone > 100 else 255, mask=mask)
    return frame


def _scrap(rng: np.random.Generator) -> Image.Image:
    """A blot, a scratch or a piece of a rule, in which there is nothing to read."""
    mask = Image.new("L", (4 * PAD, SIZE + 2 * PAD))
    pen = ImageDraw.Draw(mask)
    if rng.random() < 0.4:
        pen.ellipse((PAD, PAD, PAD + rng.uniform(8, 55), PAD + rng.uniform(20, 40)), 255)
    else:
        points = PAD + rng.uniform(0, 1, (rng.integers(2, 4), 2)) * (rng.uniform(0, 55), SIZE)
        pen.line(points.ravel().tolist(), 255, int(rng.integers(2, 7)))
    return mask


def _scanned(rng: np.random.Generator, mask: Image.Image, box: tuple[int, ...]) -> np.ndarray:
    left, top, right, bottom = box
    height = max(bottom - top, 16)
    scale = np.exp(rng.uniform(np.log(8), np.log(30))) / min(height, 42)
    stretch = rng.uniform(0.85, 1.15)
    mask = mask.crop((left - PAD, top - PAD, right + PAD, top + height + PAD))
    size = round(mask.width * scale * stretch), round(mask.height * scale)
    factor = np.divide(size, mask.size)
    ink = np.asarray(mask.resize(size, Image.Resampling.BOX), np.float32)[..., None] / 255
    ink = camera.blur(ink, rng.uniform(0.3, 0.6 + scale)) ** rng.uniform(0.7, 1.3)
    paper, contrast = rng.uniform(190, 255), rng.uniform(0.45, 1)
    pixels = paper * (1 - contrast * ink)
    if scale > 0.4 and rng.random() < 0.25:
        level = paper - rng.uniform(0.3, 0.6) * (paper - pixels.min())
        pixels = (camera.noise(rng, pixels, rng.uniform(2, 12)) > level) * np.float32(255)
        pixels = camera.blur(pixels, rng.uniform(0.1, 0.6))
    else:
        pixels = camera.noise(rng, pixels, rng.uniform(0, 6), rng.uniform(1, 2))
        pixels = camera.jpeg(pixels, rng.integers(35, 95)) if rng.random() < 0.5 else pixels
    # The ink's box is found to within a pixel or so, and a speck of dirt may enlarge it.
    slack = rng.uniform(-0.4, 1.2, 4) + (rng.random(4) < 0.06) * rng.uniform(0, 10 * scale, 4)
    corner = PAD * factor - 0.5 - slack[:2]
    width, tall = (right - left, height) * factor + slack[:2] + slack[2:]
    width = max(width, 1)
    across = np.array([width, np.clip(width * rng.normal(0, 0.012), -1.5, 1.5)])
    down = np.array([tall * rng.normal(0, 0.04), tall])
    return strips.cut(camera.to_bytes(pixels)[..., 0], corner, across, down)


def example(rng: np.random.Generator, split: str) -> tuple[np.ndarray, str]:
    """A strip as bytes, and what it says in the network's alphabet."""
    while True:
        runs = [] if rng.random() < 0.03 else _runs(rng)
        if len(text := "".join(runs)) > LONGEST:
            continue
        mask = _drawn(rng, runs, split) if runs else _scrap(rng)
        if runs and (box := mask.getbbox()) and rng.random() < (0.35 if text.isdigit() else 0.08):
            mask = _framed(rng, mask, box)
        if box := mask.getbbox():
            break
    plain = text.lower().translate(str.maketrans("äö°\u2013—", "aoo--"))
    label = " ".join("".join(c for c in plain if c in strips.ALPHABET).split())
    return (255 * _scanned(rng, mask, box)).astype(np.uint8), label
