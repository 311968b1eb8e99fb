"""On each side of each limit by which a reading is weighed, the verdict is as it should be."""

from dataclasses import replace
from math import exp

import numpy as np
import pytest

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules import CLASSIC, make_rules
from sudoku_lens.puzzle.rules.choice import AUTO, Choice
from sudoku_lens.puzzle.rules.description import Description
from sudoku_lens.puzzle.solve.search import OutOfBudget, first_two
from sudoku_lens.vision.decide import givens as weighing
from sudoku_lens.vision.decide import partings
from sudoku_lens.vision.decide.proposals import choose_rules
from sudoku_lens.vision.decide.puzzle import decide
from sudoku_lens.vision.recognise.shown import Proposal, Shown
from tests.support import GIVENS, SOLUTION, variety
from tests.vision.decide.readings import (
    BLANK,
    LACKING,
    NEEDED,
    PLAYED,
    SPARE,
    printed,
    reading,
    written,
)
from tools.synth import variants

SMALL = "1234341221434321"
CLUES = grid.filled(GIVENS)
OPEN = [cell for cell in range(81) if cell not in CLUES]
MOVES = OPEN[1::6]
PLAY = "".join(SOLUTION[c] if c in CLUES or c in MOVES else "." for c in range(81))
BLUE = 0, 100, 230


def decided(*arguments, **options):
    return decide(reading(*arguments, **options), CLASSIC)


def weighed(givens, changes, covered=()):
    """A small grid, in which each of the `changes` has its cost: {(cell, symbol): nats}."""
    probabilities = np.zeros((16, len(weighing.SYMBOLS)))
    for (cell, symbol), cost in (dict.fromkeys(enumerate(givens), 0) | changes).items():
        probabilities[cell, weighing.SYMBOLS.index(symbol)] = exp(-cost)
    return weighing.weigh(make_rules(4), probabilities, list(covered))


SWAPS = ".2.4.4.2" + SMALL[8:]  # Its 1s and 3s can change places.
ONE = "1" + SWAPS[1:]


@pytest.mark.parametrize(("cost", "solution"), [(4.9, None), (5.1, SMALL)])
def test_another_solution_must_lose_by_the_margin(cost, solution):
    found = weighed(ONE, {(0, "3"): cost})
    assert (found.solution, found.givens, found.unsettled) == (solution, ONE, [0] * (not solution))


@pytest.mark.parametrize(("cost", "solution"), [(5.9, None), (6.1, SMALL)])
def test_after_a_repair_the_margin_is_counted_from_its_cost(cost, solution):
    found = weighed(grid.put(ONE, 15, "2"), {(15, "1"): 1, (15, "."): 1, (0, "3"): cost - 1})
    assert found.solution == solution


def test_a_faint_given_never_turns_several_solutions_into_one():
    assert weighed(SWAPS, {(0, "1"): 1}).solution is None


@pytest.mark.parametrize(("cost", "solution"), [(4.9, None), (5.1, SMALL)])
def test_beside_a_covered_cell_a_needed_given_must_surely_be_there(cost, solution):
    assert weighed(ONE, {(0, "."): cost}).solution == SMALL
    found = weighed(ONE, {(0, "."): cost}, covered=[15])
    assert (found.solution, 15 in found.unsettled) == (solution, True)


@pytest.mark.parametrize(("cost", "solution"), [(5.4, SMALL), (5.6, None)])
def test_a_clash_is_repaired_only_in_a_cell_that_is_not_clear(cost, solution):
    found = weighed(grid.put(ONE, 15, "2"), {(15, "1"): cost})
    assert (found.solution, found.unsettled, found.first[15]) == (solution, [], "2")


def test_a_reading_with_no_solution_points_at_its_doubtful_cells():
    found = weighed(grid.put(ONE, 15, "2"), {(8, "."): 5.4, (9, "."): 5.6}, covered=[2])
    assert (found.solution, found.unsettled) == (None, [2, 8])


def test_an_answer_does_not_rest_on_a_given_that_was_mended():
    found = weighed("4" + SWAPS[1:], {(0, "1"): 1})
    assert (found.solution, found.unsettled) == (None, [0])


def test_a_symbol_that_the_grid_has_not_is_never_read():
    assert weighed(grid.put(ONE, 15, "5"), {(15, "1"): 9}).givens == ONE


@pytest.mark.parametrize(("cost", "solution"), [(4.9, None), (5.1, SMALL)])
def test_twins_of_one_shape_may_all_be_misread_at_the_cost_of_one(cost, solution):
    twins = "1" + SWAPS[1:6] + "1" + SWAPS[7:]
    found = weighed(twins, {(0, "3"): cost, (6, "3"): cost})
    assert (found.solution, found.unsettled) == (solution, [0, 6] * (not solution))


def test_a_search_that_gives_up_settles_nothing(monkeypatch):
    def gives_up(*_):
        raise OutOfBudget

    monkeypatch.setattr(weighing, "first_two", gives_up)
    assert weighed(ONE, {}).solution is None


@pytest.mark.parametrize(("cost", "solution"), [(4, SMALL), (4.7, None)])
def test_two_repairs_together_have_a_limit(cost, solution):
    misread = grid.put(grid.put(ONE, 15, "2"), 8, "1")
    found = weighed(misread, {(15, "."): cost, (8, "."): cost, (0, "."): 5.4})
    assert found.solution == solution


@pytest.mark.parametrize(("count", "are_givens"), [(15, True), (17, False)])
def test_handwriting_is_a_copy_of_a_puzzle_only_beside_too_little_print(count, are_givens):
    typeset, by_hand = grid.without(SOLUTION, range(count, 81)), grid.without(SOLUTION, range(40))
    verdict = decided(typeset, {20: {BLANK: 0.5, printed(SOLUTION[20]): 0.5}}, by_hand)
    assert (verdict.givens[80] != ".") == are_givens


@pytest.mark.parametrize(("count", "are_givens"), [(15, False), (17, True)])
def test_handwriting_is_a_copy_of_a_puzzle_only_if_there_is_enough(count, are_givens):
    verdict = decided("." * 81, entries=grid.without(SOLUTION, range(count, 81)))
    assert (verdict.givens[0] != ".") == are_givens


@pytest.mark.parametrize(
    ("entries", "as_print", "damage", "status"),
    [
        ("." * 81, 0.004, 0, "unsure"),
        ("." * 81, 0.002, 0, "solved"),
        ("." * 81, 0.004, 0.15, "solved"),
        (PLAYED, 0.45, 0, "solved"),
    ],
)
def test_a_wrong_digit_that_may_be_print_stops_the_answer(entries, as_print, damage, status):
    belief = {written(1): 1 - as_print, printed(1): as_print}
    verdict = decided(beliefs={3: belief}, entries=entries, damage={3: damage})
    assert (verdict.status, verdict.unsettled) == (status, (3,) * (status == "unsure"))


@pytest.mark.parametrize(("plain", "status"), [(0.95, "unsure"), (0.85, "solved")])
def test_plain_print_is_not_explained_away_even_in_a_game(plain, status):
    assert (
        decided(beliefs={3: {printed(1): plain, BLANK: 1 - plain}}, entries=PLAYED).status == status
    )


@pytest.mark.parametrize(
    ("gaps", "faint", "is_key"), [(11, 0.0015, True), (12, 0.0015, False), (11, 0.0007, False)]
)
def test_a_grid_is_a_key_if_nearly_all_is_print_and_the_rest_may_be(gaps, faint, is_key):
    cells = range(0, 7 * gaps, 7)
    verdict = decided(SOLUTION, {c: {BLANK: 1 - faint, printed(SOLUTION[c]): faint} for c in cells})
    assert (verdict.solution, verdict.status) == (SOLUTION, "complete" if is_key else "solved")


@pytest.mark.parametrize(
    ("belief", "unsettled"), [({BLANK: 0.6}, (3,)), ({BLANK: 0.8}, ())], ids=["print", "none"]
)
def test_a_damaged_cell_is_in_doubt_only_if_it_may_hold_print(belief, unsettled):
    belief = belief | {printed(1): 1 - belief[BLANK]}
    assert decided(beliefs={3: belief}, damage={3: 0.6}).unsettled == unsettled


def test_a_slightly_damaged_given_may_be_another_digit():
    misread = grid.put(GIVENS, SPARE, next(GIVENS[p] for p in CLASSIC.peers[SPARE] if p in CLUES))
    statuses = [decided(misread, damage={SPARE: each}).status for each in (0.015, 0.03, 0.1)]
    assert statuses == ["unsolvable", "unsolvable", "solved"]


@pytest.mark.parametrize(("share", "evened"), [(0.02, True), (0.001, False)])
def test_in_a_large_grid_a_symbol_that_never_appears_is_looked_for_in_its_like(share, evened):
    rules, givens, _ = variety("16x16")
    symbols = "".join(map(rules.symbol, givens))
    belief = {printed("C"): 1 - share, printed("E"): share}
    verdict = decide(reading(symbols, {c: belief for c in range(256) if symbols[c] == "E"}), rules)
    assert (verdict.givens == givens, verdict.solution) == (evened, None)


def test_the_holes_of_a_samurai_hold_nothing_whatever_is_printed_there():
    rules, givens, solution = variety("samurai")
    verdict = decide(reading(givens.replace(" ", "7")), rules)
    assert (verdict.givens, verdict.entries) == (givens, rules.layout.empty)
    assert verdict.solution == solution


def test_entries_are_said_to_settle_only_a_puzzle_with_several_solutions():
    def is_said(givens, entries):
        bare, played = decided(givens), decided(givens, entries=entries)
        return replace(played, entries=bare.entries, colours=bare.colours) != bare

    settling = grid.put(PLAYED, NEEDED, SOLUTION[NEEDED])
    assert is_said(LACKING, settling)
    assert not is_said(LACKING, grid.put(PLAYED, 3, "1"))
    assert not is_said(grid.put(GIVENS, 8, "7"), PLAYED)


@pytest.mark.parametrize(
    ("rules", "fewest"),
    [
        (CLASSIC, 17),
        (make_rules(16), 54),
        (make_rules(diagonals=True), 10),
        (make_rules(even=(0,)), 10),
        (variety("6x6 killer")[0], 0),
    ],
)
def test_more_rules_need_fewer_givens(rules, fewest):
    assert partings.fewest_givens(rules) == fewest


def with_shading(givens, shaded, beliefs=None):
    shown = Shown([Proposal(Description())], shaded=tuple(shaded))
    return choose_rules(reading(givens, beliefs), shown, AUTO)


EVEN = [cell for cell in range(81) if SOLUTION[cell] in "2468"]
ODD = [cell for cell in range(81) if cell not in EVEN]


@pytest.mark.parametrize("cells", [EVEN, ODD], ids=["even", "odd"])
def test_near_a_classic_shading_needs_a_coincidence_of_one_in_a_million(cells):
    needed = next(c for c in CLUES if settles(grid.put(GIVENS, c, "."), cells))
    givens = grid.put(GIVENS, needed, ".")
    few = [cell for cell in cells if cell == needed or cell in cells[::4]]
    assert with_shading(givens, cells).solution == SOLUTION
    assert with_shading(givens, few).status == "multiple"


def settles(givens, cells):
    rules = make_rules(**{"even" if cells is EVEN else "odd": tuple(cells)})
    return len(first_two(CLASSIC, givens)) > len(first_two(rules, givens))


def test_shading_that_is_only_under_givens_or_fits_neither_parity_changes_nothing():
    plain = with_shading(LACKING, ())
    assert with_shading(LACKING, [c for c in EVEN if LACKING[c] != "."]) == plain
    assert with_shading(LACKING, range(40)) == plain
    assert with_shading(LACKING, [OPEN[-1]]) == plain


def test_shading_that_holds_no_given_may_be_a_rule():
    cells = tuple(cell for cell in EVEN if GIVENS[cell] == ".")
    givens = variants.givens(np.random.default_rng(0), make_rules(even=cells), SOLUTION)
    shaded = [cell for cell in EVEN if givens[cell] == "."]
    assert with_shading(givens, shaded).solution == SOLUTION


@pytest.mark.parametrize(
    ("kind", "solved"), [("4x4", False), ("6x6 killer", True), ("12x12", True)]
)
def test_a_large_or_caged_puzzle_has_a_larger_budget(monkeypatch, kind, solved):
    rules, givens, _ = variety(kind)
    monkeypatch.setattr(weighing, "BUDGET", 1)
    probabilities = np.eye(len(weighing.SYMBOLS))[[*map(weighing.SYMBOLS.index, givens)]]
    assert bool(weighing.weigh(rules, probabilities, []).solution) == solved


def test_where_two_rules_rival_each_other_the_givens_that_either_repairs_are_in_doubt():
    ways = [Proposal(Description(4, odd=(0,))), Proposal(Description(4, even=(0,)), 1)]
    seen = reading("..34" + "3412" + "..43" + "4321", {0: {printed(2): 0.75, BLANK: 0.25}})
    assert choose_rules(seen, Shown(ways), AUTO).unsettled == (0,)


@pytest.mark.parametrize(("givens", "is_told"), [(GIVENS, False), (LACKING, True)])
def test_marks_of_an_unknown_rule_are_told_of_only_if_there_is_no_answer(givens, is_told):
    plain, marked = (Shown([Proposal(Description())], (), (), (), marks) for marks in (False, True))
    seen = reading(givens)
    assert (choose_rules(seen, marked, AUTO) != choose_rules(seen, plain, AUTO)) == is_told


def test_any_number_of_doubtful_cells_may_be_repaired_if_the_clear_ones_settle_it():
    cells = 0, 6, 9, 15
    misread = "".join(str(int(d) % 4 + 1) if c in cells else d for c, d in enumerate(SMALL))
    found = weighed(misread, {(cell, SMALL[cell]): 3 for cell in cells})
    assert (found.givens, found.solution) == (SMALL, SMALL)


def test_a_cost_is_counted_from_the_cells_likeliest_reading():
    assert weighed(ONE, {(0, "1"): 1, (0, "3"): 5.9}).solution is None
    assert weighed(grid.put(ONE, 15, "2"), {(15, "2"): 1, (15, "1"): 6}).solution == SMALL


def test_doubts_that_allow_no_other_solution_need_not_be_tried_one_by_one(monkeypatch):
    monkeypatch.setattr(weighing, "MAX_READINGS", 1)
    assert weighed(SMALL, {(cell, "."): 1 for cell in (0, 6, 9, 15)}).solution == SMALL


def test_a_person_who_chooses_classic_rules_leaves_no_rival_boxes():
    wide, tall = Description(6), Description(6, regions="AABBCC" * 3 + "DDEEFF" * 3)
    seen, classic = reading(variety("6x6 tall")[2]), Choice.parse("classic")
    assert choose_rules(seen, Shown([Proposal(wide), Proposal(tall, 1)]), AUTO).answered
    assert not choose_rules(seen, Shown([Proposal(wide), Proposal(tall, 1)]), classic).answered
