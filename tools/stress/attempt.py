"""Make one picture, read it and judge the result."""

import argparse
import json

from PIL import Image

from sudoku_lens import Puzzle, solve_image
from tools.stress import kinds
from tools.synth import camera


def outcome(kind: str, label: dict, puzzles: tuple[Puzzle, ...]) -> str:
    """As `score.py` has them. Under a finger, the right solution from what shows is exact."""
    if not label:
        return "wrong" if any(p.answered for p in puzzles) else "misjudged" if puzzles else "exact"
    puzzles = [p for p in puzzles if p.givens.count(".") > 12 or len(puzzles) == 1]
    if not puzzles:
        return "missed"
    puzzle = min(puzzles, key=lambda p: sum(map(str.__ne__, p.givens, label["givens"])))
    read_right = puzzle.givens == label["givens"]
    if puzzle.status == "unsure":
        return "declined"
    if puzzle.answered:
        if [puzzle.solution] != label["solutions"]:
            return "wrong"
        return "exact" if read_right or kind == "covered" else "answered"
    return "exact" if read_right and len(label["solutions"]) != 1 else "misjudged"


def attempt(args: argparse.Namespace, case: tuple[str, int]) -> tuple[str, str, str]:
    kind, number = case
    path = args.work / f"{args.split}-{args.seed}" / f"{kind}-{number}.jpg"
    notes = path.with_suffix(".json")
    if not notes.exists():
        pixels, label = kinds.make(kind, args.seed, number, args.split, args.data)
        path.parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(camera.to_bytes(pixels)).save(path, quality=90)
        notes.write_text(json.dumps(label))
    return kind, path.stem, outcome(kind, json.loads(notes.read_text()), solve_image(path).puzzles)
