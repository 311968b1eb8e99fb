"""The traits of a grid's cells, and which of them hold entries."""

import argparse
from itertools import islice
from typing import NamedTuple

import numpy as np

from sudoku_lens.vision.labels import SYMBOLS, Kind
from sudoku_lens.vision.read import marking
from sudoku_lens.vision.reading import Look
from tools.synth.sheet import KIND, SIGNS, SYMBOL, UNLABELLED
from tools.train import examples, painted, shots, sources
from tools.train.shots import Shot

SOURCES = *examples.SOURCES, "painted"
MOST = {"simulated": 2500}  # shots; few of those have typeset entries
PAINTED = {"train": 24_000, "calibrate": 600}
LATTICE_ERROR = 0.012  # cells; a screen's lattice is truer than a photo's


class Example(NamedTuple):
    """Of one shot, or of many along a first axis."""

    traits: np.ndarray
    entered: np.ndarray  # UNLABELLED but for the digits that the network judges


def dataset(source: str, args: argparse.Namespace, split: str) -> Example:
    def make() -> list[np.ndarray]:
        rng, every = shots.seeded(args.seed), examples.shots_of(source, args, split)
        if source == "painted":
            rng = shots.seeded(args.seed, source, split)
            every = (painted.shot(rng, split) for _ in range(PAINTED[split]))
        made = [_example(rng, shot) for shot in islice(every, MOST.get(source))]
        return [np.stack(column) for column in zip(*made, strict=True)]

    return Example(*sources.kept(args, f"marking-{source}-{split}", make))


def _example(rng: np.random.Generator, shot: Shot) -> Example:
    look = _look(rng, shot.labels)
    traits = marking.traits(shot.cut(rng, LATTICE_ERROR), look).astype(np.float16)
    entered = np.where(marking.judged(look) > 0.5, shot.entered, UNLABELLED)
    return Example(traits, entered.astype(np.int8))


def _look(rng: np.random.Generator, labels: np.ndarray) -> Look:
    """As the cell network would give it: right, but not always sure."""
    has_symbol = labels[:, SYMBOL] != UNLABELLED
    unknown = np.where(has_symbol, Kind.WRITTEN, Kind.BLANK)
    kinds = np.eye(len(Kind))[np.where(labels[:, KIND] == UNLABELLED, unknown, labels[:, KIND])]
    doubt = rng.random(kinds.shape) ** 40 * rng.random() ** 4 / 2
    kinds = (kinds + doubt) / (kinds + doubt).sum(axis=1, keepdims=True)
    symbols = np.eye(len(SYMBOLS))[labels[:, SYMBOL].clip(0)]
    symbols[~has_symbol] = 1 / len(SYMBOLS)
    return Look(kinds, symbols, labels[:, SIGNS:].clip(0).astype(float))
