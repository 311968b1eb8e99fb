"""Pencil marks, every kind of grid, and zoom."""

import json
import random

import pytest
from playwright.sync_api import expect

import sudoku_lens
from sudoku_lens.puzzle.coach.board import Board
from tests.support import GIVENS, KINDS, SOLUTION, image_of, printed, typed, variety
from tests.vision.read.test_candidates import noted
from tests.web.user import DESKTOP

SCATTER, TAPS = 8, 100  # pixels, the standard deviation along each axis
IN_VIEW = """() => {
    const frame = document.getElementById("board").getBoundingClientRect();
    return [...document.querySelectorAll("[role=gridcell]")]
        .map((cell, index) => [index, cell.inert, cell.getBoundingClientRect()])
        .filter(([, inert, box]) => !inert
            && box.left >= frame.left + 14 && box.top >= frame.top + 14
            && box.right <= frame.right + 1 && box.bottom <= frame.bottom + 1)
        .map(([index, , box]) => [index, [box.x + box.width / 2, box.y + box.height / 2]]);
}"""


def marks(user):
    return user.drawn(".mark")


def in_view(user):
    return dict(user.page.evaluate(IN_VIEW))


def cell_size(user):
    return user.cell(0).bounding_box()["width"]


def test_marks_are_made_and_unmade_and_cleared_as_digits_are_placed(anyone):
    anyone.type_in(GIVENS)
    anyone.write(3, "Pencil", "4", "3", "9", "9")
    anyone.write(4, "3", "4")
    anyone.write(9, "3")
    assert marks(anyone) == {3: "34", 4: "34", 9: "3"}
    anyone.write(4, "Pencil", "3")
    assert marks(anyone) == {3: "4", 9: "3"}
    anyone.press("Undo")
    anyone.write(9, "Clear")
    anyone.reload()
    assert marks(anyone) == {3: "34", 4: "34"}


def test_shift_swaps_the_pen_and_the_pencil_and_letters_stand_for_long_symbols(visit):
    user = visit(DESKTOP)
    puzzle, _ = typed("12x12")
    user.type_in(json.dumps(puzzle))
    empty = puzzle["givens"].index(".")
    user.choose(empty)
    for key in "Shift+Digit2", "Shift+KeyB":
        user.page.keyboard.press(key)
    user.finds(empty, "empty, marks 2 11")
    user.press("c")
    user.finds(empty, "your 12")


def test_marks_are_filled_in_as_the_solver_has_them_in_every_kind(visit):
    user = visit(DESKTOP)
    for kind in KINDS:
        puzzle, solution = typed(kind)
        rules = sudoku_lens.Rules.from_dict(puzzle["rules"])
        allowed = Board.of(rules, puzzle["givens"], solution).digits
        user.drop(event="paste", text=json.dumps(puzzle))
        user.press("m")
        assert marks(user) == {
            cell: "".join(map(rules.symbol, sorted(digits))) for cell, digits in allowed.items()
        }, kind
    user.press("More", "Clear pencil marks")
    assert marks(user) == {}


def test_filling_in_keeps_a_players_own_marks_and_passes_over_a_mistake(playing):
    playing.write(4, SOLUTION[3])
    playing.write(6, "Pencil", SOLUTION[6], "7", "More", "Fill in pencil marks")
    assert (SOLUTION[3] in marks(playing)[3], marks(playing)[6]) == (True, SOLUTION[6])


def test_a_screenshots_marks_are_taken_and_can_be_changed(user):
    noted("keypad").save("app.png")
    user.open("app.png")
    [puzzle] = sudoku_lens.solve_image("app.png").puzzles
    index = puzzle.rules.layout.index
    read = {index(name): "".join(map(str, values)) for name, values in puzzle.candidates.items()}
    assert marks(user) == read != {}
    cell = max(read, key=lambda each: len(read[each]))
    user.write(cell, "Pencil", read[cell][0])
    assert marks(user)[cell] == read[cell][1:]


@pytest.mark.parametrize("kind", ["6x6", "16x16", "samurai"])
def test_other_sizes_are_shown_in_their_own_symbols(user, kind):
    rules, _, solution = variety(kind)
    image_of(printed(kind).pixels).save("p.png")
    user.open("p.png", mode="Solve")
    user.press("Photo")
    assert user.drawn() == {cell: rules.symbol(solution[cell]) for cell in rules.layout.cells}
    expect(user.page.locator("#keys button")).to_have_text([*rules.symbols])
    assert len(in_view(user)) == len(rules.layout.cells)


@pytest.mark.parametrize("kind", ["samurai", "16x16"])
def test_scattered_taps_hit_after_the_pages_own_zoom(user, kind):
    user.type_in(json.dumps(typed(kind)[0]))
    user.choose(88 if kind == "16x16" else 220)
    rng, hits = random.Random(22), 0
    for _ in range(TAPS):
        cell, (x, y) = rng.choice(list(in_view(user).items()))
        user.page.touchscreen.tap(rng.gauss(x, SCATTER), rng.gauss(y, SCATTER))
        hits += user.selected() == cell
    print(f"{kind}: {hits} of {TAPS} taps hit cells of {cell_size(user):g} px")
    assert hits >= 0.98 * TAPS


def test_a_pinch_zooms_and_the_chosen_cell_stays_in_view(playing):
    playing.choose(80)
    whole, (x, y) = cell_size(playing), playing.middle(playing.cell(20))
    playing.touches("touchStart", (x - 30, y), (x + 30, y))
    for reach in 45, 60:
        playing.touches("touchMove", (x - reach, y), (x + reach, y))
    playing.lifts_fingers()
    assert cell_size(playing) == pytest.approx(2 * whole, abs=1)
    assert (80 in in_view(playing), 0 in in_view(playing)) == (True, False)
    assert playing.page.evaluate("visualViewport.scale") == 1
    playing.press("Zoom")
    assert len(in_view(playing)) == 81


def test_arrows_carry_the_view_along_and_cross_a_samurais_gaps(visit):
    user = visit(DESKTOP)
    user.type_in(json.dumps(typed("samurai")[0]))
    user.press("z")
    assert 20 not in in_view(user)
    for _ in range(18):
        user.page.keyboard.press("ArrowRight")
    assert (user.selected(), 20 in in_view(user)) == (20, True)
