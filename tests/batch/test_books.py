import os
from pathlib import Path

from PIL import Image

from sudoku_lens import grid
from tests.support import GIVENS, SAMPLE_GIVENS, SOLUTION, picture, save_book


def givens(result):
    return [[puzzle["givens"] for puzzle in page["puzzles"]] for page in result.pages]


def test_a_tiff_keeps_its_pages(cli):
    save_book("book.tif", [GIVENS, None, SAMPLE_GIVENS])
    result = cli("solve", "book.tif", "--pages", "1-2", "--json")
    assert (result.status, givens(result)) == (0, [[GIVENS], []])
    again = cli("solve", "book.solved.tif", "--json", "--no-image")
    assert givens(again) == [[SOLUTION], [], [SAMPLE_GIVENS]]
    assert sorted(os.listdir()) == ["book.solved.tif", "book.tif"]


def test_a_folder_keeps_its_form_and_ignores_what_is_not_a_page(cli):
    Path("part2").mkdir()
    for name in ("page10.png", "page2.png", "part2/page1.png"):
        picture().save(name)
    Image.new("RGB", (300, 300), "white").save("cover.png")
    for junk in (".DS_Store", "._page2.png", "Thumbs.db", "notes.txt"):
        Path(junk).write_bytes(b"\0junk")
    for _ in range(2):  # the second run meets the first one's output
        result = cli("solve", ".", "--json", "--export", "all.sdm")
        assert result.status == 0
        assert [Path(page["output"]).as_posix() for page in result.pages] == [
            f"solved/{name}.solved.png" for name in ("cover", "page2", "page10", "part2/page1")
        ]
    [third] = cli("solve", ".", "--pages", "3", "--json", "--no-image", "--export", "all.sdm").pages
    assert third["source"].endswith("page10.png")


def test_corrections_after_a_review_need_no_reading(cli, monkeypatch):
    save_book("book.pdf", [GIVENS, grid.put(GIVENS, 8, "7")])
    first = cli("solve", "book.pdf", "--json")
    assert first.status == 1
    Path("results.jsonl").write_text(first.out, "utf-16")  # as PowerShell saves it
    monkeypatch.setenv("PATH", "")  # so that reading with Tesseract would fail
    options = "--from results.jsonl --set p2:1:r1c9=. --ocr tesseract --json"
    second = cli("solve", "book.pdf", *options.split())
    assert (second.status, givens(second)) == (0, [[GIVENS], [GIVENS]])
    assert second.pages[0] == first.pages[0]
    Path("results.jsonl").write_text(first.out[:-20])
    assert "Line 2" in cli("solve", "--from", "results.jsonl").err
