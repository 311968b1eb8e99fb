"""A book's own numbers, from its text layer and from its scan, through every door."""

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np
import pikepdf
import pytest
from PIL import Image

import sudoku_lens
from sudoku_lens.desk import photo
from sudoku_lens.files.pdf import reading
from sudoku_lens.vision import numerals
from sudoku_lens.vision.numerals import spelling
from sudoku_lens.vision.numerals.wording import digits_in
from tools.synth import book, puzzles

PUZZLES, KEYS = zip(*(puzzles.puzzle(np.random.default_rng(k), 40) for k in range(4)), strict=True)
PLAIN = book.Design(paper=(420, 595), keys=(2, 2), first=98, head="Volume 2")
NUMBERS = ["98", "99", "100", "101"]
DESIGNS = {
    "stars": replace(PLAIN, remark="*"),
    "below": replace(PLAIN, place="below centre", label="Puzzle #{n} - {grade}", remark="Rank 3"),
    "beside": replace(PLAIN, place="left", label="{n}", remark="Solution on page {key_page}"),
    "badge": replace(PLAIN, label="{n}", badge=True, remark="{clues} clues"),
    "one a page": replace(PLAIN, puzzles=(1, 1), label="Teaser {n}", remark="Level {level}"),
    "sections": replace(PLAIN, puzzles=(1, 2), first=1, section=2, noughts=3, place="above outer"),
    "none": replace(PLAIN, puzzles=(1, 1), label="", remark="Time: ______"),
}


def made(plan=PLAIN, keys=(), scanned=False):
    book.typeset(plan, PUZZLES, keys, path := Path("book.pdf"))
    if scanned:
        book.scan(np.random.default_rng(1), path, path)
    return path


def numbers(path):
    return [p.number for page in sudoku_lens.solve_pages(path, jobs=0) for p in page.puzzles]


@pytest.mark.parametrize("scanned", [False, True])
@pytest.mark.parametrize("plan", DESIGNS.values(), ids=DESIGNS)
def test_numbers_are_read_in_every_design(plan, scanned):
    assert numbers(made(plan, scanned=scanned)) == [plan.number(k) for k in range(4)]


@pytest.mark.parametrize(("scanned", "turn"), [(False, 90), (False, 180), (True, 270)])
def test_a_turned_page_has_its_numbers_and_typeset_ones_need_no_network(scanned, turn, monkeypatch):
    with pikepdf.open(made(scanned=scanned)) as pdf:
        pdf.pages[0].Rotate = turn
        pdf.save("turned.pdf")
    if not scanned:
        monkeypatch.delattr(numerals, "scanned_lines")
    assert numbers("turned.pdf") == NUMBERS


def test_a_scanners_dark_edge_and_a_picture_swallow_no_number():
    page = reading.load(str(made()), 1).rgb.copy()
    page[200:, :25] = page[215:315, 330:420] = 30
    assert [each.number for each in sudoku_lens.solve_image(page).puzzles] == NUMBERS


def test_hidden_text_is_not_believed():
    with pikepdf.open(made()) as pdf:
        content = pdf.pages[0].Contents.read_bytes()
        pdf.pages[0].Contents.write(
            content.replace(b"/F 1 Tf", b"/F 1 Tf 3 Tr").replace(b"ET", b"0 Tr ET")
        )
        pdf.save("hidden.pdf")
    assert numbers("hidden.pdf") == [None] * 4


def test_a_lone_picture_is_numbered_only_if_it_has_several_grids(cli, monkeypatch):
    several = reading.load(str(made()), 1).rgb
    assert [each.number for each in sudoku_lens.solve_image(several).puzzles] == NUMBERS
    path = str(made(replace(PLAIN, puzzles=(1, 1))))
    for page in 1, 2:
        Image.fromarray(reading.load(path, page).rgb).save(f"{page}.png")
    assert numbers(["1.png", "2.png"]) == NUMBERS[:2]
    assert cli("audit", "1.png", "--json").pages[0]["puzzles"][0]["number"] == "98"
    monkeypatch.delattr(photo, "with_numerals")
    assert [sudoku_lens.solve_image("1.png").puzzles[0].number, *numbers("1.png")] == [None] * 2


def test_every_door_finds_a_swap_and_names_it_as_the_book_does(cli):
    path = made(keys=[KEYS[k] for k in (0, 2, 1, 3)], scanned=True)
    Path("saved.jsonl").write_text(cli("solve", path, "--json", "--no-image").out)
    [printed] = cli("audit", path, "--from", "saved.jsonl", "--json", "--export", "a.csv").pages
    assert [(f["code"], f["page"], f["number"]) for f in printed["findings"]] == [
        ("swapped_key", 2, "99"),
        ("swapped_key", 2, "100"),
    ]
    assert "No. 99, but belongs to page 1, grid 3, No. 100" in printed["findings"][0]["message"]
    assert sudoku_lens.audit(sudoku_lens.solve_pages(str(path), jobs=0)).to_dict() == printed
    rows = csv.DictReader(Path("a.csv").read_text().splitlines())
    assert [row["number"] for row in rows] == [p["number"] for p in printed["puzzles"]] == NUMBERS
    assert "page 2, grid 2, No. 99: Swapped key" in cli("audit", path, "--from", "saved.jsonl").out


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("no. 41  easy", {"41": "word"}),
        ("hard #7, solution on page 90", {"7": "word"}),
        ("12. easy", {"12": "alone"}),
        ("12 / 250", {"12": "alone", "250": "none"}),
        ("medium - 12", {"12": "word"}),
        ("- 12 -", {"12": "alone"}),
        ("answer to 5", {"5": "none"}),
        ("puzzle 3 of 200", {"3": "word"}),
        ("sudoku 9x9, 28 clues, 4.5.2026 at 10:30", {}),
        ("puzzles 1-4, volume 2, isbn 9781234567897", {}),
    ],
)
def test_the_words_round_some_digits_say_what_they_are(line, found):
    assert {digits[0]: cue for digits, cue in digits_in(line)} == found


def test_a_doubtful_digit_gives_both_readings_and_a_pause_parts_two_alike():
    columns = np.zeros((5, 10))
    columns[[0, 1, 3], 1], columns[4, [3, 8]] = 1, (0.7, 0.3)
    assert dict(spelling._readings(columns)) == pytest.approx({"113": 0.7, "118": 0.3}, abs=0.002)
