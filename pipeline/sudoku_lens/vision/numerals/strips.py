"""A line of print as the network sees it: level, of one height, and dark ink as 1 on paper as 0."""

import cv2
import numpy as np

from sudoku_lens.vision.geometry import Array

ALPHABET = " 0123456789abcdefghijklmnopqrstuvwxyz#.:/-"  # The network's class 0 is "nothing here".
HEIGHT = 24  # pixels
INK_HEIGHT = 18
SIDE_MARGIN = 6
STRIDE = 3  # pixels of a strip for each column of the network's output


def inked(strip: Array) -> Array:
    """Without its margins."""
    margin = (HEIGHT - INK_HEIGHT) // 2
    return strip[margin:-margin, SIDE_MARGIN:-SIDE_MARGIN]


def cut(grey: Array, corner: Array, across: Array, down: Array) -> Array:
    """The line whose ink fills the parallelogram with this top left corner and these two sides."""
    height, length = float(np.hypot(*down)), float(np.hypot(*across))
    ink_width = length * INK_HEIGHT / height
    width = STRIDE * int(np.ceil((ink_width + 2 * SIDE_MARGIN) / STRIDE))
    # Large print is sampled finely and then averaged, or its thin strokes would drop out.
    fineness = int(np.ceil(height / INK_HEIGHT))
    step_across, step_down = across / ink_width, down / INK_HEIGHT
    origin = corner - SIDE_MARGIN * step_across - (HEIGHT - INK_HEIGHT) / 2 * step_down
    first_sample = origin + (step_across + step_down) / fineness / 2
    matrix = np.column_stack([step_across / fineness, step_down / fineness, first_sample])
    fine = cv2.warpAffine(
        grey,
        matrix,
        (width * fineness, HEIGHT * fineness),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    strip = cv2.resize(fine, (width, HEIGHT), interpolation=cv2.INTER_AREA).astype(np.float32)
    return (strip.max() - strip) / max(float(np.ptp(strip)), 1)
