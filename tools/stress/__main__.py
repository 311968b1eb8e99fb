"""Read thousands of seeded hard pictures and count the outcomes of each kind.

Fonts, hands and photos are those kept out of training. Tune on `--split calibrate`, and publish
`--split test`. Exits 1 if any answer is wrong.
"""

import argparse
import multiprocessing
from collections import Counter
from functools import partial
from pathlib import Path

import cv2

from tools.stress import kinds
from tools.stress.attempt import attempt

OUTCOMES = "exact", "answered", "declined", "missed", "misjudged", "wrong"


def main(args: argparse.Namespace) -> int:
    cases = [(kind, number) for kind in args.kinds for number in range(args.each)]
    counts = {kind: Counter() for kind in args.kinds}
    failures = []
    with multiprocessing.get_context("spawn").Pool(args.jobs, cv2.setNumThreads, (1,)) as pool:
        for kind, name, result in pool.imap(partial(attempt, args), cases):
            counts[kind][result] += 1
            failures += [f"{result} {name}\n"] * (result != "exact")
    (args.work / "failures.txt").write_text("".join(failures))
    readable = sum((count for kind, count in counts.items() if kind not in kinds.TRAPS), Counter())
    everything = sum(counts.values(), Counter())
    print(f"| Kind | {' | '.join(OUTCOMES)} |\n|---|{'--:|' * len(OUTCOMES)}")
    for kind, count in {**counts, "**all but traps**": readable, "**all**": everything}.items():
        print(f"| {kind} | {' | '.join(str(count[name]) for name in OUTCOMES)} |")
    return int(everything["wrong"] > 0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m tools.stress", description=__doc__)
    parser.add_argument("kinds", nargs="*", default=kinds.KINDS, help=" ".join(kinds.KINDS))
    parser.add_argument("--each", type=int, default=70, help="pictures of each kind")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--split", choices=["test", "calibrate"], default="test")
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--work", type=Path, default=Path("build/stress"), help="keeps pictures")
    parser.add_argument("--jobs", type=int, default=2)
    raise SystemExit(main(parser.parse_args()))
