"""The ways in, by file, text and link, and that none is a dead end."""

import json
from urllib.parse import quote

from playwright.sync_api import expect

from sudoku_lens.puzzle import grid
from tests.support import GIVENS, SAMPLE_GIVENS, SOLUTION, picture, typed
from tests.web.user import side_by_side

KILLER, KILLERS_SOLUTION = typed("killer")


def test_a_page_opens_on_its_readable_puzzle(user):
    half = "".join(digit if cell % 9 > 3 else "." for cell, digit in enumerate(GIVENS))
    user.open(side_by_side(half, SAMPLE_GIVENS))
    user.has_on("Puzzle 2")
    user.sees("No mistakes")


def test_an_answer_key_is_named_and_does_not_open_first(user):
    user.open(side_by_side(SOLUTION, grid.put(GIVENS, 3, "1")))  # which has no solution
    user.has_on("Puzzle 2")
    user.press("Answer key 1")
    user.sees("Already complete")


def test_a_killers_link_is_short_and_back_returns_to_the_same_work(visit):
    sender = visit()
    sender.drop(event="paste", text=json.dumps(KILLER))
    link, sums = sender.copies("Copy a link"), sender.drawn(".sum")
    assert len(link) < 400

    user = visit()
    user.type_in(GIVENS)
    user.page.goto(link)
    expect(user.cells("cage of")).to_have_count(81)
    assert user.drawn(".sum") == sums
    user.write(0, KILLERS_SOLUTION[0], "Leave")
    user.page.go_back()
    user.finds(0, "your")
    user.page.go_back()
    user.finds(0, "printed 7")
    again = visit(beside=user, url=link)
    again.finds(0, "your")

    sender.press("Leave")
    sender.type_in(link)
    assert sender.drawn(".sum") == sums
    assert sender.saves().name == "puzzle.checked.png"
    visit(url=link[:-30]).is_told("This link is cut off")


def test_a_link_that_the_last_release_made_still_opens(visit, carrier):
    user = visit(url=f"{carrier.url}#puzzle={quote(json.dumps(KILLER))}")
    user.sees("No mistakes")


def test_a_classics_link_is_to_a_solver_and_can_be_pasted_back(user):
    user.type_in(GIVENS)
    link = user.copies("Copy a link")
    user.press("Leave")
    user.drop(event="paste", text=link)
    assert ("sudokuwiki" in link, len(user.drawn())) == (True, len(grid.filled(GIVENS)))


def test_an_error_in_typed_text_speaks_of_it_and_leaves_it_to_be_mended(user):
    user.type_in(GIVENS[:-1])
    user.is_told("Line 1 has 80 cells: type 9 rows of 9 cells")
    expect(user.page.get_by_role("alert")).not_to_contain_text("puzzle.txt")
    user.reload()
    expect(user.page.get_by_role("textbox")).to_have_value(GIVENS[:-1])


def test_a_bad_file_is_named_as_text(user):
    user.open({"name": "<b>cut.jpg", "mimeType": "image/jpeg", "buffer": b"\xff\xd8\xff\xe0"})
    user.is_told("Could not read <b>cut.jpg")
    user.is_told("cut off or damaged")
    user.type_in(GIVENS)
    expect(user.page.get_by_role("alert")).to_be_hidden()


def test_a_picture_chosen_while_desk_is_away_is_tried_again(user, carrier):
    picture().save("p.png")
    with carrier.absent():
        user.open("p.png")
        user.is_told("Sudoku Lens is not answering")
    user.press("Try again")
    user.sees("No mistakes")
