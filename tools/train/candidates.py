"""Train and export the network that reads an app's candidates, on boards that Chromium draws.

The work folder keeps the examples and a checkpoint, so the same command resumes a stopped run.
"""

import argparse

import numpy as np
import torch
from torch import Tensor, nn

from sudoku_lens.vision.read.candidates import PITCH, SURROUND, TYPESET
from tools.synth.sheet import UNLABELLED
from tools.train import candidate_examples, examples, shots, sources
from tools.train.course import Course, arguments, export_reader, surprise
from tools.train.network import convolution
from tools.train.speed import unshuffle_first_layer

CELLS = 64  # in a batch


class Candidates(nn.Module):
    """Looks for each digit everywhere in a cell. Its place is a clue too, as on a keypad."""

    def __init__(self) -> None:
        super().__init__()
        side = (PITCH + 2 * SURROUND) // 4
        self.eye = nn.Sequential(
            *convolution(1, 24, 6, 2, 2),
            *convolution(24, 48, 3, 2, 1),
            *convolution(48, 56, 3, 1, 1),
        )
        self.places = nn.Parameter(torch.zeros(1, 56, side, side))
        self.name = nn.Sequential(
            *convolution(56, 64, 1, 1, 0),
            nn.Conv2d(64, TYPESET + 1, 1),
            nn.MaxPool2d(side),
            nn.Flatten(),
        )
        nn.init.constant_(self.name[-3].bias, -2)

    def forward(self, pictures: Tensor) -> Tensor:
        return self.name(self.eye(pictures) + self.places)


def dataset(args: argparse.Namespace, split: str) -> candidate_examples.Example:
    def make() -> list[np.ndarray]:
        rng = shots.seeded(args.seed)
        every = (shot for s in examples.SOURCES for shot in examples.shots_of(s, args, split))
        made = [candidate_examples.example(rng, shot) for shot in every]
        return [np.concatenate(column) for column in zip(*made, strict=True)]

    kept = sources.kept(args, f"candidates-{split}", make)
    return candidate_examples.Example(*map(torch.from_numpy, kept))


def train(args: argparse.Namespace) -> None:
    seen, unseen = dataset(args, "train"), dataset(args, "calibrate")
    course = Course(args, Candidates, "candidates.pt", rate=8e-3, decay=0.05)
    reader = course.network
    for step in course.steps_left:
        some = torch.randint(len(seen.pictures), [CELLS])
        pictures = (seen.pictures[some, None] / 255) ** torch.empty(CELLS, 1, 1, 1).uniform_(
            0.7, 1.4
        )
        pictures = pictures.roll(torch.randint(-1, 2, [2]).tolist(), (2, 3))
        logits = reader(pictures.contiguous(memory_format=torch.channels_last))
        course.learn(surprise(logits, seen.notes[some]).sum(-1).mean())
        if step % 1000 == 0:
            with torch.no_grad():
                logits = torch.cat(
                    [reader.eval()(p[:, None] / 255) for p in unseen.pictures.split(256)]
                )
            reader.train()
            wrong = (((logits > 0) != unseen.notes) & (unseen.notes != UNLABELLED)).any(1)
            print(f"step {step}: {wrong.float().mean():.2%} of unseen cells wrong", flush=True)
            course.save()
    export_reader(reader, seen.pictures.shape[1:], args.output / "candidates.onnx")
    unshuffle_first_layer(args.output / "candidates.onnx")


if __name__ == "__main__":
    train(arguments("tools.train.candidates", __doc__, steps=25_000).parse_args())
