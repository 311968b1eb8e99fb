"""Debian's fonts, split by family so that training never sees those that measure it."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

# fmt: off
PRINT = {
    "train": [
        "Accanthis ADF Std", "Andika", "B612", "Baskervald ADF Std", "C059", "Caladea",
        "Cantarell", "Carlito", "Comfortaa", "Comic Neue", "DejaVu Sans", "DejaVu Sans Mono",
        "DejaVu Serif", "EB Garamond", "Fanwood", "Fira Code", "FreeMono", "FreeSans", "FreeSerif",
        "Gillius ADF", "Gillius ADF No2", "Go", "Go Mono", "Goudy Bookletter 1911", "Inter",
        "Latin Modern Mono", "Latin Modern Roman", "Latin Modern Sans", "Lato", "League Spartan",
        "Liberation Mono", "Liberation Sans", "Liberation Serif", "Linux Biolinum O",
        "Linux Libertine O", "Nimbus Roman", "Nimbus Sans", "Nimbus Sans Narrow",
        "Old Standard TT", "Open Sans", "Open Sans Condensed", "P052", "Quicksand", "Roboto",
        "Roboto Condensed", "Roboto Slab", "TeX Gyre Heros", "TeX Gyre Pagella", "URW Bookman",
        "URW Gothic", "Universalis ADF Std", "Verana Sans", "Dosis", "Prociono", "Jura", "Play",
        "Quattrocento", "Sora", "Yanone Kaffeesatz", "Berenis ADF Pro", "Ikarius ADF Std",
        "Switzera ADF", "Tribun ADF Std", "Averia Sans GWF", "Inconsolata", "JetBrains Mono",
        "Tuffy",
    ],
    "calibrate": ["Clear Sans", "Junicode Two Beta", "Karla", "Oxygen Mono", "Verana"],
    "test": [
        "Cabin", "Charis SIL", "Linden Hill", "Manrope", "PT Mono", "PT Sans", "PT Sans Narrow",
        "PT Serif", "Vollkorn",
    ],
}
HAND = {
    "train": [
        "Because We Build", "Because We Connect", "Because We Create", "Because We Learn",
        "Because We Mentor", "Because We Organize", "Breip", "Dancing Script", "Delphine",
        "Humor Sans", "Kristi", "Purisa", "Kaushan Script", "Leckerli One", "Tomson Talks",
    ],
    "calibrate": ["Yusei Magic", "Steve"],
    "test": ["DkgHandwriting", "Rufscript", "Klee One"],
}
# Most puzzles are set in something like these, so they are picked more often.
COMMON = ["Liberation Sans", "Nimbus Sans", "Roboto", "Inter", "Open Sans", "DejaVu Sans"]
# fmt: on
FOLDERS = "/usr/share/fonts", "/usr/share/texmf/fonts"
HEIGHT = 64  # pixels of a glyph's "8"
ITALIC = 0.06  # share of grids


@dataclass(frozen=True)
class Face:
    """A font file; without a path, the one inside Pillow."""

    path: Path | None = None
    old_style: bool = False

    def font(self, size: float) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype(self.path, size) if self.path else ImageFont.load_default(size)


@cache
def _installed() -> dict[str, list[tuple[Path, bool]]]:
    families: dict[str, list[tuple[Path, bool]]] = {}
    for path in sorted(p for folder in FOLDERS for p in Path(folder).rglob("*.[ot]tf")):
        family, style = ImageFont.truetype(path, 20).getname()
        if not any(word in style for word in ("Hairline", "Thin", "08")):
            slanted = "Italic" in style or "Oblique" in style
            families.setdefault(family, []).append((path, slanted))
    return families


def pick(rng: np.random.Generator, families: list[str], old_style: float = 0.1) -> Face:
    family = str(rng.choice(families + [name for name in COMMON if name in families] * 3))
    if family not in _installed():
        raise SystemExit(f"The font {family} is missing: install tools/debian-fonts.txt.")
    slanted = rng.random() < ITALIC
    files = [path for path, s in _installed()[family] if s == slanted]
    files = files or [path for path, _ in _installed()[family]]
    return Face(files[rng.integers(len(files))], rng.random() < old_style)


@cache
def _styles(family: str) -> dict[str, Face]:
    return {Face(path).font(20).getname()[1]: Face(path) for path, _ in _installed()[family]}


def in_style(family: str, *styles: str) -> Face:
    """The first of these styles that the family has, or else its plainest."""
    faces = _styles(family)
    return faces[next((style for style in styles if style in faces), min(faces, key=len))]


def two_weights(rng: np.random.Generator, split: str) -> tuple[Face, Face]:
    """The regular and the bold of one family."""
    while True:
        faces = _styles(str(rng.choice(PRINT[split])))
        regular = faces.get("Regular") or faces.get("Book")
        if regular and "Bold" in faces:
            return regular, faces["Bold"]


@lru_cache(maxsize=20_000)
def glyph(face: Face, text: str) -> np.ndarray:
    """Text as a mask twice HEIGHT high, centred the way a typesetter centres digits."""
    options = {"anchor": "ms", "features": ["onum"] if face.old_style else None}
    _, top, _, bottom = face.font(100).getbbox("8", **options)
    size = 100 * HEIGHT / (bottom - top)
    baseline = HEIGHT - (top + bottom) / 2 * size / 100
    mask = Image.new("L", (HEIGHT * (1 + len(text)), 2 * HEIGHT))
    ImageDraw.Draw(mask).text((mask.width / 2, baseline), text, 255, face.font(size), **options)
    return np.asarray(mask)
