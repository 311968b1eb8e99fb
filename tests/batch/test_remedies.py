"""Advice works as pasted, and reaches only the puzzle that it is for."""

import json
import os
import re
import shlex
import subprocess
import sys
from contextlib import nullcontext
from html import unescape
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from pypdfium2 import PdfDocument

import sudoku_lens
from sudoku_lens.batch import executors, remedies
from sudoku_lens.batch.settings import Setting
from sudoku_lens.puzzle import grid
from tests.support import GIVENS, SAMPLE_GIVENS, SOLUTION, picture, posix_only, typed

DIAGONAL, DIAGONAL_SOLUTION = typed("diagonal")
MISPRINT = grid.put(GIVENS, 8, "7")
NAMES = [
    "b.sdm",
    "-b.sdm",
    "it's  $HOME `id` & <b>; *.sdm",
    "take:2",
    "p1",
    "2",
    "line\nbreak\\n\x1b[2J.sdm",
    "Zürich\u00a0一.sdm",
    os.fsdecode(b"\xff.sdm"),
]


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    monkeypatch.setattr(executors, "local", lambda *_: nullcontext(executors.INLINE))


def unsure(givens=GIVENS):
    """Our own JSON for a reading that is in doubt at r1c2."""
    puzzle = sudoku_lens.solve_grid(givens).to_dict()
    return json.dumps(puzzle | {"status": "unsure", "solution": None, "doubtful": ["r1c2", "r9c9"]})


def through_a_shell(line):
    printed = subprocess.check_output(["sh", "-c", f"printf '%s\\0' {line}".encode()])
    return list(map(os.fsdecode, printed.split(b"\0")[:-1]))


def in_report(flag):
    found = map(unescape, re.findall("<code>(.*?)</code>", Path("r.html").read_text(), re.S))
    return [through_a_shell(line)[1:] for line in found if flag in line]


def statuses(result):
    return [puzzle["status"] for page in result.pages for puzzle in page["puzzles"]]


def side_by_side(name, left, right):
    left, right = picture(left, pitch=30), picture(right, pitch=30)
    both = Image.new("RGB", (2 * left.width, left.height))
    both.paste(left), both.paste(right, (left.width, 0))
    both.save(name)
    return name


@posix_only
@pytest.mark.parametrize("name", NAMES, ids=ascii)
def test_advice_works_whatever_the_files_name(cli, name):
    Path("a.sdm").write_text(SAMPLE_GIVENS)
    Path(name).write_text(unsure())
    first = cli("solve", "--report", "r.html", "--", "a.sdm", name)
    assert "\x1b" not in first.out
    pasted = [through_a_shell(each) for each in re.findall(": (--.*)", first.out)]
    commands = [["solve", "a.sdm", f"./{name}", *each] for each in pasted] + in_report("solve")
    assert len(commands) == 4
    for command in commands:
        assert statuses(cli(*command, "--json")) == ["solved", "solved"]
        os.remove("a.keep.jsonl")


@posix_only
@pytest.mark.parametrize(
    "run",
    [
        "solve book",
        "solve book --keep k.jsonl --export e.csv",
        "audit book --export e.csv",
        "solve book/1.sdm book/2.sdm book/3.sdm",
        "solve --from saved.jsonl",
    ],
)
def test_the_reports_commands_add_up_and_bring_it_up_to_date(cli, run):
    os.mkdir("book")
    Path("book/1.sdm").write_text(f"{unsure()}\n{unsure(SAMPLE_GIVENS)}")
    Path("book/2.sdm").write_text(DIAGONAL["givens"])
    Path("book/3.sdm").write_text(typed("windoku")[0]["givens"])
    Path("saved.jsonl").write_text(cli("solve", "book", "--json").out)
    cli(*run.split(), "--report", "r.html")
    for command in in_report("hint"):
        assert "The solutions differ" in cli(*command).out
    commands = in_report("--accept") + in_report(":diagonal") + in_report(":windoku")
    assert [cli(*command).status for command in commands] == [1, 1, 1, 0]
    assert "4 puzzles (4 solved)" in Path("r.html").read_text()


@posix_only
def test_the_runs_own_corrections_and_rules_go_with_its_advice(cli):
    givens = DIAGONAL["givens"]
    cell = givens.index(".")
    digit = next(each for each in givens[cell::9] if each != ".")
    Path("x.sdm").write_text(f"{givens}\n{grid.put(givens[::-1], 80 - cell, digit)}")
    entry = f"p1:r1c{cell + 1}={DIAGONAL_SOLUTION[cell]}"
    cli("solve", "x.sdm", "--rules", "diagonal", "--set-entry", entry, "--report", "r.html")
    [command] = in_report("--set ")
    first, second = cli(*command, "--set", f"p2:r9c{9 - cell}=.", "--json").pages
    assert first["puzzles"][0]["entries"][cell] == DIAGONAL_SOLUTION[cell]
    assert second["puzzles"][0]["solution"] == DIAGONAL_SOLUTION[::-1]


@posix_only
def test_no_command_restores_a_cell_that_another_puts_right(cli):
    Path("a.sdm").write_text(f"{GIVENS}\n{unsure(SAMPLE_GIVENS)}")
    cli("solve", "a.sdm", "--set", "p1:r1c9=7", "--report", "r.html")
    [mend], [accept] = in_report("r1c1=7"), in_report("--accept")
    cli(*(word.replace("r1c9=7", "r1c9=9") for word in mend))
    assert cli(*accept).status == 0


@posix_only
def test_of_many_files_a_command_names_only_its_own(cli):
    names = [f"{number}.png" for number in range(remedies.MOST_INPUTS + 1)]
    for name in names:
        Image.new("L", (40, 40), 255).save(name)
    picture(DIAGONAL["givens"], pitch=30).save("0.png")
    cli("solve", *names, "--report", "r.html")
    [command] = in_report(":diagonal")
    [page] = cli(*command, "--json").pages
    assert (page["output"], page["puzzles"][0]["status"]) == ("solved/0.solved.png", "solved")


@posix_only
def test_a_wrong_key_has_a_command_that_puts_it_right(cli):
    Path("a.sdm").write_text(f"{GIVENS}\n{grid.put(SOLUTION, 3, '1')}")
    assert cli("audit", "a.sdm", "--report", "r.html").status == 1
    [command] = in_report("--set p2:1:r1c4=4")
    assert (command[0], cli(*command).status) == ("audit", 0)


@posix_only
def test_a_report_from_python_has_commands_that_last(cli):
    Path("a.sdm").write_text(f"{unsure()}\n{unsure(SAMPLE_GIVENS)}")
    sudoku_lens.write_report(sudoku_lens.solve_pages("a.sdm"), "r.html")
    assert [cli(*command).status for command in in_report("--accept")] == [1, 0]


def test_rules_for_one_puzzle_leave_its_neighbour(cli):
    side_by_side("mix.png", DIAGONAL["givens"], GIVENS)
    [options] = re.findall("diagonal puzzle, run again with: (.*)", cli("solve", "mix.png").out)
    assert options.startswith("--rules 1:diagonal")
    solutions = [DIAGONAL_SOLUTION, SOLUTION]
    for each in options, "--rules diagonal --rules P1:2:classic":
        [page] = cli("solve", "mix.png", *shlex.split(each), "--json").pages
        assert [puzzle["solution"] for puzzle in page["puzzles"]] == solutions
    page = sudoku_lens.solve_image("mix.png", rules="1:diagonal")
    assert [puzzle.solution for puzzle in page.puzzles] == solutions


def test_a_puzzles_own_rules_help_to_read_it(cli):
    """A blot hides a given that the puzzle can do without only as a diagonal one."""
    cell = DIAGONAL["givens"].index(".")
    image = picture(grid.put(DIAGONAL["givens"], cell, DIAGONAL_SOLUTION[cell]))
    image.paste("grey", (55 + 50 * cell, 55, 95 + 50 * cell, 95))
    image.save("x.png")
    whole, own = (cli("solve", "x.png", "--json", "--rules", r) for r in ("diagonal", "1:diagonal"))
    assert own.pages == whole.pages


def test_one_puzzle_of_a_page_is_chosen_for_a_hint(cli):
    side_by_side("both.png", MISPRINT, SAMPLE_GIVENS)
    result = cli("hint", "both.png", "--pages", "1:2")
    assert (result.status, "grid 1" in result.out, "Hint" in result.out) == (0, False, True)
    side_by_side("both.png", GIVENS, SAMPLE_GIVENS)
    [page] = cli("hint", "both.png", "--pages", "p1:1", "--json").pages
    assert [(bool(p["hint"]), p["solution"]) for p in page["puzzles"]] == [
        (True, None),
        (False, None),
    ]
    cli("hint", "both.png", "--pages", "1:2", "-o", "lesson.pdf")
    lesson = [page.get_textpage().get_text_range() for page in PdfDocument("lesson.pdf")]
    assert {"Page 1, grid 2" in text for text in lesson} == {True}
    assert "no puzzle 3" in cli("hint", "both.png", "--pages", "1:3").err
    assert cli("solve", "both.png", "--pages", "1:2").status == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--set c.sdm:r1c4=4", "c.sdm, which is none of the files"),
        ("--set a.sdm:r1c4=4", "a.sdm, which is more than one of the files"),
        ("--accept 1", "write x/a.sdm:1"),
        ("--rules y/a.sdm:1:killer", "Cannot use the rules 'killer'"),
        ("--rules y/a.sdm:diagonal", "a.jpg:1:diagonal"),
        ("--rules y/a.sdm:1:windoku", "indo"),
    ],
)
def test_a_place_that_is_not_clear_is_refused(cli, options, cause):
    for folder in "xy":
        os.mkdir(folder)
        Path(folder, "a.sdm").write_text(json.dumps(typed("6x6")[0]))
    result = cli("solve", "x/a.sdm", "y/a.sdm", *options.split())
    assert (result.status, cause in result.err) == (2, True)


@settings(max_examples=300)
@given(
    file=st.none() | st.text("p12:r c=.A", min_size=1),
    page=st.none() | st.integers(1, 12),
    change=st.sampled_from([("givens", "r1c2", "."), ("accept", "", ""), ("rules", "", "auto")]),
    position=st.integers(1, 12),
)
def test_an_option_is_read_back_as_it_was_meant(file, page, change, position):
    what, cell, symbol = change
    meant = Setting(file=file, page=page, position=position, what=what, cell=cell, symbol=symbol)
    back = Setting.parse(remedies.spelt(meant)[1], what)
    assert (back.file, back.page or 1, back.position) == (file, page or 1, position)


def test_on_windows_a_name_has_double_quotes(cli, monkeypatch):
    Path("a.sdm").write_text(GIVENS)
    Path("my b.sdm").write_text(unsure())
    monkeypatch.setattr(remedies, "sys", type(sys)("windows"))
    remedies.sys.platform = "win32"
    assert '--accept "my b.sdm:1"' in cli("solve", "a.sdm", "my b.sdm").out
