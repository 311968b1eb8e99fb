"""How the network's word on each typeset digit, and the rules, decide which are the givens."""

from dataclasses import replace

import numpy as np
import pytest

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules import CLASSIC
from sudoku_lens.puzzle.solve.search import first_two
from sudoku_lens.vision.decide.puzzle import decide
from sudoku_lens.vision.reading import Marking
from tests.support import GIVENS, SOLUTION, variety
from tests.vision.decide.readings import LACKING, NEEDED, SPARE, reading, verdict
from tools.synth.puzzles import EMPTY

CLUES = grid.filled(GIVENS)
OPEN = [cell for cell in range(81) if cell not in CLUES]
MOVES = OPEN[1::6]


def only(cells, digits=SOLUTION):
    return "".join(digit if cell in cells else "." for cell, digit in enumerate(digits))


PLAY = grid.merge(GIVENS, only(MOVES))
TWINS = [cell for cell in range(81) if PLAY[cell] == PLAY[MOVES[0]]]


def shown(digits, *marked, swapped=0, rules=CLASSIC):
    """Each of `marked` is some cells and the probability that they are entries."""
    entered = np.zeros(len(digits))
    for cells, probability in marked:
        entered[list(cells)] = probability
    seen = reading(digits, entries=rules.layout.empty)
    return decide(replace(seen, marking=Marking(entered, swapped)), rules)


@pytest.mark.parametrize("probability", [0.55, 1])
@pytest.mark.parametrize("moves", [MOVES, OPEN[:-1], OPEN], ids=["begun", "nearly done", "full"])
def test_marked_entries_are_the_players_and_a_slip_is_a_mistake(moves, probability):
    entries = grid.merge(only(moves[:1], "9" * 81), only(moves))
    found = shown(grid.merge(GIVENS, entries), (moves, probability))
    assert (found.givens, found.entries) == (GIVENS, entries)
    assert (found.solution, found.mistakes) == (SOLUTION, (moves[0],))


@pytest.mark.parametrize(
    ("cells", "is_told"), [(MOVES, True), (TWINS, False)], ids=["moves", "lit"]
)
def test_a_plain_colour_marks_entries_that_the_network_missed_unless_it_lights_a_digit(
    cells, is_told
):
    seen = replace(reading(PLAY, blue=cells), marking=Marking(np.zeros(81)))
    assert decide(seen, CLASSIC).givens == (GIVENS if is_told else PLAY)


def test_the_colour_of_a_damaged_clue_does_not_make_it_an_entry():
    seen = reading(blue=[NEEDED], damage={NEEDED: 0.9})
    assert decide(replace(seen, marking=Marking(np.zeros(81))), CLASSIC).status == "unsure"


def test_an_ink_that_is_the_colour_of_its_paper_marks_no_entry():
    seen = reading(blue=[NEEDED])
    seen.papers[NEEDED] = seen.inks[NEEDED] + (18, 0, 0)
    seen.inks[NEEDED, 2] -= 8
    assert decide(replace(seen, marking=Marking(np.zeros(81))), CLASSIC).givens == GIVENS


def test_a_digit_that_is_likelier_a_given_stays_one():
    assert shown(PLAY, (MOVES, 1), ([SPARE], 0.45)).givens == GIVENS


def test_a_doubtful_digit_that_the_puzzle_needs_is_a_given():
    found = shown(PLAY, (MOVES, 0.96), ([NEEDED], 0.85))
    assert (found.givens, found.solution) == (GIVENS, SOLUTION)


@pytest.mark.parametrize(
    ("probability", "swapped", "status"),
    [(0.999, 0, "multiple"), (0.99, 0, "solved"), (0.999, 0.01, "solved")],
)
def test_plain_entries_never_stand_in_for_a_missing_given(probability, swapped, status):
    assert shown(PLAY, ([NEEDED, *MOVES], probability), swapped=swapped).status == status


def slips(clashing):
    """Each wrong digit in a cell that is not played, if it does or does not clash with a given."""
    for cell in sorted({*OPEN} - {*MOVES}):
        for digit in sorted({*CLASSIC.digits} - {SOLUTION[cell]}):
            if bool(CLASSIC.clashes(grid.put(GIVENS, cell, digit))) == clashing:
                yield cell, digit


@pytest.mark.parametrize(("clashing", "also_open"), [(True, [NEEDED]), (False, [])])
def test_a_slip_that_may_be_either_is_a_mistake(clashing, also_open):
    cell, digit = next(slips(clashing))
    found = shown(grid.put(PLAY, cell, digit), (MOVES, 1), ([cell, *also_open], 0.1))
    assert (found.givens, found.solution, found.mistakes) == (GIVENS, SOLUTION, (cell,))


def test_a_clash_of_plain_givens_is_not_blamed_on_the_player():
    cell, digit = next(slips(clashing=True))
    assert shown(grid.put(PLAY, cell, digit), (MOVES, 1), ([cell], 0.02)).status == "unsolvable"


def test_of_a_given_and_a_slip_that_may_be_either_the_rules_tell_which_or_nothing_is_answered():
    outcomes = set()
    for cell, digit in list(slips(clashing=False))[::2]:
        found = shown(grid.put(PLAY, cell, digit), (MOVES, 1), ([cell, NEEDED], 0.3))
        if len(first_two(CLASSIC, grid.put(LACKING, cell, digit))) == 1:
            assert (found.status, {cell, NEEDED} <= {*found.unsettled}) == ("unsure", True)
        elif not CLASSIC.clashes(grid.put(GIVENS, cell, digit)):
            assert (found.solution, found.mistakes) == (SOLUTION, (cell,))
        outcomes.add(found.status)
    assert "solved" in outcomes


def clashing_pair(rivals):
    """A slip that clashes with one given, and has so many solutions if it takes that role."""
    for cell, digit in slips(clashing=True):
        given, *others = (peer for peer in CLASSIC.peers[cell] if GIVENS[peer] == digit)
        found = first_two(CLASSIC, grid.put(grid.put(GIVENS, given, "."), cell, digit))
        if not others and len(found) == rivals:
            return cell, digit, given, found
    raise AssertionError("GIVENS has no such pair")


@pytest.mark.parametrize(
    ("rivals", "of_slip", "of_given", "is_settled"),
    [
        (1, 0.97, 0.35, False),
        (1, 0.97, 0.02, True),
        (1, 0.9999, 0.35, True),
        (0, 0.97, 0.35, True),
        (2, 0.97, 0.35, True),
    ],
)
def test_a_slip_and_a_given_that_are_marked_alike_settle_nothing_if_each_makes_a_puzzle(
    rivals, of_slip, of_given, is_settled
):
    cell, digit, given, _ = clashing_pair(rivals)
    found = shown(grid.put(GIVENS, cell, digit), ([cell], of_slip), ([given], of_given))
    if is_settled:
        assert (found.solution, found.mistakes) == (SOLUTION, (cell,))
    else:
        assert (found.status, found.solution, found.mistakes) == ("unsure", None, ())
        assert {*found.unsettled} == {cell, given}


@pytest.mark.parametrize(("telling", "status"), [(0, "unsure"), (2, "solved")])
def test_entries_that_only_one_solution_bears_out_tell_a_slip_from_a_given(telling, status):
    cell, digit, given, [rival] = clashing_pair(rivals=1)
    agreed = [c for c in OPEN if rival[c] == SOLUTION[c]][:3]
    moves = agreed + [c for c in OPEN if rival[c] != SOLUTION[c] and c != cell][:telling]
    digits = grid.put(grid.merge(GIVENS, only(moves)), cell, digit)
    assert shown(digits, (moves, 1), ([cell], 0.97), ([given], 0.35)).status == status


@pytest.mark.parametrize(("of_given", "status"), [(0.65, "unsure"), (1, "solved")])
def test_a_slip_is_weighed_against_a_given_when_it_is_the_givens_that_are_marked(of_given, status):
    cell, digit, given, _ = clashing_pair(rivals=1)
    marks = (CLUES, 1), ([cell], 0.02), ([given], of_given)
    assert shown(grid.put(GIVENS, cell, digit), *marks, swapped=0.2).status == status


@pytest.mark.parametrize("kind", ["6x6", "diagonal", "jigsaw", "even-odd", "6x6 killer"])
def test_every_kind_has_its_entries_however_few_its_givens(kind):
    rules, givens, solution = variety(kind)
    moves = [cell for cell, digit in enumerate(givens) if digit == "."][::3]
    entries = only(moves, solution)
    found = shown(grid.merge(givens, entries), (moves, 1), rules=rules)
    assert (found.givens, found.entries, found.solution) == (givens, entries, solution)


def test_the_marked_digits_are_the_givens_if_only_they_make_a_puzzle():
    digits = grid.put(grid.without(SOLUTION, OPEN[1::2]), 3, "1")
    found = shown(digits, (CLUES, 1), swapped=0.2)
    assert (found.givens, found.mistakes) == (GIVENS, (3,))


def test_with_no_solution_either_way_round_every_digit_stays_a_given():
    digits = grid.put(grid.merge(LACKING, grid.without(SOLUTION, CLUES + OPEN[::2])), 3, "7")
    found = shown(digits, ([cell for cell in OPEN if digits[cell] != "."], 0.95))
    assert (found.status, found.givens) == ("unsolvable", digits)


def test_two_groups_that_each_make_a_puzzle_with_its_own_solution_settle_nothing():
    other = SOLUTION.translate(str.maketrans("12", "21"))
    assert first_two(CLASSIC, grid.without(other, CLUES)) == [other]
    found = shown(grid.merge(GIVENS, other), (OPEN, 1))
    assert (found.status, found.solution) == ("unsure", None)
    assert found.unsettled == tuple(cell for cell in range(81) if SOLUTION[cell] in "12")


@pytest.mark.parametrize(("wrong", "status"), [(5, "solved"), (9, "unsure")])
def test_many_entries_of_which_a_third_are_wrong_may_be_the_givens(wrong, status):
    moves, other = OPEN[:24], SOLUTION.translate(str.maketrans("123456789", "234567891"))
    entries = grid.merge(only(moves[:wrong], other), only(moves))
    found = shown(grid.merge(GIVENS, entries), (moves, 1))
    assert (found.status, {*found.mistakes, *found.unsettled}) == (status, {*moves[:wrong]})


def test_the_other_way_round_is_tried_with_the_digits_that_may_be_either():
    other = SOLUTION.translate(str.maketrans("12", "21"))
    cell, digit = next(slips(clashing=False))
    played = grid.put(grid.merge(GIVENS, other), cell, digit)
    assert not shown(played, (CLUES, 1), ([cell], 0.4)).answered


def test_digits_that_are_marked_only_on_the_diagonals_are_givens():
    rules, givens, solution = variety("diagonal")
    diagonal = rules.units_of("diagonal")[0].cells
    digits = grid.merge(givens, only(diagonal, solution))
    marked = [cell for cell in diagonal if givens[cell] == "."]
    assert shown(digits, (marked, 0.9), rules=rules).givens == digits


def test_a_key_in_two_inks_is_complete():
    found = shown(SOLUTION, (OPEN, 1))
    assert (found.status, found.givens, found.entries) == ("complete", SOLUTION, EMPTY)


def test_the_colours_are_those_of_the_paper_the_givens_and_the_entries():
    assert verdict(PLAY, blue=MOVES).colours == ("#f0f0f0", "#000000", "#0064e6")
    assert verdict(GIVENS).colours == ("#f0f0f0", "#000000")
