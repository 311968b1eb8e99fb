"""The network: a small convolutional reader, and a second opinion that compares a grid's cells."""

import copy
from pathlib import Path

import torch
from torch import Tensor, nn

from sudoku_lens.read.cells import SIDE
from sudoku_lens.reading import CLASSES, POSES, PRINTED, WRITTEN

FEATURES = 128
STYLE = 32


def _convolution(inputs: int, outputs: int, size: int, stride: int, pad: int) -> list[nn.Module]:
    layer = nn.Conv2d(inputs, outputs, size, stride, pad, bias=False)
    return [layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.eye = nn.Sequential(
            *_convolution(1, 24, 6, 2, 2),
            *_convolution(24, 48, 3, 2, 1),
            *_convolution(48, 48, 3, 1, 1),
            *_convolution(48, 96, 3, 2, 1),
            *_convolution(96, 128, 3, 1, 0),
            nn.Flatten(),
            nn.Linear(128 * 4, FEATURES, bias=False),
            nn.BatchNorm1d(FEATURES),
            nn.ReLU(),
        )
        self.alone = nn.Linear(FEATURES, CLASSES)
        self.pose = nn.Linear(FEATURES, POSES)
        self.style = nn.Linear(FEATURES, STYLE)
        self.compare = nn.Sequential(
            nn.Linear(FEATURES + 4 * STYLE, FEATURES), nn.ReLU(), nn.Linear(FEATURES, CLASSES)
        )

    def forward(self, cells: Tensor, grids: int = 1) -> tuple[Tensor, Tensor, Tensor]:
        """Logits of each cell's class in its grid's company, of its pose, and of its class alone.

        One grid's print is one font in one size and ink, and its handwriting one hand. So the
        second opinion sees how far each cell is from the grid's usual print and usual writing.
        """
        features = self.eye(cells)
        alone = self.alone(features)
        belief = alone.detach().softmax(1).reshape(grids, -1, CLASSES)
        style = self.style(features).reshape(grids, -1, STYLE)
        distances = []
        for kind in (PRINTED, WRITTEN):
            weight = belief[..., kind].sum(2, keepdim=True)
            usual = (style * weight).sum(1, keepdim=True) / (weight.sum(1, keepdim=True) + 0.5)
            apart = (style - usual).reshape(-1, STYLE)
            distances += [apart, apart.abs()]
        together = alone + self.compare(torch.cat([features, *distances], 1))
        return together, self.pose(features), alone


class _Shipped(nn.Module):
    def __init__(self, network: Network, temperature: float) -> None:
        super().__init__()
        self.network, self.temperature = network, temperature

    def forward(self, cells: Tensor) -> tuple[Tensor, Tensor]:
        classes, poses, _ = self.network(cells)
        return (classes / self.temperature).softmax(1), poses.softmax(1)


def export(network: Network, temperature: float, path: Path) -> None:
    """An ONNX file that takes any number of one grid's cells."""
    shipped = _Shipped(copy.deepcopy(network), temperature).eval()
    torch.onnx.export(
        shipped.to(memory_format=torch.contiguous_format),
        (torch.zeros(81, 1, SIDE, SIDE),),
        path,
        input_names=["cells"],
        output_names=["classes", "poses"],
        dynamic_axes={name: {0: "count"} for name in ("cells", "classes", "poses")},
        opset_version=17,
        dynamo=False,
    )
