"""What the page saves of one file or of several, asked for as the page asks."""

import io
import json
from functools import cache
from zipfile import ZipFile

import pikepdf
import pytest
from PIL import Image

import sudoku_lens
from tests.files.support import encoded, save_cbz
from tests.support import GIVENS, SOLUTION, held, picture

BLANK = Image.new("RGB", (80, 40), "white")
PDF, ZIP = "application/pdf", "application/zip"


@cache
def content(kind):
    """A book has a blank page and then the puzzle."""
    puzzle = picture(pitch=30)
    if kind == "txt":
        return GIVENS.encode()
    if kind == "cbz":
        pages = {"1.png": encoded(BLANK, "PNG"), "2.png": encoded(puzzle, "PNG")}
        return save_cbz(io.BytesIO(), pages).getvalue()
    if kind in ("pdf", "tiff"):
        return encoded(BLANK, kind, save_all=True, append_images=[puzzle], resolution=200)
    return encoded(puzzle, kind)


@cache
def pages_of(kind):
    return list(sudoku_lens.solve_pages(content(kind), jobs=0))


@pytest.fixture
def save(client):
    def post(wanted, *names, mode="solve", first=1, data=None, **sheet):
        kinds = [name.rpartition(".")[2] for name in names]
        contents = [data or content(kinds[0]), *map(content, kinds[1:])]
        sheets = [
            {"file": file, "number": page.page, "digest": page.digest}
            | {"slots": [{"puzzle": each.to_dict()} for each in page.puzzles]}
            | sheet
            for file, kind in enumerate(kinds)
            for page in pages_of(kind)[first - 1 :]
        ]
        files = [held(client, *file) for file in zip(names, contents, strict=True)]
        work = {"files": files, "sheets": sheets, "mode": mode, "wanted": wanted}
        reply = client.post("page/save", content=json.dumps(work))
        return reply.headers["content-type"].partition(";")[0], reply.content

    return post


def answers(data):
    """For each page, whether its grid is full, or None."""
    pages = sudoku_lens.solve_pages(data, jobs=0)
    return [
        next((sudoku_lens.check(p).remaining == 0 for p in page.puzzles), None) for page in pages
    ]


@pytest.mark.parametrize(
    ("name", "first", "media_type", "pages"),
    [
        ("a.png", 1, "image/jpeg", [True]),
        ("a.txt", 1, "image/png", [True]),
        ("a.cbz", 2, "image/jpeg", [True]),
        ("a.tiff", 2, "image/jpeg", [True]),
        ("a.pdf", 2, PDF, [None, True]),
    ],
)
def test_one_page_is_saved_with_its_answers(save, name, first, media_type, pages):
    kind, data = save("picture", name, first=first)
    assert (kind, answers(data)) == (media_type, pages)


@pytest.mark.parametrize("wanted", ["picture", "files"])
def test_a_checked_page_is_saved_without_them(save, wanted):
    assert answers(save(wanted, "a.png", mode="check")[1]) == [False]


@pytest.mark.parametrize(
    ("name", "media_type", "pages"),
    [
        ("a.bmp", "image/png", [True]),
        ("a.txt", PDF, [True]),
        ("a.cbz", "application/vnd.comicbook+zip", [None, True]),
        ("a.tiff", "image/tiff", [None, True]),
    ],
)
def test_one_file_is_saved_in_its_own_format(save, name, media_type, pages):
    kind, data = save("files", name)
    assert (kind, answers(data)) == (media_type, pages)


def test_files_of_every_kind_are_joined_in_order_and_pictures_fill_a_page(save):
    kind, data = save("book", "a.cbz", "b.txt", "c.tiff", "d.pdf")
    with pikepdf.open(io.BytesIO(data)) as book:
        sizes = [[round(float(side)) for side in page.mediabox[2:]] for page in book.pages]
    assert (kind, len(sizes)) == (PDF, 7)
    assert sizes[:2] == sizes[3:5] == [[842, 421], [842, 842]]
    assert answers(save("book", "a.png")[1]) == [True]


def test_separate_files_are_named_as_the_command_names_them(save):
    kind, data = save("files", "in/a.png", "in\\A.bmp", "a.png", "b.txt", mode="check")
    names = ["a.checked.png", "A-2.checked.png", "a-3.checked.png", "b.checked.pdf"]
    assert (kind, ZipFile(io.BytesIO(data)).namelist()) == (ZIP, names)


@pytest.mark.parametrize(
    ("feature", "media_type"),
    [("nothing", PDF), ("no bookmarks", PDF), ("labels", ZIP), ("protection", ZIP)],
)
def test_a_pdf_is_joined_to_others_only_if_it_loses_nothing(save, feature, media_type):
    with pikepdf.open(io.BytesIO(content("pdf"))) as pdf:
        pdf.Root.Lang = "en"
        if feature == "no bookmarks":
            pdf.Root.Outlines = pikepdf.Dictionary(Type=pikepdf.Name.Outlines, Count=0)
        if feature == "labels":
            pdf.Root.PageLabels = pikepdf.Dictionary(Nums=[])
        encryption = feature == "protection" and pikepdf.Encryption(owner="b")
        pdf.save(file := io.BytesIO(), encryption=encryption)
    assert save("book", "a.pdf", "b.png", data=file.getvalue(), slots=[])[0] == media_type
    assert save("book", "a.pdf", data=file.getvalue(), slots=[])[0] == PDF


def test_a_book_of_which_nothing_was_read_has_only_a_report(save):
    error = {"code": "damaged", "message": "Torn across."}
    assert b"nothing to save" in save("book", "a.png", error=error, slots=[])[1]
    kind, report = save("report", "a.png", error=error, slots=[])
    assert (kind, b"Torn across." in report) == ("text/html", True)


@pytest.mark.parametrize("name", ["a.png", "a.tiff", "a.pdf"])
def test_a_report_shows_crops_only_of_the_file_that_was_read(save, name):
    [puzzle] = pages_of(name[2:])[-1].puzzles
    doubted = puzzle.to_dict() | {"status": "unsure", "solution": None, "doubtful": ["r1c1"]}

    def has_crops(puzzle, **sheet):
        last = len(pages_of(name[2:]))
        return (
            b"data:image/jpeg"
            in save("report", name, first=last, slots=[{"puzzle": puzzle}], **sheet)[1]
        )

    assert has_crops(doubted, digest="of a copy")
    assert not has_crops(doubted | {"givens": SOLUTION[::-1]}, digest="of another")
