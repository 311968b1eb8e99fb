"""What we wrote means the same when we read it."""

import json
import os
from dataclasses import replace
from pathlib import Path

import pytest

import sudoku_lens
from sudoku_lens.batch import inputs, saved
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules.choice import AUTO
from tests.support import (
    GIVENS,
    SAMPLE_GIVENS,
    SOLUTION,
    held,
    image_of,
    picture,
    printed,
    save_book,
    typed,
    variety,
)

OTHER_SOLUTION = sudoku_lens.solve_grid(SAMPLE_GIVENS).solution


def statuses(result):
    return [puzzle["status"] for page in result.pages for puzzle in page["puzzles"]]


def save_unsure(cli):
    """A reading that has one solution, but is in doubt at r1c2, which that rests on."""
    picture().save("p.png")
    [page] = cli("solve", "p.png", "--json", "--no-image").pages
    page["puzzles"][0] |= {"status": "unsure", "solution": None, "doubtful": ["r1c2"]}
    Path("saved.jsonl").write_text(json.dumps(page))
    return page["puzzles"][0]


@pytest.mark.parametrize("export", ["solve --export", "audit --export", "json", "copied"])
def test_an_unsure_reading_stays_unsure(cli, client, export):
    puzzle = save_unsure(cli)
    if export == "json":
        Path("out.csv").write_text(cli("solve", "--from", "saved.jsonl", "--json").out)
    elif export == "copied":
        view = client.post("page/view", json={"slot": {"puzzle": puzzle}, "mode": "solve"}).json()
        assert view["solver"] is None
        Path("out.csv").write_text(view["text"])
    else:
        cli(*export.split(), "out.csv", "--from", "saved.jsonl")
    assert statuses(cli("solve", "out.csv", "--json")) == ["unsure"]
    assert statuses(cli("solve", "out.csv", "--json", "--set", "r9c9=7")) == ["unsure"]
    assert cli("solve", "out.csv", "--all").out == ""
    with pytest.raises(sudoku_lens.SudokuLensError, match="did not settle"):
        sudoku_lens.solutions(Path("out.csv").read_text())
    assert statuses(cli("solve", "out.csv", "--json", "--accept", "1")) == ["solved"]


@pytest.mark.parametrize("command", ["solve", "audit"])
def test_a_table_keeps_the_rules(cli, command):
    kinds = [typed(kind) for kind in ("killer", "diagonal jigsaw", "even-odd")]
    Path("in.jsonl").write_text("\n".join([GIVENS, *(json.dumps(each) for each, _ in kinds)]))
    cli(command, "in.jsonl", "--export", "out.csv")
    again = [page["puzzles"][0] for page in cli("solve", "out.csv", "--json").pages]
    assert [each["rules"] for each in again[1:]] == [each["rules"] for each, _ in kinds]
    assert [each["solution"] for each in again] == [SOLUTION, *(key for _, key in kinds)]


KILLER = typed("killer")[0]
OTHER_SUMS = json.loads(json.dumps(KILLER))
OTHER_SUMS["rules"]["cages"].pop()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (KILLER, OTHER_SUMS),
        ({"givens": GIVENS}, {"givens": GIVENS, "rules": {"diagonals": True}}),
        ({"givens": GIVENS}, {"givens": GIVENS, "entries": "...1".ljust(81, ".")}),
        ({"givens": GIVENS}, {"givens": "." + GIVENS[1:], "entries": "7".ljust(81, ".")}),
    ],
    ids=["cages", "diagonals", "entries", "roles"],
)
def test_a_typed_puzzles_result_is_not_used_for_another(cli, before, after):
    Path("p.json").write_text(json.dumps(before))
    Path("r.jsonl").write_text(cli("solve", "p.json", "--json").out)
    Path("p.json").write_text(json.dumps(before, indent=1))
    assert cli("solve", "p.json", "--from", "r.jsonl").status == 0
    Path("p.json").write_text(json.dumps(after))
    result = cli("solve", "p.json", "--from", "r.jsonl")
    assert (result.status, "another puzzle" in result.err) == (2, True)


def test_what_a_release_misread_in_the_same_file_is_read_again(cli):
    Path("p.json").write_text(json.dumps(KILLER))
    [page] = cli("solve", "p.json", "--json", "--rules", "classic").pages
    Path("r.jsonl").write_text(json.dumps(page))
    assert statuses(cli("solve", "p.json", "--from", "r.jsonl", "--json")) == ["solved"]


@pytest.mark.parametrize("first", ["diagonal", "classic"])
def test_a_pictures_result_is_not_used_for_the_same_digits_under_other_rules(cli, first):
    pictures = {
        "diagonal": image_of(printed("diagonal", tint=(200, 200, 200)).pixels),
        "classic": picture(variety("diagonal")[1], pitch=60),
    }
    pictures.pop(first).save("p.png")
    result = cli("solve", "p.png", "--json")
    assert result.pages[0]["puzzles"][0]["rules"]["kind"] == first
    Path("r.jsonl").write_text(result.out)
    pictures.popitem()[1].save("p.png")
    assert cli("solve", "p.png", "--from", "r.jsonl").status == 2


def test_every_file_of_saved_results_counts_and_the_later_wins(cli):
    save_book("book.pdf", [GIVENS, GIVENS])
    marks = {"a": "1 --set r1c4=4", "b": "2 --set r1c5=3", "c": "2 --set r1c7=8"}
    for name, options in marks.items():
        options = f"--json --no-image --pages {options}".split()
        Path(name).write_text(cli("solve", "./" * (name == "b") + "book.pdf", *options).out)
    result = cli("solve", "--from", "a", "--from", "b", "--from", "c", "--json", "--no-image")
    assert [page["puzzles"][0]["givens"][:7] for page in result.pages] == ["7124.6.", "712..68"]


def test_matching_looks_at_each_saved_source_once(monkeypatch):
    page = sudoku_lens.Page(puzzles=(sudoku_lens.solve_grid(GIVENS),))
    names = [f"{k}.png" for k in range(200)]
    lines = (json.dumps(replace(page, source=f"old/{n}", digest=n).to_dict()) for n in names)
    Path("r.jsonl").write_text("\n".join(lines))
    calls, abspath = [], os.path.abspath
    monkeypatch.setattr(os.path, "abspath", lambda path: calls.append(path) or abspath(path))
    results = saved.Saved(["r.jsonl"])
    for name in names:
        document = inputs.Document(name, Path(name), name, "PNG")
        assert results.pages_of(document, name, AUTO)[1].digest == name
    assert len(calls) <= 3 * len(names)


def book_of_keys():
    lines = [
        "puzzle,solution",
        f"{GIVENS},{grid.put(SOLUTION, 3, '1')}",
        f"{SAMPLE_GIVENS},{OTHER_SOLUTION[:80]}",
        f"{GIVENS[::-1]},{SOLUTION[::-1]}",
        f"{GIVENS[:80]},{SOLUTION}",
    ]
    Path("keys.csv").write_text("\n".join(lines))
    return ["keys.csv"], ["wrong_key", "wrong_key", "duplicate", "unread"]


def single_pages():
    for name, digits in ("a.png", GIVENS), ("b.png", SAMPLE_GIVENS), ("c.png", SOLUTION):
        picture(digits).save(name)
    return ["a.png", "b.png", "c.png"], ["no_key"]


def two_books():
    save_book("a.pdf", [GIVENS, grid.put(SOLUTION, 3, "1")])
    save_book("b.pdf", [SAMPLE_GIVENS, None])
    return ["a.pdf", "b.pdf"], ["wrong_key", "no_key"]


@pytest.mark.parametrize("book", [book_of_keys, single_pages, two_books])
def test_one_audit_serves_every_door(cli, client, book):
    names, codes = book()

    def printed_by(*arguments):
        return [f for audit in cli("audit", *arguments, "--json").pages for f in audit["findings"]]

    findings = printed_by(*names)
    assert [finding["code"] for finding in findings] == codes

    pages = list(sudoku_lens.solve_pages(names, jobs=0))
    assert sudoku_lens.audit(pages).to_dict()["findings"] == findings

    for command in "solve", "check":
        Path("r.jsonl").write_text(cli(command, *names, "--json", "--no-image").out)
        assert printed_by("--from", "r.jsonl") == findings

    files = [held(client, name, Path(name).read_bytes()) for name in names]
    read = client.post("page/book", json={"files": files})
    sheets = [line["sheet"] for line in map(json.loads, read.text.splitlines()) if "sheet" in line]
    listed = client.post("page/review", json={"files": files, "sheets": sheets}).json()["findings"]
    assert [each["text"] for each in listed] == [finding["message"] for finding in findings]
    for each in listed:  # each opens a puzzle that is there
        assert each["sheet"] is None or each["position"] < len(sheets[each["sheet"]]["slots"])


def test_a_key_of_the_wrong_length_is_told_by_its_line(cli):
    book_of_keys()
    assert "The key on line 3 has 80 digits, not 81." in cli("audit", "keys.csv").out


@pytest.mark.parametrize("command", ["check", "hint", "rate"])
def test_a_key_gives_no_answer_away(cli, command):
    Path("p.csv").write_text(f"{GIVENS},{SOLUTION}")
    assert SOLUTION not in cli(command, "p.csv", "--json").out
