"""Train and export one of the two networks that read a grid's lines and the colours of its cells.

The work folder keeps the grids and a checkpoint, so the same command resumes a stopped run.
"""

import argparse
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from sudoku_lens.vision.networks import PATCH
from sudoku_lens.vision.read import fills, ruling
from tools.synth.sheet import UNLABELLED
from tools.train import ruling_examples, shots, sources
from tools.train.course import Course, arguments, export, surprise
from tools.train.network import Wider, convolution
from tools.train.ruling_examples import DIAGONAL, SHADED, SIZES, WINDOW, Ruled, parts

SIMULATED = {"train": 3200, "calibrate": 200}
BOARDS = 1100
CELLS = 1000  # in a batch
SETTLED = 0.7  # share of the steps. A batch has one size, so normalising by it must stop in time


class Ruling(nn.Module):
    """An edge is a wall by comparison, so each cell is told what the whole grid is like."""

    def __init__(self, inputs: int, widths: tuple[int, ...], outputs: int) -> None:
        super().__init__()
        halvings = (layer for pair in pairwise(widths) for layer in convolution(*pair, 4, 2, 1))
        self.eye = nn.Sequential(*convolution(inputs * PATCH**2, widths[0], 1, 1, 0), *halvings)
        width = widths[-1]
        self.stages = nn.ModuleList(Wider(width, reach) for reach in (1, 2, 1))
        self.wholes = nn.ModuleList(
            nn.Sequential(
                nn.AdaptiveAvgPool2d(1),
                nn.Conv2d(width, width, 1),
                nn.ReLU(),
                nn.Conv2d(width, width, 1),
            )
            for _ in self.stages
        )
        self.say = nn.Conv2d(width, outputs, 1)

    def forward(self, pictures: Tensor) -> Tensor:
        cells = self.eye(pictures)
        for stage, whole in zip(self.stages, self.wholes, strict=True):
            cells = stage(cells - whole(cells).neg())  # OpenCV cannot add these two shapes.
        return self.say(cells)


class Lesson(NamedTuple):
    network: Callable[[], Ruling]
    picture: Callable[[np.ndarray], np.ndarray]
    target: Callable[[Ruled], list[np.ndarray]]  # a [row, column] for each of its channels
    scattered: float  # the share of plain grids that get shaded cells


LESSONS = {
    "ruling": Lesson(
        lambda: Ruling(4, (32, 40, 64), ruling.CHANNELS),
        ruling.picture,
        lambda grid: [*parts(grid.regions), grid.fills[..., DIAGONAL], grid.fills[..., WINDOW]],
        scattered=0.15,
    ),
    "fills": Lesson(
        lambda: Ruling(10, (40, 40), fills.CHANNELS),
        fills.picture,
        lambda grid: [*parts(grid.colours), grid.fills[..., SHADED]],
        scattered=0.55,
    ),
}


def _grids(args: argparse.Namespace, split: str) -> dict[int, list[Ruled]]:
    """By their size."""

    def make() -> list[Ruled]:
        rng, boards = shots.seeded(args.seed, "ruling", split), sources.boards(args, split)
        real = [each for each in sources.placed(args, split) if len(each.lattices[0]) == 10]
        return [
            *(ruling_examples.simulated(rng, split) for _ in range(SIMULATED[split])),
            *(ruling_examples.classic(each.rgb(), each.lattice, True) for each in boards[:BOARDS]),
            *(ruling_examples.classic(p.rgb, p.lattices[0], p.is_on_screen) for p in real),
        ]

    grids = defaultdict(list)
    for grid in sources.kept(args, f"ruling-{split}", make):
        grids[grid.size].append(grid)
    return grids


def _batch(rng: np.random.Generator, grids: list[Ruled], lesson: Lesson) -> tuple[Tensor, Tensor]:
    varied = [ruling_examples.varied(rng, grid, lesson.scattered) for grid in grids]
    pictures = torch.from_numpy(np.stack([lesson.picture(grid.rgb) for grid in varied]))
    targets = torch.from_numpy(np.array([lesson.target(grid) for grid in varied]))
    return pictures.contiguous(memory_format=torch.channels_last), targets


@torch.no_grad()
def _report(network: Ruling, pictures: Tensor, targets: Tensor) -> str:
    wrong = ((network.eval()(pictures) > 0) != targets) & (targets != UNLABELLED)
    return ", ".join(f"{share:.1%}" for share in wrong.flatten(2).any(2).float().mean(0))


def train(args: argparse.Namespace) -> None:
    lesson, seen = LESSONS[args.network], _grids(args, "train")
    checks = _batch(shots.seeded(), _grids(args, "calibrate")[9], lesson)
    course = Course(args, lesson.network, f"{args.network}.pt", rate=6e-3, decay=0.05)
    for step in course.steps_left:
        rng = shots.seeded(args.seed, step)
        size = rng.choice(list(SIZES), p=list(SIZES.values()))
        some = rng.integers(len(seen[size]), size=np.clip(CELLS // size**2, 4, 20))
        course.network.train(step < SETTLED * args.steps)
        pictures, targets = _batch(rng, [seen[size][k] for k in some], lesson)
        course.learn(surprise(course.network(pictures), targets).sum(1).mean())
        if step % 1000 == 0:
            erring = _report(course.network, *checks)
            print(f"step {step}: unseen grids that err in each channel: {erring}", flush=True)
            course.save()
            path, sides = args.output / f"{args.network}.onnx", {2: "height", 3: "width"}
            export(course.network, pictures[:1], path, "cells", sides)


if __name__ == "__main__":
    parser = arguments("tools.train.ruling", __doc__, steps=16_000)
    parser.add_argument("network", choices=LESSONS)
    train(parser.parse_args())
