"""The network: a small convolutional reader, and a second opinion that compares a grid's cells."""

import copy
from pathlib import Path

import torch
from torch import Tensor, nn

from sudoku_lens.vision.labels import POSES, SYMBOLS, Kind, Sign
from sudoku_lens.vision.read.cells import SIDE
from tools.train.speed import round_weights

CHANNELS = 2  # of a cell's picture: its ink in grey, and its marks in any colour
FEATURES = 160
STYLE = 32
HEADS = {"kinds": len(Kind), "symbols": len(SYMBOLS), "signs": len(Sign), "poses": POSES}


def convolution(inputs: int, outputs: int, size: int, stride: int, pad: int) -> list[nn.Module]:
    layer = nn.Conv2d(inputs, outputs, size, stride, pad, bias=False)
    return [layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


class Wider(nn.Module):
    """Adds to each spot what it learns from those some way off."""

    def __init__(self, channels: int, reach: int) -> None:
        super().__init__()
        layer = nn.Conv2d(channels, channels, 3, 1, reach, reach, bias=False)
        self.look = nn.Sequential(layer, nn.BatchNorm2d(channels), nn.ReLU())

    def forward(self, features: Tensor) -> Tensor:
        return features + self.look(features)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.eye = nn.Sequential(
            *convolution(CHANNELS, 32, 6, 2, 2),
            *convolution(32, 48, 3, 2, 1),
            *convolution(48, 48, 3, 1, 1),
            *convolution(48, 96, 3, 2, 1),
            *convolution(96, 160, 3, 1, 0),
            nn.Flatten(),
            nn.Linear(160 * 4, FEATURES, bias=False),
            nn.BatchNorm1d(FEATURES),
            nn.ReLU(),
        )
        self.alone = nn.Linear(FEATURES, sum(HEADS.values()))
        self.style = nn.Linear(FEATURES, STYLE)
        self.compare = nn.Sequential(
            nn.Linear(FEATURES + 5 * STYLE, FEATURES),
            nn.ReLU(),
            nn.Linear(FEATURES, sum(HEADS.values())),
        )

    def forward(self, cells: Tensor, grids: int = 1) -> tuple[Tensor, Tensor]:
        """The logits of all the HEADS for each cell: in its grid's company, and alone.

        One grid's print is one font in one size and ink, and its handwriting one hand. So the
        second opinion sees how far each cell is from the grid's usual print and usual writing.
        """
        features = self.eye(cells)
        alone = self.alone(features)
        belief = alone[:, : len(Kind)].detach().softmax(1).reshape(grids, -1, len(Kind))
        style = self.style(features).reshape(grids, -1, STYLE)
        company = [(style * 0 + style.mean(1, keepdim=True)).reshape(-1, STYLE)]
        for kind in (int(Kind.PRINTED), int(Kind.WRITTEN)):
            weight = belief[..., kind : kind + 1]
            usual = (style * weight).sum(1, keepdim=True) / (weight.sum(1, keepdim=True) + 0.5)
            apart = (style - usual).reshape(-1, STYLE)
            company += [apart, apart.abs()]
        return alone + self.compare(torch.cat([features, *company], 1)), alone


def heads(logits: Tensor) -> tuple[Tensor, ...]:
    return logits.split(list(HEADS.values()), 1)


class _Shipped(nn.Module):
    def __init__(self, network: Network, temperature: float) -> None:
        super().__init__()
        self.network, self.temperature = network, temperature

    def forward(self, cells: Tensor) -> tuple[Tensor, ...]:
        together, alone = self.network(cells)
        kinds, symbols, signs, _ = heads(together / self.temperature)
        return kinds.softmax(1), symbols.softmax(1), signs.sigmoid(), heads(alone)[-1].softmax(1)


def export(network: Network, temperature: float, path: Path) -> None:
    """An ONNX file that takes any number of one grid's cells."""
    shipped = _Shipped(copy.deepcopy(network), temperature).eval()
    torch.onnx.export(
        shipped.to(memory_format=torch.contiguous_format),
        (torch.zeros(81, CHANNELS, SIDE, SIDE),),
        path,
        input_names=["cells"],
        output_names=list(HEADS),
        dynamic_axes={name: {0: "count"} for name in ("cells", *HEADS)},
        opset_version=17,
        dynamo=False,
    )
    round_weights(path)
