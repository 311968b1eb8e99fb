"""With `--keep`, only new pages are read, and a correction stays with its page."""

import json
import os
import shutil
import subprocess
from contextlib import nullcontext
from functools import cache
from pathlib import Path
from zipfile import ZipFile

import pikepdf
import pytest
from PIL import Image, PngImagePlugin

import sudoku_lens
from sudoku_lens.batch import executors, records, task
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.coach import rating
from tests.support import COMMAND, GIVENS, SAMPLE_GIVENS, SOLUTION, picture, typed, wait_for
from tests.support import records as json_lines

A, B, C = GIVENS, SAMPLE_GIVENS, GIVENS[::-1]
MENDED = grid.put(A, 3, "4")
KEEP = "--keep", "k.jsonl"


@cache
def small(givens):
    return picture(givens, pitch=30)


def save(name, *grids):
    Path(name).parent.mkdir(exist_ok=True)
    first, *rest = pictures = [small(each).copy() for each in grids]
    if name.endswith(".sdm"):
        Path(name).write_text("\n".join(grids))
    elif name.endswith(".cbz"):
        with ZipFile(name, "w") as archive:
            for number, each in enumerate(pictures):
                with archive.open(f"{number}.png", "w") as member:
                    each.save(member, "PNG")
    else:
        first.save(name, save_all=bool(rest), append_images=rest)
    return name


def spy(monkeypatch, module, name, note):
    calls, real = [], getattr(module, name)
    monkeypatch.setattr(module, name, lambda *a: calls.append(note(*a)) or real(*a))
    return calls


@pytest.fixture(autouse=True)
def read(monkeypatch):
    """The pages that are read, with no workers."""
    monkeypatch.setattr(executors, "local", lambda *_: nullcontext(executors.INLINE))
    return spy(monkeypatch, task, "_read", lambda each: (Path(each.source).name, each.page))


@pytest.fixture
def givens(cli):
    def run(*arguments, command="check"):
        result = cli(command, *arguments, *KEEP, "--json", "--no-image")
        assert result.status < 2, result.err
        return [puzzle["givens"] for page in result.pages for puzzle in page["puzzles"]]

    return run


def kept():
    return json_lines(Path("k.jsonl").read_text())


def test_only_new_and_retaken_photos_are_read_and_drawn(cli, read, monkeypatch):
    save("scans/a.png", A), save("scans/b.png", B)
    first = cli("solve", "scans", *KEEP, "--json")
    before = Path("k.jsonl").read_bytes()
    read.clear()
    drawn = spy(monkeypatch, task, "_drawn", lambda page, *_: Path(page.source).name)
    again = cli("solve", "scans", *KEEP, "--json")
    assert (again.pages, read, drawn) == (first.pages, [], [])
    assert "Read 0 pages; k.jsonl had 2 already" in again.err
    assert Path("k.jsonl").read_bytes() == before
    save("scans/b.png", C), save("scans/c.png", MENDED)
    cli("solve", "scans", *KEEP)
    assert (read, drawn) == ([("b.png", 1), ("c.png", 1)], ["b.png", "c.png"])


def test_a_picture_is_drawn_again_if_it_is_gone_or_would_differ(cli, read):
    save("a.png", A)
    cli("solve", "a.png", *KEEP)
    solved = Path("a.solved.png").read_bytes()
    os.remove("a.solved.png")
    cli("solve", "a.png", *KEEP)
    assert Path("a.solved.png").read_bytes() == solved
    cli("solve", "a.png", *KEEP, "--set", "r1c4=4")
    assert Path("a.solved.png").read_bytes() != solved
    cli("check", "a.png", *KEEP, "-o", "a.solved.png")
    assert len(read) == 1
    assert sudoku_lens.solve_image("a.solved.png").puzzles[0].entries.count(".") > 70


def test_a_correction_follows_its_photo_and_no_other(givens, read):
    save("scans/a.png", A), save("scans/b.png", B)
    assert givens("scans", "--set", "scans/a.png:r1c4=4") == [MENDED, B]
    os.rename("scans/a.png", "scans/z.png")
    save("scans/a.png", C)
    assert givens("scans") == [C, B, MENDED]
    stars = PngImagePlugin.PngInfo()
    stars.add_text("Rating", "5")
    small(A).copy().save("scans/z.png", pnginfo=stars)
    assert givens("scans/z.png") == [MENDED]
    assert len(read) == 3
    picture(A, pitch=31).save("scans/z.png")
    assert givens("scans/z.png") == [A]


def test_a_correction_waits_for_a_file_that_is_absent(givens):
    save("scans/a.png", A), save("scans/b.png", B)
    givens("scans", "--set", "a.png:r1c4=4")
    os.rename("scans/a.png", "away")
    save("scans/c.png", C)
    assert givens("scans") == [B, C]
    os.rename("away", "scans/d.png")
    assert givens("scans") == [B, C, MENDED]
    assert [line["source"] for line in kept()] == [f"scans/{name}.png" for name in "dbc"]


@pytest.mark.parametrize("name", ["b.pdf", "b.tif", "b.cbz", "b.sdm"])
def test_pages_may_be_added_to_a_book_and_moved_within_it(givens, read, name):
    assert givens(save(name, A, B), "--set", "p1:r1c4=4") == [MENDED, B]
    read.clear()
    assert givens(save(name, B, C, A)) == [B, C, MENDED]
    assert read == [(name, 2)] * (name != "b.sdm")
    assert len(kept()) == 3


def test_a_page_is_known_in_a_pdf_that_another_program_joined(givens, read):
    givens(save("a.pdf", A), "--set", "r1c4=4")
    with pikepdf.open(save("b.pdf", B)) as both, pikepdf.open("a.pdf") as other:
        both.pages.extend(other.pages)
        both.save("both.pdf", linearize=True)
    assert (givens("both.pdf"), len(read)) == ([B, MENDED], 2)


@pytest.mark.parametrize("name", ["b.tif", "b.sdm"])
def test_like_pages_of_one_file_each_have_their_own_corrections(givens, name):
    assert givens(save(name, A, A), "--set", "p2:r1c4=4") == givens(name) == [A, MENDED]
    assert givens(save(name, B, A, A)) == [B, A, MENDED]


def test_a_typed_puzzle_has_the_line_and_key_that_it_has_now(cli):
    Path("a.csv").write_text(f"{A},{grid.put(SOLUTION, 3, '1')}")
    assert "Wrong key" in cli("audit", "a.csv", *KEEP).out
    Path("a.csv").write_text(f"\n{A},{SOLUTION}\n{A[1:]}")
    assert "Wrong key" not in cli("audit", "a.csv", *KEEP).out
    assert [page["line"] for page in cli("solve", "a.csv", *KEEP, "--json").pages] == [2, 3]


def test_corrections_add_up_and_the_later_wins(cli):
    def cell(*options):
        [puzzle] = cli("solve", A, *KEEP, "--json", *options).pages[0]["puzzles"]
        return puzzle["givens"][3:5] + puzzle["entries"][3]

    assert cell("--set", "r1c4=1") == "1.."
    assert cell("--set", "r1c5=3") == "13."
    assert cell("--set-entry", "r1c4=4") == ".34"
    assert cell("--set", "r1c4=4") == cell() == "43."
    before = Path("k.jsonl").read_bytes()
    assert cli("solve", A, *KEEP, "--set", "r1c4=x").status == 2
    assert cli("solve", A, *KEEP, "--accept", "2").status == 2
    assert (cell("--set", "r1c4=4"), Path("k.jsonl").read_bytes()) == ("43.", before)


@pytest.mark.parametrize("command", ["solve", "check", "hint", "rate", "audit"])
def test_every_command_reads_and_updates_it(cli, givens, read, command):
    save("a.png", grid.put(A, 3, "7"))
    assert cli(command, "a.png", *KEEP).status == 1
    mended = cli(command, "a.png", *KEEP, "--set", "r1c4=4", "--json")
    assert mended.pages[0]["puzzles"][0]["status"] == "solved"
    assert (SOLUTION in mended.out) == (command == "solve")
    assert cli(command, "a.png", *KEEP, "--json").out == mended.out
    [puzzle] = cli("solve", "a.png", *KEEP, "--json").pages[0]["puzzles"]
    assert (puzzle["solution"], puzzle["difficulty"], len(read)) == (SOLUTION, None, 1)


def test_rate_does_not_repeat_another_programs_rating(cli, monkeypatch):
    cli("audit", save("a.png", A), *KEEP)
    rated = spy(monkeypatch, rating, "difficulty", lambda board: None)
    cli("rate", "a.png", *KEEP)
    assert not rated
    monkeypatch.setattr(records, "program", lambda: "another")
    cli("rate", "a.png", *KEEP)
    assert len(rated) == 1


def test_a_rating_is_made_once_for_each_program(cli, givens, monkeypatch):
    givens(save("a.png", A))
    rated = spy(monkeypatch, rating, "difficulty", lambda board: None)
    first = cli("audit", "a.png", *KEEP, "--json").out
    assert (cli("audit", "a.png", *KEEP, "--json").out, len(rated)) == (first, 1)
    monkeypatch.setattr(records, "program", lambda: "another")
    assert (cli("audit", "a.png", *KEEP, "--json").out, len(rated)) == (first, 2)


@pytest.mark.parametrize("name", ["x.png", "x.sdm"])
def test_a_puzzles_own_rules_last_and_the_runs_do_not(cli, name):
    def status(*options):
        return cli("solve", name, *KEEP, "--json", *options).pages[0]["puzzles"][0]["status"]

    save(name, typed("diagonal")[0]["givens"])
    assert [status(), status("--rules", "diagonal"), status()] == ["multiple", "solved", "multiple"]
    assert status("--rules", "1:diagonal") == status() == status("--rules", "classic") == "solved"
    assert status("--rules", "1:auto") == status("--accept", "1") == "multiple"
    assert [status("--rules", "1:diagonal"), status("--rules", "1:auto")] == ["solved", "multiple"]


def test_it_is_saved_results_and_may_begin_as_them(cli, givens, read):
    save("a.png", A), save("b.png", B)
    printed = cli("check", "a.png", "b.png", "--set", "a.png:r1c4=4", "--json").out
    Path("k.jsonl").write_text(printed, "utf-16")
    assert givens("a.png") == [MENDED]
    assert givens("b.png", "a.png", "--set", "a.png:r1c5=3") == [B, grid.put(MENDED, 4, "3")]
    assert (len(kept()), len(read)) == (2, 2)
    again = cli("solve", "--from", "k.jsonl", "--json").pages
    assert {page["puzzles"][0]["givens"] for page in again} == {B, grid.put(MENDED, 4, "3")}


def test_it_takes_in_the_results_of_from(cli, givens, read):
    Path("r.jsonl").write_text(cli("solve", save("a.png", A), "--set", "r1c4=4", "--json").out)
    assert givens("a.png", "--from", "r.jsonl", command="solve") == givens("a.png") == [MENDED]
    assert len(read) == 1


def test_a_solution_in_it_is_not_trusted(cli):
    cli("solve", A, *KEEP)
    Path("k.jsonl").write_text(Path("k.jsonl").read_text().replace(SOLUTION, SOLUTION[::-1]))
    assert cli("solve", A, *KEEP, "--json").pages[0]["puzzles"][0]["solution"] == SOLUTION


def test_a_page_with_an_error_is_tried_again(cli):
    whole = Path(save("a.png", A)).read_bytes()
    Path("a.png").write_bytes(whole[:-900])
    Image.new("L", (40, 40), 255).save("b.png")
    pages = cli("solve", "a.png", "b.png", "lost.png", *KEEP, "--json").pages
    assert [p["error"] and p["error"]["code"] for p in pages] == ["damaged", None, "not_found"]
    assert [line["source"] for line in kept()] == ["b.png"]


@pytest.mark.parametrize(
    "content",
    [
        "notes",
        json.dumps({"givens": A}),
        '{"schema": 2, "kept": {"version": 2}}',
        '{"schema": 2, "kept": 1}',
        '{"schema": 2, "sou\n{}\n',
    ],
)
def test_another_kind_of_file_is_refused_and_left(cli, content):
    Path("k.jsonl").write_text(content)
    result = cli("solve", A, *KEEP, "--force")
    assert (result.status, "k.jsonl: " in result.err) == (3, True)
    assert Path("k.jsonl").read_text() == content


@pytest.mark.parametrize("options", ["--keep a.sdm", "--keep r.html --report r.html"])
def test_it_is_no_input_and_no_other_output(cli, options):
    assert cli("solve", save("a.sdm", A), *options.split()).status == 2


@pytest.mark.parametrize("length", [3, 400])
def test_a_line_that_a_kill_cut_off_costs_only_itself(givens, length):
    givens(save("a.sdm", A), "--set", "r1c4=4")
    line = Path("k.jsonl").read_text()
    Path("k.jsonl").write_text(line + line[:length])
    assert givens(save("a.sdm", A, B)) == [MENDED, B]
    assert len(kept()) == 2


def test_a_killed_run_has_kept_its_pages_and_corrections(cli):
    with open("a.sdm", "w") as file:
        file.writelines(f"{A}\n" for _ in range(3000))
    command = [*COMMAND, "solve", "a.sdm", *KEEP, "--set", "p1:r1c4=4"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:  # The pipe holds it up.
        wait_for(lambda: os.path.exists("k.jsonl") and os.path.getsize("k.jsonl") > 9000)
        process.kill()
    result = cli("solve", "a.sdm", *KEEP, "--pages", "1-3", "--json")
    assert [page["puzzles"][0]["givens"] for page in result.pages] == [MENDED, A, A]
    assert "Read 0 pages; k.jsonl had 3 already. Corrections hold on 1 page." in result.err


def test_two_runs_that_correct_one_page_both_count(givens):
    save("a.sdm", B, A)
    runs = [
        sudoku_lens.solve_pages("a.sdm", keep="k.jsonl", givens={f"p2:{cell}": digit})
        for cell, digit in (("r1c4", 4), ("r1c5", 3))
    ]
    for each in runs:
        next(each)  # Both have now read the file.
    for each in runs:
        list(each)
    both = grid.put(MENDED, 4, "3")
    assert [line["puzzles"][0]["givens"] for line in kept()] == givens("a.sdm") == [B, both]


def test_many_runs_at_once_lose_nothing(givens):
    Path("a.sdm").write_text(f"{A}\n" * 40)
    cells = [cell for cell in range(9) if A[cell] == "."][:4]
    commands = (
        [*COMMAND, "solve", "a.sdm", *KEEP, "--set", f"p30:r1c{cell + 1}={SOLUTION[cell]}"]
        for cell in cells
    )
    processes = [subprocess.Popen(each, stdout=subprocess.DEVNULL) for each in commands]
    assert [process.wait(120) for process in processes] == [0] * 4
    assert len(kept()) == 40
    assert all(givens("a.sdm")[29][cell] == SOLUTION[cell] for cell in cells)


def test_it_may_lie_in_a_folder_that_is_not_there_yet(cli):
    cli("check", A, "--set", "r1c4=4", "--keep", "new/folder/k.jsonl")
    [page] = cli("check", A, "--keep", "new/folder/k.jsonl", "--json").pages
    assert page["puzzles"][0]["givens"] == MENDED


def test_a_link_to_it_stays_a_link(givens):
    os.mkdir("elsewhere")
    os.symlink("elsewhere/real.jsonl", "k.jsonl")
    givens(A, "--set", "r1c4=4")
    assert (os.path.islink("k.jsonl"), givens(A)) == (True, [MENDED])


def test_python_keeps_and_corrects_as_the_command_does(givens, read):
    save("a.png", A)
    diagonal, solution = typed("diagonal")
    save("x.png", diagonal["givens"])
    options = {"givens": {"a.png:r1c4": 4}, "accept": "a.png:1", "rules": ["x.png:1:diagonal"]}
    list(sudoku_lens.solve_pages(["a.png", "x.png"], keep="k.jsonl", jobs=0, **options))
    shutil.move("x.png", "y.png")
    [page] = sudoku_lens.solve_pages(Path("y.png").read_bytes(), keep=Path("k.jsonl"))
    assert (page.source, page.puzzles[0].solution, givens("a.png")) == (None, solution, [MENDED])
    assert len(read) == 2
