import csv
import json
from pathlib import Path

import sudoku_lens
from sudoku_lens import Page
from sudoku_lens.desk.publish import from_page
from sudoku_lens.files import export
from sudoku_lens.puzzle import grid
from tests.support import GIVENS, SOLUTION, save_book, typed

MISPRINT = grid.put(GIVENS, 8, "7")


def test_exports(cli):
    save_book("book.pdf", [GIVENS, SOLUTION])
    cli("solve", "book.pdf", "--no-image", "--export", "all.sdm")
    assert Path("all.sdm").read_text() == f"{GIVENS}\n"
    cli("solve", "book.pdf", "--no-image", "--export", "all.csv")
    assert cli("solve", "all.csv", "--all").out.split() == [SOLUTION, SOLUTION]


def test_csv_cells_stay_text_in_a_spreadsheet():
    page = Page(source="=1+1,.pdf", puzzles=(sudoku_lens.solve_grid(GIVENS),))
    with open("a.csv", "wb") as file:
        export.write([from_page(page)], file, ".csv")
    assert list(csv.reader(Path("a.csv").read_text().splitlines())) == [
        ["source", "page", "position", "status", "givens", "solution"],
        ["'=1+1,.pdf", "1", "1", "solved", GIVENS, f"'{SOLUTION}"],
    ]


def test_the_report_shows_what_needs_attention():
    pages = list(sudoku_lens.solve_pages(save_book("a&b.pdf", [GIVENS, MISPRINT]), jobs=0))
    pages += sudoku_lens.solve_pages("<script>.jpg")
    sudoku_lens.write_report(pages, "report.html")
    html = Path("report.html").read_text()
    assert "2 puzzles (1 solved, 1 unsolvable), 1 error" in html
    assert "No answer key fits" in html
    assert html.count("<img") == html.count('src="data:image/jpeg') == html.count("<table") == 2
    assert "--set p2:1:r1c1=7 --set p2:1:r1c9=7" in html
    assert "<script>" not in html
    assert "&lt;script&gt;.jpg" in html


def test_a_json_export_has_every_kind_and_reads_back_the_same(cli):
    kinds = [json.dumps(typed(kind)[0]) for kind in ("6x6", "even-odd", "killer", "samurai")]
    Path("r1c1 killer.txt").write_text("\n".join([*kinds, GIVENS, SOLUTION]))
    first = cli("solve", "r1c1 killer.txt", "--export", "all.jsonl", "--json").pages
    again = cli("solve", "all.jsonl", "--json").pages
    assert [page["puzzles"] for page in again] == [page["puzzles"] for page in first[:-1]]
