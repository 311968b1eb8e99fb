"""A tap is never lost: it is drawn and stored at once, and no tab or file takes it away."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect

from sudoku_lens.puzzle import grid
from tests.support import GIVENS, SAMPLE_GIVENS, SOLUTION, picture, save_book
from tests.web.carriers import only
from tests.web.user import PHONE, side_by_side

FIRST, SECOND, THIRD = [cell for cell in range(81) if GIVENS[cell] == "."][:3]
NOT_KEPT = "Your work is not being kept"
DEAF = "BroadcastChannel = class { postMessage() {} }"  # as a frozen tab is
IN_THE_NEXT_FRAME = """(cell) => {
    const note = () => requestAnimationFrame(() => {
        window.drawn = document.querySelectorAll("[role=gridcell]")[cell].innerText;
    });
    for (const type of ["click", "keydown"]) addEventListener(type, note, {capture: true});
}"""
FAILING_WRITES = """{
    const put = IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...kept) {
        if (window.failure) throw new DOMException("", window.failure);
        return put.apply(this, kept);
    };
}"""


def entries(user):
    return user.drawn(".entry")


def test_a_digit_is_drawn_in_the_next_frame_though_the_reply_takes_two_seconds(anyone, carrier):
    anyone.type_in(GIVENS)
    anyone.choose(FIRST)
    carrier.delay(anyone, 2)
    anyone.page.evaluate(IN_THE_NEXT_FRAME, FIRST)
    anyone.press("1", wait=False)
    anyone.page.wait_for_function("() => window.drawn !== undefined")
    assert anyone.page.evaluate("drawn") == "1"
    anyone.sees("Not checked yet")
    anyone.sees("1 mistake")


def test_digits_typed_while_desk_is_away_are_kept_and_judged_when_it_is_back(playing, carrier):
    with carrier.absent():
        playing.write(FIRST, "1", wait=False)
        playing.is_told("No connection")
        playing.write(SECOND, SOLUTION[SECOND], wait=False)
        assert entries(playing) == {FIRST: "1", SECOND: SOLUTION[SECOND]}
    playing.sees("1 mistake")
    expect(playing.page.get_by_role("alert")).to_be_hidden()
    playing.reload()  # The new server is sent the picture again.
    assert playing.drawn() == {FIRST: "1", SECOND: SOLUTION[SECOND]}


def test_a_digit_typed_just_before_leave_or_a_reload_is_kept(visit):
    user = visit(before=FAILING_WRITES)
    user.type_in(GIVENS)
    user.write(FIRST, "4", "Leave", wait=False)
    user.press("Typed classic puzzle")
    user.page.evaluate("window.failure = 'AbortError'")  # as if the page closed in mid-write
    user.write(SECOND, "3", wait=False)
    user.reload()
    assert entries(user) == {FIRST: "4", SECOND: "3"}
    user.page.wait_for_function("() => !localStorage.length")
    user.reload()
    assert entries(user) == {FIRST: "4", SECOND: "3"}


def test_reload_back_and_forward_keep_the_work_and_its_undo(playing):
    playing.write(FIRST, SOLUTION[FIRST], "Hint", "Tell me more")
    playing.reload()
    playing.has_on("Hint")
    playing.sees("Can you see its digit?")
    playing.page.go_back()
    expect(playing.button("p.png")).to_be_visible()
    playing.page.go_forward()
    playing.finds(FIRST, "your")
    playing.press("Undo")
    playing.finds(FIRST, "empty")


def test_a_second_tab_that_is_only_looked_at_costs_nothing(playing, visit):
    other = visit(beside=playing)
    other.press("p.png")
    playing.write(FIRST, "4")
    other.press("Solve", "Hint", "Tell me more", "Check", "Leave", "p.png")
    other.write(SECOND, "3")
    playing.finds(SECOND, "your 3")
    playing.reload()
    assert entries(playing) == entries(other) == {FIRST: "4", SECOND: "3"}


def test_a_tab_that_heard_nothing_catches_up_when_it_is_looked_at(playing, visit):
    frozen = visit(beside=playing, before=DEAF)
    frozen.press("p.png")
    playing.write(FIRST, "4")
    frozen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    frozen.finds(FIRST, "your 4")


@only("http")
def test_a_second_tab_does_not_cost_a_book_its_corrections(user, visit):
    user.open(save_book("book.pdf", [grid.put(GIVENS, 0, "1"), SOLUTION]))
    other = visit(beside=user)
    other.press("book.pdf")
    user.press("No solution", "Correct the print")
    user.write(0, "7", "Leave")
    other.press("Solve")
    other.reload()
    user.reload()
    for each in user, other:
        each.sees("No findings")


@pytest.mark.parametrize("hears", [True, False], ids=["awake", "frozen"])
def test_clear_all_asks_and_no_other_tab_undoes_it(playing, visit, hears):
    other = visit(beside=playing, before=None if hears else DEAF)
    other.press("p.png")
    playing.press("Leave", "Clear all", "Keep")
    expect(playing.button("p.png")).to_be_visible()
    playing.press("Clear all")
    playing.tap(playing.page.get_by_role("dialog").get_by_role("button", name="Delete"))
    expect(playing.button("p.png")).to_be_hidden()
    if not hears:
        other.write(FIRST, "4", wait=False)
    other.is_told("no longer kept")
    playing.page.go_back()
    playing.is_told("no longer kept")
    playing.reload()
    expect(playing.page.locator("#works li")).to_have_count(0)


def test_no_file_evicts_another_and_each_can_be_told_apart(playing):
    playing.write(FIRST, SOLUTION[FIRST])
    for cell in grid.filled(SAMPLE_GIVENS)[:6]:
        playing.drop(event="paste", text=grid.put(SAMPLE_GIVENS, cell, "."))
    playing.press("Leave")
    playing.reload()
    items = playing.page.locator("#works li")
    expect(items).to_have_count(7)
    expect(items.last).to_contain_text(re.compile(rf"p.png{GIVENS.count('.') - 1} cells left"))
    expect(items.last.locator("time")).to_contain_text(str(date.today().year))
    pictures = items.locator("img").evaluate_all("all => all.map(i => i.naturalWidth && i.src)")
    assert (len(set(pictures)), all(pictures)) == (7, True)
    playing.tap(items.first.get_by_role("button", name="Delete"))
    playing.tap(playing.page.get_by_role("dialog").get_by_role("button", name="Delete"))
    expect(items).to_have_count(6)
    playing.press("p.png")
    playing.finds(FIRST, "your")


@only("http")
def test_the_list_follows_another_tab_and_the_focus_stays_on_its_row(playing, visit):
    playing.press("Leave")
    row, names = playing.page.locator("#works .opener", has_text="p.png"), "#works b"
    other = visit(beside=playing)
    row.focus()
    other.drop(event="paste", text=SAMPLE_GIVENS)
    other.write(SAMPLE_GIVENS.index("."), "1")
    playing.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(playing.page.locator(names)).to_have_text(["Typed classic puzzle", "p.png"])
    expect(row).to_be_focused()
    other.press("Leave", "p.png")
    other.write(FIRST, SOLUTION[FIRST], "Leave")
    playing.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(playing.page.locator(names)).to_have_text(["p.png", "Typed classic puzzle"])
    expect(row).to_contain_text(f"{GIVENS.count('.') - 1} cells left")


def test_undo_and_redo_keep_to_the_puzzle_in_view(user):
    user.open(side_by_side(GIVENS, SAMPLE_GIVENS))
    user.write(FIRST, "4", "Puzzle 2")
    expect(user.button("Undo")).to_be_disabled()
    user.write(SAMPLE_GIVENS.index("."), "1", "Puzzle 1", "Undo")
    assert (entries(user), user.selected()) == ({}, FIRST)
    expect(user.button("Undo")).to_be_disabled()
    user.press("Redo")
    assert entries(user) == {FIRST: "4"}
    user.press("Puzzle 2")
    assert entries(user) == {SAMPLE_GIVENS.index("."): "1"}


def test_back_to_what_was_read_can_be_undone(playing):
    playing.write(FIRST, "1", "More", "Back to what was read")
    playing.finds(FIRST, "empty$")
    playing.press("Undo")
    playing.finds(FIRST, "your 1, wrong")


def test_a_connection_that_is_closed_is_opened_again(visit):
    remembering = """{
        const open = IDBFactory.prototype.open;
        IDBFactory.prototype.open = function (...asked) {
            return window.opened = open.apply(this, asked);
        };
        Storage.prototype.setItem = () => {};
    }"""
    user = visit(before=remembering)
    user.type_in(GIVENS)
    user.page.evaluate("(window.first = opened).result.close()")
    user.write(FIRST, "4")
    user.page.wait_for_function("() => opened !== first && opened.readyState === 'done'")
    user.press("Leave")
    expect(user.button("Typed")).to_contain_text(f"{GIVENS.count('.') - 1} cells left")
    expect(user.page.get_by_role("alert")).to_be_hidden()
    user.reload()
    user.press("Typed")
    assert entries(user) == {FIRST: "4"}


def test_full_storage_is_said_and_the_work_is_kept_once_there_is_room(visit):
    user = visit(before=FAILING_WRITES)
    user.page.evaluate("window.failure = 'QuotaExceededError'")
    user.type_in(GIVENS)
    user.write(FIRST, "4", "Leave")
    user.is_told(f"{NOT_KEPT}. Its storage is full")
    user.press("Typed")
    user.page.evaluate("window.failure = null")
    user.write(SECOND, "3")
    expect(user.page.get_by_role("alert")).to_be_hidden()
    user.reload()
    assert entries(user) == {FIRST: "4", SECOND: "3"}


def test_a_private_window_that_refuses_files_keeps_a_picture(visit):
    refusing = """{
        const put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = function (value, key) {
            const parts = [value].flat().flatMap((each) => [each, ...Object.values(each)]);
            if (parts.some((part) => part instanceof Blob)) throw new DOMException();
            return put.call(this, value, key);
        };
    }"""
    user = visit(before=refusing)
    picture().save("p.png")
    user.open("p.png")
    user.reload()
    assert user.saves().name == "p.checked.jpg"


def test_with_storage_switched_off_the_page_says_so_and_works(visit):
    blocking = """for (const name of ["indexedDB", "localStorage", "sessionStorage"])
        Object.defineProperty(window, name, {get() { throw new DOMException() }})"""
    user = visit(PHONE, before=blocking)
    user.is_told(f"{NOT_KEPT}. Its storage is private or switched off")
    user.type_in(GIVENS)
    user.write(FIRST, "1", "Leave")
    user.drop(event="paste", text=SAMPLE_GIVENS)
    user.press("Leave")
    user.tap(user.button("Typed").last)
    user.finds(FIRST, "your 1, wrong")
    user.is_told(NOT_KEPT)


@only("http")
def test_an_install_that_could_not_reach_npm_says_so(user):
    user.page.route("**/libraries/*", lambda route: route.fulfill(status=404))
    user.reload()
    user.is_told("installed without reaching npm")
    user.type_in(GIVENS)
    user.sees("No mistakes")
