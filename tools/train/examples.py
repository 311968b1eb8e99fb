"""Every shot of a source, and what the cell network takes of each."""

import argparse
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sudoku_lens.vision.labels import Kind, Sign
from sudoku_lens.vision.read import cells
from tools.synth.sheet import KIND, SIGNS, SYMBOL, UNLABELLED
from tools.train import shots, sources
from tools.train.shots import Shot

SOURCES = "simulated", "real", "boards"
GRIDS = {"train": 5000, "calibrate": 250}  # that are simulated
REPEATS = {"biro": 2, "strangers": 16}  # of each real picture
USUAL_REPEATS = 6
KEPT = 36  # cells of each shot
BLANK_WEIGHT = 0.25  # plain blanks are easy and many, so fewer are kept
SIGN_WEIGHT = 3  # and damage, diagonals and the edges of shadows are rare
FEW = 4  # cells


class Example(NamedTuple):
    """Of one shot, or of many along a first axis."""

    pictures: np.ndarray  # of some of its cells, as int8
    labels: np.ndarray


def shots_of(source: str, args: argparse.Namespace, split: str) -> Iterator[Shot]:
    rng = shots.seeded(args.seed, source, split)
    if source == "simulated":
        for _ in range(GRIDS[split]):
            yield from shots.simulated(rng, split)
    elif source == "real":
        for placed in sources.placed(args, split):
            for _ in range(REPEATS.get(placed.name.split("/")[0], USUAL_REPEATS)):
                yield from shots.of_real(rng, placed)
    else:
        for board in sources.boards(args, split):
            yield from shots.of_board(rng, board)


def dataset(source: str, args: argparse.Namespace, split: str) -> Example:
    def make() -> list[np.ndarray]:
        rng = shots.seeded(args.seed)
        made = [example(rng, shot) for shot in shots_of(source, args, split)]
        return [np.stack(column) for column in zip(*made, strict=True)]

    return Example(*sources.kept(args, f"cells-{source}-{split}", make))


def _is_outnumbered(kinds: np.ndarray) -> np.ndarray:
    """Which cells are among very few of their kind, as a killer's givens or a first entry are."""
    return (kinds[:, None] == kinds).sum(axis=1) <= FEW


def example(rng: np.random.Generator, shot: Shot) -> Example:
    cut, labels = shot.cut(rng), shot.labels
    is_blank = labels[:, KIND] == Kind.BLANK
    weights = np.where(is_blank, np.where(cells.plainly_blank(cut.ink), BLANK_WEIGHT, 1) / 2, 1)
    rare = [SIGNS + sign for sign in (Sign.DAMAGE, Sign.FALLING, Sign.RISING)]
    weights *= np.where((labels[:, rare] == 1).any(axis=1), SIGN_WEIGHT, 1)
    weights *= np.where(cut.evened | _is_outnumbered(labels[:, KIND]), SIGN_WEIGHT, 1)
    weights[(labels[:, KIND] == UNLABELLED) & (labels[:, SYMBOL] == UNLABELLED)] /= 10
    kept = rng.choice(len(labels), KEPT, replace=False, p=weights / weights.sum())
    return Example((cut.pictures[kept] * 127).round().astype(np.int8), labels[kept])
