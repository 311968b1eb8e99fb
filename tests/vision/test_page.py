"""From pixels to verdict, with the real network."""

import json

import numpy as np
import pytest
from PIL import Image

import sudoku_lens
import sudoku_lens.vision.page
from sudoku_lens import Page
from sudoku_lens.puzzle import grid
from sudoku_lens.vision import geometry
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.locate import Located, locate
from tests.support import GIVENS, SAMPLE_GIVENS, SAMPLES, SOLUTION, drawn, image_of, only, picture
from tools.synth import camera, puzzles
from tools.synth.puzzles import LAYOUT

ENTRIES = puzzles.play(np.random.default_rng(1), GIVENS, SOLUTION, 0.5, slips=2)
WRONG = LAYOUT.names(c for c in grid.filled(ENTRIES) if ENTRIES[c] != SOLUTION[c])


def test_the_samples():
    assert only(SAMPLES / "newspaper.jpg").givens == SAMPLE_GIVENS
    played = only(SAMPLES / "half-solved.jpg")
    assert (played.status, played.givens, len(played.mistakes)) == ("solved", SAMPLE_GIVENS, 1)
    variety = sudoku_lens.solve_image(SAMPLES / "variety.jpg").puzzles
    assert [p.rules.kind for p in variety if p.answered] == ["killer", "jigsaw", "diagonal", "6x6"]
    statuses = [
        [p.status for p in page.puzzles] for page in sudoku_lens.solve_pages(SAMPLES / "book.pdf")
    ]
    assert statuses == [[], ["solved"] * 4, ["solved"] * 3 + ["unsolvable"], ["complete"] * 8]


@pytest.mark.parametrize(
    "style",
    [
        {"notes": 0.5},
        {"pen": (120, 120, 120)},
        {"hand": None, "pen": (0, 110, 230), "notes": 0.5, "shading": "selection"},
        {"hand": None, "pen": (125, 125, 125)},
    ],
    ids=["pen", "pencil", "app", "grey app"],
)
def test_half_solved(style):
    puzzle = only(picture(GIVENS, ENTRIES, **style))
    misread = LAYOUT.names(c for c in LAYOUT.cells if puzzle.entries[c] != ENTRIES[c])
    assert (puzzle.givens, puzzle.mistakes) == (GIVENS, WRONG)
    assert len(misread) <= ("notes" in style and "hand" not in style)  # crowded by pencil notes
    assert {*misread} <= {*puzzle.unclear}
    assert puzzle.solution == SOLUTION


def test_digits_in_one_ink_are_all_givens():
    right = puzzles.play(np.random.default_rng(1), GIVENS, SOLUTION, 0.5)
    puzzle = only(picture(GIVENS, right, hand=None, pen=(30, 30, 34)))
    assert (puzzle.givens, puzzle.solution) == (grid.merge(GIVENS, right), SOLUTION)


def test_a_pale_key_is_complete():
    assert only(picture(GIVENS, SOLUTION, hand=None, pen=(190, 190, 185))).status == "complete"


def test_a_finger_over_needed_clues_is_pointed_at():
    page = drawn()
    tip = geometry.centres(page.lattice)[2, 2]
    pixels, _ = camera.finger(np.random.default_rng(4), page.pixels, page.lattice, tip)
    puzzle = only(image_of(pixels))
    assert (puzzle.status, puzzle.solution) == ("unsure", None)
    assert "r3c3" in puzzle.doubtful


def test_a_tiny_grid_gets_a_closer_look():
    wall = Image.new("RGB", (4000, 3000), (238, 234, 224))
    wall.paste(picture(pitch=18), (900, 700))
    assert only(wall).givens == GIVENS


def test_a_closer_look_is_taken_inside_what_was_no_grid(monkeypatch):
    wall = Image.new("RGB", (4000, 3000), (238, 234, 224))
    wall.paste(picture(pitch=30), (900, 700))
    around = Located([Lattice.flat(9, 9, 26, (150, 100))], [])
    monkeypatch.setattr(
        sudoku_lens.vision.page,
        "locate",
        lambda grey, *more: locate(grey, *more) if more else around,
    )
    assert only(wall).givens == GIVENS


def test_small_cells_beside_a_large_puzzle_get_a_second_look():
    page = Image.new("RGB", (4000, 3000), (238, 234, 224))
    page.paste(picture(pitch=30, height=0.42), (900, 700))
    page.paste(picture(SAMPLE_GIVENS, pitch=150), (2000, 700))
    found = [(puzzle.status, puzzle.givens) for puzzle in sudoku_lens.solve_image(page).puzzles]
    assert found == [("solved", GIVENS), ("solved", SAMPLE_GIVENS)]


def test_a_pale_digit_among_empty_cells_is_a_ghost():
    puzzle = only(picture(GIVENS, "...1".ljust(81, "."), hand=None, pen=(203, 199, 191)))
    assert (puzzle.status, puzzle.givens, puzzle.corrected) == ("solved", GIVENS, ())


def test_cells_cut_off_by_the_frame_are_not_taken_as_read():
    puzzle = only(picture().crop((78, 0, 550, 550)))
    assert puzzle.doubtful == tuple(f"r{row}c1" for row in range(1, 10))
    assert puzzle.solution == SOLUTION


def test_results_survive_json_and_tolerate_new_fields():
    page = Page(source="a", puzzles=(sudoku_lens.hint(only(picture(GIVENS, ENTRIES))),))
    saved = json.loads(json.dumps(page.to_dict()))
    saved["later"] = saved["puzzles"][0]["later"] = 1
    assert Page.from_dict(saved) == page
    saved["puzzles"][0]["givens"] = "12"
    with pytest.raises(sudoku_lens.SudokuLensError):
        Page.from_dict(saved)
