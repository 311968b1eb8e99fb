"""Measure the tracker on the real clips, and on simulated traps."""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import cycle
from pathlib import Path

import cv2
import numpy as np

from sudoku_lens import Page, Tracker, solve_grid, solve_image
from tools.stress import look_alikes
from tools.synth import clips, puzzles, sheet, styles
from tools.synth.sheet import Sheet

STEADY = 8  # frames before anything happens
CLIP = 48  # frames of a simulated clip with a bad start
CAMERAS = (640, 480), (640, 480), (320, 240)
STARTS = 0, 12, 24  # frames at which the tracker is started on a real clip


def frames_of(path: Path) -> Iterator[np.ndarray]:
    video = cv2.VideoCapture(str(path))
    while (read := video.read())[0]:
        yield cv2.cvtColor(read[1], cv2.COLOR_BGR2RGB)


def answer(page: Page) -> str | None:
    return next((puzzle.solution for puzzle in page.puzzles if puzzle.solution), None)


def _timed(
    reader: Callable[[np.ndarray], Page], frames: list[np.ndarray]
) -> tuple[list[str | None], float]:
    start = time.process_time()
    return [answer(reader(frame)) for frame in frames], time.process_time() - start


def against_photos(frames: list[np.ndarray], solution: str, starts: Iterable[int]) -> Counter:
    """The tracker from each start to the end, beside each frame solved as a photo."""
    photos, seconds = _timed(solve_image, frames)
    counts = Counter()
    for start in starts:
        live, live_seconds = _timed(Tracker().update, frames[start:])
        alone = [
            shown for shown, photo in zip(live, photos[start:], strict=True) if photo == solution
        ]
        counts.update(
            {
                "frames": len(live),
                "solved": live.count(solution),
                "wrong": sum(each not in (solution, None) for each in live),
                "read alone": len(alone),
                "read alone, not live": alone.count(None),
                "seconds": live_seconds,
                "seconds alone": seconds * len(live) / len(frames),
            }
        )
    return counts


def real_clips(data: Path) -> Iterator[tuple[list[np.ndarray], str]]:
    for label in map(json.loads, (data / "video/labels.jsonl").read_text().splitlines()):
        yield list(frames_of(data / "video" / label["file"])), label["puzzles"][0]["solution"]


def real(data: Path) -> Counter:
    """Each clip from its first frame."""
    counts = Counter()
    for frames, solution in real_clips(data):
        shown, _ = _timed(Tracker().update, frames)
        solved = [number for number, each in enumerate(shown) if each == solution]
        counts.update(frames=len(frames), solved=len(solved))
        counts["wrong"] += sum(each not in (solution, None) for each in shown)
        counts["clips solved"] += bool(solved)
        counts["first to last"] += solved[-1] - solved[0] + 1 if solved else 0
    return counts


def bad_start(rng: np.random.Generator, kind: str, split: str) -> tuple[list[np.ndarray], str]:
    givens, solution = puzzles.puzzle(rng)
    page = sheet.draw(rng, styles.newspaper(rng, split), givens)
    size = CAMERAS[rng.integers(len(CAMERAS))]
    frames = [frame for frame, _ in clips.filmed(rng, [page] * CLIP, size)]
    return list(clips.settling(rng, frames, clips.BAD_STARTS[kind], rng.uniform(0, 0.3))), solution


def answers(rng: np.random.Generator, pages: Iterable[Sheet]) -> list[str | None]:
    tracker = Tracker()
    return [answer(tracker.update(frame)) for frame, _ in clips.filmed(rng, pages)]


def page_turn(rng: np.random.Generator) -> Counter:
    """To a puzzle in the same print and place: every other time, with the same cells filled."""
    style, (givens, old) = styles.newspaper(rng, "test"), puzzles.puzzle(rng)
    renamed = givens.translate(str.maketrans("123456789", "234567891"))
    following = renamed if rng.random() < 0.5 else puzzles.puzzle(rng)[0]
    new = solve_grid(following).solution
    pages = [sheet.draw(rng, style, each) for each in (givens, following)]
    after = answers(rng, [pages[0]] * STEADY + pages[1:] * STEADY)[STEADY:]
    wrong = sum(each not in (old, new, None) for each in after)
    return Counter({"wrong": wrong, "old answers shown": after.count(old), "solved": new in after})


def steady_glare(rng: np.random.Generator) -> Counter:
    style, (givens, cell, alike) = styles.newspaper(rng, "test"), look_alikes.puzzle(rng)
    page = look_alikes.aimed(
        rng, sheet.draw(rng, style, givens), style, cell, (givens[cell], alike)
    )
    shown, solution = answers(rng, [page] * 5 * STEADY), solve_grid(givens).solution
    return Counter(wrong=any(each not in (solution, None) for each in shown))


def passing_hand(rng: np.random.Generator) -> Counter:
    givens, solution = puzzles.puzzle(rng)
    page = sheet.draw(rng, styles.newspaper(rng, "test"), givens)
    shown = answers(rng, [*[page] * STEADY, *clips.hand_passing(rng, page, 16), *[page] * 3])
    wrong = sum(each not in (solution, None) for each in shown)
    return Counter(wrong=wrong, held=shown[STEADY:-3].count(solution), solved=bool(shown[-1]))


TRAPS: list[Callable[[np.random.Generator], Counter]] = [page_turn, steady_glare, passing_hand]

if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.video", description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--each", type=int, default=50, help="simulated clips of each kind")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    cv2.setNumThreads(1)
    for name, step in ("real", 1), ("real, backwards", -1):
        total = Counter()
        for frames, solution in real_clips(args.data):
            total.update(against_photos(frames[::step], solution, STARTS))
        print(name, json.dumps(total), flush=True)
    total = Counter()
    for number, kind in zip(range(args.each), cycle(clips.BAD_STARTS)):
        clip = bad_start(np.random.default_rng([args.seed, number]), kind, "test")
        total.update(against_photos(*clip, (0, CLIP // 6)))
    print("bad starts", json.dumps(total), flush=True)
    for trap in TRAPS:
        total = Counter(clips=args.each)
        for number in range(args.each):
            total.update(trap(np.random.default_rng([args.seed, number])))
        print(trap.__name__, json.dumps(total), flush=True)
