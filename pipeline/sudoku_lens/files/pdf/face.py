"""Roboto, embedded in a PDF with only the characters that are printed."""

import hashlib
import io
import string
import unicodedata
import zlib
from collections.abc import Iterable

import font_roboto
import pikepdf
from fontTools import subset
from fontTools.ttLib import TTFont
from pikepdf import Dictionary, Name

from sudoku_lens.errors import UsageError

SCRIPTS = "Latin, Greek and Cyrillic"
EM = 1000  # in the units of a PDF's font
MAPPINGS_IN_A_BLOCK = 100  # at most, in a PDF's table of characters


class Face:
    """It notes each character that it encodes, and is embedded after the last."""

    def __init__(self) -> None:
        self._font = TTFont(font_roboto.Roboto, recalcTimestamp=False)
        self._glyphs: dict[int, str] = self._font.getBestCmap()
        self._scale = EM / self._font["head"].unitsPerEm
        self._codes: dict[str, int] = {}  # from 1, in the order of first use

    def check(self, text: str, what: str) -> None:
        for sign in text:
            if ord(sign) not in self._glyphs or not sign.isprintable():
                name = unicodedata.name(sign, "no letter").lower()
                raise UsageError(
                    f"Cannot print {what}: the font lacks U+{ord(sign):04X} ({name}). "
                    f"It has {SCRIPTS} letters."
                )

    def width(self, text: str) -> float:
        """As a share of the font's size."""
        return sum(self._font["hmtx"][self._glyph(sign)][0] for sign in text) * self._scale / EM

    def encoded(self, text: str) -> bytes:
        codes = (self._codes.setdefault(sign, len(self._codes) + 1) for sign in text)
        return b"".join(code.to_bytes(2) for code in codes)

    def _glyph(self, sign: str) -> str:
        return self._glyphs.get(ord(sign), ".notdef")

    def embedded(self, pdf: pikepdf.Pdf) -> Dictionary:
        signs = "".join(self._codes)
        widths = [round(EM * self.width(sign), 1) for sign in signs]
        data, numbers = self._cut_down([self._glyph(sign) for sign in signs])
        tag = "".join(
            string.ascii_uppercase[byte % 26] for byte in hashlib.sha256(data).digest()[:6]
        )
        name, head, metrics = Name(f"/{tag}+Roboto-Regular"), self._font["head"], self._font["OS/2"]
        descriptor = Dictionary(
            Type=Name.FontDescriptor,
            FontName=name,
            Flags=4,  # Its characters are not just the usual Latin ones.
            FontBBox=[
                round(self._scale * each) for each in (head.xMin, head.yMin, head.xMax, head.yMax)
            ],
            ItalicAngle=0,
            Ascent=round(self._scale * metrics.sTypoAscender),
            Descent=round(self._scale * metrics.sTypoDescender),
            CapHeight=round(self._scale * metrics.sCapHeight),
            StemV=90,
            FontFile2=pdf.make_stream(
                zlib.compress(data), Filter=Name.FlateDecode, Length1=len(data)
            ),
        )
        glyphs = Dictionary(
            Type=Name.Font,
            Subtype=Name.CIDFontType2,
            BaseFont=name,
            CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
            FontDescriptor=pdf.make_indirect(descriptor),
            W=[1, widths],
            CIDToGIDMap=pdf.make_stream(b"".join(number.to_bytes(2) for number in (0, *numbers))),
        )
        return Dictionary(
            Type=Name.Font,
            Subtype=Name.Type0,
            BaseFont=name,
            Encoding=Name("/Identity-H"),
            DescendantFonts=[pdf.make_indirect(glyphs)],
            ToUnicode=pdf.make_stream("\n".join(_to_unicode(signs)).encode()),
        )

    def _cut_down(self, glyphs: list[str]) -> tuple[bytes, list[int]]:
        """The font's file with only these glyphs, and the number that each has in it."""
        cutter = subset.Subsetter(subset.Options(layout_features=[], notdef_outline=True))
        cutter.populate(glyphs=glyphs)
        cutter.subset(self._font)
        self._font.save(file := io.BytesIO())
        return file.getvalue(), [self._font.getGlyphID(glyph) for glyph in glyphs]


def _to_unicode(signs: str) -> Iterable[str]:
    """The table by which the text is searched and copied."""
    yield "/CIDInit /ProcSet findresource begin 12 dict begin begincmap"
    yield "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def"
    yield "/CMapName /Adobe-Identity-UCS def /CMapType 2 def"
    yield "1 begincodespacerange <0000> <FFFF> endcodespacerange"
    pairs = [f"<{k:04X}> <{sign.encode('utf-16-be').hex()}>" for k, sign in enumerate(signs, 1)]
    for start in range(0, len(pairs), MAPPINGS_IN_A_BLOCK):
        block = pairs[start : start + MAPPINGS_IN_A_BLOCK]
        yield from (f"{len(block)} beginbfchar", *block, "endbfchar")
    yield "endcmap CMapName currentdict /CMap defineresource pop end end"
