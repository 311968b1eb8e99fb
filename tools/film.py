"""Film a simulated book as its pages are turned, and measure what `solve` makes of the clip."""

import argparse
import json
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from tools.bench.measure import LENS, cpu
from tools.synth import camera, clips, puzzles, sheet, styles
from tools.synth.sheet import Sheet

RATE = 30  # frames a second
CODECS = {".mp4": "mp4v", ".avi": "MJPG", ".mkv": "mp4v", ".mov": "mp4v", ".webm": "VP80"}


def side_by_side(grids: Sequence[Sheet]) -> Sheet:
    """One, or four in two rows, as a page whose lattice is that of its outer corners."""
    if len(grids) == 1:
        return grids[0]
    rows = [np.hstack([each.pixels for each in grids[k : k + 2]]) for k in (0, 2)]
    pixels = np.vstack(rows)
    height, width = pixels.shape[:2]
    corners = np.array([[[0.1, 0.1], [0.9, 0.1]], [[0.1, 0.9], [0.9, 0.9]]]) * (width, height)
    return replace(grids[0], pixels=pixels, lattice=corners)


def turning(old: Sheet, new: Sheet, frames: int) -> Iterator[Sheet]:
    """The old page lifts towards the spine at the left, and uncovers the new one."""
    height, width = new.pixels.shape[:2]
    for angle in np.linspace(0, np.pi / 2, frames + 2)[1:-1]:
        left = max(1, round(width * np.cos(angle)))
        lifted = cv2.resize(old.pixels, (left, height), interpolation=cv2.INTER_AREA)
        pixels = new.pixels * np.float32(1 - 0.2 * np.cos(angle))
        pixels[:, :left] = lifted * np.float32(1 - 0.25 * np.sin(angle))
        yield replace(new, pixels=cv2.blur(pixels, (1 + width // 90, 1)))


def leafing(rng: np.random.Generator, pages: Sequence[Sheet], rate: int) -> Iterator[Sheet]:
    """Each page comes into focus and rests. A hand passes over some, and lies on some."""
    for number, page in enumerate(pages):
        if number:
            yield from turning(pages[number - 1], page, round(0.4 * rate))
        cell = page.pixels.shape[1] / 11
        for share in np.linspace(1, 0.2, round(0.3 * rate)):
            yield replace(page, pixels=camera.shake(rng, page.pixels, 0.4 * cell * share))
        if number % 3 == 1:
            yield from clips.hand_passing(rng, page, round(0.6 * rate))
        elif number % 3 == 2:
            held = [*clips.hand_passing(rng, page, 8)][rng.integers(1, 7)]
            yield from [held] * round(0.7 * rate)
        yield from [page] * round(rng.uniform(0.6, 1.2) * rate)


def save(path: Path, frames: Iterable[np.ndarray], rate: int = RATE) -> float:
    """Gives the clip's length in seconds."""
    writer, count = None, 0
    for frame in frames:
        codec = cv2.VideoWriter.fourcc(*CODECS[path.suffix])
        writer = writer or cv2.VideoWriter(str(path), codec, rate, frame.shape[1::-1])
        writer.write(cv2.cvtColor(frame, cv2.COLOR_RGB2BGR))
        count += 1
    if writer:
        writer.release()
    return count / rate


def make(
    rng: np.random.Generator, path: Path, length: int, per_page: int, frame: tuple[int, int]
) -> tuple[list[str], float]:
    """The givens in the book's order, and the clip's length. One page is shown again later."""
    style = styles.newspaper(rng, "test")
    book = [[puzzles.puzzle(rng)[0] for _ in range(per_page)] for _ in range(length)]
    pages = [side_by_side([sheet.draw(rng, style, each) for each in page]) for page in book]
    pages.insert(2 * length // 3, pages[length // 4])
    frames = (pixels for pixels, _ in clips.filmed(rng, leafing(rng, pages, RATE), frame))
    return [givens for page in book for givens in page], save(path, frames)


def measured(path: Path, book: list[str], seconds: float) -> Counter:
    printed = []
    command = [*LENS, "solve", path, "--json", "--force", "-o", path.with_suffix(".pdf")]
    used = cpu(
        lambda: printed.extend(subprocess.run(command, capture_output=True).stdout.splitlines())
    )
    found = [puzzle for line in printed for puzzle in json.loads(line)["puzzles"]]
    solved = [puzzle["givens"] for puzzle in found if puzzle["status"] == "solved"]
    return Counter(
        {
            "puzzles": len(book),
            "exact": len({*book} & {*solved}),
            "solved but not exact": sum(givens not in book for givens in solved),
            "unanswered": len(found) - len(solved),
            "extra pages": max(0, len(found) - len(book)),
            "clips in order": solved == [givens for givens in book if givens in solved],
            "seconds": round(seconds, 1),
            "CPU seconds": round(used, 1),
        }
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.film", description=__doc__)
    parser.add_argument("--pages", type=int, default=20)
    parser.add_argument("--per-page", type=int, choices=(1, 4), default=1)
    parser.add_argument("--frame", type=int, nargs=2, default=(1280, 720))
    parser.add_argument("--seed", type=int, default=100)
    parser.add_argument("--clip", type=Path, help="where to leave the clip")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        clip, rng = args.clip or Path(scratch, "clip.mp4"), np.random.default_rng(args.seed)
        made = make(rng, clip, args.pages, args.per_page, tuple(args.frame))
        print(json.dumps(measured(clip, *made)))
