"""The usual tutorial pipeline: the largest contour, then one pytesseract call a cell."""

from pathlib import Path

import cv2
import numpy as np
import pytesseract
from PIL import Image

SIDE = 50


def read(path: Path, skip_blanks: bool) -> str:
    grey = cv2.GaussianBlur(np.asarray(Image.open(path).convert("L")), (5, 5), 0)
    ink = cv2.adaptiveThreshold(
        grey, 255, cv2.ADAPTIVE_THRESH_GAUSSIAN_C, cv2.THRESH_BINARY_INV, 11, 2
    )
    contours = cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    points = max(contours, key=cv2.contourArea).reshape(-1, 2).astype(np.float32)
    total, slope = points.sum(axis=1), np.diff(points, axis=1)
    quad = points[[total.argmin(), slope.argmin(), total.argmax(), slope.argmax()]]
    square = np.float32([[0, 0], [1, 0], [1, 1], [0, 1]]) * 9 * SIDE
    flat = cv2.warpPerspective(ink, cv2.getPerspectiveTransform(quad, square), (9 * SIDE,) * 2)
    digits = ""
    for cell in flat.reshape(9, SIDE, 9, SIDE).swapaxes(1, 2).reshape(81, SIDE, SIDE):
        text = ""
        if not skip_blanks or cell[12:-12, 12:-12].mean() > 20:
            config = "--psm 10 -c tessedit_char_whitelist=123456789"
            text = pytesseract.image_to_string(255 - cell[6:-6, 6:-6], config=config).strip()
        digits += text[:1] or "."
    return digits
