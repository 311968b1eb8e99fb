"""The command line's grammar."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path

from sudoku_lens import __version__
from sudoku_lens.batch.inputs import is_puzzle
from sudoku_lens.deadline import USUAL_SECONDS
from sudoku_lens.files.names import unescaped
from sudoku_lens.puzzle.rules.choice import KINDS
from sudoku_lens.render.sheet import ARRANGEMENTS, PAPERS, SECTIONS

COMMANDS = {
    "solve": "draw in the answers",
    "check": "mark the wrong entries, giving nothing else away",
    "hint": "show the next step, with its reasons",
    "rate": "say how hard each puzzle is",
    "audit": "proof-read a book: its puzzles, keys and repeats",
}
MANNERS = {
    "nudge": "say only where to look, and for what",
    "walkthrough": "give every step to the end",
}
OF_A_SHEET = "paper", "per_page", "title", "only"
INPUT = (
    "a picture, PDF, CBZ, video, folder, text file, typed puzzle or link, or - for standard input"
)


def parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "sudoku-lens", description="Get a sudoku's picture back with the answers drawn in."
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, purpose in COMMANDS.items():
        _puzzle_options(commands.add_parser(name, help=purpose, allow_abbrev=False), name)
    serve = commands.add_parser(
        "serve", help="open a web page made for a phone", allow_abbrev=False
    )
    serve.add_argument("--port", type=_number(0, 65535), default=8642, help="0 for any free one")
    serve.add_argument("--no-browser", action="store_true", help="do not open the page")
    serve.add_argument(
        "--lan", action="store_true", help="let a phone on this network in, by QR code and HTTPS"
    )
    serve.add_argument("--https", action="store_true", help="encrypt on this computer too")
    # Python's `parse_intermixed_args` forgets a "--", so what follows one is set aside here.
    end = argv.index("--") if "--" in argv and argv[0] in COMMANDS else len(argv)
    argv, names = argv[:end], argv[end + 1 :]
    # A puzzle whose blanks are dashes would be taken for an option.
    argv = [f" {word}" if word.startswith("-") and is_puzzle(word) else word for word in argv]
    if argv[:1] and argv[0] in COMMANDS:  # so that inputs may follow options too
        chosen = commands.choices[argv[0]]
        args = chosen.parse_intermixed_args(argv[1:], argparse.Namespace(command=argv[0]))
        args.inputs += names
        _check(chosen, args)
        _choose_a_puzzle(chosen, args)
        return args
    return parser.parse_args(argv)


def _puzzle_options(parser: argparse.ArgumentParser, name: str) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help=INPUT)
    if name in ("rate", "audit"):
        parser.set_defaults(output=None, no_image=True)
    else:
        add(
            "-o",
            "--output",
            type=unescaped,
            metavar="PATH",
            help="the file to write, or a folder (end it with /)",
        )
        add("--no-image", action="store_true", help="write no picture or PDF")
    add("--force", action="store_true", help="replace a file that is not this job's own output")
    add("--json", action="store_true", help="print one line of JSON a page")
    add("--ocr", choices=["builtin", "tesseract"], default="builtin")
    add(
        "--rules",
        action="append",
        default=[],
        metavar="KIND[,KIND]",
        help=f"overrule the input's rules: {', '.join(KINDS)}; 1:diagonal is for one puzzle",
    )
    add(
        "--keep",
        type=_path,
        metavar="FILE.jsonl",
        help="keep readings and corrections in this file, and read only pages that it lacks",
    )
    add("--verbose", action="store_true", help="say what each stage found and rejected")
    add(
        "--set",
        action="append",
        default=[],
        metavar="CELL=7",
        help="overrule a given: r3c4=7, 2:r3c4=., p12:2:r3c4=7, a.jpg:r3c4=7",
    )
    add("--set-entry", action="append", default=[], metavar="CELL=7", help="overrule an entry")
    add("--set-sum", action="append", default=[], metavar="CELL=12", help="overrule a cage's sum")
    add("--accept", action="append", default=[], metavar="p3:4", help="confirm a puzzle's reading")
    add("--jobs", type=_number(1), metavar="N", help="worker processes (default: one a core)")
    one_puzzle = "; 3:2 is puzzle 2 of page 3" * (name == "hint")
    add("--pages", metavar="3-10,14", help=f"read only these pages{one_puzzle}")
    add(
        "--timeout",
        type=_number(1, 10**6),
        default=USUAL_SECONDS,
        metavar="SECONDS",
        help="for each page: its reading, hint, rating and part of the report",
    )
    absent = ["all", "limit", "scheduler", "report", "export", "saved", "manner", "sheet", "chosen"]
    parser.set_defaults(**dict.fromkeys([*absent, *OF_A_SHEET]))
    if name == "hint":
        either = parser.add_mutually_exclusive_group()
        for manner, purpose in MANNERS.items():
            either.add_argument(
                f"--{manner}", dest="manner", action="store_const", const=manner, help=purpose
            )
    if name == "solve":
        _solve_options(parser)
    if name in ("solve", "audit"):
        _book_options(parser)


def _solve_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--all", action="store_true", help="print only the solutions, every one, a line each")
    add("--limit", type=_number(1), metavar="N", help="with --all, at most N a puzzle")
    add("--sheet", type=_path, metavar="FILE.pdf", help="typeset the puzzles, and their answers")
    add("--paper", type=str.lower, choices=PAPERS, help="of the sheet (default: a4)")
    add("--per-page", type=int, choices=ARRANGEMENTS, help="puzzles on a page of the sheet")
    add("--title", metavar="TEXT", help="at the head of each page of the sheet")
    add("--only", choices=SECTIONS, help="leave the others out of the sheet")


def _book_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--scheduler", metavar="ADDRESS", help="run the pages on this Dask cluster")
    add("--report", type=_path, metavar="FILE.html", help="write a page for review")
    add("--export", type=_path, metavar="FILE.sdm|.csv|.jsonl", help="write the puzzles as a list")
    add(
        "--from",
        dest="saved",
        action="append",
        metavar="RESULTS.jsonl",
        help="use saved --json output instead of reading again; may be repeated",
    )


def _check(parser: argparse.ArgumentParser, args: argparse.Namespace) -> None:
    if not args.inputs and not args.saved:
        parser.error(f"name an INPUT: {INPUT}")
    if args.all and args.json:
        parser.error("--all prints only solutions, so it does not go with --json")
    if args.limit and not args.all:
        parser.error("--limit goes with --all")
    endings = [".csv"] if args.command == "audit" else [".sdm", ".csv", ".jsonl"]
    if args.export and args.export.suffix.lower() not in endings:
        parser.error(f"--export needs a name ending in {' or '.join(endings)}")
    if args.sheet and args.sheet.suffix.lower() != ".pdf":
        parser.error("--sheet needs a name ending in .pdf")
    for option in () if args.sheet else OF_A_SHEET:
        if getattr(args, option) is not None:
            parser.error(f"--{option.replace('_', '-')} goes with --sheet")


def _choose_a_puzzle(parser: argparse.ArgumentParser, args: argparse.Namespace) -> None:
    """`--pages 3:2` names a page, and one puzzle of it."""
    if match := re.fullmatch(r"p?(\d+):([1-9]\d{0,3})", (args.pages or "").lower().strip()):
        if args.command != "hint":
            parser.error("--pages chooses one puzzle of a page only for hint")
        args.pages, args.chosen = match[1], int(match[2])


def _path(text: str) -> Path:
    return Path(unescaped(text))


def _number(least: int, most: int = 2**63 - 1) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(
                f"{text} is out of range: the least is {least}, the most {most}"
            )
        return int(text)

    return number
