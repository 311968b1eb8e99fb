"""Work that release e5e9d06 kept in a browser opens whole."""

import re

import pytest
from playwright.sync_api import expect

import sudoku_lens
from tests.support import GIVENS
from tests.web import released
from tests.web.carriers import only


def holdings(labels):
    """What stands in each cell, as both releases say it."""
    return [re.search(r": (printed .|your .|empty)", label)[1] for label in labels]


def board(user):
    return holdings(user.page.get_by_role("gridcell").evaluate_all(released.LABELS))


@pytest.fixture
def earlier(visit, carrier):
    """A user with that release's page open, in a browser that has never had today's."""
    user = visit(url="about:blank")
    released.replay_in(user.page)
    user.page.goto(carrier.url)
    return user


@only("http")
def test_its_work_opens_with_every_change_and_every_undo(earlier, visit, carrier):
    seen = released.work_in(earlier.page)
    user = visit(beside=earlier, url="about:blank")
    earlier.page.close()
    user.page.goto(carrier.url)
    expect(user.page.locator("#works b")).to_have_text(["book.pdf", "puzzle.txt", "played.jpg"])
    expect(user.button("book.pdf")).to_contain_text("1 grid changed")

    user.press("played.jpg")
    assert len(user.drawn()) == 2  # The two entries stand on the photo.
    [saved] = sudoku_lens.solve_image(user.saves()).puzzles
    digits = "".join(re.sub(r"empty|.* ", "", each) or "." for each in holdings(seen["photo"][-1]))
    assert [a if a != "." else b for a, b in zip(saved.givens, digits, strict=True)] == [*digits]
    for labels in reversed(seen["photo"][1:]):
        assert board(user) == holdings(labels)
        user.press("Undo")
    assert board(user) == holdings(seen["photo"][0])
    expect(user.button("Undo")).to_be_disabled()

    user.press("Leave", "puzzle.txt")
    user.sees("No mistakes")
    user.write(3, "4")
    user.finds(3, "your 4, cage of 4")
    user.press("Undo", "Undo")
    user.sees("No solution")

    user.press("Leave", "book.pdf")
    user.tap(user.page.locator("#pages button").first)
    assert board(user) == holdings(seen["book"])
    user.press("Leave")
    assert user.saves("Save the checked PDF").name == "book.checked.pdf"


@only("http")
def test_its_open_tab_is_named_as_what_keeps_work_from_being_kept(earlier, visit):
    earlier.page.evaluate("import('./storage.js').then(storage => storage.list())")
    user = visit(beside=earlier)
    user.is_told("Close the other tabs that have an older Sudoku Lens")
    user.type_in(GIVENS)
    user.write(3, "4")
    earlier.page.close()
    expect(user.page.get_by_role("alert")).to_be_hidden()
    user.reload()
    user.finds(3, "your 4")
