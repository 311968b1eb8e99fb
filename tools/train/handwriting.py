"""Train and export the network that reads handwritten digits a second time.

The work folder keeps the examples and a checkpoint, so the same command resumes a stopped run.
"""

import argparse

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import affine_grid, cross_entropy, grid_sample, interpolate

from sudoku_lens.vision.read.handwriting import SIDE
from tools.train import examples, hand_examples, shots, sources
from tools.train.course import Course, arguments, export_reader
from tools.train.network import convolution
from tools.train.speed import unshuffle_first_layer

GRIDS = {"train": 2000, "calibrate": 80}  # that are simulated
SIMULATED, REAL = 96, 32  # in a batch


def network() -> nn.Module:
    return nn.Sequential(
        *convolution(1, 32, 6, 2, 2),
        *convolution(32, 32, 3, 1, 1),
        *convolution(32, 64, 3, 2, 1),
        *convolution(64, 64, 3, 1, 1),
        *convolution(64, 96, 3, 2, 0),
        nn.Flatten(),
        nn.Dropout(0.15),
        nn.Linear(96 * 9, 9),
    )


def dataset(args: argparse.Namespace, split: str) -> list[Tensor]:
    """Simulated pictures and their digits, then real ones and theirs."""

    def make() -> list[np.ndarray]:
        rng = shots.seeded(args.seed, "hands", split)
        made = (
            [hand_examples.simulated(rng, split) for _ in range(GRIDS[split])],
            [hand_examples.real(rng, shot) for shot in examples.shots_of("real", args, split)],
        )
        columns = (column for each in made for column in zip(*filter(None, each), strict=True))
        return [*map(np.concatenate, columns)]

    return [*map(torch.from_numpy, sources.kept(args, f"handwriting-{split}", make))]


def distorted(pictures: Tensor) -> Tensor:
    """Turned, slanted, stretched, moved and bent, as by another hand."""
    count = len(pictures)
    planes = torch.randn(count, 2, 3) * torch.tensor([[0.09, 0.13, 0.05], [0.08, 0.07, 0.05]])
    planes += torch.eye(2, 3) * torch.exp(0.1 * torch.randn(count, 1, 1))
    bends = interpolate(0.035 * torch.randn(count, 2, 5, 5), (SIDE, SIDE), mode="bilinear")
    where = affine_grid(planes, [count, 1, SIDE, SIDE], False) + bends.permute(0, 2, 3, 1)
    return grid_sample(pictures[:, None].float(), where, "bilinear", "border", False)


@torch.no_grad()
def report(reader: nn.Module, unseen: list[Tensor]) -> None:
    reader.eval()
    for name, pictures, digits in ("simulated", *unseen[:2]), ("real", *unseen[2:]):
        logits = torch.cat([reader(part[:, None].float()) for part in pictures.split(512)])
        print(
            f"  unseen, {name}: {(logits.argmax(1) != digits).float().mean():.2%} wrong", flush=True
        )
    reader.train()


def train(args: argparse.Namespace) -> None:
    pictures, digits, real_pictures, real_digits = dataset(args, "train")
    unseen = dataset(args, "calibrate")
    course = Course(args, network, "handwriting-checkpoint.pt", rate=4e-3, decay=0.05)
    reader = course.network
    for step in course.steps_left:
        some, others = (
            torch.randint(len(digits), [SIMULATED]),
            torch.randint(len(real_digits), [REAL]),
        )
        batch = distorted(torch.cat([pictures[some], real_pictures[others]]))
        logits = reader(batch.contiguous(memory_format=torch.channels_last))
        course.learn(cross_entropy(logits, torch.cat([digits[some], real_digits[others]]).long()))
        if step % 1000 == 0:
            print(f"step {step}", flush=True)
            report(reader, unseen)
            course.save()
    export_reader(reader, (SIDE, SIDE), args.output / "handwriting.onnx")
    unshuffle_first_layer(args.output / "handwriting.onnx")


if __name__ == "__main__":
    train(arguments("tools.train.handwriting", __doc__, steps=10_000).parse_args())
