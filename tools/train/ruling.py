"""Train and export the network that reads a grid's walls and fills.

The work folder keeps the grids and a checkpoint, so the same command resumes a stopped run.
"""

import argparse
from collections import defaultdict

import numpy as np
import torch
from torch import Tensor, nn

from sudoku_lens.vision.networks import PATCH
from sudoku_lens.vision.read.ruling import CHANNELS, DIAGONAL, PARTED, SHADED, WALL, WINDOW
from tools.synth.sheet import UNLABELLED
from tools.train import ruling_examples, shots, sources
from tools.train.course import Course, arguments, export, surprise
from tools.train.network import Wider, convolution
from tools.train.ruling_examples import SIZES, Ruled

SIMULATED = {"train": 3200, "calibrate": 200}
BOARDS = 1100
CELLS = 1000  # in a batch
SETTLED = 0.7  # share of the steps. A batch has one size, so normalising by it must stop in time
WIDTH = 64


class Ruling(nn.Module):
    """An edge is a wall by comparison, so each cell is told what the whole grid is like."""

    def __init__(self) -> None:
        super().__init__()
        self.eye = nn.Sequential(
            *convolution(4 * PATCH**2, 32, 1, 1, 0),
            *convolution(32, 40, 4, 2, 1),
            *convolution(40, WIDTH, 4, 2, 1),
        )
        self.stages = nn.ModuleList(Wider(WIDTH, reach) for reach in (1, 2, 1))
        self.wholes = nn.ModuleList(
            nn.Sequential(
                nn.AdaptiveAvgPool2d(1),
                nn.Conv2d(WIDTH, WIDTH, 1),
                nn.ReLU(),
                nn.Conv2d(WIDTH, WIDTH, 1),
            )
            for _ in self.stages
        )
        self.say = nn.Conv2d(WIDTH, CHANNELS, 1)

    def forward(self, pictures: Tensor) -> Tensor:
        cells = self.eye(pictures)
        for stage, whole in zip(self.stages, self.wholes, strict=True):
            cells = stage(cells - whole(cells).neg())  # OpenCV cannot add these two shapes.
        return self.say(cells)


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


def _batch(rng: np.random.Generator, grids: list[Ruled]) -> tuple[Tensor, Tensor]:
    varied = zip(*(ruling_examples.varied(rng, grid) for grid in grids), strict=True)
    pictures, targets = (torch.from_numpy(np.stack(part)) for part in varied)
    return pictures.contiguous(memory_format=torch.channels_last), targets


@torch.no_grad()
def _report(network: Ruling, pictures: Tensor, targets: Tensor) -> str:
    wrong = ((network.eval()(pictures) > 0) != targets) & (targets != UNLABELLED)
    named = {"walls": WALL, "colours": PARTED, "diagonals": DIAGONAL, "windows": WINDOW}
    shares = {
        name: wrong[:, channels].flatten(1).any(1).float().mean()
        for name, channels in (named | {"shading": SHADED}).items()
    }
    return ", ".join(f"{share:.1%} in {name}" for name, share in shares.items())


def train(args: argparse.Namespace) -> None:
    seen, checks = _grids(args, "train"), _batch(shots.seeded(), _grids(args, "calibrate")[9])
    course = Course(args, Ruling, "ruling.pt", rate=6e-3, decay=0.05)
    for step in course.steps_left:
        rng = shots.seeded(args.seed, step)
        size = rng.choice(list(SIZES), p=list(SIZES.values()))
        some = rng.integers(len(seen[size]), size=np.clip(CELLS // size**2, 4, 20))
        course.network.train(step < SETTLED * args.steps)
        pictures, targets = _batch(rng, [seen[size][k] for k in some])
        course.learn(surprise(course.network(pictures), targets).mean() * CHANNELS)
        if step % 1000 == 0:
            print(f"step {step}: unseen grids err", _report(course.network, *checks), flush=True)
            course.save()
            sides = {2: "height", 3: "width"}
            export(course.network, pictures[:1], args.output / "ruling.onnx", "cells", sides)


if __name__ == "__main__":
    train(arguments("tools.train.ruling", __doc__, steps=16_000).parse_args())
