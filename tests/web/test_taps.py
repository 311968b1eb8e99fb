"""A tap does what it shows, and nothing is spoiled by accident."""

import re

import pytest
from PIL import Image
from playwright.sync_api import expect

import sudoku_lens
from sudoku_lens.puzzle import grid
from tests.support import GIVENS, SAMPLES, SOLUTION, picture
from tests.web.user import DESKTOP, SCREENS

GREEN = re.compile(r"rgb\(0, 1[0-2]\d, [4-6]\d\)")
BLANK = GIVENS.index(".")
HALF_SOLVED = SAMPLES / "half-solved.jpg"
COVERED = """() => [...document.querySelectorAll("#controls button, [role=gridcell]")]
    .filter((each) => each.checkVisibility())
    .filter((each) => {
        const {x, y, width, height} = each.getBoundingClientRect();
        return !each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }).length"""


def read_back(path):
    [puzzle] = sudoku_lens.solve_image(path).puzzles
    return grid.merge(puzzle.givens, puzzle.entries)


def blotted(cells):
    image = picture()
    for row, column in (divmod(cell, 9) for cell in cells):
        left, top = 54 + 50 * column, 54 + 50 * row
        image.paste((60, 40, 40), (left, top, left + 42, top + 42))
    image.save("blotted.png")
    return "blotted.png"


@pytest.mark.parametrize("screen", SCREENS)
def test_the_words_the_board_and_the_keys_stay_in_view_and_in_place(visit, screen):
    user = visit(SCREENS[screen])
    picture().save("p.png")
    user.open("p.png", mode="Hint")
    parts = [user.page.locator(f"#{name}") for name in ("board", "status", "controls")]
    at_first = [part.bounding_box() for part in parts]
    user.write(80, SOLUTION[80], "Tell me more")
    assert [part.bounding_box() for part in parts] == at_first
    assert user.page.get_by_role("grid").bounding_box()["width"] > 250
    for part in parts:
        expect(part).to_be_in_viewport(ratio=0.99)
    user.page.wait_for_function(f"() => !({COVERED})()")


def test_a_clue_is_changed_only_on_purpose(anyone):
    anyone.type_in(GIVENS)
    anyone.write(BLANK, "4")
    anyone.choose(0)
    expect(anyone.button("1")).to_be_disabled()
    expect(anyone.button("Clear")).to_be_disabled()
    for key in "1", "Delete":
        anyone.page.keyboard.press(key)
    anyone.finds(0, "printed 7$")
    anyone.press("Correct the print", "1")
    anyone.finds(0, "printed 1, clashes, corrected")
    anyone.press("Undo", "Done")
    anyone.write(BLANK + 1, "3")
    assert anyone.drawn(".entry") == {BLANK: "4", BLANK + 1: "3"}


def test_every_clue_typed_into_an_empty_grid_is_printed_until_done(visit):
    user = visit(DESKTOP)
    user.press("Type it in", "Start from an empty grid")
    user.sees("Type the printed clues")
    clues = grid.put(grid.put(GIVENS, 78, SOLUTION[78]), 80, SOLUTION[80])  # more than it needs
    user.page.keyboard.press("ArrowRight")
    for cell, clue in enumerate(clues):
        user.page.keyboard.type(clue.strip("."))
        user.page.keyboard.press("ArrowRight")
        if cell % 9 == 8:
            user.page.keyboard.press("ArrowDown")
        if cell == 71:
            user.reload()
            user.choose(72)
    assert user.drawn(".given") == {cell: clues[cell] for cell in grid.filled(clues)}
    user.press("Done")
    user.write(BLANK, SOLUTION[BLANK])
    user.finds(BLANK, "your")


def test_the_keys_agree_with_the_chosen_cell(playing):
    def lit():
        return [playing.button(name).is_enabled() for name in ("4", "Clear", "Reveal")]

    assert lit() == [False] * 3
    playing.write(BLANK, "4", "Pencil")
    assert lit() == [False, True, True]  # A cell with a digit takes no marks.
    playing.write(BLANK + 1, "4")
    playing.has_on("4")
    playing.choose(0)
    assert lit() == [False] * 3
    playing.has_on("Pencil")


@pytest.mark.parametrize("confirming", [["Correct the print", "7"], ["All is read rightly"]])
def test_a_clue_in_doubt_is_confirmed_and_drawn_though_it_is_our_guess(user, confirming):
    user.open(blotted([0]))
    user.page.evaluate(  # The reading is made to guess right, and to be unsure.
        """async ([givens]) => {
            const [{ set, state }, { keep }] = await Promise.all(
                ["state.js", "keeping/keeper.js"].map((name) =>
                    import(new URL(name, [...document.scripts].at(-1).src))));
            const work = { ...state.work, sheets: structuredClone(state.work.sheets) };
            const guess = { givens, status: "unsure", solution: null, doubtful: ["r1c1"] };
            Object.assign(work.sheets[0].slots[0].puzzle, guess, { corrected: [] });
            await keep(work);
        }""",
        [GIVENS],
    )
    user.reload()
    user.sees("This needs your eye")
    assert (user.drawn(), user.drawn(".aside")) == ({}, {0: "7"})
    user.write(0, *confirming)
    user.sees("No mistakes")
    assert (user.drawn(), read_back(user.saves())) == ({0: "7"}, GIVENS)


def test_an_unsure_reading_takes_no_entry_where_a_clue_may_be_and_is_confirmed_at_once(user):
    user.open(blotted(grid.filled(GIVENS)[:9]))
    user.sees("This needs your eye")
    user.tap(user.cells("in doubt").first)
    expect(user.button("1")).to_be_disabled()
    user.press("All is read rightly")
    user.sees("More than one solution")


def test_no_message_covers_a_key_or_a_cell_or_moves_one(playing, carrier):
    keys = playing.page.locator("#keys").bounding_box()
    carrier.delay(playing, 60)
    playing.press("Save picture", wait=False)
    expect(playing.button("Cancel")).to_be_visible()
    assert playing.page.evaluate(COVERED) == 0
    playing.press("Cancel")
    carrier.delay(playing, 0)
    with carrier.absent():
        playing.write(BLANK, "4", wait=False)
        playing.is_told("No connection")
        assert playing.page.evaluate(COVERED) == 0
        assert playing.page.locator("#keys").bounding_box() == keys


def test_only_the_editors_own_keys_are_taken_from_the_browser(visit):
    user = visit(DESKTOP)
    user.type_in(GIVENS)
    user.choose(BLANK)
    pressing = """(init) => !document.activeElement.dispatchEvent(
        new KeyboardEvent("keydown", {...init, bubbles: true, cancelable: true}))"""
    keys = [{"key": key} for key in ("F5", "F12", "Tab", "PageDown", "4")]
    keys += [{"key": key, "ctrlKey": True} for key in "r1"]
    assert [key["key"] for key in keys if user.page.evaluate(pressing, key)] == ["4"]


def test_a_double_tap_saves_once(playing):
    downloads = []
    playing.page.on("download", lambda download: downloads.append(download))
    with playing.page.expect_download():  # The first is over before the second, at its quickest.
        playing.page.evaluate("window.first = performance.now(); performance.now = () => first")
        playing.press("Save picture")
    playing.press("Save picture", "Solve")
    playing.saves()
    assert [each.suggested_filename for each in downloads] == ["p.checked.jpg", "p.solved.jpg"]


def test_a_double_tap_on_a_hints_button_does_not_reach_the_digit(playing):
    playing.press("Hint")
    playing.button("Tell me more").tap(trial=True)
    playing.page.evaluate(  # so that the moment of deafness outlasts a slow machine
        """() => {
            const [animate, now] = [Element.prototype.animate, performance.now()];
            performance.now = () => now;
            Element.prototype.animate = function (frames) {
                return animate.call(this, frames, 100_000);
            };
        }"""
    )
    playing.press("Tell me more")
    playing.page.touchscreen.tap(*playing.middle(playing.button("Show the digit")))
    playing.sees("Can you see its digit?")


def test_check_gives_nothing_away_but_the_cell_that_is_revealed(playing):
    playing.press("Solve", "Check")
    playing.sees("No mistakes so far")
    assert playing.drawn() == {}
    playing.write(BLANK, "Reveal")
    assert playing.drawn() == {BLANK: SOLUTION[BLANK]}


def test_a_corrected_mistake_is_replaced_in_the_saved_picture(user):
    [puzzle] = sudoku_lens.solve_image(HALF_SOLVED).puzzles
    wrong = puzzle.rules.layout.index(*puzzle.mistakes)
    user.open(HALF_SOLVED)
    user.sees("1 mistake")
    user.write(wrong, puzzle.solution[wrong])
    user.sees("No mistakes")
    user.press("Solve")
    assert read_back(user.saves())[wrong] == puzzle.solution[wrong]


def test_the_screen_has_the_colours_of_the_saved_picture(user):
    picture(ink=(20, 60, 200)).save("blue.png")
    user.open("blue.png", mode="Solve")
    expect(user.page.locator("#board .answer").first).to_have_css("color", GREEN)
    colours = Image.open(user.saves()).getcolors(10**6)
    assert sum(n for n, (r, g, b) in colours if r < 40 and 105 < g < 145 and b < 90) > 500
