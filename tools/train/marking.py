"""Train and export the network that tells an app's entries from its givens.

The work folder keeps the examples and a checkpoint, so the same command resumes a stopped run.
"""

import argparse

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import logsigmoid

from tools.synth.sheet import UNLABELLED
from tools.train import marking_examples
from tools.train.course import Course, arguments, export, surprise
from tools.train.marking_examples import Example

GRIDS_FROM = {"simulated": 2, "real": 3, "boards": 5, "painted": 10}  # in a batch
SWAPPED = 1.0  # nats; without this start, either group could come to be called the entries
HOPELESS = 4.0  # nats; a grid that costs more counts for less, as its marking may not show at all
JITTER = 0.03  # on every trait, so that no one drawing is learnt by heart
FEWEST_KEPT = 36  # cells of a grid, as in a 6x6
WIDTH, HEADS, LAYERS = 64, 2, 3


class _Comparing(nn.Module):
    """Attention over a grid's cells, in plain products that OpenCV runs for any number of them."""

    def __init__(self) -> None:
        super().__init__()
        self.ask = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 3 * WIDTH))
        self.hear = nn.Linear(WIDTH, WIDTH)
        self.think = nn.Sequential(
            nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 2 * WIDTH), nn.ReLU(), nn.Linear(2 * WIDTH, WIDTH)
        )

    def forward(self, cells: Tensor) -> Tensor:
        parts, heard = self.ask(cells).split(WIDTH // HEADS, -1), []
        for query, key, value in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            scores = (query * (WIDTH // HEADS) ** -0.5) @ key.transpose(-1, -2)
            heard.append(scores.softmax(-1) @ value)
        cells = cells + self.hear(torch.cat(heard, -1))
        return cells + self.think(cells)


def network(traits: int) -> nn.Module:
    """For each cell two logits: that it is an entry, and a vote that the groups are not swapped."""
    return nn.Sequential(
        nn.Linear(traits, 2 * WIDTH),
        nn.ReLU(),
        nn.Linear(2 * WIDTH, WIDTH),
        *(_Comparing() for _ in range(LAYERS)),
        nn.LayerNorm(WIDTH),
        nn.Linear(WIDTH, 2),
    )


def loss(logits: Tensor, entered: Tensor) -> Tensor:
    """Two groups of digits may be plain, though the picture leaves open which is the givens."""
    entries, as_guessed = logits[..., 0], logits[..., 1].mean(-1)
    straight = logsigmoid(as_guessed) - surprise(entries, entered).sum(-1)
    swapped = logsigmoid(-as_guessed) - surprise(-entries, entered).sum(-1) - SWAPPED
    each = -torch.logaddexp(straight, swapped)
    return (each / (1 + each.detach() / HOPELESS).sqrt()).mean()


def _batch(rng: np.random.Generator, sets: dict[str, Example]) -> tuple[Tensor, Tensor]:
    """Now and then only a part of each grid, as smaller sizes have fewer cells to compare."""
    picks = [(sets[s], rng.integers(len(sets[s].entered), size=n)) for s, n in GRIDS_FROM.items()]
    kept = rng.permutation(81)[: rng.choice([81, 81, rng.integers(FEWEST_KEPT, 81)])]
    traits = torch.from_numpy(np.concatenate([each.traits[some] for each, some in picks])).float()
    entered = torch.from_numpy(np.concatenate([each.entered[some] for each, some in picks]))
    traits += JITTER * torch.rand(len(traits), 1, 1) * torch.randn_like(traits)
    return traits[:, kept], entered[:, kept]


@torch.no_grad()
def _report(reader: nn.Module, unseen: Example) -> str:
    logits, entered = (
        reader(torch.from_numpy(unseen.traits).float()),
        torch.from_numpy(unseen.entered),
    )
    guess = (logits[..., 0] > 0) == (logits[..., 1].mean(-1, keepdim=True) > 0)
    wrong = ((guess != entered) & (entered != UNLABELLED)).any(1)
    return f"loss {loss(logits, entered):.2f}, {1 - wrong.float().mean():.1%} exact"


def train(args: argparse.Namespace) -> None:
    seen, unseen = (
        {s: marking_examples.dataset(s, args, split) for s in marking_examples.SOURCES}
        for split in ("train", "calibrate")
    )
    count = seen["real"].traits.shape[-1]
    course = Course(args, lambda: network(count), "marking.pt", rate=2e-3, decay=0.1)
    for step in course.steps_left:
        traits, entered = _batch(np.random.default_rng([args.seed, step]), seen)
        course.learn(loss(course.network(traits), entered))
        if step % 3000 == 0:
            reports = (f"{name} {_report(course.network, each)}" for name, each in unseen.items())
            print(f"step {step}, on unseen grids:", "; ".join(reports), flush=True)
            course.save()
            shipped, path = (
                nn.Sequential(nn.Flatten(), course.network),
                args.output / "marking.onnx",
            )
            export(shipped, torch.zeros(81, 1, 1, count), path, "logits", {0: "cells"})


if __name__ == "__main__":
    train(arguments("tools.train.marking", __doc__, steps=36_000).parse_args())
