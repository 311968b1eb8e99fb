"""Train and export the network that reads the lines of print round a grid, for its number.

The work folder keeps the examples and a checkpoint, so the same command resumes a stopped run.
"""

import argparse
import pickle
from itertools import groupby
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import ctc_loss

from sudoku_lens.vision.networks import MODELS
from sudoku_lens.vision.numerals.strips import ALPHABET, HEIGHT, STRIDE
from tools.train.course import Course
from tools.train.numeral_examples import example

LINES = 24  # in a batch

Example = tuple[np.ndarray, str]
Pair = tuple[int, int]


def _layer(inputs: int, outputs: int, size: Pair, **options: Pair) -> list[nn.Module]:
    convolution = nn.Conv2d(inputs, outputs, size, bias=False, **options)  # type: ignore[arg-type]
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


def network() -> nn.Module:
    """It brings a strip down to one row, and names each column by the letters on either side."""
    return nn.Sequential(
        *_layer(1, 24, (4, 5), stride=(2, STRIDE), padding=(1, 1)),
        *_layer(24, 40, (3, 3), stride=(2, 1), padding=(1, 1)),
        *_layer(40, 48, (3, 3), stride=(2, 1), padding=(1, 1)),
        *_layer(48, 80, (3, 1)),
        *_layer(80, 64, (1, 3), padding=(0, 1)),
        *_layer(64, 64, (1, 3), padding=(0, 3), dilation=(1, 3)),
        nn.Conv2d(64, 1 + len(ALPHABET), 1),
    )


def dataset(args: argparse.Namespace, split: str, count: int) -> list[Example]:
    """From the narrowest to the widest, so that neighbours make a batch with little padding."""
    path = args.work / f"numerals-{split}.pickle"
    if not path.exists():
        rng = np.random.default_rng(args.seed)
        made = sorted((example(rng, split) for _ in range(count)), key=lambda e: e[0].shape[1])
        path.write_bytes(pickle.dumps(made))
    return pickle.loads(path.read_bytes())


def _stacked(examples: list[Example]) -> Tensor:
    width = max(strip.shape[1] for strip, _ in examples)
    padded = [np.pad(strip, ((0, 0), (0, width - strip.shape[1]))) for strip, _ in examples]
    return torch.from_numpy(np.stack(padded))[:, None] / 255


def _loss(logits: Tensor, texts: list[str]) -> Tensor:
    columns = logits[:, :, 0].permute(2, 0, 1).log_softmax(-1)
    labels = torch.tensor([1 + ALPHABET.index(c) for c in "".join(texts)], dtype=torch.long)
    lengths = [len(columns)] * len(texts), [len(text) for text in texts]
    return ctc_loss(columns, labels, *lengths, reduction="sum", zero_infinity=True) / len(texts)  # type: ignore[arg-type]


def _share_with_right_digits(reader: nn.Module, examples: list[Example]) -> float:
    def digits(text: str) -> str:
        return "".join(filter(str.isdigit, text))

    right = 0
    for start in range(0, len(examples), LINES):
        some = examples[start : start + LINES]
        for classes, (_, text) in zip(reader(_stacked(some)).argmax(1)[:, 0], some, strict=True):
            read = "".join(ALPHABET[k - 1] for k, _ in groupby(classes.tolist()) if k)
            right += digits(read) == digits(text)
    return right / len(examples)


def train(args: argparse.Namespace) -> None:
    args.work.mkdir(parents=True, exist_ok=True)
    seen, unseen = dataset(args, "train", args.lines), dataset(args, "calibrate", 1500)
    course = Course(args, network, "numerals.pt", rate=8e-3, decay=0.05)
    reader, alike = course.network, len(seen) // 12
    for step in course.steps_left:
        start = int(torch.randint(-alike // 2, len(seen) - alike // 2, []))
        # Those of about one width are drawn together, and the ends of the list wrap inwards.
        places = (start + torch.randint(alike, [LINES])).abs()
        places = torch.minimum(places, 2 * len(seen) - 1 - places)
        some = [seen[k] for k in places.tolist()]
        pictures = _stacked(some) ** torch.empty(LINES, 1, 1, 1).uniform_(0.7, 1.4)
        pictures = pictures.roll(torch.randint(-1, 2, [2]).tolist(), (2, 3))
        logits = reader(pictures.contiguous(memory_format=torch.channels_last))
        course.learn(_loss(logits, [text for _, text in some]))
        if step % 2000 == 0:
            with torch.no_grad():
                right = _share_with_right_digits(reader.eval(), unseen)
            reader.train()
            print(f"step {step}: {right:.2%} of unseen lines have the right digits", flush=True)
            course.save()
    torch.onnx.export(
        reader.eval().to(memory_format=torch.contiguous_format),
        (torch.zeros(1, 1, HEIGHT, 40 * STRIDE),),
        args.output / "numerals.onnx",
        input_names=["pictures"],
        output_names=["logits"],
        dynamic_axes={"pictures": {3: "width"}, "logits": {3: "columns"}},
        opset_version=17,
        dynamo=False,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.train.numerals", description=__doc__)
    parser.add_argument("--work", type=Path, default=Path("build/train"))
    parser.add_argument("--output", type=Path, default=MODELS, help="a folder")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lines", type=int, default=70_000, help="simulated lines")
    parser.add_argument("--steps", type=int, default=24_000)
    parser.add_argument("--threads", type=int, default=1, help="threads that train")
    train(parser.parse_args())
