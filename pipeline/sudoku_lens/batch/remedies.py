"""What to run next for a puzzle that needs a person, written so that it works as pasted."""

import os
import re
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import NamedTuple

from sudoku_lens.batch.settings import Setting
from sudoku_lens.files.names import escaped
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.proof import Fault, Proof
from sudoku_lens.puzzle.rules import UNKNOWN_SUM
from sudoku_lens.puzzle.verdict import PageResult, Verdict

MOST_SETTINGS = 12  # in the terminal; with more cells in doubt, another photo is quicker
MOST_IN_A_REPORT = 30  # which shows the picture beside them, and is copied from with a click
MOST_INPUTS = 8  # that a command repeats; of more, it names only the file in question
FLAGS = {
    "givens": "--set",
    "entries": "--set-entry",
    "sums": "--set-sum",
    "accept": "--accept",
    "rules": "--rules",
}

Words = tuple[str, ...]  # of a command line


class Remedy(NamedTuple):
    words: str
    settings: Sequence[Setting]


@dataclass(frozen=True, kw_only=True)
class Job:
    """A run's command line, as far as advice must repeat it."""

    command: str = "solve"
    inputs: Words = ()
    has_several_files: bool = False
    keep: str  # the file that the run kept its work in, or else one to start
    is_kept: bool = False
    reading: Words = ()  # options that every command takes, and that bear on what is read
    whole: Mapping[str, Words] = field(default_factory=dict)  # those of all the inputs, by command
    part: Words = ()  # those with which `solve` does one of its files
    corrections: tuple[Setting, ...] = ()  # placed, which no file has kept


def keep_for(name: str | PurePath | None) -> str:
    """The file that advice starts for an input."""
    stem = re.sub(r"[^\w.-]+", "-", PurePath(name or "").stem)[:50].strip(".-")
    return f"{stem or 'puzzles'}.keep.jsonl"


def lines(job: Job, page: PageResult, position: int, paged: bool, alone: bool) -> Iterator[str]:
    """For the terminal: options to add to the command. `alone` if the run has no other puzzle."""
    verdict = page.verdicts[position - 1]
    if verdict.answered or verdict.unknown_rule:
        return
    if verdict.status == "unsure" and not verdict.unsettled:
        return  # Neither a correction nor a sharper picture would help.
    here = Setting(
        file=page.source if job.has_several_files else None,
        page=page.page if paged else None,
        position=position,
        what="accept",
    )

    def options(*settings: Setting) -> str:
        """Unless they are kept, the options for the next puzzle would undo these."""
        keep = () if job.is_kept or alone else ("--keep", job.keep)
        brief = alone and not job.is_kept
        return _joined([*(word for each in settings for word in spelt(each, brief)), *keep])

    for extra in verdict.suggested:
        rules = replace(here, what="rules", symbol=extra)
        yield f"If it is a {extra} puzzle, run again with: {options(rules)}"
    if 0 < len(mending := _mending(verdict, here)) <= MOST_SETTINGS:
        words = "Compare with the original, put these right, and run again with"
        yield f"{words}: {options(*mending)}"
    elif mending:
        yield "Try a sharper picture, or type the puzzle."
    else:
        given = replace(here, what="givens", cell="r3c4", symbol="2")
        yield f"To add or change a given, name its cell and digit, as in: {options(given)}"
        if verdict.rules.cages:
            yield f"For a sum, as in: {options(replace(given, what='sums', symbol='12'))}"
    if verdict.may_be_accepted:
        yield f"If all is read rightly: {options(here)}"


def commands(job: Job | None, proof: Proof) -> Callable[[PageResult, Fault], list[tuple[str, str]]]:
    """For a report: whole lines for the shell. Without a `job`, each file is a job of its own."""
    in_question = {
        (*fault.place, name)
        for fault in proof.faults
        if fault.item
        for name in fault.item.verdict.rules.layout.names(fault.cells)
    }

    def of(page: PageResult, fault: Fault) -> list[tuple[str, str]]:
        own = job or Job(keep=keep_for(page.source))
        if not page.source or "-" in (page.source, *own.inputs):
            return []  # What came on standard input, or as bytes, cannot be named again.
        # A cell that another command may put right is left to that command.
        earlier = [
            each
            for each in own.corrections
            if (each.file, each.page, each.position) == fault.place
            or (each.file, each.page, each.position, each.cell) not in in_question
        ]
        return list(_commands(replace(own, corrections=tuple(earlier)), page, fault))

    return of


def _commands(job: Job, page: PageResult, fault: Fault) -> Iterator[tuple[str, str]]:
    assert fault.item and fault.place.position and page.source
    is_whole = job.whole and len(job.inputs) <= MOST_INPUTS
    here = Setting(file=page.source, page=page.page, position=fault.place.position, what="accept")
    on_this_file = [each for each in job.corrections if each.file == page.source]

    def line(start: Words, settings: Iterable[Setting], with_file: bool) -> str:
        placed = (each if with_file else replace(each, file=None) for each in settings)
        options = *job.reading, "--keep", job.keep, *(w for each in placed for w in spelt(each))
        return _joined(("sudoku-lens", *start, *options))

    verb = "audit" if fault.is_of_key and job.command == "audit" else "solve"
    for words, settings in _remedies(fault, here):
        if is_whole:
            start = verb, *map(_as_input, job.inputs), *job.whole[verb]
            yield words, line(start, [*job.corrections, *settings], job.has_several_files)
        else:
            start = "solve", _as_input(page.source), *job.part
            yield words, line(start, [*on_this_file, *settings], False)
    if fault.code == "multiple":
        start = (
            "hint",
            _as_input(page.source),
            "--no-image",
            "--pages",
            f"{page.page}:{here.position}",
        )
        on_this_page = (each for each in on_this_file if each.page == page.page)
        yield "To see where they differ:", line(start, on_this_page, False)


def _remedies(fault: Fault, here: Setting) -> Iterator[Remedy]:
    assert fault.item
    verdict, rules = fault.item.verdict, fault.item.verdict.rules
    if fault.item.stated or fault.code == "duplicate":
        return
    if verdict.status == "unsure" and not rules.lost_cages:
        yield Remedy("If it is read rightly:", [here])
    for extra in verdict.suggested:
        yield Remedy(f"If it is a {extra} puzzle:", [replace(here, what="rules", symbol=extra)])
    as_right = [
        replace(
            here, what="givens", cell=rules.layout.name(each.cell), symbol=rules.symbol(each.right)
        )
        for each in fault.misprints
    ]
    if 0 < len(as_right) <= MOST_IN_A_REPORT:
        yield Remedy("To put it right:", as_right)
    elif 0 < len(mending := _mending(verdict, here)) <= MOST_IN_A_REPORT:
        yield Remedy("If it is misread, put these right:", mending)


def _mending(verdict: Verdict, here: Setting) -> list[Setting]:
    """Each cell or cage in question, with its present reading."""
    rules = verdict.rules
    cages = {cell: cage for cage in rules.cages for cell in cage.cells}
    settings = []
    for cell in () if verdict.answered else sorted({*verdict.unsettled, *verdict.conflicts}):
        if cage := cages.get(cell):
            name, total = rules.layout.name(cage.cells[0]), str(cage.total or UNKNOWN_SUM)
            settings.append(replace(here, what="sums", cell=name, symbol=total))
        if not cage or verdict.givens[cell] != grid.BLANK:
            name, symbol = rules.layout.name(cell), rules.symbol(verdict.givens[cell])
            settings.append(replace(here, what="givens", cell=name, symbol=symbol))
    return list(dict.fromkeys(settings))


def spelt(setting: Setting, brief: bool = False) -> tuple[str, str]:
    """The option that `Setting.parse` reads back. `brief` suits the only puzzle of a run."""
    place = [named(setting.file)] if setting.file else []
    # A name such as "take:2" or "p1" would pass for part of the place, unless a page follows it.
    if setting.page or re.search(r"(^|:)\s*p?\d+\s*$", "".join(place), re.I):
        place.append(f"p{setting.page or 1}")
    if place or not brief or setting.what == "accept":
        place.append(str(setting.position))
    change = f"{setting.cell}={setting.symbol}" if setting.cell else setting.symbol
    return FLAGS[setting.what], ":".join(filter(None, [*place, change]))


def named(name: object) -> str:
    """A file's name as an argument: never taken for an option, and with nothing unprintable."""
    text = escaped(str(name))
    return f"./{text}" if text.startswith("-") else text


def _as_input(name: str) -> str:
    return named(name) if os.path.lexists(name) else name  # A typed puzzle is no name.


def _joined(words: Iterable[str]) -> str:
    if sys.platform == "win32":  # Its shells share only double quotes, which no name there holds.
        return " ".join(w if re.fullmatch(r"[\w:=.\\/-]+", w) else f'"{w}"' for w in words)
    return shlex.join(words)
