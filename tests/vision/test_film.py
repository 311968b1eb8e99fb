"""Which of the readings of a video's frames are its puzzles."""

from dataclasses import replace
from functools import cache

import cv2
import pytest

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.judge import judge, unsure
from sudoku_lens.puzzle.rules import CLASSIC
from sudoku_lens.puzzle.verdict import PageResult, Repair, Verdict
from sudoku_lens.vision.film import Film
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.pixels import Pixels
from tests.support import GIVENS, SAMPLE_GIVENS, SOLUTION, drawn, variety
from tools.synth import camera

A, B = GIVENS, SAMPLE_GIVENS
MISPRINT = grid.put(A, 3, "7")
LEFT = tuple(cell for cell in range(81) if cell % 9 < 5)


@cache
def frame(blur):
    rgb = cv2.GaussianBlur(camera.to_bytes(drawn(pitch=24).pixels), (0, 0), blur)
    return Pixels(rgb, rgb.shape[1::-1])


def read(givens, hidden=(), rules=CLASSIC):
    lattice = Lattice.flat(9, 9, 24, 24).listed()
    bare = Verdict(rules=rules, givens=grid.without(givens, hidden), entries="." * 81)
    return replace(unsure(bare, hidden) if hidden else judge(bare), lattice=lattice)


def puzzles(*shots):
    """Each shot is its number of frames, their blur and their verdicts."""
    film, time = Film(), 0
    for frames, blur, *verdicts in shots:
        for _ in range(frames):
            film.add(time / 10, 0.1, PageResult(verdicts=tuple(verdicts)), frame(blur))
            time += 1
    return film.puzzles()


def found(*shots):
    return [(each.verdict.givens, each.verdict.status) for each in puzzles(*shots)]


def test_a_puzzle_has_the_place_of_its_first_showing_and_the_time_of_its_best():
    first, second = puzzles((9, 2, read(A)), (9, 1, read(B)), (30, 1), (1, 1, read(A)))
    assert (first.verdict.givens, first.time, second.verdict.givens) == (A, 4.8, B)


def test_a_second_reading_of_the_best_frame_places_the_grid():
    film, placed = Film(), replace(read(A), lattice=Lattice.flat(9, 9, 24, 30).listed())
    film.add(0, 1, PageResult(verdicts=(read(A),)), frame(1))
    film.add(0, 0, PageResult(verdicts=(placed,)), frame(2))
    assert [each.verdict for each in film.puzzles()] == [placed]


def test_puzzles_of_one_view_are_in_reading_order_whichever_was_found_first():
    assert found((3, 2, read(B)), (9, 1, read(A), read(B))) == [(A, "solved"), (B, "solved")]


def test_a_puzzle_and_its_key_are_two_and_so_are_killers_with_the_same_givens():
    assert len(found((9, 1, read(A)), (9, 1, read(SOLUTION)))) == 2
    rules = variety("killer")[0]
    others = replace(rules, cages=tuple(replace(c, total=c.total + 1) for c in rules.cages))
    killers = (replace(read("." * 81, (0,), each), unsettled=()) for each in (rules, others))
    assert len(found(*((9, 1, each) for each in killers))) == 2


@pytest.mark.parametrize(
    ("frames", "poor"),
    [
        (20, read(A, LEFT)),
        (20, read(grid.without(A, LEFT[:9]))),
        (3, read(A[:40] + B[40:])),
        (20, read(grid.without(A, LEFT))),
        (20, read(A, tuple(range(60)))),
    ],
    ids=["a hand", "glare", "half turned", "slowly turned", "nearly hidden"],
)
def test_a_poor_look_at_a_puzzle_is_no_other(frames, poor):
    assert found((frames, 1.2, poor), (6, 1, read(A))) == [(A, "solved")]


def test_a_key_that_the_turning_page_half_covers_is_no_puzzle():
    half = read(grid.without(SOLUTION, tuple(c for c in range(81) if A[c] == ".")))
    assert found((9, 1, read(SOLUTION)), (2, 1, half)) == [(SOLUTION, "complete")]


def test_a_key_that_was_placed_a_column_off_under_a_hand_is_no_puzzle():
    shifted = read(SOLUTION[1:] + ".", tuple(range(8, 81, 9)) + LEFT[:15])
    assert found((9, 1, shifted), (9, 1, read(SOLUTION))) == [(SOLUTION, "complete")]


def test_the_sharper_frames_say_which_digits_are_printed():
    blurred = replace(read("." + SOLUTION[1:]), entries=SOLUTION[0].ljust(81, "."))
    sharp = replace(read(SOLUTION), repairs=(Repair(5, "8", SOLUTION[5]),))
    assert found((4, 1.05, blurred), (9, 1, sharp)) == [(SOLUTION, "complete")]


def test_a_page_that_is_never_read_surely_is_not_lost():
    shots = (9, 1, read(A)), (6, 2, read(B, LEFT))
    assert [status for _, status in found(*shots)] == ["solved", "unsure"]


def test_a_misprint_is_not_mended_by_blurred_frames():
    assert found((9, 2.5, read(A)), (9, 1, read(MISPRINT))) == [(MISPRINT, "unsolvable")]


def test_a_cell_that_good_frames_read_in_two_ways_is_in_doubt():
    [each] = puzzles((9, 1, read(A)), (12, 1, read(MISPRINT)))
    assert (each.verdict.status, each.verdict.unsettled) == ("unsure", (3,))
