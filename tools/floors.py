"""Score the labelled sets, and fail if one is below its floor: `python -m tools.floors SHARED`."""

import json
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import NamedTuple

import sudoku_lens
from tools import coach, faults, planted, video


class Floor(NamedTuple):
    labels: str
    most_inexact: int  # puzzles
    entries_right: float = 0
    caught: int = 0  # slips
    engine: str = "builtin"
    most_misjudged: int = 0
    noted_right: int = 0  # cells


FLOORS = [
    Floor("blind/labels.jsonl", 11, 0.78, 34, most_misjudged=1),
    Floor("strangers/labels.jsonl", 6, 0.98, 10),
    Floor("variants/labels.jsonl", 2),
    Floor("solo/labels.jsonl", 1),
    Floor("newspaper/test.jsonl", 1),
    Floor("newspaper/test.jsonl", 7, engine="tesseract"),
    Floor("pencil/test.jsonl", 1, 0.998),
    Floor("completed/test.jsonl", 2, 0.983),
    Floor("faults/looks/labels.jsonl", 0, 1, noted_right=27),
    Floor("awkward/labels.jsonl", 0),
    Floor("book/labels.jsonl", 1),
    Floor("printable/labels.jsonl", 1),
]
MOST_CHAINS = 6
SHORT_HINTS = 0.95
PLANTED_FOUND = 0.94
FRAMES_SOLVED, UNFLICKERING = 355, 0.96


def check(name: str, passed: bool, figures: object) -> bool:
    print("ok    " if passed else "FAILED", name, json.dumps(figures), flush=True)
    return passed


def scored(shared: Path, floor: Floor) -> bool:
    lens = shlex.join([sys.executable, "-m", "sudoku_lens"])
    command = [sys.executable, shared / "score.py", shared / "data" / floor.labels]
    command += ["--command", lens, "--", "--ocr", floor.engine]
    score = json.loads(subprocess.check_output(command))
    passed = (
        score["puzzles"] - score["exact"] <= floor.most_inexact
        and score["wrong"] == score["extra"] == score["accused"] == 0
        and score["misjudged"] <= floor.most_misjudged
        and score["entries_right"] >= floor.entries_right * score["entry_cells"]
        and score["caught"] >= floor.caught
        and score["noted_right"] >= floor.noted_right
    )
    return check(f"{floor.labels} ({floor.engine})", passed, score)


def tracked(data: Path) -> bool:
    counts = video.real(data)
    steady = counts["solved"] >= max(FRAMES_SOLVED, UNFLICKERING * counts["first to last"])
    return check("video", steady and counts["clips solved"] == 8 and not counts["wrong"], counts)


def solved_as_typed(label: dict) -> bool:
    rules = "diagonal" if "as_diagonal" in label else "auto"
    solution = label.get("as_diagonal") or label["solution"]
    return sudoku_lens.solve_grid(label, rules=rules).solution == solution


def coached(data: Path) -> bool:
    """No cell is revealed without reasons, and the easier puzzles seldom need a chain."""
    rated = [line.split() for line in (data / "text/rated.txt").read_text().splitlines()]
    pages = map(json.loads, (data / "solo/labels.jsonl").read_text().splitlines())
    solo = [label for page in pages for label in page["puzzles"]]
    hardest = [sudoku_lens.rate(each).difficulty.hardest for each in [g for g, _ in rated] + solo]
    easier = [name for name, (_, se) in zip(hardest, rated, strict=False) if float(se) <= 4.5]
    figures = {"revealed": hardest.count("reveal"), "easier": len(easier)}
    figures["with a chain"] = sum("chain" in name for name in easier)
    return check(
        "coach", not figures["revealed"] and figures["with a chain"] <= MOST_CHAINS, figures
    )


def followed(data: Path) -> list[bool]:
    """A sample of what `tools.coach` measures, which needs no Solo."""
    counts = coach.faults([*coach.rated_set(data, every=20), *coach.solo_set(data, every=8)])
    faultless = not any(counts[k] for k in ("repeated", "unsound", "revealed", "unfinished"))
    ordinary, hard = (coach.solo_set(data, file) for file in ("killer.pdf", "killer-hard.pdf"))
    steps = coach.lengths(ordinary)
    scores = [
        median(sudoku_lens.rate(k).difficulty.score for k in each) for each in (ordinary, hard)
    ]
    labels = coach.labels_for_singles(coach.solo_set(data))
    return [
        check("hints with candidates", faultless, counts),
        check("killer hints", steps["median"] == 1 and steps["short"] >= SHORT_HINTS, steps),
        check("killer scores", scores[0] < scores[1], scores),
        check("labels for singles", labels.keys() <= {"easy", "medium"}, labels),
    ]


def main(shared: Path) -> int:
    data = shared / "data"
    results = [scored(shared, floor) for floor in FLOORS]

    lines = [line.split(":") for line in (data / "text/solution-counts.txt").read_text().split()]
    right = sum(len(list(sudoku_lens.solutions(line[0]))) == int(line[1]) for line in lines)
    results.append(check("solution counts", right == len(lines), f"{right} of {len(lines)}"))

    for name in ("solo", "variants"):
        pages = map(json.loads, (data / name / "labels.jsonl").read_text().splitlines())
        labels = [label for page in pages for label in page["puzzles"]]
        right = sum(map(solved_as_typed, labels))
        results.append(check(f"{name}, typed", right == len(labels), f"{right} of {len(labels)}"))

    results += coached(data), *followed(data), tracked(data)

    key = list(sudoku_lens.solve_pages(data / "awkward/pale-key.pdf"))[-1]
    statuses = [puzzle.status for puzzle in key.puzzles]
    results.append(check("pale key", statuses == ["complete"] * 6, statuses))

    for name, checks in ("reading", faults.READING), ("harm", faults.HARM), ("looks", faults.LOOKS):
        failing = faults.failing(data / "faults" / name, checks)
        results.append(check(f"faults/{name}", not failing, failing))

    printable = sudoku_lens.audit(sudoku_lens.solve_pages(data / "printable/six-a-page.pdf"))
    keyed = sum(puzzle.key is not None for puzzle in printable.puzzles)
    results.append(check("audit", keyed == 180 and not printable.findings, f"{keyed} keys"))

    counts = planted.measure(data / "pencil/test.jsonl")
    found = counts["found"] >= PLANTED_FOUND * counts["planted"]
    results.append(check("check", found and not counts["false alarms"], counts))
    return int(not all(results))


if __name__ == "__main__":
    raise SystemExit(main(Path(sys.argv[1])))
