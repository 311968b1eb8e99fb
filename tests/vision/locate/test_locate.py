import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFont, ImageOps

import sudoku_lens
from sudoku_lens.vision import geometry
from sudoku_lens.vision.locate import CLOSER, locate
from tests.support import (
    GIVENS,
    SAMPLE_GIVENS,
    SAMPLES,
    SOLUTION,
    drawn,
    image_of,
    picture,
    printed,
    variety,
)
from tools.synth import camera, clips, freehand, puzzles
from tools.synth.style import Style


def read(image):
    return [(puzzle.status, puzzle.givens) for puzzle in sudoku_lens.solve_image(image).puzzles]


@pytest.mark.parametrize("bend", [camera.curl, camera.fold])
@pytest.mark.parametrize("turn", [0, 40, 100, 190, 265])
def test_the_lattice_follows_bent_tilted_turned_paper(bend, turn):
    rng = np.random.default_rng(turn)
    page = drawn(pitch=60)
    pixels, lattice = bend(rng, page.pixels, page.lattice)
    pixels, lattice = camera.view(rng, pixels, lattice, (900, 900), 520, 30, turn)
    [puzzle] = sudoku_lens.solve_image(image_of(pixels)).puzzles
    assert puzzle.givens == GIVENS
    error = np.abs(np.reshape(puzzle.lattice, (10, 10, 2)) - lattice).max()
    assert error < 0.15 * geometry.cell_size(lattice)


@pytest.mark.parametrize(
    "style",
    [
        {"border": 0},
        {"border": 0.4},
        {"dotted": True},
        {"thin": 0.008},
        {"thin": 0},
        {"thick": 0.025, "border": 0.025},
        {"shading": "boxes"},
        {"ghost": 0.15},
        {"paper": (20, 20, 30), "ink": (230,) * 3, "rule": (200,) * 3, "thin_rule": (90,) * 3},
    ],
    ids=str,
)
def test_ways_of_ruling(style):
    assert read(picture(**style)) == [("solved", GIVENS)]


def test_a_border_cropped_away():
    assert read(picture().crop((53, 53, 497, 497))) == [("solved", GIVENS)]


@pytest.mark.parametrize(
    ("size", "symbols"),
    [(6, "123456"), (12, "123456789......"), (13, "123456789..."), (9, "#..."), (9, ".")],
)
def test_other_grids_are_not_sudokus(size, symbols):
    cells = "".join(np.random.default_rng(1).choice(list(symbols), size * size))
    page = drawn(cells)
    for width in (420, 560, 700):
        photo, _ = camera.view(
            np.random.default_rng(1), page.pixels, page.lattice, (900, 900), width, 12, 4
        )
        assert read(image_of(photo)) == []


def test_a_ghost_is_nothing_but_a_selfie_is_read():
    mirrored = ImageOps.mirror(picture())
    assert read(mirrored) == [("solved", GIVENS)]
    assert read(Image.blend(mirrored, Image.new("RGB", mirrored.size, "white"), 0.88)) == []


def test_puzzle_and_key_beside_a_larger_crossword():
    page = Image.new("RGB", (1400, 950), (238, 234, 224))
    page.paste(picture("#...." * 45), (550, 50))
    page.paste(picture(SAMPLE_GIVENS), (0, 0))
    page.paste(picture(SOLUTION, pitch=28), (100, 580))
    assert read(page) == [("solved", SAMPLE_GIVENS), ("complete", SOLUTION)]


@pytest.mark.parametrize("turn", [0, 90, 180])
def test_a_spread_is_read_page_by_page(turn):
    rng = np.random.default_rng(2)
    grids = [puzzles.puzzle(rng, 36)[0] for _ in range(8)]
    spread = Image.new("RGB", (1800, 1000), (238, 234, 224))
    for k, givens in enumerate(grids):
        spread.paste(
            picture(givens, pitch=36), (40 + k // 4 * 920 + k % 2 * 400, 60 + k % 4 // 2 * 440)
        )
    assert [givens for _, givens in read(spread.rotate(turn, expand=True))] == grids


def test_corners_may_come_in_any_order_but_must_enclose_something():
    bare = picture(thin=0, thick=0, border=0)
    page = sudoku_lens.solve_image(bare, corners=[(500, 500), (50, 50), (500, 50), (50, 500)])
    assert page.puzzles[0].givens == GIVENS
    with pytest.raises(sudoku_lens.SudokuLensError, match="corners"):
        sudoku_lens.solve_image(bare, corners=[(0, 0)] * 4)


@pytest.mark.parametrize("kind", ["4x4", "6x6", "16x16"])
def test_corners_find_the_grids_size(kind):
    page = printed(kind)
    corners = geometry.corners(page.lattice) + 8
    [puzzle] = sudoku_lens.solve_image(image_of(page.pixels), corners=corners).puzzles
    assert puzzle.solution == variety(kind)[2]


def test_a_grid_ruled_freehand():
    page = freehand.draw(np.random.default_rng(3), Style(), GIVENS, "", 60, grey=False)
    assert read(image_of(page.pixels)) == [("solved", GIVENS)]


def test_a_board_in_text_characters():
    rule, rows = "+-------" * 3 + "+", [GIVENS[k : k + 9] for k in range(0, 81, 9)]
    lines = [rule]
    for number, row in enumerate(rows, 1):
        lines.append("| " + " | ".join(" ".join(row[k : k + 3]) for k in (0, 3, 6)) + " |")
        lines += [rule] * (number % 3 == 0)
    screen, font = Image.new("RGB", (480, 420)), ImageFont.load_default(24)
    for y, line in enumerate(lines):
        for x, character in enumerate(line):
            ImageDraw.Draw(screen).text((40 + 15 * x, 30 + 28 * y), character, "white", font, "mm")
    [puzzle] = sudoku_lens.solve_image(screen).puzzles
    assert puzzle.solution == SOLUTION


def test_a_row_of_keys_under_the_board_is_no_part_of_it():
    keys = drawn("123456789".ljust(81, ".")).pixels[42:103]
    screen = np.vstack([drawn().pixels[:505], keys, drawn().pixels[-40:]])
    assert read(image_of(screen)) == [("solved", GIVENS)]


@pytest.mark.parametrize("gap", [10, 20, 30, 40, 50])
def test_grids_close_together_keep_their_own_borders(gap):
    cut = 50 - gap // 2
    both = np.hstack([drawn().pixels[:, :-cut], drawn(SAMPLE_GIVENS).pixels[:, cut:]])
    assert read(image_of(both)) == [("solved", GIVENS), ("solved", SAMPLE_GIVENS)]


def test_a_border_is_not_caught_on_a_heavier_neighbour():
    mine, neighbour = drawn(border=0.02), drawn(SAMPLE_GIVENS, border=0.15)
    both = image_of(np.hstack([mine.pixels[:, :-41], neighbour.pixels[:, 41:]]))
    puzzle = sudoku_lens.solve_image(both).puzzles[0]
    assert np.abs(np.reshape(puzzle.lattice, (10, 10, 2)) - mine.lattice).max() < 50 / 5


@pytest.mark.parametrize("size", [4, 5, 7, 12, 16, 21])
def test_any_size_is_located(size):
    page = drawn("." * size**2, pitch=36, thick=0.1) if size < 21 else printed("samurai")
    [found] = locate(camera.to_bytes(page.pixels[..., 0])).lattices
    assert np.abs(found.points - page.lattice).mean() < 1


def test_a_grid_cut_off_by_the_frame_is_mentioned():
    page = sudoku_lens.solve_image(picture().crop((0, 0, 550, 330)))
    assert page.puzzles == ()
    assert ["cut off by the edge" in warning for warning in page.warnings] == [True]
    assert "(275, 200)" in page.warnings[0]  # the middle of what shows


def test_a_jigsaw_that_fills_the_picture_is_not_taken_for_a_smaller_grid():
    whole = image_of(printed("jigsaw").pixels).crop((60, 60, 600, 600)).resize((230, 230))
    assert read(whole) == [("solved", variety("jigsaw")[1])]


def test_a_column_squeezed_into_the_gutter():
    page = drawn(pitch=60).pixels
    across = np.interp(np.arange(600), [0, 24, 60, 108, 600], [0, 60, 120, 180, 660])
    assert read(image_of(page[:, across.round().astype(int).clip(0, 659)])) == [("solved", GIVENS)]


def test_a_frame_round_a_grid_is_not_the_grid():
    window = Image.new("RGB", (900, 900), (200, 200, 205))
    ImageDraw.Draw(window).rectangle((20, 20, 880, 880), "white", "black", 5)
    window.paste(picture(), (120, 200))
    assert read(window) == [("solved", GIVENS)]


@pytest.mark.parametrize("step", [10, 28])
def test_graph_paper_has_no_grid(step):
    paper = np.full((1400, 1400), 240, np.uint8)
    paper[::step], paper[:, ::step] = 90, 90
    assert read(Image.fromarray(paper)) == []


@pytest.mark.parametrize("scale", [0.7, 0.85, 1.15, 1.4])
def test_padding_and_resizing_change_nothing(scale):
    photo = ImageOps.scale(Image.open(SAMPLES / "newspaper.jpg"), scale)
    assert read(ImageOps.expand(photo, (37, 11, 90, 0), "grey")) == [("solved", SAMPLE_GIVENS)]


def test_the_dark_line_of_a_gutter_is_no_border():
    page = drawn(pitch=60).pixels
    across = np.interp(np.arange(640), [0, 60, 100, 640], [0, 60, 120, 660])
    squeezed = page[:, across.round().astype(int).clip(0, 659)]
    squeezed[:, 37:43] = 40
    [puzzle] = sudoku_lens.solve_image(image_of(squeezed)).puzzles
    assert (puzzle.givens, round(puzzle.lattice[40][0] / 20)) == (GIVENS, 3)


@pytest.mark.parametrize(
    "style", [dict.fromkeys(["rule", "thin_rule"], (235, 231, 221)), {}], ids=["faint", "plain"]
)
def test_corners_are_forgiven_a_fingers_width(style):
    page, rng = drawn(**style), np.random.default_rng(0)
    for _ in range(4):
        corners = geometry.corners(page.lattice) + rng.uniform(-0.4, 0.4, (4, 2)) * 50
        [puzzle] = sudoku_lens.solve_image(image_of(page.pixels), corners=corners).puzzles
        assert (puzzle.givens, puzzle.solution) == (GIVENS, SOLUTION)


def test_what_a_hand_leaves_of_a_9x9_is_no_smaller_sudoku():
    rng = np.random.default_rng(0)
    for page in clips.hand_passing(rng, drawn(), 16):
        found = locate(camera.to_bytes(page.pixels[..., 1])).lattices
        assert 4 not in [lattice.columns for lattice in found]


def test_a_small_jigsaw_that_is_turned_in_a_tight_frame_is_not_cut_off():
    page = picture().crop((0, 0, 400, 400))  # six strips each way, with a 9x9's heavy lines
    ImageDraw.Draw(page).rectangle((353, 0, 400, 400), (238, 234, 224))
    ImageDraw.Draw(page).rectangle((0, 353, 400, 400), (238, 234, 224))
    turned = page.rotate(40, Image.Resampling.BICUBIC, True, fillcolor=(238, 234, 224))
    found = locate(np.asarray(turned.crop((25, 25, 538, 538)).convert("L")))
    assert ([lattice.columns for lattice in found.lattices], found.cut_off) == ([6], [])


def test_a_negative_grid_is_found_beside_a_plain_one():
    page = Image.new("RGB", (1100, 550))
    page.paste(picture(), (0, 0))
    page.paste(ImageOps.invert(picture(SAMPLE_GIVENS)), (550, 0))
    assert read(page) == [("solved", GIVENS), ("solved", SAMPLE_GIVENS)]


@pytest.mark.parametrize("negative", [False, True])
def test_a_closer_look_finds_a_tiny_grid_of_either_polarity(negative):
    small = picture(pitch=14).convert("L")
    page = Image.new("L", (2600, 1900), 236)
    page.paste(ImageOps.invert(small) if negative else small, (700, 900))
    [lattice] = locate(np.asarray(page), CLOSER).lattices
    assert (lattice.columns, round(lattice.cell_size)) == (9, 14)
    assert locate(np.asarray(page), CLOSER, [lattice.points]).lattices == []


def test_a_small_grid_cropped_inside_its_border_is_not_cut_off():
    assert read(image_of(printed("8x8").pixels[64:536, 64:536])) == [("solved", variety("8x8")[1])]


def test_a_picture_that_is_all_grid():
    assert read(picture().crop((42, 38, 510, 515))) == [("solved", GIVENS)]
