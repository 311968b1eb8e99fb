"""The characters that a PDF page shows, as PDFium finds them."""

import ctypes
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from sudoku_lens.vision.numerals.lines import Characters

MOST_CHARACTERS = 50_000  # of a page
FINE = 100  # steps of a point, as PDFium converts only whole numbers


def characters(page: pdfium.PdfPage) -> Characters:
    """Hidden text is left out: under a scan it is another program's guess."""
    text, boxes, box = [], [], raw.FS_RECTF()
    with closing(page.get_textpage()) as layer:
        for index, character, owner in _printed(layer.raw):
            if raw.FPDFTextObj_GetTextRenderMode(owner) != raw.FPDF_TEXTRENDERMODE_INVISIBLE:
                raw.FPDFText_GetLooseCharBox(layer.raw, index, box)
                text.append(character)
                boxes.append((box.left, box.top, box.right, box.bottom))
    corners = _as_displayed(page, np.reshape(boxes, (-1, 2))).reshape(-1, 2, 2)
    upright = np.hstack([corners.min(axis=1), corners.max(axis=1)])
    has_height = (upright[:, 2:] > upright[:, :2]).all(axis=1)
    return Characters("".join(np.array(text, object)[has_height]), upright[has_height])


def marked_glyphs(page: pdfium.PdfPage, boxes: list[list[float]]) -> dict[int, float]:
    """Of each letter or digit in these boxes, its marked content's ID and its width in ems."""
    found, width = {}, ctypes.c_float()
    with closing(page.get_textpage()) as layer:
        for index, character, owner in _printed(layer.raw):
            left, bottom, right, top = layer.get_charbox(index)
            x, y = (left + right) / 2, (bottom + top) / 2
            if character.isalnum() and any(a < x < c and b < y < d for a, b, c, d in boxes):
                font = raw.FPDFTextObj_GetFont(owner)
                raw.FPDFFont_GetGlyphWidth(font, ord(character), 1, width)
                found[raw.FPDFPageObj_GetMarkedContentID(owner)] = width.value
    return found


def _printed(layer: Any) -> Iterator[tuple[int, str, Any]]:
    """Each character's index, itself and its text object. Spaces and line ends are passed over."""
    for index in range(min(raw.FPDFText_CountChars(layer), MOST_CHARACTERS)):
        code = raw.FPDFText_GetUnicode(layer, index)
        if ord(" ") < code < 0x110000 and not (character := chr(code)).isspace():
            yield index, character, raw.FPDFText_GetTextObject(layer, index)


def _as_displayed(page: pdfium.PdfPage, points: np.ndarray) -> np.ndarray:
    """From the page's own space to points right and down of its displayed corner."""
    width, height = (round(FINE * side) for side in page.get_size())
    convert = pdfium.PdfPosConv(page, (0, 0, width, height, 0)).to_page
    origin, right, down = np.array([convert(0, 0), convert(width, 0), convert(0, height)])
    shares = (points - origin) @ np.linalg.pinv(np.array([right - origin, down - origin]))
    return shares * page.get_size()
