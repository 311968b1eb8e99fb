"""What release e5e9d06 added to the promises, through its public surface alone.

The files in `released-e5e9d06/` were written by that release, and are never made again. An
expectation here changes only with an upgrade step in CHANGELOG.md.
"""

import csv
import inspect
import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import sudoku_lens
from tests.compatibility.test_released import GIVENS, MISPRINT, SOLUTION, assert_holds

RELEASED = Path(__file__).with_name("released-e5e9d06")
SAVED = ["mixed.jsonl", "kinds.solved.jsonl", "kinds.rated.jsonl", "kinds.walkthrough.jsonl"]
SIGNATURES = {
    "solve_image": "image * rules",
    "solve_pages": "paths * rules",
    "solve_grid": "grid * rules",
    "solutions": "grid * rules",
    "correct": "puzzle * sums rules",
    "check": "puzzle * rules",
    "hint": "puzzle * nudge rules",
    "walkthrough": "puzzle * rules",
    "rate": "puzzle * rules",
    "audit": "pages",
    "Tracker": "* rules",
    "Hint": "technique text cell digit cells steps position link",
    "Page": "* digest warnings",
    "Puzzle": "* changed lettering ambiguity difficulty rules suggested",
}


@pytest.fixture(autouse=True)
def released_files(in_an_empty_folder):
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)


def saved(name):
    return [json.loads(line) for line in (RELEASED / name).read_text().splitlines()]


def by_kind(page):
    puzzles = page["puzzles"] + page.get("other_puzzles", [])
    return {puzzle["rules"]["kind"]: puzzle for puzzle in puzzles}


def within(new, old):
    """Whether every saved value is there, exactly."""
    if isinstance(old, dict):
        return all(key in new and within(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(within, new, old))
    return new == old


@pytest.mark.parametrize("name", SIGNATURES)
def test_exported_names_take_their_arguments(name):
    assert name in sudoku_lens.__all__
    positional, _, keywords = (part.split() for part in SIGNATURES[name].partition("*"))
    signature = inspect.signature(getattr(sudoku_lens, name))
    bound = signature.bind_partial(*positional, **{keyword: keyword for keyword in keywords})
    assert all(parameter == value for parameter, value in bound.arguments.items())


@pytest.mark.parametrize("name", SAVED)
def test_saved_results_of_every_size_open_whole(name):
    for old in saved(name):
        new = sudoku_lens.Page.from_dict(old).to_dict()
        about = old.keys() - {"schema", "puzzles", "other_puzzles"}
        assert all(new[key] == old[key] for key in about)
        assert within(by_kind(new), by_kind(old))


def test_saved_results_stand_in_for_reading(cli, monkeypatch):
    monkeypatch.setenv("PATH", "")  # so that reading with Tesseract would fail
    for name in ("mixed.jsonl", "kinds.solved.jsonl"):
        pages = cli("solve", "--from", name, "--ocr", "tesseract", "--json").pages
        for new, old in zip(pages, saved(name), strict=True):
            assert within(by_kind(new), by_kind(old))
    assert Path("mixed.solved.pdf").exists()


@pytest.mark.parametrize(
    ("command", "name"),
    [("solve mixed.pdf --no-image", "mixed.jsonl"), ("solve kinds.jsonl", "kinds.solved.jsonl")],
)
def test_json_keeps_its_fields_and_values(cli, command, name):
    for new, old in zip(cli(*command.split(), "--json").pages, saved(name), strict=True):
        assert_holds(by_kind(new), by_kind(old))
        assert new["digest"] == old["digest"]


def test_a_stopped_run_over_a_folder_is_finished(cli):
    Path("stopped").rename("solved")
    assert cli("solve", "scans").status == 0
    assert sorted(path.name for path in Path("solved").iterdir()) == [
        f"{number}.solved.jpg" for number in (1, 2, 3)
    ]


def test_audit(cli):
    [old] = saved("keys.audit.jsonl")
    result = cli("audit", "keys.csv", "--json", "--export", "a.csv", "--report", "a.html")
    [new] = result.pages
    assert (result.status, new["source"]) == (1, "keys.csv")
    assert_holds(new["puzzles"], old["puzzles"])
    for finding in (*new["findings"], *old["findings"]):
        assert finding.pop("message")
    assert_holds(new["findings"], old["findings"])
    header, first, _ = csv.reader(Path("a.csv").read_text().splitlines())
    assert " ".join(header) == (
        "source page position kind status score label hardest key_source key_page key_position "
        "findings givens solution"
    )
    assert first[-3:] == ["wrong_key", GIVENS, f"'{SOLUTION}"]
    assert "r1c4" in Path("a.html").read_text()


def test_audit_from_python():
    Path("two.txt").write_text(f"{GIVENS}\n{GIVENS}\n{SOLUTION}\n")
    audit = sudoku_lens.audit(sudoku_lens.solve_pages("two.txt"))
    assert [(finding.code, finding.page) for finding in audit.findings] == [("duplicate", 2)]
    assert (audit.puzzles[0].key.page, audit.puzzles[0].difficulty.label) == (3, "easy")
    assert audit.to_dict()["findings"][0]["position"] == 1


def test_rate(cli):
    [page] = cli("rate", GIVENS, "--json").pages
    rated = sudoku_lens.rate(GIVENS)
    assert page["puzzles"][0]["difficulty"] == vars(rated.difficulty)
    assert (rated.solution, rated.difficulty.label) == (None, "easy")
    assert (rated.difficulty.hardest, rated.difficulty.score > 0) == ("hidden single", True)


def test_walkthrough_and_nudge(cli):
    steps = sudoku_lens.walkthrough(GIVENS).hint.steps
    placed = {step.placed.cell: step.placed.digit for step in steps if step.placed}
    assert sudoku_lens.correct(GIVENS, givens=placed).givens == SOLUTION
    assert sudoku_lens.hint(GIVENS, nudge=True).hint.digit is None
    [old] = by_kind(saved("kinds.walkthrough.jsonl")[0]).values()
    [page] = cli("hint", "kinds.jsonl", "--pages", "1", "--walkthrough", "--json").pages
    [new] = by_kind(page).values()
    assert new["hint"].keys() >= old["hint"].keys()
    assert new["hint"]["steps"][0].keys() >= old["hint"]["steps"][0].keys()


def test_tracker():
    frame, tracker = np.asarray(Image.open("scans/1.jpg").convert("RGB")), sudoku_lens.Tracker()
    page = [tracker.update(frame) for _ in range(3)][-1]
    assert page.puzzles[0].solution == SOLUTION
    assert sudoku_lens.draw(frame, page).size == frame.shape[1::-1]


def test_rules():
    for page in saved("kinds.solved.jsonl"):
        [stated] = (puzzle["rules"] for puzzle in by_kind(page).values())
        rules = sudoku_lens.Rules.from_dict(stated)
        assert within(rules.to_dict(), stated)
        assert (rules.kind, rules.size) == (stated["kind"], stated["size"])
        assert list(rules.symbols) == stated["symbols"]
    assert sudoku_lens.solve_grid(GIVENS, rules="diagonal").rules.kind == "diagonal"


def test_accept_confirms_a_reading(cli):
    page = saved("mixed.jsonl")[0] | {"other_puzzles": []}
    page["puzzles"][0] |= {"status": "unsure", "solution": None, "doubtful": ["r1c1"]}
    Path("unsure.jsonl").write_text(json.dumps(page))
    command = "solve", "--from", "unsure.jsonl", "--pages", "1", "--no-image", "--json"
    assert cli(*command).pages[0]["puzzles"][0]["status"] == "unsure"
    assert cli(*command, "--accept", "p1:1").pages[0]["puzzles"][0]["solution"] == SOLUTION


def test_a_sheet_has_the_puzzles_and_then_their_answers(cli):
    assert cli("solve", GIVENS, MISPRINT, "--sheet", "sheet.pdf").status == 1
    pages = sudoku_lens.solve_pages("sheet.pdf", jobs=0)
    assert [[puzzle.givens for puzzle in page.puzzles] for page in pages] == [[GIVENS], [SOLUTION]]


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("solve mixed.pdf --pages 2 --rules auto --verbose --no-image", 0),
        ("solve kinds.jsonl --pages 4 --set-sum r1c1=99", 2),
        ("hint scans/1.jpg --nudge", 0),
        ("rate scans/1.jpg", 0),
        ("audit --from mixed.jsonl", 1),  # A book without keys is now a finding.
        ("serve --https --help", 0),
    ],
)
def test_commands_flags_and_exit_statuses(cli, command, status):
    assert cli(*command.split()).status == status
