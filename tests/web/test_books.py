"""Books in the page, from the first finding to the saved file."""

import re
from pathlib import Path
from zipfile import ZipFile

import pikepdf
import psutil
import pypdfium2
import pytest
from playwright.sync_api import expect

import sudoku_lens
from sudoku_lens.puzzle import grid
from tests.files.support import holds_a_position, located, save_cbz
from tests.support import (
    GIVENS,
    SAMPLE_GIVENS,
    SOLUTION,
    picture,
    posix_only,
    save_book,
)
from tests.web.carriers import only
from tests.web.user import side_by_side

MISPRINT = grid.put(GIVENS, 0, "1")


def digits(path):
    pages = sudoku_lens.solve_pages(path, jobs=0)
    return [grid.merge(p.givens, p.entries) for page in pages for p in page.puzzles]


@only("http")
def test_a_book_is_finished_in_the_page_and_sent_once(user, carrier):
    pages = [
        picture(MISPRINT),
        picture(SAMPLE_GIVENS, thin=0, thick=0, border=0),
        picture(SOLUTION),
    ]
    pages[0].save("book.pdf", save_all=True, append_images=pages[1:])
    carrier.overlook_grids(user, page=2)
    sent = []
    user.page.on("request", lambda request: request.method == "PUT" and sent.append(request))
    user.open("book.pdf", mode="Solve")
    user.sees("1 finding")
    user.press("No solution", "Correct the print")
    user.write(0, "7", "Leave")
    user.sees("No findings")
    user.press("page 2")
    user.place_corners()
    user.press("Leave")
    user.reload()
    expect(user.button("No key")).to_contain_text("page 2")
    summary = user.page.get_by_role("status").inner_text().split("Checked: ")[1]
    assert summary.endswith("1 with a key. 1 finding.")
    report = user.saves("Save the report").read_text()
    assert (summary in report, "Changed r1c1 from 1 to 7." in report) == (True, True)
    expect(user.page.locator("#corrected li")).to_have_text("page 1 Changed r1c1 from 1 to 7.")
    solutions = [
        sudoku_lens.solve_grid(each).solution for each in (GIVENS, SAMPLE_GIVENS, SOLUTION)
    ]
    saved = user.saves("Save the solved PDF")
    assert (saved.name, digits(saved), len(sent)) == ("book.solved.pdf", solutions, 1)
    written = pypdfium2.PdfDocument(saved)[1].get_textpage().get_text_range()
    assert len(re.findall(r"\d", written)) == SAMPLE_GIVENS.count(".")


@only("http")
def test_a_wrong_key_rings_its_misprint_and_stands_beside_its_puzzle(anyone):
    anyone.open(save_book("book.pdf", [GIVENS, grid.put(SOLUTION, 40, "1")]))
    anyone.press("Wrong key")
    anyone.sees("r5c5")
    expect(anyone.cells(re.compile("finding|clashes"))).to_have_count(1)
    anyone.finds(40, f"printed 1, named by the finding, should be {SOLUTION[40]}")
    assert anyone.drawn(".aside") == {40: SOLUTION[40]}
    assert anyone.drawn(board="#other-board") == {c: GIVENS[c] for c in grid.filled(GIVENS)}
    for board in "#board", "#other-board":
        expect(anyone.page.locator(f"{board} .cells")).to_be_in_viewport(ratio=1)
    anyone.press("Put it right")
    anyone.sees("Mended")
    anyone.press("Leave")
    anyone.sees("No findings")


def test_a_key_that_was_typed_beside_its_puzzle_is_ringed_and_the_puzzle_is_not(user):
    lines = [f"{GIVENS},{grid.put(SOLUTION, 40, '1')}", SAMPLE_GIVENS]
    user.type_in("\n".join(lines))
    user.press("Wrong key")
    assert (user.drawn(".aside", "#other-board"), user.drawn(".aside")) == ({40: SOLUTION[40]}, {})
    expect(user.button("Put it right")).to_be_hidden()


def test_findings_are_gone_through_in_the_editor_and_the_list_keeps_its_place(anyone):
    faulty = [
        grid.put(GIVENS, cell, GIVENS[cell - 1]) for cell in range(1, 81) if GIVENS[cell - 1] != "."
    ]
    anyone.type_in("\n".join(faulty[:14]))
    findings, count = anyone.page.locator("#findings button"), anyone.page.locator("#finding-count")
    total = findings.count()
    findings.nth(total - 2).scroll_into_view_if_needed()
    anyone.page.evaluate("addEventListener('click', () => { window.left = scrollY }, true)")
    anyone.tap(findings.nth(total - 2))
    top = anyone.page.evaluate("left")
    anyone.reload()
    expect(count).to_contain_text(f"{total - 1} of {total}: ")
    anyone.sees("The givens clash")
    anyone.press("Next finding")
    expect(anyone.button("Next finding")).to_be_disabled()
    anyone.press("Previous finding", "Previous finding")
    expect(count).to_contain_text(f"{total - 2} of {total}: ")
    anyone.press("Leave")
    assert anyone.page.evaluate("scrollY") == top > 0
    expect(findings.nth(total - 2)).to_be_focused()


@only("http")
def test_not_read_opens_that_grid_and_not_its_neighbour(user):
    # The edge of the page cuts the second off.
    user.open(side_by_side(GIVENS, SAMPLE_GIVENS, "page.pdf", width=900))
    user.press("Not read")
    user.sees("is cut off")
    box = user.picture_box()
    x, _ = user.middle(user.page.locator("#outline"))
    assert (x - box["x"]) / box["width"] > 550 / 900


@only("http")
def test_a_pdf_of_one_page_is_audited_and_its_key_is_no_puzzle(user):
    user.open(side_by_side(GIVENS, grid.put(SOLUTION, 40, "1"), "page.pdf"))
    user.sees("1 finding")
    expect(user.button("Wrong key")).to_be_visible()
    user.sees("Read: 1 page, 1 puzzle (1 solved), 1 answer key")


@only("http")
def test_pages_that_were_not_come_to_can_be_tried_again(user):
    def cut_short(route):
        """As if the server had stopped after one page."""
        reply = route.fetch()
        lines = reply.text().splitlines(keepends=True)
        route.fulfill(response=reply, body="".join(lines[:2]))

    user.page.route("**/page/book", cut_short)
    user.open(save_book("book.pdf", [GIVENS, SAMPLE_GIVENS, SOLUTION]))
    user.page.unroute_all()
    user.reload()
    expect(user.page.locator("#stopped")).to_contain_text("2 pages not read yet")
    user.press("Try again")
    user.reload()
    expect(user.page.locator("#pages li")).to_have_text(["page 1", "page 2", "page 3"])
    expect(user.button("Try again")).to_be_hidden()


@only("http")
def test_a_page_whose_picture_took_too_long_can_be_tried_again(user):
    late = {"error": {"code": "timeout", "message": "Gave up after 120 s."}}
    user.open(save_book("book.pdf", [GIVENS, SOLUTION]))
    user.page.route("**/page/look", lambda route: route.fulfill(status=422, json=late))
    user.press("page 2")
    user.is_told("Gave up")
    user.page.unroute_all()
    user.press("Try again")
    user.sees_photo()


@only("http")
def test_a_busy_server_can_be_tried_again(user):
    busy = {"error": {"code": "busy", "message": "Sudoku Lens is busy."}}
    user.page.route("**/page/book", lambda route: route.fulfill(status=503, json=busy))
    user.open(save_book("book.pdf", [GIVENS, SOLUTION]))
    user.is_told("Busy")
    user.page.unroute_all()
    user.press("Try again")
    user.sees("No findings")


@only("http")
def test_a_pdf_under_check_comes_back_without_answers(user):
    user.open(save_book("book.pdf", [GIVENS, SAMPLE_GIVENS]))
    assert digits(user.saves("Save the checked PDF")) == [GIVENS, SAMPLE_GIVENS]
    user.press("page 1")
    assert user.drawn() == {}


@pytest.mark.parametrize("form", ["tiff", "files"])
@only("http")
def test_several_pages_or_files_are_a_book(user, form):
    if form == "tiff":
        user.open(save_book("book.tif", [GIVENS, SAMPLE_GIVENS]), mode="Solve")
    else:
        picture(GIVENS).save("page 9.png")
        user.press("Solve")
        user.drop(save_book("page 10.pdf", [SAMPLE_GIVENS]), "page 9.png")
    user.sees("2 pages, 2 puzzles (2 solved)")
    solutions = [SOLUTION, sudoku_lens.solve_grid(SAMPLE_GIVENS).solution]
    assert digits(user.saves("Save the solved PDF")) == solutions
    user.press("page 2" if form == "tiff" else "page 10.pdf")
    expect(user.cells("printed")).to_have_count(len(grid.filled(SAMPLE_GIVENS)))


def save_with(feature, path):
    with pikepdf.open(save_book("plain.pdf", [GIVENS, SAMPLE_GIVENS])) as pdf:
        if feature == "bookmarks":
            with pdf.open_outline() as outline:
                outline.root.append(pikepdf.OutlineItem("Second", 1))
        if feature == "form":
            field = pikepdf.Dictionary(FT=pikepdf.Name.Tx, T="name", V="Ada")
            pdf.Root.AcroForm = pikepdf.Dictionary(Fields=[pdf.make_indirect(field)])
        pdf.save(path, encryption=feature == "protection" and pikepdf.Encryption(owner="b"))
    return path


def features(path):
    with pikepdf.open(path) as pdf:
        held = {"bookmarks": "/Outlines" in pdf.Root, "form": "/AcroForm" in pdf.Root}
        return [name for name, has in (held | {"protection": pdf.is_encrypted}).items() if has]


@pytest.mark.parametrize("feature", ["bookmarks", "form", "protection"])
@only("http")
def test_a_pdf_keeps_what_it_has_alone_or_among_other_files(user, feature):
    user.open(save_with(feature, "a.pdf"), mode="Solve")
    expect(user.button("Save in the original format")).to_be_hidden()
    assert features(user.saves("Save the solved PDF")) == [feature]

    Path("b.jpg").write_bytes(located(picture()))
    user.drop("a.pdf", "b.jpg")
    user.sees("3 pages")
    saved = user.saves("Save the solved PDF")
    user.is_told("Saved as separate files")
    with ZipFile(saved) as archive:
        assert (saved.name, archive.namelist()) == (
            "a.solved.zip",
            ["a.solved.pdf", "b.solved.jpg"],
        )
        archive.extractall("saved")
    assert features("saved/a.solved.pdf") == [feature]
    assert digits(["saved/a.solved.pdf", "saved/b.solved.jpg"])[::2] == [SOLUTION] * 2
    assert not holds_a_position(saved.read_bytes())


@pytest.mark.parametrize("name", ["book.tif", "book.cbz"])
@only("http")
def test_a_tiff_or_cbz_is_saved_as_the_command_saves_it(user, cli, name):
    if name == "book.cbz":
        save_cbz(name, {"1.jpg": located(picture()), "2.jpg": located(picture(SOLUTION))})
    else:
        save_book(name, [GIVENS, SOLUTION])
    cli("solve", name, "-o", "command/", "--jobs", "1")
    user.open(name, mode="Solve")
    saved = user.saves("Save in the original format")
    assert saved.read_bytes() == Path("command", saved.name).read_bytes()
    assert not holds_a_position(user.saves("Save the solved PDF").read_bytes())


@posix_only
@only("http")
def test_cancelling_stops_a_book_in_mid_page_so_that_the_next_is_read(user, carrier):
    user.open(save_book("long.pdf", [GIVENS] * 200), wait=False)
    expect(user.page.locator("#waiting")).to_contain_text(re.compile(r"[1-9]\d* of 200"))
    workers = psutil.Process(carrier.pid).children()
    for worker in workers:
        worker.suspend()  # as if their pages took for ever
    user.press("Cancel")
    user.open(save_book("short.pdf", [GIVENS, SAMPLE_GIVENS]))
    user.sees("2 pages")
    assert psutil.wait_procs(workers, 30)[1] == []
