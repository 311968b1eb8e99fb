"""A numbered puzzle book as a born-digital PDF, in a design of its own, and a scan of it."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import numpy as np
import pikepdf
import pypdfium2 as pdfium
from pikepdf import Dictionary, Name
from PIL import Image

from tools.synth import camera, fonts

# fmt: off
LABELS = [
    "No. {n}", "{n}", "#{n}", "Puzzle {n}", "SUDOKU {n}", "{n}.", "Nr. {n}", "{n} {grade}",
    "{grade} {n}", "Puzzle #{n} - {grade}", "({n})", "{grade} - {n}", "Challenge {n}", "{n} / 250",
]
REMARKS = [
    "", "", "{grade}", "*", "*", "Level {level}", "Solution on page {key_page}", "{clues} clues",
    "Time: ______", "Rank {level}",
]
HEADS = ["", "Coffee Break Sudoku, Volume 2", "200 Puzzles for 2026", "{grade}", "Part {section}"]
PLACES = [
    "above left", "above left", "above centre", "above centre", "above right", "above outer",
    "below left", "below centre", "below outer", "left", "right",
]
# fmt: on
GRADES = "Easy", "Medium", "Hard", "Expert"
PAPERS = (595, 842), (420, 595), (612, 792), (432, 648)
MARGIN = 0.1  # of the page's height
BLOT = "@"  # in a grid, a digit that ink has run over
CODES = range(32, 127)


@dataclass(frozen=True)
class Design:
    paper: tuple[int, int] = PAPERS[0]
    puzzles: tuple[int, int] = (2, 2)  # across and down a page
    keys: tuple[int, int] = (2, 3)
    down_columns: bool = False
    face: fonts.Face = field(default_factory=fonts.Face)
    size: float = 12  # of the label, in points
    label: str = LABELS[0]
    place: str = PLACES[0]
    badge: bool = False  # The label is white on black.
    remark: str = ""  # A star stands for a row of them.
    head: str = ""
    folio: str = "centre"  # or "outer", "head" or ""
    first: int = 1
    section: int = 10**6  # puzzles after which the numbers start again
    noughts: int = 0

    def number(self, index: int) -> str | None:
        first = self.first if index < self.section else 1
        return str(first + index % self.section).zfill(self.noughts) if self.label else None


def design(rng: np.random.Generator, split: str) -> Design:
    def any_of(choices: Sequence):  # noqa: ANN202
        return choices[rng.integers(len(choices))]

    paper, place, badge = any_of(PAPERS), any_of(PLACES), rng.random() < 0.12
    is_large, is_short = paper[0] > 500, badge or " " not in place
    return Design(
        paper=paper,
        puzzles=any_of([(1, 1), (1, 2), (2, 2), (2, 3)][: 3 + is_large]),
        keys=any_of([(2, 2), (2, 3), (3, 3), (3, 4)][: 2 + 2 * is_large]),
        down_columns=rng.random() < 0.15,
        face=fonts.pick(rng, fonts.PRINT[split], old_style=0),
        size=rng.uniform(9, 15),
        label=any_of(["{n}", "{n}", "#{n}"] if is_short else LABELS),
        place=place,
        badge=badge,
        remark=any_of(REMARKS),
        head=any_of(HEADS),
        folio=any_of(["centre", "outer", "head", ""]),
        first=int(any_of([1, 1, rng.integers(2, 95), rng.integers(95, 990)])),
        section=int(any_of([10**6, rng.integers(5, 12)])),
        noughts=3 * (rng.random() < 0.12),
    )


class _Page:
    """Its points are measured from the top left."""

    def __init__(self, plan: Design) -> None:
        self.operators = [f"1 0 0 -1 0 {plan.paper[1]} cm"]
        self._font = plan.face.font(1000)

    def width(self, text: str, size: float) -> float:
        return sum(map(self._font.getlength, text)) * size / 1000

    def text(
        self, text: str, size: float, x: float, y: float, align: float, font: str = "F"
    ) -> None:
        x -= align * (self.width(text, size) if font == "F" else 0.556 * size)
        where = f"{size:.2f} 0 0 {-size:.2f} {x:.2f} {y:.2f} Tm"
        self.operators.append(f"BT /{font} 1 Tf {where} <{text.encode().hex()}> Tj ET")

    def badge(self, text: str, size: float, x: float, y: float, align: float) -> None:
        width = self.width(text, size) + 0.7 * size
        left = x - align * width
        self.operators.append(f"{left} {y - size} {width} {1.25 * size} re f 1 g")
        self.text(text, size, left + width / 2, y, 0.5)
        self.operators.append("0 g")

    def stars(self, count: int, size: float, x: float, y: float, align: float) -> None:
        rays = np.exp(2j * np.pi * np.arange(10) / 10) * -1j * np.tile([0.45, 0.18], 5) * size
        for k in range(count):
            points = rays + complex(x + (k + 0.5 - align * count) * size, y - 0.35 * size)
            path = (f"{p.real:.2f} {p.imag:.2f} {'l' if n else 'm'}" for n, p in enumerate(points))
            self.operators.append(f"{' '.join(path)} f")

    def grid(self, digits: str, left: float, top: float, side: float) -> None:
        cell = side / 9
        for k in range(10):
            x, y, weight = left + k * cell, top + k * cell, cell * (0.025 if k % 3 else 0.07)
            lines = f"{x} {top} m {x} {top + side} l {left} {y} m {left + side} {y} l"
            self.operators.append(f"2 J {weight:.2f} w {lines} S")
        for k, digit in enumerate(digits):
            x, y = left + (k % 9 + 0.5) * cell, top + (k // 9 + 0.5) * cell
            if digit == BLOT:
                self.operators.append(f"1 J {0.7 * cell} w {x} {y} m {x} {y + 0.1} l S")
            elif digit != ".":
                self.text(digit, 0.7 * cell, x, y + 0.25 * cell, 0.5, "D")


def typeset(
    plan: Design, puzzles: Sequence[str], keys: Sequence[str], path: Path
) -> list[tuple[int, int]]:
    """Gives the page and position of each puzzle and then of each key. An empty key is left out."""
    places: list[tuple[int, int]] = [(0, 0)] * (len(puzzles) + len(keys))
    with pikepdf.new() as pdf:
        resources = Dictionary(Font=_fonts(pdf, plan.face))
        for first, grids, shape in (0, puzzles, plan.puzzles), (len(puzzles), keys, plan.keys):
            printed = [(k, digits) for k, digits in enumerate(grids) if digits]
            for start in range(0, len(printed), each := shape[0] * shape[1]):
                page, folio = _Page(plan), len(pdf.pages) + 1
                some, frames = printed[start : start + each], _frames(plan, shape)
                _furnish(page, plan, folio, some[0][0])
                for (k, digits), frame in zip(some, frames, strict=False):
                    page.grid(digits, *frame)
                    _caption(page, plan, k, digits, frame, folio)
                    in_order = sorted(frames[: len(some)], key=lambda f: (f[1], f[0]))
                    places[first + k] = folio, in_order.index(frame) + 1
                sheet = pdf.add_blank_page(page_size=plan.paper)
                sheet.Resources = resources
                sheet.Contents = pdf.make_stream("\n".join(page.operators).encode())
        pdf.save(path)
    return places


def _fonts(pdf: pikepdf.Pdf, face: fonts.Face) -> Dictionary:
    """The design's own for the words, and Helvetica for the grids."""
    font = face.font(1000)
    data = face.path.read_bytes() if face.path else font.font_bytes
    is_cff, name = data.startswith(b"OTTO"), Name("/Captions")
    about = Dictionary(Type=Name.FontDescriptor, FontName=name, Flags=32, Ascent=850, Descent=-220)
    about["/FontFile3" if is_cff else "/FontFile2"] = pdf.make_stream(data, Subtype=Name.OpenType)
    own = Dictionary(Subtype=Name.Type1 if is_cff else Name.TrueType, BaseFont=name)
    own.FirstChar, own.LastChar, own.FontDescriptor = CODES[0], CODES[-1], about
    own.Widths = [round(font.getlength(chr(code))) for code in CODES]
    plain = Dictionary(Subtype=Name.Type1, BaseFont=Name.Helvetica)
    for each in own, plain:
        each.Type, each.Encoding = Name.Font, Name.WinAnsiEncoding
    return Dictionary(F=pdf.make_indirect(own), D=pdf.make_indirect(plain))


def _frames(plan: Design, shape: tuple[int, int]) -> list[tuple[float, float, float]]:
    """The left, top and side of each grid, in the order of their numbers."""
    (width, height), (across, down) = plan.paper, shape
    wide, high = 0.9 * width / across, (1 - 2 * MARGIN) * height / down
    beside = 2 * plan.size if " " in plan.place else 4.4 * plan.size
    side = min(wide - beside, high - 3.4 * plan.size, 0.75 * width)
    slots = [(row, column) for row in range(down) for column in range(across)]
    slots.sort(key=lambda slot: slot[::-1] if plan.down_columns else slot)
    return [
        (
            0.05 * width + (c + 0.5) * wide - side / 2,
            MARGIN * height + (r + 0.5) * high - side / 2,
            side,
        )
        for r, c in slots
    ]


def _furnish(page: _Page, plan: Design, folio: int, index: int) -> None:
    (width, height), section = plan.paper, index // plan.section
    head = plan.head.format(grade=GRADES[section % 4], section=section + 1)
    page.text(head, 13, width / 2, 0.07 * height, 0.5)
    if plan.folio:
        align = 0.5 if plan.folio == "centre" else folio % 2
        y = (0.06 if plan.folio == "head" else 0.945) * height
        page.text(str(folio + 4), 9, (0.08 + 0.84 * align) * width, y, align)


def _caption(
    page: _Page, plan: Design, index: int, digits: str, frame: tuple[float, ...], folio: int
) -> None:
    (left, top, side), (where, _, alignment) = frame, plan.place.partition(" ")
    size, level = min(plan.size, side / 13), 1 + sum(map(ord, digits)) % 4
    facts = {"grade": GRADES[index // plan.section % 4], "level": level, "n": plan.number(index)}
    facts |= {"clues": 81 - digits.count("."), "key_page": 90 + index // 6}
    above, below = top - 0.55 * size, top + side + 1.3 * size
    align = {"left": 0, "centre": 0.5, "right": 1, "outer": folio % 2}.get(alignment, 0)
    at = {
        "above": (left + align * side, above, align),
        "below": (left + align * side, below, align),
        "left": (left - 0.5 * size, top + size, 1),
        "right": (left + side + 0.5 * size, top + size, 0),
    }[where]
    (page.badge if plan.badge else page.text)(label := plan.label.format(**facts), size, *at)
    remark = plan.remark.format(**facts)
    shares_line = align != 0.5 and page.width(label + remark, size) < side - 4 * size
    y = below if (where == "below") == shares_line else above
    at = left + (align < 1) * side, y, align < 1
    if digits.count(".") > 20 and remark == "*":
        page.stars(level, 0.8 * size, *at)
    elif digits.count(".") > 20:
        page.text(remark, 0.8 * size, *at)


def scan(rng: np.random.Generator, source: Path, path: Path) -> None:
    """A PDF of pictures: askew, blurred and noisy, and either JPEG or black and white."""
    dpi = int(rng.choice([150, 200, 200, 300]))
    is_bitonal = dpi > 150 and rng.random() < 0.3
    first, *rest = _scanned(rng, source, dpi, is_bitonal)
    options = {} if is_bitonal else {"quality": int(rng.integers(50, 85))}
    first.save(path, save_all=True, append_images=rest, resolution=dpi, **options)


def _scanned(
    rng: np.random.Generator, source: Path, dpi: int, is_bitonal: bool
) -> Iterator[Image.Image]:
    paper, ink, blur = rng.uniform(215, 250), rng.uniform(15, 70), rng.uniform(0.5, 0.9)
    for page in pdfium.PdfDocument(io.BytesIO(source.read_bytes())):
        grey = page.render(scale=dpi / 72, grayscale=True).to_numpy().squeeze()
        size = grey.shape[::-1]
        turn = cv2.getRotationMatrix2D((size[0] / 2, size[1] / 2), rng.normal(0, 1), 1)
        askew = cv2.warpAffine(grey, turn, size, borderValue=255)[..., None].astype(np.float32)
        pixels = camera.noise(rng, camera.blur(ink + askew * (paper - ink) / 255, blur), 4)
        picture = Image.fromarray(camera.to_bytes(pixels)[..., 0])
        level = (ink + 1.5 * paper) / 2.5
        yield Image.fromarray(np.asarray(picture) > level) if is_bitonal else picture
