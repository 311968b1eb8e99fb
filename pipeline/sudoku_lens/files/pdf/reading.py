"""PDF pages, rendered by PDFium."""

import logging
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import partial
from typing import Any, BinaryIO, NamedTuple

import pypdfium2 as pdfium

from sudoku_lens.errors import Damaged, Encrypted
from sudoku_lens.files.opening import open_file
from sudoku_lens.files.pdf import corrupt_scans, text_layer
from sudoku_lens.vision.numerals.lines import Characters, Typeset
from sudoku_lens.vision.pixels import Pixels

DPI = 200
MIN_SIDE, MAX_SIDE = 1600, 2400  # pixels of the long side: scanners state all sorts of page sizes
CLOSER = 2  # times that for a closer look; so no page takes more than 23 megapixels
LABEL = -31_415  # three sides of a box that holds a label; no real box has them

# It warns that it cannot run XFA forms, which no puzzle needs.
logging.getLogger("pypdfium2").addHandler(logging.NullHandler())

_ONE_AT_A_TIME = threading.Lock()  # PDFium allows no two calls at once, even on two documents


def count_pages(path: str) -> int:
    with _opened(path) as document:
        return len(document)


def is_signed(path: str) -> bool:
    with _opened(path) as document:
        count = pdfium.raw.FPDF_GetSignatureCount(document)  # of fields, signed or not
        fields = (pdfium.raw.FPDF_GetSignatureObject(document, k) for k in range(count))
        return any(pdfium.raw.FPDFSignatureObj_GetContents(field, None, 0) for field in fields)


def load(path: str, number: int, zoom: int = 1) -> Pixels:
    # Opened anew for each page, as PDFium holds every page's data until the document closes.
    with _opened(path) as document, closing(_page(document, number)) as page:
        size = page.get_size()
        scale = min(max(DPI / 72, MIN_SIDE / max(size)), MAX_SIDE / max(size))
        with closing(page.render(scale=scale * zoom, rev_byteorder=True)) as bitmap:
            rgb = bitmap.to_numpy()[..., :3]  # the buffer is Python's, and outlives the bitmap
        if zoom == 1:
            corrupt_scans.check(page, rgb, path, number)
    closer = partial(load, path, number, CLOSER) if zoom == 1 else None
    return Typeset(rgb, size, closer, characters=partial(_characters, path, number))


def _characters(path: str, number: int) -> Characters:
    with _opened(path, forms=False) as document, closing(_page(document, number)) as page:
        return text_layer.characters(page)


def marked_glyphs(file: BinaryIO, boxes: list[list[float]]) -> dict[int, float]:
    """Those of the first page of a PDF that we made."""
    with _ONE_AT_A_TIME, closing(pdfium.PdfDocument(file)) as pdf, closing(pdf[0]) as page:
        return text_layer.marked_glyphs(page, boxes)


def _page(document: pdfium.PdfDocument, number: int) -> pdfium.PdfPage:
    try:
        return document[number - 1]
    except pdfium.PdfiumError as error:
        message = "This page of the PDF is missing or damaged: copy or download the file again."
        raise Damaged(message) from error


class Label(NamedTuple):
    numbers: list[int]  # of a page, which the PDF may list more than once
    art_box: tuple[float, ...] | None  # what it had in place of its label


def save_labelled(path: str, file: BinaryIO) -> list[Label]:
    """Save a copy in which each page's ArtBox holds its index in the list that is returned."""
    labels: list[Label] = []
    with _opened(path, forms=False) as document:
        for number in range(1, len(document) + 1):
            with suppress(Damaged), closing(_page(document, number)) as page:
                box = page.get_artbox(fallback_ok=False)
                if (index := label_in(box or ())) is None:
                    index = len(labels)
                    labels.append(Label([], box))
                    page.set_artbox(LABEL, LABEL, LABEL, index)
                labels[index].numbers.append(number)
        document.save(file)
    return labels


def label_in(box: Sequence[Any]) -> int | None:
    return int(box[3]) if len(box) == 4 and list(box[:3]) == [LABEL] * 3 else None


@contextmanager
def _opened(path: str, forms: bool = True) -> Iterator[pdfium.PdfDocument]:
    with _ONE_AT_A_TIME, open_file(path) as file:
        try:
            with closing(pdfium.PdfDocument(file)) as document:
                if forms:
                    document.init_forms()  # or what was typed into its fields is not drawn
                yield document
        except pdfium.PdfiumError as error:
            file.seek(0)
            # The code can be left over from the previous file, so look for the cause too.
            locked = getattr(error, "err_code", None) == pdfium.raw.FPDF_ERR_PASSWORD
            if locked and any(b"/Encrypt" in line for line in file):
                message = "The PDF needs a password: open it and save a copy without one."
                raise Encrypted(message) from error
            message = "The PDF is cut off, damaged or has no pages: copy or download it again."
            raise Damaged(message) from error
