"""Train and export the network that finds grids and their cells.

The work folder keeps the scenes and a checkpoint, so the same command resumes a stopped run.
"""

import argparse
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, interpolate, smooth_l1_loss

from sudoku_lens.vision.locate import sight
from sudoku_lens.vision.networks import PATCH
from tools.train import locator_examples, scenes, sources
from tools.train.course import Course, allow_going_on, arguments, export
from tools.train.locator_examples import CELL_WEIGHT, GRID_WEIGHT
from tools.train.network import Wider, convolution

SIMULATED = {"train": 2400, "calibrate": 150}
SHARES = {
    "simulated": 0.39,
    "book pages": 0.1,
    "screenshots": 0.27,
    "real apps": 0.08,
    "real photos": 0.16,
}
WIDE, DEEP = 48, 64  # channels at an eighth of the picture's size, and at a sixteenth


class Batch(NamedTuple):
    views: int
    side: int  # pixels of each
    close: float  # the share of close views


# Every spot of a small view has an edge within the network's reach, as most of a page's do not.
SMALL, LARGE = Batch(12, 160, 0.75), Batch(4, 304, 0.35)
LARGE_EVERY = 3  # steps


class Locator(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(
            *convolution(2 * PATCH**2, 40, 1, 1, 0),
            *convolution(40, WIDE, 4, 2, 1),
            Wider(WIDE, 1),
        )
        self.far = nn.Sequential(
            *convolution(WIDE, DEEP, 4, 2, 1),
            *(Wider(DEEP, reach) for reach in (1, 2, 1)),
            *convolution(DEEP, WIDE, 1, 1, 0),
        )
        self.say = nn.Sequential(
            Wider(WIDE, 1), *convolution(WIDE, DEEP, 1, 1, 0), nn.Conv2d(DEEP, sight.CHANNELS, 1)
        )

    def forward(self, pictures: Tensor) -> Tensor:
        near = self.near(pictures)
        return self.say(near + interpolate(self.far(near), scale_factor=2))


def _losses(said: Tensor, target: Tensor) -> dict[str, Tensor]:
    def mean(losses: Tensor, weight: Tensor) -> Tensor:
        losses = losses.mean(1) if losses.dim() > weight.dim() else losses
        return (losses * weight).sum() / (weight.sum() + 1)

    def surprise(channels: int | slice) -> Tensor:
        pair = said[:, channels], target[:, channels]
        return binary_cross_entropy_with_logits(*pair, reduction="none")

    def error(channels: int | slice) -> Tensor:
        return smooth_l1_loss(said[:, channels], target[:, channels], reduction="none", beta=0.02)

    in_grid, close = target[:, sight.IN_GRID], target[:, CELL_WEIGHT]
    central = target[:, sight.CENTRAL] * close
    return {
        "grid": mean(surprise(sight.IN_GRID), target[:, GRID_WEIGHT]),
        "size": mean(error(sight.SIZE), in_grid),
        "turn": 0.4 * mean(error(sight.TURN), in_grid),
        "central": mean(surprise(sight.CENTRAL), close),
        "corners": 8 * mean(error(sight.CORNERS), central),
        "outer": 1.5 * mean(surprise(sight.OUTER), central),
    }


class _Views:
    def __init__(self, args: argparse.Namespace, split: str) -> None:
        numbers = range(SIMULATED[split])
        real = sources.placed(args, split)
        self._scenes = {
            "simulated": sources.kept(
                args,
                f"scenes-{split}",
                lambda: [scenes.simulated(args.seed, k, split) for k in numbers],
            ),
            "book pages": sources.kept(
                args,
                f"book-pages-{split}",
                lambda: [scenes.book_page(args.seed, k, split) for k in numbers[::12]],
            ),
            "screenshots": [*map(scenes.screenshot, sources.boards(args, split))],
            "real apps": [scenes.photographed(each) for each in real if each.is_app],
            "real photos": [scenes.photographed(each) for each in real if not each.is_app],
        }
        self._clutter = [
            [scenes.clutter(args.seed, number, split) for number in numbers[::16]],
            *([*map(scenes.surroundings, self._scenes[k])] for k in ("real apps", "real photos")),
        ]

    def batch(self, rng: np.random.Generator, of: Batch) -> tuple[Tensor, Tensor]:
        def any_of(options: list) -> object:
            return options[rng.integers(len(options))]

        views = [
            locator_examples.view(
                rng,
                any_of(self._scenes[kind]),
                any_of(any_of(self._clutter)),
                of.side,
                rng.random() < of.close,
            )
            for kind in rng.choice(list(SHARES), of.views, p=list(SHARES.values()))
        ]
        pictures, targets = (torch.from_numpy(np.stack(part)) for part in zip(*views, strict=True))
        return pictures.contiguous(memory_format=torch.channels_last), targets


def train(args: argparse.Namespace) -> None:
    seen, unseen, rng = _Views(args, "train"), _Views(args, "calibrate"), np.random.default_rng(0)
    checks = [
        torch.cat(part) for part in zip(*(unseen.batch(rng, SMALL) for _ in range(25)), strict=True)
    ]
    course = Course(args, Locator, "locator.pt", rate=args.rate, decay=0.03)
    network = course.network
    course.go_on_from(args.start, {"locator.onnx": network})
    for step in course.steps_left:
        batch = SMALL if step % LARGE_EVERY else LARGE
        pictures, targets = seen.batch(np.random.default_rng([args.seed, step]), batch)
        course.learn(sum(_losses(network(pictures), targets).values()))
        if step % 1000 == 0:
            with torch.no_grad():
                losses = _losses(network.eval()(checks[0]), checks[1])
            print(f"step {step}:", *(f"{k} {v:.3f}" for k, v in losses.items()), flush=True)
            course.save()
            sides = {2: "height", 3: "width"}
            export(network, checks[0][:1], args.output / "locator.onnx", "spots", sides)
            network.train()


if __name__ == "__main__":
    parser = arguments("tools.train.locator", __doc__, steps=24_000)
    train(allow_going_on(parser, 8e-3).parse_args())
