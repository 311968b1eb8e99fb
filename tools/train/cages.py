"""Simulate killers, then train and export the networks that read their sums and outlines.

The work folder keeps the examples and a checkpoint, so the same command resumes a stopped run.
"""

import argparse

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from sudoku_lens.vision.read import cage_cuts
from tools.synth.sheet import UNLABELLED
from tools.train import cage_examples, shots, sources
from tools.train.cage_examples import OPERATOR, TENS, UNITS
from tools.train.cage_networks import Fences, Sums
from tools.train.course import Course, allow_going_on, arguments, export_reader, surprise
from tools.train.speed import unshuffle_first_layer

KILLERS = {"train": 3600, "calibrate": 120}
CORNERS, GRIDS = 128, 4  # in a batch: single corners, and whole grids' edges
HEADS = [cage_cuts.TENS, cage_cuts.UNITS, 2]


def dataset(args: argparse.Namespace, split: str) -> list[Tensor]:
    def make() -> list[np.ndarray]:
        rng = shots.seeded(args.seed, "cages", split)
        made = [each for _ in range(KILLERS[split]) for each in cage_examples.simulated(rng, split)]
        return [np.stack(column) for column in zip(*made, strict=True)]

    corners, labels, edges, fences = map(
        torch.from_numpy, sources.kept(args, f"cages-{split}", make)
    )
    return [corners.flatten(0, 1), labels.flatten(0, 1).long(), edges, fences.float()]


def pictures(small: Tensor) -> Tensor:
    return (small[:, None].float() / 127).contiguous(memory_format=torch.channels_last)


def shifted(rng: np.random.Generator, corners: Tensor) -> Tensor:
    """Moved by a pixel or two, so that the network cannot learn them by heart."""
    rows, columns = corners.shape[2:]
    padded = nn.functional.pad(corners, (2, 2, 1, 1), "replicate")
    top, left = rng.integers(3), rng.integers(5)
    return padded[..., top : top + rows, left : left + columns] * rng.uniform(0.8, 1.2)


def sums_loss(logits: Tensor, labels: Tensor) -> Tensor:
    tens, units, signs = logits.split(HEADS, 1)
    total = surprise(signs, labels[:, OPERATOR:]).sum()
    total += cross_entropy(tens, labels[:, TENS], reduction="sum")
    return (total + cross_entropy(units, labels[:, UNITS], reduction="sum")) / len(labels)


@torch.no_grad()
def report(networks: nn.ModuleList, unseen: list[Tensor]) -> None:
    (sums, fences), (corners, labels, edges, fenced) = networks.eval(), unseen
    logits = torch.cat([sums(pictures(part)) for part in corners.split(512)])
    tens, units, _ = (head.argmax(1) for head in logits.split(HEADS, 1))
    is_sum, is_bare = labels[:, TENS] != UNLABELLED, labels[:, UNITS] == cage_cuts.NO_SUM
    misread = (tens != labels[:, TENS]) | (units != labels[:, UNITS])
    odds = fences.of_grids(pictures(edges.flatten(0, 1)), len(edges)).reshape(fenced.shape)
    print(
        f"  unseen: {misread[is_sum].float().mean():.2%} sums wrong, "
        f"{(units[is_bare] != cage_cuts.NO_SUM).float().mean():.2%} imagined, "
        f"{((odds > 0) != fenced).float().mean():.2%} edges wrong",
        flush=True,
    )
    networks.train()


def train(args: argparse.Namespace) -> None:
    corners, labels, edges, fenced = dataset(args, "train")
    unseen = dataset(args, "calibrate")
    course = Course(
        args,
        lambda: nn.ModuleList([Sums(), Fences()]),
        "cages-checkpoint.pt",
        args.rate,
        decay=0.05,
    )
    sums, fences = networks = course.network
    course.go_on_from(args.start, {"sums.onnx": sums, "fences.onnx": fences})
    for step in course.steps_left:
        rng = np.random.default_rng([args.seed, step])
        some, grids = rng.integers(len(corners), size=CORNERS), rng.integers(len(edges), size=GRIDS)
        flipped = pictures(edges[grids].flatten(0, 1)).flip(
            [k for k in (2, 3) if rng.random() < 0.5]
        )
        logits = sums(shifted(rng, pictures(corners[some])))
        odds = fences.of_grids(flipped, GRIDS)
        total = sums_loss(logits, labels[some])
        total += binary_cross_entropy_with_logits(odds.flatten(), fenced[grids].flatten())
        course.learn(total)
        if step % 2000 == 0:
            print(f"step {step}", flush=True)
            report(networks, unseen)
            course.save()
    export_reader(sums, cage_cuts.CORNER, args.output / "sums.onnx")
    unshuffle_first_layer(args.output / "sums.onnx")
    export_reader(fences, cage_cuts.EDGE, args.output / "fences.onnx")


if __name__ == "__main__":
    train(allow_going_on(arguments("tools.train.cages", __doc__, steps=20_000), 4e-3).parse_args())
