"""Cells with and without typeset candidates."""

from typing import NamedTuple

import numpy as np

from sudoku_lens.vision.read import candidates, cells
from tools.synth import camera
from tools.synth.sheet import SYMBOL, UNLABELLED
from tools.train import wear
from tools.train.shots import Shot

NOTED, UNNOTED = 14, 2  # cells of a shot that are kept


class Example(NamedTuple):
    pictures: np.ndarray  # of a few cells
    notes: np.ndarray


def example(rng: np.random.Generator, shot: Shot) -> Example:
    rgb, lattice = camera.to_bytes(shot.pixels), wear.roughly(rng, shot.lattice, 0.025)
    is_noted, is_known = shot.notes.any(axis=1), shot.notes[:, -1] != UNLABELLED
    is_bare = ~is_noted & (shot.labels[:, SYMBOL] == UNLABELLED)
    kept = [
        *rng.permutation(np.flatnonzero(is_noted & is_known))[:NOTED],
        *rng.permutation(np.flatnonzero(is_bare))[: rng.integers(UNNOTED)],
    ] or [0]
    cut = cells.cut(rgb, lattice, candidates.PITCH, candidates.SURROUND)[kept]
    return Example((candidates.pictures(cut) * 255).astype(np.uint8), shot.notes[kept])
