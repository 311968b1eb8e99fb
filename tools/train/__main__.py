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
from torch.nn.functional import cross_entropy

from sudoku_lens.reading import MIRRORED, PRINTED, WRITTEN
from tools.train import examples
from tools.train.network import Network, export

MODEL = Path(__file__).parents[2] / "pipeline/sudoku_lens/read/model.onnx"
GRIDS, CELLS = 14, 18  # a batch
TURNED = 2  # of its grids, to learn which way is up


def dataset(args: argparse.Namespace, split: str, grids: int, repeats: int) -> list[Tensor]:
    path = args.work / f"{split}.npz"
    if not path.exists():
        photos = [photo for photo in examples.real_photos(args.data, split) for _ in range(repeats)]
        with multiprocessing.get_context("spawn").Pool(args.jobs, cv2.setNumThreads, (1,)) as pool:
            tasks = [(args.seed, number, *photo) for number, photo in enumerate(photos)]
            made = [example for example in pool.starmap(examples.real, tasks, repeats) if example]
            tasks = [(args.seed, number, split) for number in range(grids)]
            made += pool.starmap(examples.simulated, tasks, 50)
        np.savez(path, *(np.stack(column) for column in zip(*made, strict=True)))
    return [torch.from_numpy(array) for array in np.load(path).values()]


def batch(rng: np.random.Generator, cells: Tensor, classes: Tensor) -> tuple[Tensor, ...]:
    grids = torch.from_numpy(rng.integers(len(cells), size=(GRIDS, 1)))
    picks = torch.from_numpy(rng.random((GRIDS, examples.KEPT)).argsort(axis=1)[:, :CELLS])
    x, y = cells[grids, picks].float() / 127, classes[grids, picks]
    x *= torch.from_numpy(rng.uniform(0.85, 1.15, (GRIDS, 1, 1, 1))).float()
    poses = torch.zeros_like(y)
    for grid in range(TURNED):
        poses[grid] = pose = int(rng.integers(1, MIRRORED + 1))
        if pose == MIRRORED:
            x[grid] = x[grid].flip(2).rot90(int(rng.choice([0, 0, 0, 1, 2, 3])), (1, 2))
        else:
            x[grid] = x[grid].rot90(pose, (1, 2))
    digit = (y >= PRINTED.start) & (y < WRITTEN.stop)
    poses[~digit] = examples.UNLABELLED
    y[:TURNED][digit[:TURNED]] = examples.UNLABELLED
    return x.flatten(0, 1)[:, None], y.flatten(), poses.flatten()


@torch.no_grad()
def calibrate(network: Network, cells: Tensor, classes: Tensor) -> float:
    """The temperature that makes the probabilities truest on unseen fonts, hands and puzzles."""
    network.eval()
    parts = (part.flatten(0, 1)[:, None].float() / 127 for part in cells.split(16))
    logits = torch.cat([network(part, len(part) // examples.KEPT)[0] for part in parts])
    network.train()
    truth = classes.flatten()
    loss, temperature = min((float(cross_entropy(logits / t, truth)), t) for t in np.r_[0.7:2:0.05])
    errors = (logits.argmax(1) != truth)[truth >= 0].float().mean()
    print(f"  unseen: {errors:.2%} wrong, loss {loss:.4f} at temperature {temperature:.2f}")
    return float(temperature)


def train(args: argparse.Namespace) -> None:
    args.work.mkdir(parents=True, exist_ok=True)
    training = dataset(args, "train", args.grids, max(1, args.grids // 1100))
    unseen = dataset(args, "calibrate", 400, 4)
    torch.manual_seed(args.seed)
    torch.set_num_threads(args.threads)
    torch.set_flush_denormal(True)
    network = Network().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.04, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 3e-3, args.steps, pct_start=0.08)
    parts, checkpoint = (network, optimiser, schedule), args.work / "checkpoint.pt"
    if checkpoint.exists():
        for part, state in zip(parts, torch.load(checkpoint), strict=True):
            part.load_state_dict(state)
    start = time.monotonic()
    for step in range(schedule.last_epoch + 1, args.steps + 1):
        x, y, poses = batch(np.random.default_rng([args.seed, step]), *training)
        together, pose, alone = network(x.contiguous(memory_format=torch.channels_last), GRIDS)
        loss = cross_entropy(together, y) + 0.4 * cross_entropy(alone, y)
        loss += 0.2 * cross_entropy(pose, poses)
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 2000 == 0:
            print(f"step {step} after {time.monotonic() - start:.0f} s", flush=True)
            calibrate(network, *unseen)
            torch.save([part.state_dict() for part in parts], checkpoint)
    export(network, calibrate(network, *unseen), args.output)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.train", description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--work", type=Path, default=Path("build/train"))
    parser.add_argument("--output", type=Path, default=MODEL)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--grids", type=int, default=30_000, help="simulated grids")
    parser.add_argument("--steps", type=int, default=30_000)
    parser.add_argument("--jobs", type=int, default=2, help="processes that simulate")
    parser.add_argument("--threads", type=int, default=1, help="threads that train")
    train(parser.parse_args())
