from dataclasses import replace

import numpy as np
import pytest

from sudoku_lens import SudokuLensError, Tracker, solve_grid, solve_image
from sudoku_lens.files.pictures import images
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules.choice import AUTO
from sudoku_lens.vision.track import followed, guidance, scene
from tests.support import GIVENS, SAMPLE_GIVENS, SOLUTION, drawn, printed, variety
from tools.stress import look_alikes
from tools.synth import camera, clips, sheet, variants
from tools.synth.puzzles import EMPTY, LAYOUT
from tools.synth.style import Style
from tools.video import answer

PAGE = drawn()


def film(pages, **options):
    return [frame for frame, _ in clips.filmed(np.random.default_rng(0), pages, **options)]


def track(frames, **options):
    return list(map(Tracker(**options).update, frames))


def answers(pages):
    return [answer(page) for page in track(film(pages))]


def wiped(page, *cells):
    """Under scraps of dark paper."""
    pixels = page.pixels.copy()
    for row, column in map(LAYOUT.place, cells):
        pixels[50 * row + 46 : 50 * row + 104, 50 * column + 46 : 50 * column + 104] = 110, 70, 60
    return replace(page, pixels=pixels)


def look_alike(seed):
    """A clean page, that page with a clue made to look like another digit, and its puzzle."""
    rng = np.random.default_rng(seed)
    givens, cell, alike = look_alikes.puzzle(rng)
    page = drawn(givens)
    spoilt = look_alikes.aimed(rng, page, Style(), cell, (givens[cell], alike))
    return page, spoilt, solve_grid(givens), cell, alike


def test_the_lattice_follows_the_paper():
    tracker = Tracker()
    for frame, lattice in clips.filmed(np.random.default_rng(0), [PAGE] * 20):
        [puzzle] = tracker.update(frame).puzzles
        assert (puzzle.givens, puzzle.solution) == (GIVENS, SOLUTION)
        assert np.abs(np.reshape(puzzle.lattice, (10, 10, 2)) - 0.5 - lattice).max() < 3


def test_a_settled_puzzle_is_not_sought_read_or_decided_in_every_frame(monkeypatch):
    calls = []
    for module, name in (
        (scene, "locate"),
        (followed, "read"),
        (followed, "choose_rules"),
    ):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *a, r=real, n=name: calls.append(n) or r(*a))
    assert answers([PAGE] * 30) == [SOLUTION] * 30
    assert calls.count("locate") == 2
    assert calls.count("choose_rules") <= calls.count("read") < 6


@pytest.mark.parametrize("kind", ["killer", "jigsaw", "diagonal", "6x6", "16x16", "samurai"])
def test_every_kind_is_followed(kind):
    pages = track(film([printed(kind)] * 5, frame=(1100, 1100)))
    assert [answer(page) for page in pages] == [variety(kind)[2]] * 5


def test_a_dark_screen_that_comes_into_view_is_found():
    dark = drawn(paper=(20, 20, 30), ink=(230,) * 3, rule=(200,) * 3, thin_rule=(90,) * 3)
    table = replace(dark, pixels=np.full_like(dark.pixels, 100))
    assert answers([table] * 3 + [dark] * 10)[-4:] == [SOLUTION] * 4


def test_it_holds_through_blur_that_no_photo_survives():
    frames = film([PAGE] * 8)
    for k in range(3, 7):
        shaken = camera.shake(np.random.default_rng(k), frames[k].astype(np.float32), 19)
        frames[k] = camera.to_bytes(shaken)
        assert answer(solve_image(frames[k])) is None
    assert [answer(page) for page in track(frames)] == [SOLUTION] * 8


def test_frames_settle_together_what_none_does_alone():
    clues = grid.filled(GIVENS)
    frames = film([wiped(PAGE, *clues[:5])] * 3 + [wiped(PAGE, *clues[-5:])] * 3)
    assert not any(answer(solve_image(frame)) for frame in frames)
    assert answer(track(frames)[-1]) == SOLUTION


@pytest.mark.parametrize(
    "following",
    [SAMPLE_GIVENS, GIVENS.translate(str.maketrans("123456789", "234567891"))],
    ids=["another", "the same cells"],
)
def test_a_turned_page_is_forgotten_at_once(following):
    after = answers([PAGE] * 4 + [drawn(following)] * 3)[4:]
    new = solve_grid(following).solution
    assert set(after) <= {new, None}
    assert after[-1] == new


def test_a_turned_killer_is_forgotten_though_it_has_no_givens():
    pages, solutions = [], []
    for rng in map(np.random.default_rng, (1, 2)):
        rules, solution = variants.filled(rng, killer=3)
        givens = variants.givens(rng, rules, solution, 0)
        pages += [sheet.draw(rng, Style(), givens, None, 80, rules=rules)] * 2
        solutions += [solution] * 2
    assert [answer(page) for page in track(film(pages, frame=(900, 900)))] == solutions


@pytest.mark.parametrize("seed", range(3))
def test_a_page_that_differs_in_one_clue_loses_the_old_answers(seed):
    page, _, puzzle, cell, alike = look_alike(seed)
    after = answers([page] * 3 + [drawn(grid.put(puzzle.givens, cell, alike))] * 4)
    assert after[0] == puzzle.solution
    assert puzzle.solution not in after[4:]


@pytest.mark.parametrize("seed", range(3))
def test_many_looks_at_one_glare_spot_prove_nothing(seed):
    page, spoilt, puzzle, _, _ = look_alike(seed)
    shown = answers([spoilt] * 25 + [page] * 4 + [spoilt] * 5)
    assert set(shown) <= {puzzle.solution, None}
    assert shown[28] == puzzle.solution


def test_a_passing_hand_changes_nothing():
    passing = clips.hand_passing(np.random.default_rng(0), PAGE, 12)
    pages = track(film([PAGE, PAGE, *passing, PAGE]))
    seen = [(p.solution, p.entries, p.mistakes) for page in pages for p in page.puzzles]
    assert set(seen) == {(SOLUTION, EMPTY, ())}
    assert len(seen) >= 9  # a third of the grid or more is covered in the rest
    assert answer(pages[-1]) == SOLUTION


def test_an_entry_is_noticed_and_so_is_its_rubbing_out():
    slip = drawn(entries=grid.put(EMPTY, 3, "5"))
    pages = track(film([PAGE] * 3 + [slip] * 4 + [PAGE] * 6))
    mistakes = [page.puzzles[0].mistakes for page in pages]
    assert (mistakes[2], mistakes[6], mistakes[12]) == ((), (LAYOUT.name(3),), ())


def test_a_mark_that_shows_in_one_frame_is_no_entry():
    slip = drawn(entries=grid.put(EMPTY, 3, "5"))
    pages = track(film([PAGE] * 3 + [slip] + [PAGE] * 2))
    assert {page.puzzles[0].entries for page in pages} == {EMPTY}


def test_a_puzzle_that_comes_back_is_remembered():
    table = replace(PAGE, pixels=np.full_like(PAGE.pixels, 100))
    covered = wiped(PAGE, *grid.filled(GIVENS)[:7])
    frames = film([PAGE] * 2 + [table] * 4 + [covered] * 3)
    frames[6:] = [np.roll(frame, 90, axis=1) for frame in frames[6:]]
    shown = [answer(page) for page in track(frames)]
    assert (shown[2:6], shown[-1]) == ([None] * 4, SOLUTION)


def test_a_second_puzzle_is_found_beside_the_first():
    blank = replace(PAGE, pixels=np.full_like(PAGE.pixels, 200))
    left, right = film([PAGE] * 20), film([blank] * 2 + [drawn(SAMPLE_GIVENS)] * 18)
    last = track(np.hstack(pair) for pair in zip(left, right, strict=True))[-1]
    assert [puzzle.givens for puzzle in last.puzzles] == [GIVENS, SAMPLE_GIVENS]


def test_frames_may_change_size_and_bad_ones_cost_nothing():
    tracker, [frame] = Tracker(), film([PAGE])
    assert answer(tracker.update(frame)) == SOLUTION
    with pytest.raises(SudokuLensError, match="not a picture"):
        tracker.update(np.zeros(5))
    assert answer(tracker.update(np.rot90(frame))) == SOLUTION
    assert tracker.update(np.zeros((1, 1, 3), np.uint8)).puzzles == ()
    assert tracker.update(np.zeros((1, 1, 3), np.uint8)).puzzles == ()


def test_rules_may_be_chosen():
    _, givens, solution = variety("diagonal")
    assert answer(track(film([drawn(givens)] * 2), rules="diagonal")[-1]) == solution


def advice(frames):
    view = scene.Scene(AUTO)
    for pixels in map(images.load, frames):
        view.update(pixels)
    return guidance.guidance(view, pixels)


def test_guidance():
    covered = wiped(PAGE, *grid.filled(GIVENS)[:7])
    dazzled = replace(PAGE, pixels=PAGE.pixels * np.float32(0.8))
    dazzled.pixels[52:200, 52:200] = 255
    [still] = film([covered])
    assert advice(film([PAGE])) is None
    assert advice([np.full((480, 640, 3), 99, np.uint8)]) == guidance.POINT
    assert advice([film([PAGE])[0][:, 330:]]) == guidance.WHOLE
    assert advice([still, np.roll(still, 14, axis=1)]) == guidance.STILL
    assert advice(film([covered], frame=(260, 200))) == guidance.CLOSER
    assert advice(film([dazzled])) == guidance.GLARE


def test_print_that_was_imagined_is_given_up():
    smudged = drawn(grid.put(GIVENS, 3, "7"))
    shown = answers([smudged] * 2 + [PAGE] * 4)
    assert (shown[0], shown[-1]) == (None, SOLUTION)


@pytest.mark.parametrize("kind", clips.BAD_STARTS)
def test_after_a_bad_start_it_answers_with_the_first_frames_that_read_alone(kind):
    rng = np.random.default_rng(0)
    frames = list(clips.settling(rng, film([PAGE] * 14), clips.BAD_STARTS[kind], 0))[:9]
    live = [answer(page) for page in track(frames)]
    alone = [answer(solve_image(frame)) for frame in frames]
    first = next(k for k in range(8) if alone[k] and alone[k + 1])  # One alone may be luck.
    assert SOLUTION in live[: first + 2]
    assert (set(live) - {None}, live[-1]) == ({SOLUTION}, SOLUTION)


def test_a_frame_that_reads_alone_is_not_held_back_by_a_poor_first_one():
    """Pooling alone would want each cell that the hand covered to be plain in two looks."""
    covered = wiped(PAGE, *grid.filled(GIVENS)[:7])
    assert answers([covered, PAGE]) == [None, SOLUTION]
