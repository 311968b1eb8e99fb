import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image

from sudoku_lens.puzzle import grid
from tests.support import (
    COMMAND,
    GIVENS,
    SAMPLES,
    SOLUTION,
    picture,
    posix_only,
    records,
    run,
    save_book,
    typed,
    wait_for,
)
from tools.synth.puzzles import EMPTY, LAYOUT


def test_one_photo(cli, monkeypatch):
    picture().save("photo.jpeg")
    monkeypatch.setattr(subprocess, "Popen", None)  # no worker is started for it
    result = cli("solve", "photo.jpeg")
    assert result.status == 0
    assert f"| 7  1  2 |({SOLUTION[3]})({SOLUTION[4]}) 6 |" in result.out
    assert sorted(os.listdir()) == ["photo.jpeg", "photo.solved.jpeg"]


def test_a_bad_input_does_not_stop_the_rest(cli):
    picture().save("good.bmp")
    Path("empty.jpg").touch()
    Path("words.jpg").write_text("not a picture")
    result = cli("solve", "empty.jpg", "missing.png", "--json", "words.jpg", "good.bmp")
    codes = [page["error"] and page["error"]["code"] for page in result.pages]
    assert (result.status, codes) == (3, ["damaged", "not_found", "unsupported", None])
    assert [page["page"] for page in result.pages] == [None, None, None, 1]
    assert Path(result.pages[3]["output"]) == Path("solved/good.solved.png")


def test_no_grid_is_exit_1_and_no_output(cli):
    Image.new("RGB", (400, 300), "white").save("wall.png")
    result = cli("solve", "wall.png")
    assert (result.status, os.listdir()) == (1, ["wall.png"])
    assert "No sudoku found" in result.err


def test_outputs_spare_inputs_and_each_other(cli):
    for name in ("a/p.png", "b/p.png", "a/p.solved.png"):
        Path(name).parent.mkdir(exist_ok=True)
        picture().save(name)
    before = Path("a/p.solved.png").read_bytes()
    pages = cli("solve", "a/p.png", "b/p.png", "a/p.solved.png", "-o", "a", "--json").pages
    assert len({page["output"] for page in pages}) == 3
    assert cli("solve", "a/p.solved.png", "-o", "b/../a/p.solved.png").status == 2
    assert cli("solve", "a/p.solved.png", "--report", "a/p.solved.png").status == 2
    assert Path("a/p.solved.png").read_bytes() == before


def test_the_printed_set_options_mend_a_misprint(cli):
    picture(grid.put(GIVENS, 8, "7")).save("p.png")
    result = cli("solve", "p.png")
    assert result.status == 1
    assert "--set r1c1=7 --set r1c9=7" in result.out
    mended = cli("solve", "p.png", "--set", "r1c9=.", "--json")
    assert (mended.status, mended.pages[0]["puzzles"][0]["solution"]) == (0, SOLUTION)


def test_check_and_hint_give_no_solution_away(cli):
    checked = cli("check", SAMPLES / "half-solved.jpg", "--json")
    [puzzle] = checked.pages[0]["puzzles"]
    assert (checked.status, puzzle["solution"], len(puzzle["mistakes"])) == (1, None, 1)
    assert Path("half-solved.checked.jpg").exists()
    typed = cli("check", GIVENS, "--set-entry", f"r1c4={SOLUTION[3]}")
    assert typed.status == 0
    assert f"{GIVENS.count('.') - 1} cells left" in typed.out
    assert "(" not in typed.out
    hinted = cli("hint", GIVENS, "--json").pages[0]["puzzles"][0]
    assert hinted["solution"] is None
    assert str(hinted["hint"]["digit"]) == SOLUTION[LAYOUT.index(hinted["hint"]["cell"])]


def test_typed_input(cli):
    Path("p.sdm").write_text(f"# three\n{GIVENS}\n{GIVENS[1:]}\n{SOLUTION}\n")
    result = cli("solve", "p.sdm", "--json")
    assert [(page["page"], page["line"]) for page in result.pages] == [(1, 2), (2, 3), (3, 4)]
    assert (result.status, result.pages[1]["error"]["code"]) == (3, "bad_puzzle")
    assert cli("solve", "--" + GIVENS[2:].replace(".", "-"), "--json").pages[0]["puzzles"]
    assert len(set(cli("solve", EMPTY, "--all", "--limit", 50).out.split())) == 50
    assert os.listdir() == ["p.sdm"]


def test_standard_input():
    assert run("solve", "-", "--all", input=GIVENS.encode()).stdout.split() == [SOLUTION]
    done = run("solve", "-", "--json", input=(SAMPLES / "newspaper.jpg").read_bytes())
    assert records(done.stdout)[0]["output"] == "stdin.solved.jpg"


@pytest.mark.parametrize(
    "options",
    [
        "--all --json",
        "--limit 2",
        "--set r0c1=1",
        "--set 2:r1c1=1",
        "--set p2:1:r1c1=1",
        "--pages 3-1",
        "--pages 9",
        "--jobs 0",
        "--rules killer",
        "--set r1c10=1",
        "--set r1c1=12",
        "--export a.xls",
        f"{SOLUTION} --set r1c1=1",
    ],
)
def test_usage_errors(cli, options):
    result = cli("solve", GIVENS, *options.split())
    assert (result.status, result.out) == (2, "")
    assert result.err


@posix_only
def test_all_streams_and_stops_quietly_when_the_reader_does():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "solve", EMPTY, "--all"], **pipes) as process:
        assert len(process.stdout.readline()) == 82
        process.stdout.close()
        assert (process.wait(30), process.stderr.read()) == (0, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such names")
def test_any_file_name():
    name = os.fsdecode(b"\xff\x1b[31m" + b"n" * 244 + b".png")
    with open(name, "wb") as file:
        picture().save(file, "PNG")
    done = run("solve", name, "--export", "a.csv", "--report", "a.html")
    assert done.returncode == 0
    assert "\x1b" not in done.stdout + done.stderr


def test_verbose_says_why_a_grid_was_rejected(cli):
    save_book("book.pdf", ["1.2" * 3, "1...2" * 5])
    assert "cells" not in cli("solve", "book.pdf").err
    said = cli("solve", "book.pdf", "--verbose").err
    assert re.search(r"page 1: locate: No grid at .*: only \d+% of its cells show", said)
    assert re.search(r"page 2: recognise: Passed over .*: it shows no boxes", said)


def test_saved_results_are_read_again_under_other_rules(cli):
    puzzle, solution = typed("diagonal")
    picture(puzzle["givens"]).save("p.png")
    Path("saved.jsonl").write_text(cli("solve", "p.png", "--json").out)
    again = cli("solve", "--from", "saved.jsonl", "--rules", "diagonal", "--json")
    assert again.pages[0]["puzzles"][0]["solution"] == solution


def test_a_name_that_starts_with_a_dash(cli):
    picture().save("-a.png")
    assert cli("solve", "--json", "--", "-a.png").pages[0]["output"] == "-a.solved.png"


@posix_only
def test_a_book_is_finished_though_the_reader_leaves():
    save_book("book.pdf", [GIVENS] * 4)
    command = [*COMMAND, "solve", "book.pdf", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        process.stdout.close()
        assert process.wait(60) == 0
    assert sorted(os.listdir()) == ["book.pdf", "book.solved.pdf"]


@posix_only
def test_standard_input_is_not_left_behind_by_a_signal(tmp_path):
    command, here = [*COMMAND, "solve", "-"], os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stdin=subprocess.PIPE, env=here) as process:
        wait_for(lambda: list(tmp_path.glob("*/stdin")))
        process.terminate()
        assert (process.wait(60), os.listdir()) == (-15, [])


@pytest.mark.parametrize(
    ("entries", "heading"),
    [(EMPTY, "in progress"), (SOLUTION, "finished"), (grid.put(EMPTY, 3, "1"), "1 mistake")],
)
def test_a_player_is_never_told_solved(cli, entries, heading):
    Path("p.json").write_text(json.dumps({"givens": GIVENS, "entries": entries}))
    for command in "check", "hint":
        assert cli(command, "p.json").out.splitlines()[0] == f"p.json: {heading}"
