"""What every network's training shares: the optimiser, its schedule, and a checkpoint."""

import argparse
import copy
from collections.abc import Callable
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits

from sudoku_lens.vision.networks import MODELS
from tools.synth.sheet import UNLABELLED
from tools.train import exported
from tools.train.speed import round_weights

STEEPEST = 5.0  # gradient; one odd batch must not undo the rest


def arguments(module: str, description: str | None, steps: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"python -m {module}", description=description)
    parser.add_argument("--boards", type=Path, default=Path("build/boards"))
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--work", type=Path, default=Path("build/train"))
    parser.add_argument("--output", type=Path, default=MODELS, help="a folder")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, default=steps)
    parser.add_argument("--threads", type=int, default=1, help="threads that train")
    return parser


def allow_going_on(parser: argparse.ArgumentParser, rate: float) -> argparse.ArgumentParser:
    parser.add_argument("--start", type=Path, help="a folder of exported networks to go on from")
    parser.add_argument("--rate", type=float, default=rate, help="the highest learning rate")
    return parser


def surprise(logits: Tensor, truths: Tensor) -> Tensor:
    """The cross-entropy of each answer; none where the truth is UNLABELLED."""
    known = (truths != UNLABELLED).float()
    return binary_cross_entropy_with_logits(logits, truths * known, known, reduction="none")


def export(
    network: nn.Module, example: Tensor, path: Path, output: str, free: dict[int, str]
) -> None:
    """An ONNX file. `free` names the axes that may have any length."""
    torch.onnx.export(
        copy.deepcopy(network).eval().to(memory_format=torch.contiguous_format),
        (example.contiguous(),),
        path,
        input_names=["pictures"],
        output_names=[output],
        dynamic_axes={"pictures": free},
        opset_version=17,
        dynamo=False,
    )
    round_weights(path)


def export_reader(network: nn.Module, shape: tuple[int, ...], path: Path) -> None:
    """One that takes any number of grey pictures of this shape, and gives logits."""
    export(network, torch.zeros(2, 1, *shape), path, "logits", {0: "count"})


class Course:
    """Makes a network from the run's seed, and resumes from the checkpoint if there is one."""

    def __init__(
        self,
        args: argparse.Namespace,
        make: Callable[[], nn.Module],
        checkpoint: str,
        rate: float,
        decay: float,
    ) -> None:
        torch.manual_seed(args.seed)
        torch.set_num_threads(args.threads)
        torch.set_flush_denormal(True)
        self.network = make().to(memory_format=torch.channels_last)
        self._optimiser = torch.optim.AdamW(
            self.network.parameters(), weight_decay=decay, fused=True
        )
        self._schedule = torch.optim.lr_scheduler.OneCycleLR(
            self._optimiser, rate, args.steps, pct_start=0.1
        )
        self._parts = self.network, self._optimiser, self._schedule
        self._checkpoint = args.work / checkpoint
        if self._checkpoint.exists():
            for part, state in zip(self._parts, torch.load(self._checkpoint), strict=True):
                part.load_state_dict(state)
        self.steps_left = range(self._schedule.last_epoch + 1, args.steps + 1)

    def go_on_from(self, folder: Path | None, networks: dict[str, nn.Module]) -> None:
        """From the files of these names, unless a checkpoint has taken the run further."""
        if folder and not self._checkpoint.exists():
            for name, network in networks.items():
                exported.restore(network, folder / name)

    def learn(self, loss: Tensor) -> None:
        self._optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), STEEPEST)
        self._optimiser.step()
        self._schedule.step()

    def save(self) -> None:
        torch.save([part.state_dict() for part in self._parts], self._checkpoint)
