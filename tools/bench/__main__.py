"""Speed and memory, as ratios in one run. Needs Linux, Tesseract, qqwing and a quiet machine."""

import argparse
import tempfile
from pathlib import Path

import cv2

from tools.bench import audit, books, coach, photos, site, typed, web

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        *(typed.solver, typed.variants, typed.parsing, coach.hints),
        *(photos.fullsize, photos.baseline, photos.cold, photos.memory),
        *(books.page, books.workers, books.length, books.keep, audit.audit),
        *(web.uploads, web.huge, site.parity, site.ready, site.live, site.tab),
    )
}

parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
parser.add_argument("names", nargs="*", default=list(BENCHMARKS), help=" ".join(BENCHMARKS))
parser.add_argument("--data", type=Path, default=Path("../shared/data"))
args = parser.parse_args()
cv2.setNumThreads(1)  # as on the command line
for name in args.names:
    with tempfile.TemporaryDirectory() as scratch:
        BENCHMARKS[name](args.data.resolve(), Path(scratch))
