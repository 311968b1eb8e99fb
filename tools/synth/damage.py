"""Things that hide part of a cell: spots of glare, white-out, tape, streaks, blots and scraps."""

from dataclasses import replace

import cv2
import numpy as np

from sudoku_lens.vision import geometry
from sudoku_lens.vision.labels import Kind, Sign
from sudoku_lens.vision.read import cells
from tools.synth.sheet import KIND, SIGNS, SYMBOL, UNLABELLED, Sheet

KINDS = "glare", "white-out", "tape", "streak", "blot", "scrap"
# Shares of a symbol's ink that are hidden:
WHOLE, DAMAGED, GONE = 0.04, 0.14, 0.88
VISIBLE = 0.05  # difference from the paper, over the paper, from which a cover shows by itself


def cover(
    rng: np.random.Generator,
    sheet: Sheet,
    at: np.ndarray,
    kind: str,
    shape: np.ndarray | None = None,
) -> Sheet:
    """The sheet with something over the pixel `at`. `shape` is its half width and half height."""
    cell, pixels = geometry.cell_size(sheet.lattice), sheet.pixels
    shapes = {
        "tape": (rng.uniform(0.15, 0.3), rng.uniform(0.4, 1.3)),
        "scrap": rng.uniform(0.3, 0.75, 2),
        "streak": (rng.uniform(0.02, 0.09), rng.uniform(1, 8)),
    }
    angle = 0.0
    if shape is None:
        shape = np.array(shapes.get(kind, rng.uniform(0.1, [0.42, 0.55])))
        angle = rng.choice([0, 0, 90, rng.uniform(0, 180)]) + rng.normal(0, 5)
    mask, box = (
        np.zeros(pixels.shape[:2], np.uint8),
        (at.tolist(), (2 * shape * cell).tolist(), angle),
    )
    if kind in shapes:
        cv2.fillConvexPoly(mask, (cv2.boxPoints(box) * 16).astype(np.int32), 255, cv2.LINE_AA, 4)
    else:
        cv2.ellipse(mask, box, 255, -1, cv2.LINE_AA)
    soft = rng.uniform(0.03, 0.1) if kind == "glare" else rng.uniform(0.008, 0.03)
    alpha = cv2.GaussianBlur(mask / np.float32(255), (0, 0), soft * cell)
    alpha = np.minimum(alpha * np.float32(rng.uniform(1, 1.5)), 1)
    x, y = np.clip(at - cell, 0, np.array(pixels.shape[1::-1]) - cell).astype(int)
    paper = np.median(pixels[y : y + 2 * int(cell), x : x + 2 * int(cell)], axis=(0, 1))
    colour = {
        "glare": paper + rng.uniform(25, 150),
        "blot": paper * rng.uniform(0.1, 0.65),
        "scrap": rng.uniform(0, 255, len(paper)) * rng.uniform(0.1, 1),
    }.get(kind, paper * rng.choice([1, rng.uniform(0.93, 1.25), rng.uniform(1, 1.15)]))
    covered = pixels + (colour.astype(np.float32) - pixels) * alpha[..., None]
    visible = abs(min(colour.mean(), 255) - paper.mean()) > VISIBLE * paper.mean()
    return relabelled(replace(sheet, pixels=covered), alpha, visible)


def relabelled(sheet: Sheet, opacity: np.ndarray, visible: bool = True) -> Sheet:
    """With labels that say what can still be known under a cover of this opacity."""
    hiding = cells.cut(np.clip((opacity - 0.45) / 0.45, 0, 1), sheet.lattice, fine=False)[
        :, 3:-3, 3:-3
    ]
    ink = cells.cut(sheet.symbols, sheet.lattice, fine=False)[:, 3:-3, 3:-3]
    lost = (hiding * ink).sum(axis=(1, 2)) / (ink.sum(axis=(1, 2)) + 1e-3)
    usual = ink.mean(axis=0) + 1e-6  # where this grid's symbols lie
    could_hide = (hiding * usual).sum(axis=(1, 2)) / usual.sum() * visible
    labels, has_symbol = sheet.labels.copy(), sheet.labels[:, SYMBOL] != UNLABELLED
    harm, damage = np.maximum(lost, could_hide * 0.8), labels[:, SIGNS + Sign.DAMAGE]
    damage[has_symbol & (harm > WHOLE) & (damage == 0)] = UNLABELLED
    damage[has_symbol & (harm > DAMAGED)] = 1
    labels[~has_symbol & (could_hide > 0.25), KIND] = UNLABELLED
    gone = np.where(has_symbol, lost > GONE, could_hide > 0.6)
    labels[gone] = UNLABELLED
    labels[gone, KIND] = Kind.HIDDEN if visible else UNLABELLED
    return replace(sheet, labels=labels)
