"""Marks as PDF operators, gathered in a form that a page or an annotation can show."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Protocol

import pikepdf
from pikepdf import Dictionary, Name
from PIL import ImageFont

from sudoku_lens.render.marks import THICKENING, Colour, Digit, Fill, Line, Mark
from sudoku_lens.vision.lattice import Lattice


@dataclass(frozen=True)
class Caption:
    """A line of words, which starts at (x, y) on its baseline. Only a PDF takes these."""

    cell: int
    text: str
    colour: Colour
    height: float
    x: float
    y: float


Drawing = tuple[Lattice, Iterable[Mark | Caption], Colour]  # and the colour of its paper
Matrix = tuple[float, float, float, float, float, float]

DIGIT_HEIGHT = 0.703  # of the font size
FONT_WEIGHT = 0.3  # of Helvetica, as a `Digit` has it
HELVETICA_DIGIT, HELVETICA_CAPITAL = 0.556, 0.69  # widths; it is in every PDF viewer
CODES = range(32, 127)  # of the characters that an embedded font is given widths for
SRGB = {  # as a calibrated space, which PDF/A allows whatever its output intent
    "/WhitePoint": [0.9505, 1, 1.089],
    "/Gamma": [2.2] * 3,
    "/Matrix": [0.4124, 0.2126, 0.0193, 0.3576, 0.7152, 0.1192, 0.1805, 0.0722, 0.9505],
}


class Typeface(Protocol):
    def width(self, text: str) -> float: ...

    def encoded(self, text: str) -> bytes: ...

    def embedded(self, pdf: pikepdf.Pdf) -> Dictionary: ...


class Pen:
    """In a PDF/A file it embeds its font and calibrates its colours; PDF/A-1 has no opacity.

    With a `face` it draws for a press: in that font, and in tints of black ink alone.
    """

    def __init__(self, pdf: pikepdf.Pdf, face: Typeface | None = None) -> None:
        self._pdf, self._face, part = pdf, face, _archival_part(pdf)
        self._translucent = part != 1
        font, self._widths = _embedded_font(pdf) if part else (_helvetica(), {})
        resources = Dictionary(Font=Dictionary(F=pdf.make_indirect(font)), ExtGState=Dictionary())
        if part:
            resources.ColorSpace = Dictionary(DefaultRGB=[Name.CalRGB, Dictionary(SRGB)])
        self._resources = pdf.make_indirect(resources)

    def finish(self) -> None:
        """A face is embedded last, as it holds only the characters that were drawn."""
        if self._face:
            self._resources.Font.F = self._pdf.make_indirect(self._face.embedded(self._pdf))

    def form(
        self, drawings: Iterable[Drawing], matrix: Matrix, box: list[float]
    ) -> pikepdf.Stream | None:
        """`matrix` takes the lattices to the page's own space, in which `box` is the page."""
        operators = "".join(self._drawing(*drawing) for drawing in drawings)
        if not operators:
            return None
        content = f"{' '.join(f'{value:.3f}' for value in matrix)} cm 1 J 1 j\n{operators}"
        return make_form(self._pdf, content.encode(), box, self._resources)

    def _drawing(self, lattice: Lattice, drawing: Iterable[Mark | Caption], paper: Colour) -> str:
        parts = []
        for colour, run in groupby(drawing, lambda mark: mark.colour or paper):
            rgb = " ".join(f"{channel / 255:.2f}" for channel in colour)
            grey = f"{sum(colour) / 3 / 255:.2f}"
            parts.append(f"{grey} g {grey} G\n" if self._face else f"{rgb} rg {rgb} RG\n")
            parts += [self._mark(mark, lattice) for mark in run]
        return "".join(parts)

    def _mark(self, mark: Mark | Caption, lattice: Lattice) -> str:
        if isinstance(mark, Digit | Caption):
            return self._text(mark, lattice)
        if isinstance(mark, Fill) and not self._translucent and mark.opacity < 0.5:
            mark = Line(mark.cell, mark.points, (0, 0, 0))  # it would hide what it points at
        points = lattice.place(mark.cell, mark.points).tolist()
        path = " ".join(f"{x:.2f} {y:.2f} {'l' if k else 'm'}" for k, (x, y) in enumerate(points))
        if isinstance(mark, Line):
            width, dash = mark.width * lattice.cell_size, mark.dash * lattice.cell_size
            return f"{width:.2f} w [{f'{dash:.2f}' if dash else ''}] 0 d {path} S\n"
        if mark.opacity == 1 or not self._translucent:
            return f"{path} f\n"
        state = f"/O{round(100 * mark.opacity)}"
        self._resources.ExtGState[state] = Dictionary(ca=mark.opacity)
        return f"q {state} gs {path} f Q\n"

    def _text(self, mark: Digit | Caption, lattice: Lattice) -> str:
        a, b, c, d = (complex(*corner) for corner in lattice.quad(mark.cell).tolist())
        across, down = (b - a + c - d) / 2, (d - a + c - b) / 2
        size = mark.height / DIGIT_HEIGHT
        x, y, style = mark.x, mark.y, "0 Tr"
        if isinstance(mark, Digit):
            x, y = x - size * sum(map(self._width, mark.text)) / 2, y + mark.height / 2
            outline = 2 * THICKENING * (mark.weight - FONT_WEIGHT) * mark.height * lattice.cell_size
            style = f"2 Tr {outline:.2f} w [] 0 d" if outline > 0 else style
        start = (a + b + c + d) / 4 + (x - 0.5) * across + (y - 0.5) * down
        matrix = " ".join(
            f"{p.real:.1f} {p.imag:.1f}" for p in (across * size, -down * size, start)
        )
        text = (
            self._face.encoded(mark.text) if self._face else mark.text.encode("cp1252", "replace")
        )
        return f"BT /F 1 Tf {style} {matrix} Tm <{text.hex()}> Tj ET\n"

    def _width(self, sign: str) -> float:
        if self._face:
            return self._face.width(sign)
        return self._widths.get(sign, HELVETICA_CAPITAL if sign.isupper() else HELVETICA_DIGIT)


def make_form(
    pdf: pikepdf.Pdf, content: bytes, box: list[float], resources: pikepdf.Object
) -> pikepdf.Stream:
    packed, form = zlib.compress(content), {"Type": Name.XObject, "Subtype": Name.Form}
    return pdf.make_stream(packed, Filter=Name.FlateDecode, BBox=box, Resources=resources, **form)


def _archival_part(pdf: pikepdf.Pdf) -> int | None:
    """Which PDF/A the file claims to be."""
    metadata = pdf.Root.get("/Metadata")
    xmp = metadata.read_bytes() if isinstance(metadata, pikepdf.Stream) else b""
    claim = re.search(rb"pdfaid:part\b[^<>]{0,200}?(?:>\s*|=\s*[\"'])(\d)", xmp)
    return int(claim[1]) if claim else None


def _helvetica() -> Dictionary:
    return Dictionary(
        Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica, Encoding=Name.WinAnsiEncoding
    )


def _embedded_font(pdf: pikepdf.Pdf) -> tuple[Dictionary, dict[str, float]]:
    """Aileron, the typeface inside Pillow, and its characters' widths."""
    face = ImageFont.load_default(1000)
    widths = {chr(code): round(face.getlength(chr(code))) for code in CODES}
    data: bytes = face.font_bytes  # type: ignore[union-attr]
    name = Name("/Aileron-Regular")
    descriptor = Dictionary(
        Type=Name.FontDescriptor,
        FontName=name,
        Flags=32,  # it has the usual Latin characters
        FontBBox=[-200, -250, 1100, 1000],
        ItalicAngle=0,
        Ascent=970,
        Descent=-230,
        CapHeight=700,
        StemV=80,
        FontFile2=pdf.make_stream(zlib.compress(data), Filter=Name.FlateDecode, Length1=len(data)),
    )
    font = Dictionary(
        Type=Name.Font,
        Subtype=Name.TrueType,
        BaseFont=name,
        Encoding=Name.WinAnsiEncoding,
        FirstChar=CODES[0],
        LastChar=CODES[-1],
        Widths=list(widths.values()),
        FontDescriptor=pdf.make_indirect(descriptor),
    )
    return font, {sign: width / 1000 for sign, width in widths.items()}
