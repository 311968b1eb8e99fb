"""The command line that a run came from, for its advice to repeat."""

import argparse
import os
from collections.abc import Iterator

from sudoku_lens.batch.remedies import Job, keep_for, named
from sudoku_lens.batch.run import Run
from sudoku_lens.deadline import USUAL_SECONDS
from sudoku_lens.puzzle.rules.choice import AUTO


def job_of(args: argparse.Namespace, run: Run) -> Job:
    documents, options = run.documents, run.options
    first = documents[0]
    keep = args.keep or keep_for(os.path.abspath(first.folder) if first.folder else first.name)
    saved = [word for name in args.saved or () for word in ("--from", named(name))]
    shared = *saved, *_given(args, "pages", "scheduler", "report")
    no_image = ["--no-image"] * bool(args.no_image or args.all)
    own = [*_given(args, "output", "export", "sheet", "paper", "per_page", "only")]
    own += [f"--title={' '.join(args.title.split())}"] if args.title else []
    # One of many files keeps the folder that its picture has among theirs.
    folder = os.path.join(args.output or "solved", "")
    return Job(
        command=args.command,
        inputs=tuple(args.inputs),
        has_several_files=len(documents) > 1,
        keep=named(keep),
        is_kept=bool(args.keep),
        reading=(
            *(["--ocr", args.ocr] if args.ocr != "builtin" else []),
            *(["--rules", str(options.rules)] if options.rules != AUTO else []),
            *(["--timeout", str(args.timeout)] if args.timeout != USUAL_SECONDS else []),
        ),
        whole={
            "solve": (*shared, *no_image, *(own if args.command == "solve" else ())),
            "audit": (*shared, *_given(args, "export")),
        },
        part=(*saved, *(no_image or ["--output", named(folder)])),
        corrections=() if args.keep else options.settings,
    )


def _given(args: argparse.Namespace, *options: str) -> Iterator[str]:
    for option in options:
        if (value := getattr(args, option)) is not None:
            yield from (f"--{option.replace('_', '-')}", named(value))
