"""The Tesseract engine. It reads print only: every digit it finds is a given.

Tesseract is poor at lone characters and gives no usable confidence for them. So each digit is
set as a word of several copies, from light to bold, and the copies vote. All the words of a grid
go through one call, as the pages of one TIFF; a second call tries the other ways up.
"""

import os
import shutil
import tempfile

import cv2
import numpy as np
import pytesseract
from PIL import Image

from sudoku_lens.errors import OcrUnavailable
from sudoku_lens.geometry import Array
from sudoku_lens.read import cells
from sudoku_lens.reading import BLANK, CLASSES, HIDDEN, PRINTED

INSTALL = (
    "install it (apt install tesseract-ocr, brew install tesseract, or winget install "
    "UB-Mannheim.TesseractOCR), or use --ocr builtin"
)
PITCH = 64  # pixels a cell
HEIGHT = 32  # pixels of a digit as Tesseract sees it
WEIGHTS = 0.45, 0.6, 0.72  # share of a digit's darkest ink at which each copy is cut
FAINT, INKED = 0.22, 0.45  # of the grid's usual digit: below, a blank; above, surely a digit
MIN_HEIGHT = 0.25  # cells; a smaller mark is dirt or a note
UPRIGHT = 0.85  # share of digits read alike by all copies that settles which way is up
VOTE = 3.2  # nats of evidence in one copy's reading


def require() -> None:
    if not shutil.which(pytesseract.pytesseract.tesseract_cmd):
        raise OcrUnavailable(f"The tesseract program is missing: {INSTALL}.")


def read(grey: Array, lattice: Array, again: bool) -> tuple[Array, int]:
    pitch = PITCH * 3 // 4 if again else PITCH
    ink = cells.relative_ink(cells.cut(grey, lattice, pitch, pitch // 16))[0]
    marks = {cell: mark for cell in range(81) if (mark := _mark(ink[cell])) is not None}
    votes = {0: _recognise(list(marks.values()))}
    if not again and marks and _agreement(votes[0]) < UPRIGHT:
        turned = [np.rot90(mark, -pose) for pose in (1, 2, 3) for mark in marks.values()]
        votes |= dict(enumerate(np.split(_recognise(turned), 3), 1))
    pose = max(votes, key=lambda pose: _agreement(votes[pose]))
    probabilities = np.full((81, CLASSES), 1e-7)
    probabilities[:, BLANK] = 1
    for (cell, mark), tally in zip(marks.items(), votes[pose], strict=True):
        inked = np.clip((mark.max() - FAINT) / (INKED - FAINT), 0.01, 1 - 1e-5)
        odds = np.exp(VOTE * tally)
        unread = 9 / odds.sum() if tally.max() == 0 else 0.3 / odds.sum()
        probabilities[cell, PRINTED] = inked * (1 - unread) * odds / odds.sum()
        probabilities[cell, [BLANK, HIDDEN]] = 1 - inked, inked * unread
    return np.rot90(probabilities.reshape(9, 9, -1), -pose).reshape(81, -1).copy(), pose


def _mark(ink: Array) -> Array | None:
    """The blot of ink in the middle of a cell, cropped."""
    side = len(ink)
    inset = side // 7
    ink = cv2.GaussianBlur(ink.astype(np.float32), (0, 0), 0.8)[inset:-inset, inset:-inset]
    middle = slice(len(ink) // 4, -len(ink) // 4)
    peak = ink[middle, middle].max()
    if peak < FAINT:
        return None
    _, labels, boxes, _ = cv2.connectedComponentsWithStats((ink > 0.4 * peak).astype(np.uint8))
    central = [k for k in np.unique(labels[middle, middle]) if k and boxes[k, 4] > side / 4]
    mask = np.isin(labels, central).astype(np.uint8)
    x, y, width, height = cv2.boundingRect(mask)
    if max(width, height) < MIN_HEIGHT * side:
        return None
    return np.pad(ink * cv2.dilate(mask, np.ones((3, 3))), 1)[y : y + height + 2, x : x + width + 2]


def _word(mark: Array) -> Image.Image:
    width = max(3, round(mark.shape[1] * HEIGHT / mark.shape[0]))
    scaled = cv2.resize(np.ascontiguousarray(mark), (width, HEIGHT), interpolation=cv2.INTER_CUBIC)
    level = scaled / np.percentile(scaled, 95).clip(1e-3)
    copies = [np.pad(np.clip((level - w) * 4 + 0.5, 0, 1), ((0, 0), (3, 3))) for w in WEIGHTS]
    return Image.fromarray((255 - 255 * np.pad(np.hstack(copies), 12)).astype(np.uint8))


def _recognise(marks: list[Array]) -> Array:
    """For each mark, how many copies were read as each digit."""
    votes = np.zeros((len(marks), 9))
    if not marks:
        return votes
    os.environ.setdefault("OMP_THREAD_LIMIT", "1")  # its threads only slow such small pages
    first, *rest = map(_word, marks)
    with tempfile.TemporaryDirectory() as folder:
        path = os.path.join(folder, "cells.tif")
        first.save(path, save_all=True, append_images=rest)
        config = "--psm 7 -c tessedit_do_invert=0 -c tessedit_char_whitelist=123456789"
        try:
            table = pytesseract.image_to_data(path, config=config, output_type="dict")
        except (pytesseract.TesseractError, OSError) as error:
            cause = " ".join(str(error).split())
            raise OcrUnavailable(f"Tesseract failed ({cause}): {INSTALL}.") from error
    for page, word in zip(table["page_num"], table["text"], strict=False):
        for digit in str(word).strip():
            votes[page - 1, int(digit) - 1] += 1
    return votes * len(WEIGHTS) / np.maximum(votes.sum(axis=1, keepdims=True), len(WEIGHTS))


def _agreement(votes: Array) -> float:
    """The share of marks read alike by all copies; upside down, 2 to 5 and 7 are not."""
    return float((votes.max(axis=1) == len(WEIGHTS)).mean()) if len(votes) else 0
