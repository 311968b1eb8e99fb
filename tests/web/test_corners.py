import pytest
from PIL import Image
from playwright.sync_api import expect

from sudoku_lens.puzzle import grid
from tests.support import GIVENS, SAMPLE_GIVENS, SOLUTION, picture
from tests.web.user import side_by_side

BARE = {"thin": 0, "thick": 0, "border": 0}
CELL = 1 / 11  # of the picture


@pytest.fixture
def gridless(user, carrier):
    """The user has opened a grid with no lines, which was not found."""
    picture(**BARE).save("bare.png")
    carrier.overlook_grids(user)
    user.open("bare.png")


def test_a_grid_with_no_lines_is_read_from_corners_that_are_well_out(user, gridless):
    user.sees("No grid found")
    user.place_corners(1.4 * CELL, 10.35 * CELL)
    user.press("Solve")
    user.sees("Solved")
    assert grid.merge(GIVENS, "".join(user.drawn().get(k, ".") for k in range(81))) == SOLUTION


def test_the_magnifier_shows_the_corner_and_keeps_clear_of_the_finger(user, gridless):
    loupe = user.page.get_by_role("img", name="Magnifier")
    expect(loupe).to_be_hidden()
    user.drag_corner(0, CELL, CELL, release=False)
    expect(loupe).to_be_visible()
    user.page.wait_for_function(
        "() => document.querySelector('#handles circle').cx.baseVal.value < 60"
    )
    left, top, span, _ = map(float, loupe.get_attribute("viewBox").split())
    assert abs(left + span / 2 - 50) + abs(top + span / 2 - 50) < 4
    assert loupe.bounding_box()["width"] / span > 2 * user.picture_box()["width"] / 550
    assert loupe.bounding_box()["x"] > user.page.viewport_size["width"] / 2


def test_corners_that_look_wrong_are_said_to(user, gridless):
    user.drag_corner(0, 0.7, 0.7)
    user.sees("The outline is crossed or dented")
    expect(user.button("Read this grid")).to_be_disabled()
    user.place_corners(2 * CELL, 9 * CELL)
    user.sees("The corners look wrong")


def test_corners_that_give_no_reading_can_be_used_anyway_and_typed_over(anyone):
    Image.new("RGB", (550, 550), (200, 190, 170)).save("faint.png")
    anyone.open("faint.png")
    anyone.press("Read this grid")
    anyone.sees("keep them and type the clues over the picture")
    anyone.page.get_by_role("combobox").select_option("4x4")
    anyone.press("Type over the picture")
    for cell, clue in (0, "1"), (6, "2"), (9, "3"), (15, "4"):
        anyone.write(cell, clue)
    anyone.press("Done", "Solve")
    anyone.sees("Solved")
    anyone.sees_photo()
    saved = Image.open(anyone.saves()).convert("L").point(lambda grey: 255 * (grey < 110))
    assert all(110 < edge < 440 for edge in saved.getbbox())  # within the corners, as they start


def test_placing_corners_can_be_undone(user, gridless):
    user.place_corners()
    user.press("Undo")
    user.sees("No grid found")


def test_placing_corners_keeps_the_work_and_the_other_puzzles(user):
    user.open(side_by_side(GIVENS, SAMPLE_GIVENS))
    user.write(3, SOLUTION[3], "Puzzle 2")
    user.write(
        SAMPLE_GIVENS.index("."), "Reveal", "More", "Correct the rules", "Rules", "Diagonals"
    )
    user.press("Use these rules", "More", "Place corners", "Read this grid")
    expect(user.cells("diagonal")).to_have_count(17)
    user.has_on("Puzzle 2")
    expect(user.cells("your")).to_have_count(1)
    expect(user.page.locator("#tabs button")).to_have_count(2)
    user.press("Puzzle 1")
    user.finds(3, f"your {SOLUTION[3]}")
