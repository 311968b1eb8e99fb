"""Make one network of two exports, which often reads unseen pictures better than either.

A network that went on from another is averaged with it weight by weight. Two marking networks
start apart, so both are kept, and their answers are averaged.
"""

import argparse
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

from tools.train import exported, marking
from tools.train.course import export
from tools.train.speed import round_weights

STEEP = 1000  # makes a sign of tanh, which OpenCV runs


class _Pair(nn.Module):
    def __init__(self, paths: list[Path], traits: int) -> None:
        super().__init__()
        self.both = nn.ModuleList(
            nn.Sequential(nn.Flatten(), marking.network(traits)) for _ in paths
        )
        for network, path in zip(self.both, paths, strict=True):
            exported.restore(network, path)

    def forward(self, cells: Tensor) -> Tensor:
        """Each one's vote says which way round its two groups are."""
        answers = [network(cells) for network in self.both]
        one, other = (k * torch.tanh(STEEP * k[:, 1:].mean(0, keepdim=True)) for k in answers)
        return (one + other) / 2


def pair(earlier: Path, later: Path, output: Path) -> None:
    traits = onnx.load(later).graph.input[0].type.tensor_type.shape.dim[-1].dim_value
    example = torch.zeros(81, 1, 1, traits)
    export(_Pair([earlier, later], traits), example, output, "logits", {0: "cells"})


def average(earlier: Path, later: Path, output: Path, share: float) -> None:
    """The cell network keeps the earlier one's temperature."""
    model = onnx.load(earlier)
    for old, new in zip(model.graph.initializer, onnx.load(later).graph.initializer, strict=True):
        mean = (1 - share) * numpy_helper.to_array(old) + share * numpy_helper.to_array(new)
        old.CopyFrom(numpy_helper.from_array(mean, old.name))
    onnx.save(model, output)
    round_weights(output)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.train.blend", description=__doc__)
    for name in "earlier", "later", "output":
        parser.add_argument(name, type=Path, help="an ONNX file")
    parser.add_argument("--share", type=float, default=0.6, help="the later one's")
    args = parser.parse_args()
    if args.output.stem == "marking":
        pair(args.earlier, args.later, args.output)
    else:
        average(args.earlier, args.later, args.output, args.share)
