"""Simulate cells, add the real ones, train, calibrate and export the built-in network.

The work folder keeps the cells and a checkpoint, so the same command resumes a stopped run.
"""

import argparse
import multiprocessing
import time
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from sudoku_lens.vision.labels import MIRRORED, Kind, Sign
from tools.synth import hands
from tools.synth.sheet import KIND, SIGNS, SYMBOL, UNLABELLED
from tools.train import examples
from tools.train.course import Course
from tools.train.network import Network, export, heads
from tools.train.speed import unshuffle_first_layer

MODEL = Path(__file__).parents[2] / "pipeline/sudoku_lens/vision/models/model.onnx"
GRIDS, CELLS = 16, 16  # a batch
TURNED = 2  # of its grids, to learn which way is up


def dataset(args: argparse.Namespace, split: str, grids: int, repeats: int) -> list[Tensor]:
    path = args.work / f"{split}.npz"
    if not path.exists():
        photos = [photo for photo in examples.real_photos(args.data, split) for _ in range(repeats)]
        with multiprocessing.get_context("spawn").Pool(args.jobs, cv2.setNumThreads, (1,)) as pool:
            tasks = [(args.seed, number, *photo) for number, photo in enumerate(photos)]
            made = [example for example in pool.starmap(examples.real, tasks, repeats) if example]
            tasks = [(args.seed, number, split) for number in range(grids)]
            made += [
                shot for shots in pool.starmap(examples.simulated, tasks, 50) for shot in shots
            ]
        np.savez(path, *(np.stack(column) for column in zip(*made, strict=True)))
    return [torch.from_numpy(array) for array in np.load(path).values()]


def batch(rng: np.random.Generator, cells: Tensor, labels: Tensor) -> tuple[Tensor, ...]:
    grids = torch.from_numpy(rng.integers(len(cells), size=(GRIDS, 1)))
    picks = torch.from_numpy(rng.random((GRIDS, examples.KEPT)).argsort(axis=1)[:, :CELLS])
    x, y = cells[grids, picks].float() / 127, labels[grids, picks].long()
    x *= torch.from_numpy(rng.uniform(0.85, 1.15, (GRIDS, 1, 1, 1))).float()
    poses = torch.zeros_like(y[..., KIND])
    for grid in range(TURNED):
        poses[grid] = pose = int(rng.integers(1, MIRRORED + 1))
        if pose == MIRRORED:
            x[grid] = x[grid].flip(2).rot90(int(rng.choice([0, 0, 0, 1, 2, 3])), (1, 2))
        else:
            x[grid] = x[grid].rot90(pose, (1, 2))
    has_symbol = y[..., SYMBOL] != UNLABELLED
    poses[~has_symbol & (y[..., SIGNS + Sign.SUM] != 1)] = UNLABELLED
    # Of a turned cell, only whether it holds a symbol or a sum can be told.
    y[:TURNED, :, [SYMBOL, *(SIGNS + sign for sign in Sign if sign != Sign.SUM)]] = UNLABELLED
    y[:TURNED, :, KIND][has_symbol[:TURNED]] = UNLABELLED
    return x.flatten(0, 1)[:, None], y.flatten(0, 1), poses.flatten()


def loss(logits: Tensor, labels: Tensor) -> Tensor:
    kinds, symbols, signs, _ = heads(logits)
    known, wanted = labels[:, SIGNS:] != UNLABELLED, labels[:, SIGNS:].clamp(min=0).float()
    total = binary_cross_entropy_with_logits(signs, wanted, known.float(), reduction="sum")
    total += cross_entropy(kinds, labels[:, KIND], reduction="sum")
    total += cross_entropy(symbols, labels[:, SYMBOL], reduction="sum")
    return total / len(labels)


@torch.no_grad()
def calibrate(network: Network, cells: Tensor, labels: Tensor) -> float:
    """The temperature that makes the probabilities truest on unseen fonts, hands and puzzles."""
    network.eval()
    parts = (part.flatten(0, 1)[:, None].float() / 127 for part in cells.split(16))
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
    print(f"  unseen: {figures}; loss {least:.4f} at temperature {temperature:.2f}", flush=True)
    return float(temperature)


def train(args: argparse.Namespace) -> None:
    hands.use_data(args.data)
    args.work.mkdir(parents=True, exist_ok=True)
    training = dataset(args, "train", args.grids, max(1, args.grids // 800))
    unseen = dataset(args, "calibrate", 350, 4)
    course = Course(args, Network, "checkpoint.pt", rate=3e-3, decay=0.04)
    network, start = course.network, time.monotonic()
    for step in course.steps_left:
        x, y, poses = batch(np.random.default_rng([args.seed, step]), *training)
        with torch.autocast("cpu", torch.bfloat16, enabled=args.bfloat16):
            logits = network(x.contiguous(memory_format=torch.channels_last), GRIDS)
        together, alone = (part.float() for part in logits)
        total = loss(together, y) + 0.4 * loss(alone, y)
        total += 0.15 * cross_entropy(heads(alone)[-1], poses)
        course.learn(total)
        if step % 2000 == 0:
            print(f"step {step} after {time.monotonic() - start:.0f} s", flush=True)
            calibrate(network, *unseen)
            course.save()
    export(network, calibrate(network, *unseen), args.output)
    unshuffle_first_layer(args.output)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.train", description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--work", type=Path, default=Path("build/train"))
    parser.add_argument("--output", type=Path, default=MODEL)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--grids", type=int, default=18_000, help="simulated grids")
    parser.add_argument("--steps", type=int, default=38_000)
    parser.add_argument("--jobs", type=int, default=2, help="processes that simulate")
    parser.add_argument("--threads", type=int, default=1, help="threads that train")
    parser.add_argument("--bfloat16", action="store_true", help="faster where the CPU has it")
    train(parser.parse_args())
