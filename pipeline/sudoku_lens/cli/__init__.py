"""The command line: a thin door to `batch` and `web`."""

import argparse
import atexit
import gc
import io
import logging
import os
import sys
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from sudoku_lens.batch import inputs, outputs
from sudoku_lens.batch.inputs import Document
from sudoku_lens.batch.kept import Kept
from sudoku_lens.batch.ledger import Output
from sudoku_lens.batch.plan import Options
from sudoku_lens.batch.run import Run
from sudoku_lens.batch.saved import Saved
from sudoku_lens.batch.settings import parse_all, parse_rules
from sudoku_lens.batch.signals import tidy_on_signals
from sudoku_lens.batch.worker import ONE_THREAD
from sudoku_lens.cli.arguments import parse
from sudoku_lens.cli.console import Console
from sudoku_lens.cli.job import job_of
from sudoku_lens.cli.streams import ReaderLeft, is_terminal, say, silence
from sudoku_lens.errors import SudokuLensError, UsageError, WouldReplace, WriteFailed, unexpected
from sudoku_lens.files import atomic
from sudoku_lens.files.opening import hide_pillows_warnings

INTERRUPTED = 130
MANY_OBJECTS = 100_000  # made between two searches for garbage


def main(argv: list[str] | None = None) -> int:
    for name, value in ONE_THREAD.items():  # before NumPy and OpenCV load
        os.environ.setdefault(name, value)
    if argv is None:  # the process is ours, and most of a short one's objects are its imports
        gc.set_threshold(MANY_OBJECTS)
        atexit.register(gc.freeze)
        hide_pillows_warnings()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        args = parse(sys.argv[1:] if argv is None else argv)
        return _serve(args) if args.command == "serve" else _read(args)
    except SudokuLensError as error:
        tip = " To replace it, use --force." if isinstance(error, WouldReplace) else ""
        say(f"sudoku-lens: {error}{tip}")
        return error.exit_status
    except KeyboardInterrupt:
        say("Interrupted. For a book or folder, the same command goes on from here.")
        return INTERRUPTED
    except ReaderLeft:
        return 0
    except OSError as error:  # every other file's errors have their own message by now
        silence(sys.stdout)
        say(f"sudoku-lens: Cannot write the results: {error.strerror or error}.")
        return 3
    except Exception as error:
        say(f"sudoku-lens: {unexpected(error)}")
        return 3


def _serve(args: argparse.Namespace) -> int:
    try:
        from sudoku_lens.web.server import serve
    except ModuleNotFoundError as error:
        raise UsageError('serve needs the web extra: pip install ".[web]" in the clone.') from error
    return serve(args.port, args.lan, not args.no_browser, args.https)


def _read(args: argparse.Namespace) -> int:
    with ExitStack() as stack:
        stack.enter_context(tidy_on_signals())
        spool = None
        if "-" in args.inputs:
            spool = Path(stack.enter_context(tempfile.TemporaryDirectory()), "stdin")
        run, extras = _plan(args, spool)
        job, whole = job_of(args, run), None
        if extras or args.command == "audit":
            from sudoku_lens.cli.whole import Whole

            whole = Whole(args, run.documents, extras, job)
        with closing(Console(args, run, job)) as console, closing(iter(run)) as pages:
            for page in pages:
                console.show(page)
                if whole:
                    whole.shelf.add(page)
        status = whole.conclude() if whole else 0
        console.summarise()
        for path in whole.written if whole else ():
            say(f"Wrote {path}")
        for path in [*run.spared, *(whole.spared if whole else ())]:
            say(f"No puzzle was read, so {path} is left as it was.")
        return max(status, console.status)


def _extras(args: argparse.Namespace, job: Iterable[str]) -> list[Output]:
    """The outputs that are made from all the inputs, whose paths are the `job`."""
    named = {role: getattr(args, role) for role in ("export", "sheet", "report")}
    inputs = tuple(dict.fromkeys(job))
    return [Output(path, role, inputs, force=args.force) for role, path in named.items() if path]


def _documents(args: argparse.Namespace, saved: Saved | None, spool: Path | None) -> list[Document]:
    def is_own_output(folder: str, path: str) -> bool:
        extras = _extras(args, [folder])
        return any(outputs.is_among(each.path, [path]) and each.is_ours() for each in extras)

    named = list(inputs.expanded(args.inputs) if args.inputs else saved.sources if saved else ())
    if not named:
        raise UsageError("The saved results hold no pages: name an INPUT.")
    documents = inputs.gather(named, args.pages, spool, is_own_output)
    if args.no_image or args.all:
        return documents
    return outputs.assign(documents, args.command, args.output, args.manner == "walkthrough")


def _plan(args: argparse.Namespace, spool: Path | None) -> tuple[Run, list[Output]]:
    """Whatever can be refused is refused here, before any work."""
    rules, settings = parse_rules(args.rules)
    settings += parse_all([args.set, args.set_entry, args.set_sum, args.accept])
    saved_files = list(inputs.expanded(args.saved or ()))
    saved = Saved(saved_files) if saved_files else None
    documents = _documents(args, saved, spool)
    folders = filter(None, (document.folder for document in documents))
    extras = _extras(args, [*folders, *(document.identity for document in documents)])
    paths = [extra.path for extra in extras]
    outputs.refuse_overwriting(
        [*saved_files, *outputs.protected(documents)],
        [
            *paths,
            *filter(None, [args.keep]),
            *(document.output for document in documents if document.output),
        ],
    )
    for extra in extras:
        extra.check()
        atomic.check_writable(extra.path)
    if args.scheduler:
        logging.disable()  # Dask logs a traceback for each failure that we report ourselves
    options = Options(
        command=args.manner or args.command,
        ocr=args.ocr,
        rules=rules,
        settings=tuple(settings),
        saved=saved,
        kept=Kept(args.keep) if args.keep else None,
        chosen=args.chosen,
        rated=bool(args.command == "audit" or args.report or args.sheet),
        videos=True,
        force=args.force,
        jobs=args.jobs,
        scheduler=args.scheduler,
        timeout=args.timeout,
        verbose=args.verbose,
    )
    if is_terminal(sys.stderr) and any(document.kind == "VIDEO" for document in documents):
        say("A video is watched to its end before its pages are shown.")
    beside = _audits_place(paths, documents) if args.command == "audit" else None
    return Run(documents, options, [*saved_files, *paths], beside), extras


def _audits_place(extras: list[Path], documents: list[Document]) -> Path | None:
    """The name beside which its journal lies. In a folder that refuses writes, it has none."""
    place = extras[0] if extras else Path(f"{documents[0].name.stem}.audit")
    with suppress(WriteFailed):
        atomic.check_writable(place)
        return place
    return None
