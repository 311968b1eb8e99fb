"""Train, calibrate and export the cell network.

The work folder keeps the cells and a checkpoint, so the same command resumes a stopped run.
"""

import argparse

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from sudoku_lens.vision.labels import MIRRORED, Kind, Sign
from tools.synth.sheet import KIND, SIGNS, SYMBOL, UNLABELLED
from tools.train import examples
from tools.train.course import Course, allow_going_on, arguments, surprise
from tools.train.examples import Example
from tools.train.network import CHANNELS, Network, export, heads
from tools.train.speed import unshuffle_first_layer

GRIDS_FROM = {"simulated": 9, "real": 2, "boards": 5}  # in a batch
GRIDS, CELLS = sum(GRIDS_FROM.values()), 16
TURNED = 2  # of its grids, to learn which way is up


def batch(rng: np.random.Generator, sets: dict[str, Example]) -> tuple[Tensor, ...]:
    def some_of(source: str) -> tuple[np.ndarray, np.ndarray]:
        chosen = rng.integers(len(sets[source].labels)), rng.permutation(examples.KEPT)[:CELLS]
        return sets[source].pictures[chosen], sets[source].labels[chosen]

    drawn = rng.permutation([source for source, count in GRIDS_FROM.items() for _ in range(count)])
    x, y = (torch.from_numpy(np.stack(part)) for part in zip(*map(some_of, drawn), strict=True))
    x, y = x.float() / 127, y.long()
    x *= torch.from_numpy(rng.uniform(0.85, 1.15, (GRIDS, 1, CHANNELS, 1, 1))).float()
    poses = torch.zeros_like(y[..., KIND])
    for grid in range(TURNED):
        poses[grid] = pose = int(rng.integers(1, MIRRORED + 1))
        if pose == MIRRORED:
            x[grid] = x[grid].flip(3).rot90(int(rng.choice([0, 0, 0, 1, 2, 3])), (2, 3))
        else:
            x[grid] = x[grid].rot90(pose, (2, 3))
    has_symbol = y[..., SYMBOL] != UNLABELLED
    poses[~has_symbol & (y[..., SIGNS + Sign.SUM] != 1)] = UNLABELLED
    # Of a turned cell, only whether it holds a symbol or a sum can be told.
    y[:TURNED, :, [SYMBOL, *(SIGNS + sign for sign in Sign if sign != Sign.SUM)]] = UNLABELLED
    y[:TURNED, :, KIND][has_symbol[:TURNED]] = UNLABELLED
    return x.flatten(0, 1), y.flatten(0, 1), poses.flatten()


def loss(logits: Tensor, labels: Tensor) -> Tensor:
    kinds, symbols, signs, _ = heads(logits)
    total = surprise(signs, labels[:, SIGNS:]).sum()
    total += cross_entropy(kinds, labels[:, KIND], reduction="sum")
    total += cross_entropy(symbols, labels[:, SYMBOL], reduction="sum")
    return total / len(labels)


@torch.no_grad()
def calibrate(network: Network, name: str, unseen: Example) -> float:
    """The temperature that makes the probabilities truest on unseen fonts, hands and puzzles."""
    cells, labels = map(torch.from_numpy, (unseen.pictures[:600], unseen.labels[:600]))
    network.eval()
    parts = (part.flatten(0, 1).float() / 127 for part in cells.split(16))
    logits = torch.cat([network(part, len(part) // examples.KEPT)[0] for part in parts])
    network.train()
    truth = labels.flatten(0, 1).long()
    least, temperature = min((float(loss(logits / t, truth)), t) for t in np.r_[0.7:2:0.05])
    kinds, symbols, signs, _ = heads(logits)
    damage, seen = truth[:, SIGNS + Sign.DAMAGE], signs[:, Sign.DAMAGE] > 0
    misread = (symbols.argmax(1) != truth[:, SYMBOL])[damage == 0]
    shares = {
        "kinds wrong": (kinds.argmax(1) != truth[:, KIND])[truth[:, KIND] >= 0],
        "print wrong": misread[truth[damage == 0, KIND] == Kind.PRINTED],
        "handwriting wrong": misread[truth[damage == 0, KIND] == Kind.WRITTEN],
        "damage missed": ~seen[damage == 1],
        "damage imagined": seen[damage == 0],
    }
    figures = ", ".join(f"{share.float().mean():.2%} {name}" for name, share in shares.items())
    print(f"  {name}: {figures}; loss {least:.4f} at temperature {temperature:.2f}", flush=True)
    return float(temperature)


def train(args: argparse.Namespace) -> None:
    seen, unseen = (
        {source: examples.dataset(source, args, split) for source in examples.SOURCES}
        for split in ("train", "calibrate")
    )
    course = Course(args, Network, "cells.pt", rate=args.rate, decay=0.04)
    network = course.network
    course.go_on_from(args.start, {"model.onnx": network})
    for step in course.steps_left:
        x, y, poses = batch(np.random.default_rng([args.seed, step]), seen)
        together, alone = network(x.contiguous(memory_format=torch.channels_last), GRIDS)
        total = loss(together, y) + 0.4 * loss(alone, y)
        course.learn(total + 0.15 * cross_entropy(heads(alone)[-1], poses))
        if step % 2000 == 0:
            print(f"step {step}, on unseen cells:", flush=True)
            temperature = max(calibrate(network, *each) for each in unseen.items())
            course.save()
            export(network, temperature, args.output / "model.onnx")
            unshuffle_first_layer(args.output / "model.onnx")


if __name__ == "__main__":
    train(allow_going_on(arguments("tools.train", __doc__, steps=50_000), 3e-3).parse_args())
