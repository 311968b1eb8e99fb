from dataclasses import replace

import numpy as np
import pytest

import sudoku_lens
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.coach import rating
from sudoku_lens.puzzle.coach.ladder import RUNGS
from tests.puzzle.coach.test_hints import X_WING
from tests.support import GIVENS, KINDS, SAMPLES, SOLUTION, typed
from tools.synth import puzzles


def score(givens):
    return sudoku_lens.rate(givens).difficulty.score


def test_more_givens_take_less_time():
    fuller = [grid.merge(GIVENS, SOLUTION[:k].ljust(81, ".")) for k in (0, 30, 60)]
    assert score(fuller[0]) > score(fuller[1]) > score(fuller[2]) > 0


def test_a_hard_technique_outweighs_few_blanks():
    easy = puzzles.puzzle(np.random.default_rng(0), 81 - X_WING.count("."))[0]
    rated = sudoku_lens.rate(X_WING)
    assert (rated.difficulty.label, rated.difficulty.hardest, rated.solution) == (
        "hard",
        "w-wing",
        None,
    )
    assert sudoku_lens.rate(easy).difficulty.label == "easy"
    assert score(X_WING) > 1.5 * score(easy)


def test_a_long_puzzle_of_singles_is_one_label_harder(monkeypatch):
    labels = []
    for minutes in 5.4, 5.5, 100:
        monkeypatch.setattr(rating, "minutes", lambda *_, taken=minutes: taken)
        labels.append(sudoku_lens.rate(grid.without(SOLUTION, range(9))).difficulty.label)
    assert labels == ["easy", "medium", "medium"]


def test_the_score_depends_on_neither_the_digits_names_nor_the_entries():
    renamed = GIVENS.translate(str.maketrans("123456789", "987654321"))
    assert (
        score(renamed) == score(GIVENS) == score(sudoku_lens.correct(GIVENS, entries={"r1c4": 4}))
    )


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_rated(kind):
    assert 0 < score(typed(kind)[0]) < 300


def test_rate_gives_a_line_a_puzzle_and_no_picture(cli, tmp_path):
    result = cli("rate", SAMPLES / "book.pdf", "--pages", "3")
    lines = result.out.splitlines()
    assert [", score " in line for line in lines] == [True] * 3 + [False]
    assert (result.status, "unsolvable, so not rated" in lines[3]) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_only_rate_fills_in_the_difficulty(cli):
    [solved], [rated] = (cli(c, GIVENS, "--json").pages[0]["puzzles"] for c in ("solve", "rate"))
    assert (solved["difficulty"], set(rated["difficulty"])) == (None, {"score", "label", "hardest"})


@pytest.mark.parametrize("kind", ["6x6", "12x12", "16x16", "samurai", "even-odd"])
def test_singles_alone_are_never_hard_however_many_cells_there_are(kind):
    puzzle = sudoku_lens.solve_grid(typed(kind)[0])
    while RUNGS[(rated := sudoku_lens.rate(puzzle).difficulty).hardest] > RUNGS["naked single"]:
        cell = puzzle.givens.index(grid.BLANK)
        puzzle = replace(puzzle, givens=grid.put(puzzle.givens, cell, puzzle.solution[cell]))
    assert rated.label in ("easy", "medium")
    assert rated.score < (20 if kind == "even-odd" else 12)
