"""What release 62c6fe5 promised, through its public surface alone.

The files in `released/` were written by that release, and are never made again. This module
passes on that release too: add to it, and do not change what it expects.
"""

import base64
import csv
import dataclasses
import inspect
import io
import json
import shutil
from pathlib import Path

import pytest
from PIL import Image

import sudoku_lens

RELEASED = Path(__file__).with_name("released")
GIVENS = "712..6.....62.8..18.47.......3...27...9.....6..15.793.....5..93.4.67.....6...9.8."
SOLUTION = "712436859536298741894715362653941278479382516281567934127854693948673125365129487"
MISPRINT = GIVENS[:8] + "7" + GIVENS[9:]
ENTRIES = "...13.8..5".ljust(81, ".")

SIGNATURES = {
    "solve_image": "image * ocr corners",
    "solve_pages": "paths * pages ocr jobs scheduler",
    "count_pages": "path",
    "solve_grid": "grid",
    "solutions": "grid",
    "correct": "puzzle * givens entries",
    "check": "puzzle",
    "hint": "puzzle",
    "draw": "image result",
    "write_book": "source pages output",
    "write_report": "pages output * source",
    "Correction": "cell read now",
    "Hint": "technique text cell digit cells",
    "Problem": "code message",
    "Page": "* source page line error output puzzles",
    "Puzzle": "* status reason givens entries solution corners lattice corrected doubtful "
    "conflicts mistakes unclear notes colours remaining hint",
}


@pytest.fixture(autouse=True)
def released_files(in_an_empty_folder):
    shutil.copytree(RELEASED, ".", dirs_exist_ok=True)


def saved(name):
    return [json.loads(line) for line in (RELEASED / name).read_text().splitlines()]


DRIFT = 6  # pixels by which a lattice may move, which is about a tenth of a cell


def assert_holds(new, old, key=""):
    """Every field of a released result is still there with its value. Measured ones may drift."""
    if isinstance(old, dict):
        for name in old:
            assert_holds(new[name], old[name], name)
    elif isinstance(old, list):
        assert len(new) == len(old), key
        for pair in zip(new, old, strict=True):
            assert_holds(*pair, key)
    elif isinstance(old, float):
        assert new == pytest.approx(old, abs=DRIFT if key in ("lattice", "corners") else 2), key
    elif key in ("schema", "reason", "text", "colours"):
        assert type(new) is type(old), key
    else:
        assert new == old, key


@pytest.mark.parametrize("name", SIGNATURES)
def test_exported_names_take_their_arguments(name):
    assert name in sudoku_lens.__all__
    positional, _, keywords = (part.split() for part in SIGNATURES[name].partition("*"))
    signature = inspect.signature(getattr(sudoku_lens, name))
    bound = signature.bind(*positional, **{keyword: keyword for keyword in keywords})
    assert all(parameter == value for parameter, value in bound.arguments.items())


def test_results_are_frozen_values_that_a_program_may_build():
    puzzle = sudoku_lens.Puzzle(status="unsure", givens=GIVENS)
    solved = sudoku_lens.correct(puzzle, entries={"r1c4": 1})
    assert (solved.answered, solved.solution, solved.mistakes) == (True, SOLUTION, ("r1c4",))
    assert sudoku_lens.check(dataclasses.replace(solved, remaining=0)).remaining == 50
    assert len({sudoku_lens.solve_grid(GIVENS), sudoku_lens.solve_grid(GIVENS)}) == 1
    assert json.loads(json.dumps(dataclasses.asdict(solved)))["solution"] == SOLUTION
    with pytest.raises(dataclasses.FrozenInstanceError):
        solved.status = "multiple"
    sparse = {"status": "solved", "givens": GIVENS, "entries": None, "corners": [], "hint": {}}
    assert sudoku_lens.Puzzle.from_dict(sparse) == dataclasses.replace(puzzle, status="solved")


def test_python_functions():
    rows = [[int(cell.replace(".", "0")) for cell in GIVENS[k : k + 9]] for k in range(0, 81, 9)]
    assert list(sudoku_lens.solutions(rows)) == [SOLUTION]
    hint = sudoku_lens.hint(GIVENS).hint
    assert SOLUTION[9 * int(hint.cell[1]) + int(hint.cell[3]) - 10] == str(hint.digit)
    page = sudoku_lens.solve_image("played.jpg")
    assert (page.source, page.puzzles[0].entries) == ("played.jpg", ENTRIES)
    assert sudoku_lens.draw("played.jpg", page).size == (440, 440)
    assert sudoku_lens.count_pages("book.pdf") == 3
    pages = list(sudoku_lens.solve_pages("book.pdf", pages="1-2", jobs=0))
    sudoku_lens.write_book("book.pdf", pages, "out.pdf")
    sudoku_lens.write_report(pages, "out.html")
    assert next(sudoku_lens.solve_pages("out.pdf", jobs=0)).puzzles[0].givens == SOLUTION
    assert "r1c9" in Path("out.html").read_text()
    with pytest.raises(sudoku_lens.SudokuLensError) as raised:
        sudoku_lens.solve_grid(GIVENS[1:])
    assert (raised.value.code, raised.value.exit_status) == ("bad_puzzle", 3)
    assert isinstance(raised.value, ValueError)


def test_json_keeps_its_fields_and_values(cli):
    assert_holds(cli("solve", "book.pdf", "--json").pages, saved("book.jsonl"))
    assert_holds(cli("hint", "played.jpg", "--json", "--no-image").pages, saved("played.jsonl"))


@pytest.mark.parametrize("name", ["book.jsonl", "played.jsonl"])
def test_saved_json_opens_whole(name):
    for old in saved(name):
        new = sudoku_lens.Page.from_dict(old).to_dict()
        assert all(new[key] == old[key] for key in old if key not in ("schema", "puzzles"))
        for before, after in zip(old["puzzles"], new["puzzles"], strict=True):
            hint = before.pop("hint") or {}
            assert after.items() >= before.items()
            assert (after["hint"] or {}).items() >= hint.items()


def test_saved_json_is_corrected_and_drawn(cli):
    mended = cli("solve", "book.pdf", "--from", "book.jsonl", "--set", "p2:1:r1c9=.", "--json")
    assert mended.status == 0
    drawn = cli("solve", "book.solved.pdf", "--json", "--no-image").pages
    assert drawn[0]["puzzles"][0]["givens"] == SOLUTION
    [page] = cli("solve", "--from", "played.jsonl", "--json").pages
    assert (page["output"], page["puzzles"][0]["solution"]) == ("played.solved.jpg", SOLUTION)


def test_a_stopped_run_is_finished(cli):
    assert_holds(cli("solve", "book.pdf", "--json").pages, saved("book.jsonl"))
    assert Path("book.solved.pdf").exists()
    assert not Path("book.solved.pdf.journal").exists()


@pytest.mark.parametrize(
    ("command", "status", "written"),
    [
        ("--version", 0, None),
        ("solve played.jpg --ocr builtin", 0, "played.solved.jpg"),
        ("check played.jpg", 1, "played.checked.jpg"),
        ("check played.jpg --set-entry r1c4=4 --output right.png", 0, "right.png"),
        ("hint played.jpg -o out/", 0, "out/played.hint.jpg"),
        ("solve played.jpg book.pdf --jobs 1 --timeout 99", 1, "solved/book.solved.pdf"),
        ("solve book.pdf --pages 1,3- --report r.html", 0, "r.html"),
        (f"solve {GIVENS} -o out/", 0, None),
        (f"solve {MISPRINT}", 1, None),
        (f"solve {MISPRINT} --set r1c9=0", 0, None),
        (f"solve {GIVENS} --limit 1", 2, None),
        ("solve book.pdf --scheduler", 2, None),
        ("serve --port 0 --no-browser --lan --help", 0, None),
        ("solve missing.png", 3, None),
    ],
)
def test_commands_flags_and_exit_statuses(cli, command, status, written):
    assert cli(*command.split()).status == status
    assert written is None or Path(written).is_file()


def test_lists(cli):
    assert cli("solve", GIVENS, "--all", "--limit", "5").out == f"{SOLUTION}\n"
    for name in ("a.sdm", "a.csv"):
        cli("solve", "--from", "book.jsonl", "--no-image", "--export", name)
    assert Path("a.sdm").read_text() == f"{GIVENS}\n{MISPRINT}\n"
    assert list(csv.reader(Path("a.csv").read_text().splitlines())) == [
        ["source", "page", "position", "status", "givens", "solution"],
        ["book.pdf", "1", "1", "solved", GIVENS, f"'{SOLUTION}"],
        ["book.pdf", "2", "1", "unsolvable", MISPRINT, ""],
        ["book.pdf", "3", "1", "complete", f"'{SOLUTION}", f"'{SOLUTION}"],
    ]


def test_routes(client):
    photo, [old] = Path("played.jpg").read_bytes(), saved("played.jsonl")
    corners = json.dumps(old["puzzles"][0]["corners"])
    page = client.post(f"api/read?mode=hint&preview=1&corners={corners}", content=photo).json()
    assert_holds(page["puzzles"], old["puzzles"])
    assert (page["preview"]["width"], page["preview"]["url"][:15]) == (440, "data:image/jpeg")

    asked = {"puzzle": old["puzzles"][0], "givens": {}, "entries": {"r1c4": 4}}
    judged = client.post("api/judge?mode=check", json=asked).json()
    assert (judged["mistakes"], judged["solution"], judged["remaining"]) == ([], None, 47)
    assert client.post("api/judge", json={"puzzle": GIVENS}).json()["solution"] == SOLUTION

    old["puzzles"][0]["solution"] = SOLUTION[:9].ljust(81, ".")
    drawn = client.post("api/draw", content=json.dumps(old).encode() + b"\n" + photo)
    assert Image.open(io.BytesIO(drawn.content)).format == "JPEG"

    book = client.post("api/book?name=b.pdf", content=Path("book.pdf").read_bytes())
    lines = [json.loads(line) for line in book.text.splitlines()]
    assert (lines[0], lines[-1]) == ({"pages": 3}, {"done": True})
    assert [line["page"]["source"] for line in lines if "page" in line] == ["b.pdf"] * 3
    for part, start in (("pdf", b"%PDF"), ("report", b"<!doctype")):
        assert base64.b64decode(next(ln[part] for ln in lines if part in ln)).startswith(start)

    refused = client.post("api/read", content=b"words")
    assert (refused.status_code, refused.json()["error"]["code"]) == (415, "unsupported")
