"""Shading is a rule only on evidence that a design would not give."""

import numpy as np
import pytest

from sudoku_lens.desk.publish import to_puzzle
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules import CLASSIC, make_rules
from sudoku_lens.puzzle.rules.choice import AUTO
from sudoku_lens.puzzle.rules.description import Description
from sudoku_lens.puzzle.solve.search import first_two
from sudoku_lens.vision.decide.proposals import choose_rules
from sudoku_lens.vision.recognise.shown import Proposal, Shown
from tests.support import GIVENS, SOLUTION, image_of, only
from tests.vision.decide.readings import reading
from tools.stress import decorations
from tools.synth import sheet, variants
from tools.synth.style import Style

EVEN = [cell for cell in range(81) if grid.value(SOLUTION[cell]) % 2 == 0]


def settled(givens, shaded, half_shaded=()):
    shown = Shown([Proposal(Description())], shaded=shaded, half_shaded=half_shaded)
    return choose_rules(reading(givens), shown, AUTO)


@pytest.mark.parametrize("seed", range(12))
def test_a_design_that_happens_to_leave_one_solution_is_no_rule(seed):
    givens, lucky = decorations.puzzle(np.random.default_rng(seed), lucky=True)
    verdict = settled(givens, lucky.limits[0].cells)
    assert (verdict.status, verdict.rules) == ("multiple", CLASSIC)


def test_nor_is_it_in_a_picture():
    rng = np.random.default_rng(0)
    givens, lucky = decorations.puzzle(rng, lucky=True)
    puzzle = only(image_of(sheet.draw(rng, Style(), givens, pitch=60, rules=lucky).pixels))
    assert puzzle.status == "multiple"
    assert "only a design" in puzzle.reason


def test_many_cells_that_agree_are_a_rule_however_few_the_solutions():
    lacking = (grid.put(GIVENS, cell, ".") for cell in grid.filled(GIVENS))
    even = make_rules(even=tuple(EVEN))
    givens = next(g for g in lacking if len(first_two(CLASSIC, g)) > len(first_two(even, g)))
    assert settled(givens, tuple(EVEN)).solution == SOLUTION


def far_from_a_classic(shaded):
    givens = variants.givens(np.random.default_rng(0), make_rules(even=shaded), SOLUTION)
    assert len(first_two(CLASSIC, givens)) == 2
    return settled(givens, shaded)


def test_a_shade_in_doubt_is_pointed_at_if_the_answer_hangs_on_it():
    shaded = tuple(EVEN[::2])
    givens = variants.givens(np.random.default_rng(0), make_rules(even=shaded), SOLUTION, 0)
    odd = next(cell for cell in range(81) if cell not in EVEN and givens[cell] == ".")
    too_many = tuple(sorted((*shaded, odd)))
    assert settled(givens, too_many).status == "multiple"
    puzzle = to_puzzle(settled(givens, too_many, (odd,)))
    [name] = CLASSIC.layout.names([odd])
    assert (puzzle.status, puzzle.doubtful) == ("unsure", (name,))
    assert f"whether {name} is shaded" in puzzle.reason


def test_so_is_a_faint_shade_that_was_left_out():
    shaded = tuple(EVEN[::2])
    givens = variants.givens(np.random.default_rng(0), make_rules(even=shaded), SOLUTION, 0)
    without = {cell: tuple(other for other in shaded if other != cell) for cell in shaded}
    faint = next(cell for cell in shaded if not settled(givens, without[cell]).answered)
    puzzle = to_puzzle(settled(givens, without[faint], (faint,)))
    assert (puzzle.status, puzzle.doubtful) == ("unsure", (CLASSIC.layout.name(faint),))


def test_more_is_asked_of_a_symmetrical_pattern():
    symmetrical = tuple(cell for cell in EVEN if 80 - cell in EVEN)
    symmetrical = symmetrical[:7] + symmetrical[-7:]
    assert far_from_a_classic(tuple(EVEN[::2][:14])).solution == SOLUTION
    assert far_from_a_classic(symmetrical).status == "multiple"
