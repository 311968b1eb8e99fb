"""Speed and scaling on books."""

import json
import shutil
import sys
from functools import partial
from pathlib import Path

import numpy as np
import pikepdf
import pypdfium2
from PIL import Image, ImageOps

from sudoku_lens.batch.task import Task, perform
from tools.bench.measure import LENS, cpu, report, side_by_side, wall, wall_and_peak

PHONE_SIDE = 4000  # pixels
BUSY = [sys.executable, "-c", "for _ in range(120_000_000): pass"]


def _book(data: Path, scratch: Path, length: int) -> list:
    """The command that solves a book of this length. Each page has its own copy of its scan."""
    path = scratch / f"{length}.pdf"
    with pikepdf.new() as book:
        sources = [pikepdf.open(data / "book/book.pdf") for _ in range(0, length, 16)]
        book.pages.extend([page for source in sources for page in source.pages][:length])
        book.save(path)
    return [*LENS, "solve", path, "-o", scratch]


def page(data: Path, scratch: Path) -> None:
    path = str(data / "book/book.pdf")
    labels = [*map(json.loads, (data / "book/labels.jsonl").read_text().splitlines())]
    for grids in 6, 0:
        times = [
            side_by_side(
                partial(perform, Task(path, path, "PDF", number)),
                lambda number=number: pypdfium2.PdfDocument(path)[number - 1].render(200 / 72),
            )
            for number in (label["page"] for label in labels if len(label["puzzles"]) == grids)
        ]
        report(f"CPU a page of {grids} grids against PDFium at 200 dpi", *np.mean(times, axis=0))


def workers(data: Path, scratch: Path) -> None:
    solve = _book(data, scratch, 160)
    loops = [2 * wall(BUSY) / wall(BUSY, BUSY)]
    one, two = wall([*solve, "--jobs", "1"]), wall([*solve, "--jobs", "2"])
    loops.append(2 * wall(BUSY) / wall(BUSY, BUSY))
    print(f"160 pages: {one:.1f} s with one worker, {two:.1f} s with two")
    report("Speed-up of two workers against two busy loops", one / two, np.mean(loops), "times")


def length(data: Path, scratch: Path) -> None:
    (short, small), (long, large) = (wall_and_peak(_book(data, scratch, n)) for n in (50, 500))
    report("Time a page, 500 pages against 50", long / 500, short / 50)
    report("Peak memory, 500 pages against 50", large, small, "MB")


def keep(data: Path, scratch: Path) -> None:
    """On the labelled photos, which are small, and on copies as large as a phone makes them."""
    photos = [*sorted(data.glob("newspaper/*.jpg")), *sorted(data.glob("pencil/*.jpg"))]
    for side, command in (None, "audit"), (None, "solve"), (PHONE_SIDE, "solve"):
        (folder := scratch / f"{command}{side}").mkdir()
        run = [*LENS, command, folder, "--keep", f"{folder}.jsonl"]
        run += ["-o", f"{folder}.solved/"] * (command == "solve")
        times = []
        for numbers in range(200), [200]:
            for number in numbers:
                _copy(photos[number], folder / f"{number}.jpg", side)
            times.append(cpu(partial(wall, run)))
        what = f"{command} 200 kept photos of {side or 'at most 1600'} px and one more"
        report(f"CPU to {what}, against the first run", times[1], times[0], "s")


def _copy(photo: Path, to: Path, side: int | None) -> None:
    if side:
        ImageOps.contain(ImageOps.exif_transpose(Image.open(photo)), (side, side)).save(
            to, quality=92
        )
    else:
        shutil.copyfile(photo, to)
