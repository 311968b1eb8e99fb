import csv
import json
import re
import shlex
from html import unescape
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw

import sudoku_lens
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.proof import pairing
from tests.support import GIVENS, SAMPLE_GIVENS, SOLUTION, picture, save_book, typed
from tests.vision.decide.readings import LACKING
from tools import faulty_book
from tools.synth import book, puzzles

OTHER_SOLUTION = sudoku_lens.solve_grid(SAMPLE_GIVENS).solution
DESIGN = book.Design(puzzles=(2, 3), keys=(3, 4))
WRONG_KEY = grid.put(SOLUTION, 3, "1")


def audited(cli, *lines):
    Path("all.txt").write_text("\n".join(lines))
    result = cli("audit", "all.txt", "--json")
    [book] = result.pages
    assert result.status == bool(book["findings"])
    return [(f["code"], f["page"], f["cells"]) for f in book["findings"]]


def turned(digits):
    return "".join(np.rot90(np.array(list(digits)).reshape(9, 9)).ravel())


def test_a_sound_collection_has_no_finding_and_is_rated(cli):
    assert audited(cli, GIVENS, SAMPLE_GIVENS, OTHER_SOLUTION, SOLUTION) == []
    puzzles = cli("audit", "all.txt", "--json").pages[0]["puzzles"]
    assert [(p["page"], p["key"]["page"]) for p in puzzles] == [(1, 4), (2, 3)]
    assert all(puzzle["difficulty"]["score"] > 0 for puzzle in puzzles)


def test_a_typed_list_without_keys_lacks_none(cli):
    assert audited(cli, GIVENS, SAMPLE_GIVENS) == []


def test_a_wrong_key_is_placed_at_the_key_with_its_cells(cli):
    assert audited(cli, GIVENS, WRONG_KEY) == [("wrong_key", 2, ["r1c4"])]
    [finding] = cli("audit", "all.txt", "--json").pages[0]["findings"]
    assert finding["digits"] == [{"cell": "r1c4", "printed": 1, "right": 4}]


def test_a_missing_key_and_a_stray_one(cli):
    assert audited(cli, GIVENS, OTHER_SOLUTION) == [("no_key", 1, []), ("orphan_key", 2, [])]


def test_a_faulty_puzzles_key_is_no_orphan(cli):
    assert [code for code, *_ in audited(cli, LACKING, SOLUTION)] == ["multiple"]
    assert [code for code, *_ in audited(cli, grid.put(GIVENS, 3, "7"), SOLUTION)] == ["unsolvable"]


@pytest.mark.parametrize(
    "change",
    [
        str,
        turned,
        lambda g: turned(g)[::-1].translate(str.maketrans("123", "231")),
        lambda g: "".join(g[k::9] for k in range(9)),
    ],
    ids=["same", "turned", "relabelled", "mirrored"],
)
def test_a_repeat_is_placed_at_the_later_puzzle(cli, change):
    assert audited(cli, GIVENS, SAMPLE_GIVENS, change(GIVENS)) == [("duplicate", 3, [])]


def test_killers_are_repeats_only_if_their_cages_are(cli):
    one = {
        "givens": "." * 16,
        "rules": {"size": 4, "cages": [{"sum": 3, "cells": ["r1c1", "r1c2"]}]},
    }
    other, turn = json.dumps(one).replace(": 3", ": 4"), json.dumps(one).replace("r1c2", "r2c1")
    findings = audited(cli, json.dumps(one), other, turn)
    assert [page for code, page, _ in findings if code == "duplicate"] == [3]


def test_a_solution_column_is_checked_against_its_own_row(cli):
    rows = "puzzle,solution", f"{GIVENS},{OTHER_SOLUTION}", f"{SAMPLE_GIVENS},{OTHER_SOLUTION}"
    assert [finding[:2] for finding in audited(cli, *rows)] == [("wrong_key", 1)]
    puzzle, solution = typed("6x6")
    assert audited(cli, json.dumps(puzzle | {"solution": solution})) == []
    assert audited(cli, json.dumps(puzzle | {"solution": solution[::-1]}))[0][0] == "wrong_key"


def test_wrong_keys_are_found_without_comparing_each_with_all(cli, monkeypatch):
    made = [puzzles.puzzle(np.random.default_rng(seed), 50) for seed in range(30)]
    compared, distance = [], pairing._share_wrong
    monkeypatch.setattr(pairing, "_share_wrong", lambda *two: compared.append(1) or distance(*two))
    keys = [key[1] + key[0] + key[2:] for _, key in made]
    findings = audited(cli, *(givens for givens, _ in made), *keys)
    assert findings == [("wrong_key", page, ["r1c1", "r1c2"]) for page in range(31, 61)]
    assert len(compared) <= 30 * 3


def test_keys_are_found_in_another_file_and_a_bad_file_is_a_finding(cli):
    save_book("puzzles.pdf", [GIVENS, SAMPLE_GIVENS])
    picture(SOLUTION).save("key.png")
    result = cli("audit", "puzzles.pdf", "key.png", "lost.pdf", "--json", "--export", "a.csv")
    codes = [[finding["code"] for finding in book["findings"]] for book in result.pages]
    assert (result.status, codes) == (3, [["no_key"], [], ["unread"]])
    rows = list(csv.DictReader(Path("a.csv").read_text().splitlines()))
    assert [(row["key_source"], row["findings"]) for row in rows] == [
        ("key.png", ""),
        ("", "no_key"),
    ]
    assert sorted(path.name for path in Path().iterdir()) == ["a.csv", "key.png", "puzzles.pdf"]


def test_a_scanned_book_shows_every_planted_fault_and_no_other():
    rng = np.random.default_rng(0)
    planted = faulty_book.make(rng, 16, Path("typeset.pdf"), DESIGN)
    book.scan(rng, Path("typeset.pdf"), Path("book.pdf"))
    assert faulty_book.found(Path("book.pdf")) == planted


def test_the_reports_commands_run_and_accept_confirms_a_reading(cli):
    faulty_book.make(np.random.default_rng(0), 16, Path("-my book.pdf"), DESIGN)
    cli("audit", "--report", "r.html", "--", "-my book.pdf")
    html = Path("r.html").read_text()
    assert html.index("Findings") < html.index("Difficulty through the book")
    commands = [shlex.split(unescape(each))[1:] for each in re.findall("<code>(.*?)</code>", html)]
    accept = next(command for command in commands if "--accept" in command)
    page, position = map(int, accept[-1][1:].split(":"))
    [confirmed] = cli(*accept, "--json", "--no-image", "--pages", page).pages
    assert confirmed["puzzles"][position - 1]["status"] == "multiple"
    assert all(
        cli(*command, "--no-image").status == 1 for command in commands if command[0] == "hint"
    )


def test_pages_that_looked_as_if_they_had_a_grid_come_first(cli):
    blotted = picture()
    for row, column in (divmod(cell, 9) for cell in grid.filled(GIVENS)):
        ImageDraw.Draw(blotted).circle((50 * column + 75, 50 * row + 75), 17, "black")
    blank = Image.new("RGB", blotted.size, "white")
    picture().save("book.pdf", save_all=True, append_images=[blank, blotted])
    cli("solve", "book.pdf", "--report", "r.html")
    html = Path("r.html").read_text()
    assert "Nothing needs attention" not in html
    assert re.findall(r"<figcaption>book.pdf, page (\d)", html) == ["3", "2"]


def test_an_interrupted_audit_goes_on_from_its_journal(cli, monkeypatch):
    save_book("book.pdf", [GIVENS, SAMPLE_GIVENS, SOLUTION])

    def interrupt(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr("sudoku_lens.cli.console.Console.show", interrupt)
        assert cli("audit", "book.pdf").status == 130
    assert Path("book.audit.journal").exists()
    again = cli("audit", "book.pdf")
    assert ("Resumed with" in again.err, "2 puzzles" in again.out) == (True, True)
    assert not Path("book.audit.journal").exists()
