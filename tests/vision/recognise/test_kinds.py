"""Every kind of sudoku, from pixels to verdict."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw

import sudoku_lens
from sudoku_lens.puzzle import grid
from tests.support import GIVENS, SOLUTION, image_of, only, picture, printed, variety
from tools.synth import camera, puzzles, sheet, styles, variants
from tools.synth.style import Caging, Dashes, Style

PAPER = Style().paper
PASTELS = styles.pastels(np.random.default_rng(0), 7, PAPER)
DOTS = Dashes(width=0.03, dash=0.004, gap=0.06)
PLAIN = {"thick": 0.025, "rule": (70, 70, 72)}
STYLES = [
    ("4x4", {}),
    ("6x6", {}),
    ("6x6 tall", {}),
    ("8x8", {}),
    ("10x10", {}),
    ("12x12", {}),
    ("16x16", {}),
    ("16x16 lower case", {}),
    ("16x16", PLAIN),
    ("7x7 jigsaw", {}),
    ("jigsaw", {}),
    ("jigsaw", {"fills": PASTELS}),
    ("jigsaw", {"fills": PASTELS} | PLAIN),
    ("diagonal", {}),
    ("diagonal", {"tint": None, "diagonal_line": Dashes(dash=0.1)}),
    ("diagonal jigsaw", {}),
    ("windoku", {}),
    ("even", {}),
    ("odd", {"parity_shape": "disc"}),
    ("samurai", {}),
    ("samurai", {"ruled_gaps": 0.2}),
    ("killer", {}),
    ("killer", {"caging": Caging(outline=DOTS, margin=(0.15, 0.15))}),
    ("killer", {"caging": Caging(outline=None), "fills": PASTELS}),
    ("killer", {"caging": Caging(bottom_right=True)}),
    ("6x6 killer", {}),
]


def is_exact(puzzle, kind):
    rules, givens, solution = variety(kind)
    return (puzzle.reason, puzzle.rules, puzzle.givens, puzzle.solution) == (
        None,
        rules,
        givens,
        solution,
    )


@pytest.mark.parametrize(("kind", "style"), STYLES, ids=[f"{k} {' '.join(s)}" for k, s in STYLES])
def test_each_kind_in_each_style(kind, style):
    puzzle = only(image_of(printed(kind, **style).pixels))
    assert is_exact(puzzle, kind), puzzle.reason


@pytest.mark.parametrize(
    ("kind", "turn"), [("6x6", 100), ("jigsaw", 190), ("killer", 265), ("samurai", 30)]
)
def test_on_curled_tilted_turned_paper(kind, turn):
    rng, page = np.random.default_rng(turn), printed(kind)
    pixels, lattice = camera.curl(rng, page.pixels, page.lattice)
    photo, _ = camera.view(rng, pixels, lattice, (1500, 1500), 900, 15, turn)
    puzzle = only(image_of(photo))
    assert is_exact(puzzle, kind), puzzle.reason


def test_a_mixed_page_has_one_list_in_reading_order():
    page = Image.new("RGB", (1800, 1700), PAPER)
    page.paste(image_of(printed("6x6").pixels), (0, 0))
    page.paste(image_of(printed("killer").pixels), (800, 0))
    page.paste(picture(), (0, 900))
    found = sudoku_lens.solve_image(page)
    assert [puzzle.rules.kind for puzzle in found.puzzles] == ["6x6", "killer", "classic"]
    assert found.puzzles[0].solution == variety("6x6")[2]


def test_answers_are_drawn_in_the_prints_symbols():
    image = image_of(printed("16x16").pixels)
    again = only(sudoku_lens.draw(image, sudoku_lens.solve_image(image)))
    rules, _, solution = variety("16x16")
    assert (again.rules.symbols, grid.merge(again.givens, again.entries)) == (
        rules.symbols,
        solution,
    )


def test_a_slip_in_a_jigsaw_is_found():
    rules, givens, solution = variety("jigsaw")
    cells = [cell for cell in rules.layout.cells if givens[cell] == "."][:12]
    entries = "".join(solution[c] if c in cells else "." for c in rules.layout.cells)
    entries = grid.put(entries, cells[0], "4" if solution[cells[0]] != "4" else "7")
    puzzle = only(image_of(printed("jigsaw", entries).pixels))
    assert (puzzle.entries, puzzle.mistakes) == (entries, (rules.layout.name(cells[0]),))


@pytest.mark.parametrize("shading", ["boxes", "cells", "prize", "diagonals", "selection"])
def test_decoration_is_no_rule(shading):
    puzzle = only(picture(shading=shading))
    assert (puzzle.rules.kind, puzzle.solution) == ("classic", SOLUTION)


def test_a_diagonal_that_does_not_show_is_only_suggested():
    _, givens, solution = variety("diagonal")
    puzzle = only(picture(givens))
    assert (puzzle.status, puzzle.suggested) == ("multiple", ("diagonal",))
    assert (
        sudoku_lens.solve_image(picture(givens), rules="diagonal").puzzles[0].solution == solution
    )


def test_a_jigsaw_with_walls_wiped_away_is_not_solved_by_boxes():
    rules = variety("jigsaw")[0]
    page = sheet.draw(np.random.default_rng(0), Style(), GIVENS, pitch=60, rules=rules)
    page.pixels[220:450, 220:450] = printed("jigsaw", **PLAIN, blank=True).pixels[220:450, 220:450]
    assert not only(image_of(page.pixels)).answered


def without_sums(count):
    rules, page = variety("killer")[0], image_of(printed("killer").pixels)
    cells = [cage.cells[0] for cage in rules.cages if len(cage.cells) > 2][:count]
    for row, column in (divmod(cell, 9) for cell in cells):
        left, top = 80 * column + 84, 80 * row + 84
        ImageDraw.Draw(page).ellipse((left, top, left + 24, top + 18), (90, 90, 90))
    totals = {cage.cells[0]: cage.total for cage in rules.cages}
    return page, {rules.layout.name(cell): totals[cell] for cell in cells}


def test_the_total_of_all_sums_gives_one_that_is_blotted():
    assert is_exact(only(without_sums(1)[0]), "killer")


def test_blotted_sums_are_named_and_can_be_set(cli):
    page, lost = without_sums(4)
    page.save("k.png")
    [puzzle] = cli("solve", "k.png", "--no-image", "--json").pages[0]["puzzles"]
    assert puzzle["status"] == "unsure"
    assert set(lost) <= set(puzzle["doubtful"])
    flags = [flag for cell, total in lost.items() for flag in ("--set-sum", f"{cell}={total}")]
    [puzzle] = cli("solve", "k.png", "--no-image", "--json", *flags).pages[0]["puzzles"]
    assert puzzle["solution"] == variety("killer")[2]


@pytest.mark.parametrize("marks", ["thermometers", "dots", "arrows"])
def test_marks_of_unknown_rules_are_named(marks):
    puzzle = only(picture(GIVENS[:45].ljust(81, "."), pitch=60, strange=marks))
    assert not puzzle.answered
    assert "does not know" in puzzle.reason


def test_cages_need_not_cover_the_grid():
    killer, _, solution = variety("killer")
    rules = replace(killer, cages=tuple(c for c in killer.cages if len(c.cells) > 1)[::4])
    rng = np.random.default_rng(0)
    givens = variants.givens(rng, rules, solution)
    puzzle = only(image_of(sheet.draw(rng, Style(), givens, pitch=80, rules=rules).pixels))
    assert (puzzle.rules, puzzle.solution) == (rules, solution)


def test_large_sums_in_the_corners_are_no_givens_and_digits_there_are_no_sums():
    caging = Caging(outline=None, height=0.28, margin=(0.1, 0.1), bottom_right=True)
    killer = variety("killer")[0]
    page = printed("killer", caging=caging, fills=PASTELS, blank=True)
    puzzle = only(image_of(page.pixels))
    assert (puzzle.rules, grid.filled(puzzle.givens)) == (killer, [])
    app = only(picture(pitch=80, hand=None, height=0.28, offset=(-0.24, -0.22)))
    assert (app.rules.kind, app.givens) == ("classic", GIVENS)


def test_a_kenken_is_no_puzzle():
    heavy = Caging(Dashes(width=0.07), inset=0, margin=(0.1, 0.1), operators=True)
    page = printed("6x6 killer", caging=heavy, **PLAIN)
    assert sudoku_lens.solve_image(image_of(page.pixels)).puzzles == ()


@pytest.mark.parametrize(
    "cells",
    [
        [*"." * 9, *map(str, range(1, 32)), *"." * 9],
        np.random.default_rng(0).choice(list("0123456789"), 81).tolist(),
        np.random.default_rng(0).choice(list("#.."), 81).tolist(),
        "..3...1......5.....2....4",
    ],
    ids=["calendar", "table", "kakuro", "futoshiki"],
)
def test_other_grids_are_no_puzzles(cells):
    assert sudoku_lens.solve_image(picture(cells, **PLAIN)).puzzles == ()


def test_even_cells_are_told_from_the_gloom_of_a_gutter():
    page = printed("even", tint=(208, 205, 196)).pixels
    gloom = 1 / (1 + 0.6 * np.linspace(0, 1.2, page.shape[1]) ** 4)
    assert is_exact(only(image_of(page * gloom[:, None])), "even")


def test_digits_set_close_to_a_line_make_no_walls():
    page = printed("jigsaw", offset=(0, -0.12), gain=0.04)
    assert is_exact(only(image_of(page.pixels)), "jigsaw")


def half_in_shadow(page):
    """Its edge runs aslant, and is sharp."""
    down, across = np.indices(page.pixels.shape[:2])
    shadowed = across + 0.6 * down > 0.8 * len(page.pixels)
    return image_of(page.pixels * np.where(shadowed, 0.5, 1)[..., None])


@pytest.mark.parametrize(
    ("kind", "style"),
    [
        ("even", {}),
        ("7x7 jigsaw", {"fills": PASTELS} | PLAIN),
        ("jigsaw", {"fills": PASTELS} | PLAIN),
        ("killer", {"caging": Caging(outline=None), "fills": PASTELS}),
    ],
    ids=["even", "small jigsaw", "jigsaw", "killer"],
)
def test_a_shadow_is_neither_a_shade_nor_a_colour(kind, style):
    assert is_exact(only(half_in_shadow(printed(kind, **style))), kind)


LARGE_SUMS = Caging(height=0.25, margin=(0.16, 0.16))
STRONG = (
    (130, 150, 245),
    (245, 240, 215),
    (245, 150, 150),
    (150, 235, 150),
    (240, 230, 130),
    (220, 150, 240),
)
SCREEN = {"hand": None, "paper": (255,) * 3, "thin": 0.015, "thin_rule": (225,) * 3, "height": 0.5}


def played(kind, **style):
    """What is read of a third of its answers, typeset in an app; and what should be."""
    rules, givens, solution = variety(kind)
    entries = puzzles.play(np.random.default_rng(0), givens, solution, 0.35)
    page = printed(kind, entries, **SCREEN | style)
    return only(image_of(page.pixels)), page, (rules, givens, entries)


@pytest.mark.parametrize(
    ("kind", "style"),
    [
        ("killer", {"pen": (35, 105, 45)}),
        ("killer", {"pen": (45, 160, 105), "height": 0.42, "caging": LARGE_SUMS}),
        ("jigsaw", {"ink": (52, 72, 97), "pen": (30, 125, 230), "fills": STRONG}),
    ],
    ids=["dark green", "beside large sums", "on coloured regions"],
)
def test_an_apps_entries_in_other_kinds(kind, style):
    puzzle, _, truth = played(kind, **style)
    assert (puzzle.rules, puzzle.givens, puzzle.entries) == truth


def test_outlines_do_not_draw_a_screens_lattice_aside():
    caging = Caging(outline=Dashes(colour=(30,) * 3, width=0.05, dash=0.08), inset=0.08)
    puzzle, page, _ = played("killer", caging=caging, thin_rule=(242,) * 3)
    assert np.abs(np.reshape(puzzle.lattice, (10, 10, 2)) - page.lattice).max() < 0.12 * 80


def test_a_heavy_frame_vouches_for_a_jigsaw_whose_thin_lines_are_lost_in_grain():
    page = camera.blur(printed("jigsaw", thin_rule=(215,) * 3, thin=0.02).pixels, 1.5)
    assert is_exact(only(image_of(camera.noise(np.random.default_rng(0), page, 9))), "jigsaw")
