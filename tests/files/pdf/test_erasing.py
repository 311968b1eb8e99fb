"""In a corrected born-digital PDF, the text holds only the new digit."""

import ctypes
import io
from pathlib import Path

import numpy as np
import pikepdf
import pypdfium2 as pdfium
import pytest
from pikepdf import Dictionary, Name
from PIL import ImageFont
from pypdfium2 import raw

from sudoku_lens.files.pdf import erasing, text_layer
from sudoku_lens.puzzle import grid
from tests.support import GIVENS, SAMPLE_GIVENS
from tools.synth import book

FIVE = [55, 40, 70, 70]  # the box of the 5 in each of the SHOWN
SHOWN = {
    "one string": "BT /F 20 Tf 14 Tc 30 50 Td (4567) Tj ET",
    "kerned": "BT /F 20 Tf 30 50 Td [(4) -700 (56) -50] TJ (7) Tj ET",
    "next line": 'BT /F 20 Tf 10 TL 30 60 Td 0 14 (4567) " ET',
    "tagged": "/P <</MCID 2>> BDC q BT /F 20 Tf 14 Tc 30 50 Td (4567) Tj ET Q EMC",
    "twice for bold": "BT /F 20 Tf 14 Tc 30 50 Td (4) Tj ET" + " BT 55 50 Td (5) Tj ET" * 2,
    "in a form drawn twice": "/Row Do 1 0 0 1 0 60 cm /Row Do",
}


def characters(file, page=0):
    text, boxes = text_layer.characters(pdfium.PdfDocument(file)[page])
    return [(c, *box) for c, box in zip(text, boxes.round(1).tolist(), strict=True)]


def saved(pdf):
    pdf.save(file := io.BytesIO())
    return file


@pytest.mark.parametrize("content", SHOWN.values(), ids=SHOWN)
def test_one_glyph_goes_and_the_others_and_other_pages_stay_as_they_were(content):
    pdf = pikepdf.new()
    fonts = Dictionary(F=Dictionary(Type=Name.Font, Subtype=Name.Type1, BaseFont=Name.Helvetica))
    row = pdf.make_stream(SHOWN["one string"].encode(), Subtype=Name.Form, BBox=[0, 0, 200, 200])
    row.Resources = Dictionary(Font=fonts)
    resources = pdf.make_indirect(Dictionary(Font=fonts, XObject=Dictionary(Row=row)))
    stream = pdf.make_stream(content.encode())
    for _ in range(2):
        page = pdf.add_blank_page(page_size=(200, 200))
        page.Resources, page.Contents = resources, stream
    before = characters(saved(pdf))
    erasing.erase(pdf, pdf.pages[0], [FIVE])
    kept = [each for each in before if each[0] != "5" or each[2] < 100]
    assert len(kept) < len(before)
    assert (characters(saved(pdf)), characters(saved(pdf), 1)) == (kept, before)


def test_a_font_with_codes_of_two_bytes_loses_one_glyph_too():
    made, data = pdfium.PdfDocument.new(), ImageFont.load_default(20).font_bytes
    page, buffer = made.new_page(200, 200), (ctypes.c_uint8 * len(data))(*data)
    font = raw.FPDFText_LoadFont(made, buffer, len(data), raw.FPDF_FONT_TRUETYPE, True)
    text = raw.FPDFPageObj_CreateTextObj(made, font, 20)
    raw.FPDFText_SetText(text, (ctypes.c_ushort * 5)(*b"4567"))
    raw.FPDFPageObj_Transform(text, 1, 0, 0, 1, 44, 50)
    raw.FPDFPage_InsertObject(page, text)
    page.gen_content()
    made.save(file := io.BytesIO())
    before, pdf = characters(file), pikepdf.open(file)
    erasing.erase(pdf, pdf.pages[0], [FIVE])
    assert characters(saved(pdf)) == [before[k] for k in (0, 2, 3)]


def in_cell(path, page, lattice, cell):
    corner = cell // 9 * 10 + cell % 9
    low, high = np.array(lattice[corner]), np.array(lattice[corner + 11])
    found = characters(path, page - 1)
    middles = ((c, np.reshape(box, (2, 2)).mean(axis=0)) for c, *box in found)
    return [c for c, middle in middles if (low < middle).all() and (middle < high).all()]


def test_a_correction_replaces_the_digit_and_lasts_when_other_pages_are_read(cli):
    plan = book.Design(puzzles=(1, 1))
    book.typeset(plan, [grid.put(GIVENS, 1, "7"), SAMPLE_GIVENS], [], Path("book.pdf"))
    lattice = cli("solve", "book.pdf", "--set", "p1:r1c2=1", "--json").pages[0]["puzzles"][0][
        "lattice"
    ]
    assert in_cell("book.pdf", 1, lattice, 1) == ["7"]
    assert [in_cell("book.solved.pdf", 1, lattice, cell) for cell in (0, 1)] == [["7"], ["1"]]
    assert cli("solve", "book.pdf", "--pages", 2).status == 0
    assert in_cell("book.solved.pdf", 1, lattice, 1) == ["1"]
