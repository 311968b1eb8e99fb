"""No answer is given while another reading of the picture, with another answer, comes close."""

from functools import cache
from itertools import product

import numpy as np
import pytest

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules import CLASSIC, make_rules
from sudoku_lens.puzzle.rules.choice import AUTO, Choice
from sudoku_lens.puzzle.rules.description import Description, describe
from sudoku_lens.puzzle.solve.search import first_two
from sudoku_lens.vision.decide import givens as weighing
from sudoku_lens.vision.decide.proposals import choose_rules
from sudoku_lens.vision.decide.puzzle import decide
from sudoku_lens.vision.labels import Kind
from sudoku_lens.vision.recognise.shown import Doubt, Proposal, Shown
from tests.support import GIVENS, SOLUTION, variety
from tests.vision.decide.readings import (
    BLANK,
    HIDDEN,
    LACKING,
    NEEDED,
    PLAYED,
    SPARE,
    printed,
    reading,
    written,
)
from tools.synth import puzzles

NOTES = Kind.NOTES, None
CLUE = printed(GIVENS[NEEDED])


def decided(*arguments, **options):
    return decide(reading(*arguments, **options), CLASSIC)


def between(first, second, odds):
    return {first: odds / (odds + 1), second: 1 / (odds + 1)}


@cache
def twins():
    """A puzzle, and a cell and digit with which it is another puzzle."""
    givens, _ = puzzles.puzzle(np.random.default_rng(0), 17)
    return next(
        (givens, cell, digit)
        for cell, digit in product(grid.filled(givens), CLASSIC.digits)
        if digit != givens[cell] and len(first_two(CLASSIC, grid.put(givens, cell, digit))) == 1
    )


def clashing(givens, cell):
    return next(givens[peer] for peer in sorted(CLASSIC.peers[cell]) if givens[peer] != ".")


@pytest.mark.parametrize(("odds", "status"), [(2, "unsure"), (100, "unsure"), (1000, "solved")])
def test_a_reading_with_another_solution_must_be_far_less_likely(odds, status):
    givens, cell, digit = twins()
    verdict = decided(givens, {cell: between(printed(givens[cell]), printed(digit), odds)})
    assert (verdict.status, verdict.unsettled) == (status, (cell,) * (status == "unsure"))


@pytest.mark.parametrize(("odds", "status"), [(3, "unsure"), (60, "solved")])
def test_a_given_that_may_be_no_digit_is_needed_only_if_it_is_likely(odds, status):
    """Without it there are several solutions, which a published puzzle seldom has."""
    faint = decided(beliefs={NEEDED: between(BLANK, CLUE, odds)})
    assert (faint.solution, faint.unsettled) == (None, (NEEDED,))
    assert decided(beliefs={NEEDED: between(CLUE, BLANK, odds)}).solution == SOLUTION
    covered = {SPARE: {HIDDEN: 1}, NEEDED: between(CLUE, BLANK, odds**2)}
    assert decided(beliefs=covered).status == status


@pytest.mark.parametrize(("odds", "status"), [(100, "solved"), (1000, "unsolvable")])
def test_a_digit_that_reads_clearly_is_never_repaired(odds, status):
    misread = between(printed(clashing(GIVENS, SPARE)), printed(GIVENS[SPARE]), odds)
    assert decided(beliefs={SPARE: misread}).status == status


def test_a_smudge_that_read_as_a_digit_is_taken_out_openly():
    digit = clashing(GIVENS, 3)
    verdict = decided(beliefs={3: between(printed(digit), BLANK, 3)})
    assert (verdict.givens, verdict.solution) == (GIVENS, SOLUTION)
    assert [(each.cell, each.read, each.now) for each in verdict.repairs] == [(3, digit, ".")]


def test_a_picture_with_more_readings_than_can_be_tried_settles_nothing(monkeypatch):
    beliefs = {cell: between(printed(GIVENS[cell]), BLANK, 20) for cell in grid.filled(GIVENS)}
    assert decided(beliefs=beliefs).solution == SOLUTION
    monkeypatch.setattr(weighing, "MAX_READINGS", 10)
    verdict = decided(beliefs=beliefs)
    assert (verdict.status, verdict.solution) == ("unsure", None)
    assert verdict.unsettled == tuple(grid.filled(GIVENS))


def test_of_all_the_likely_readings_none_has_another_answer():
    rules, rng, answered = make_rules(4), np.random.default_rng(0), 0
    for _ in range(80):
        beliefs, choices = {}, [["."]] * 16
        for cell in rng.choice(16, 5, replace=False):
            digits = rng.choice(list("1234."), 2, replace=False) if rng.random() < 0.3 else []
            choices[cell] = [*digits] or ["1234341221434321"[cell]]
            shares = [1] if len(choices[cell]) == 1 else [0.7, 0.3]
            meanings = (BLANK if each == "." else printed(each) for each in choices[cell])
            beliefs[cell] = dict(zip(meanings, shares, strict=True))
        verdict = decide(reading("." * 16, beliefs), rules)
        found = [first_two(rules, "".join(each)) for each in product(*choices)]
        if verdict.answered:
            assert {each[0] for each in found if len(each) == 1} == {verdict.solution}
            answered += 1
    assert answered


@pytest.mark.parametrize(("hidden", "status"), [(0.1, "multiple"), (0.4, "unsure")])
def test_a_cell_that_may_be_covered_may_hold_the_missing_given(hidden, status):
    assert decided(LACKING, {NEEDED: {BLANK: 1 - hidden, HIDDEN: hidden}}).status == status


def test_a_clue_that_shows_under_a_shadow_is_still_read():
    assert decided(beliefs={NEEDED: {CLUE: 0.65, HIDDEN: 0.35}}).solution == SOLUTION


@pytest.mark.parametrize(
    ("damage", "status"), [(0.015, "solved"), (0.3, "solved"), (0.6, "unsure")]
)
def test_a_needed_clue_may_be_slightly_damaged(damage, status):
    only_one = next(
        cell
        for cell in grid.filled(GIVENS)
        if len(first_two(CLASSIC, grid.put(GIVENS, cell, "."))) == 2
        and [len(first_two(CLASSIC, grid.put(GIVENS, cell, d))) for d in "123456789"].count(1) == 1
    )
    assert decided(damage={only_one: damage}).status == status


def test_damage_to_an_empty_cell_hides_no_given():
    assert decided(LACKING, damage={NEEDED: 0.9}).status == "multiple"


RIGHT, WRONG, OTHER = written(SOLUTION[3]), written(1), written(2)


@pytest.mark.parametrize(
    ("belief", "damage", "entry", "judged"),
    [
        ({RIGHT: 0.7, WRONG: 0.3}, 0.5, "4", "right"),
        ({RIGHT: 0.55, BLANK: 0.45}, 0, "4", "right"),
        ({RIGHT: 0.55, WRONG: 0.45}, 0, "4", "unclear"),
        ({WRONG: 0.95, NOTES: 0.05}, 0.05, "1", "mistake"),
        ({WRONG: 0.7, OTHER: 0.3}, 0, "1", "mistake"),
        ({WRONG: 0.9995, RIGHT: 0.0005}, 0, "1", "mistake"),
        ({WRONG: 0.9985, RIGHT: 0.0015}, 0, "1", "unclear"),
        ({WRONG: 0.55, OTHER: 0.45}, 0, "1", "unclear"),
        ({WRONG: 0.8, NOTES: 0.2}, 0, "1", "unclear"),
        ({WRONG: 1}, 0.15, "1", "unclear"),
        ({WRONG: 0.7, printed(1): 0.3}, 0, "1", "mistake"),
        ({WRONG: 0.4, BLANK: 0.6}, 0, ".", "right"),
    ],
)
def test_an_entry_is_accused_only_if_it_is_plainly_another_digit(belief, damage, entry, judged):
    verdict = decided(beliefs={3: belief}, entries=PLAYED, damage={3: damage})
    assert (verdict.solution, verdict.entries[3]) == (SOLUTION, entry)
    assert (verdict.mistakes, verdict.unclear) == (
        (3,) * (judged == "mistake"),
        (3,) * (judged == "unclear"),
    )


@pytest.mark.parametrize(
    ("belief", "unclear"),
    [
        ({WRONG: 0.95, OTHER: 0.05}, ()),
        ({WRONG: 0.8, OTHER: 0.2}, (3,)),
        ({WRONG: 0.8, BLANK: 0.2}, (3,)),
    ],
)
def test_with_no_solution_an_entry_is_clear_only_if_it_is_plain(belief, unclear):
    verdict = decided(LACKING, {3: belief}, PLAYED)
    assert (verdict.status, verdict.unclear, verdict.mistakes) == ("multiple", unclear, ())


def test_a_lone_mark_is_an_entry_only_in_a_puzzle_that_is_being_played():
    mark = {3: {RIGHT: 0.8, BLANK: 0.2}}
    for count, entry in (1, "."), (2, "4"):
        entries = grid.without(PLAYED, grid.filled(PLAYED)[count:])
        assert decided(beliefs=mark, entries=entries).entries[3] == entry


def test_a_cell_in_doubt_holds_no_entry():
    verdict = decided(beliefs={SPARE: {HIDDEN: 0.4, WRONG: 0.6}}, entries=PLAYED)
    assert (verdict.solution, verdict.entries) == (SOLUTION, PLAYED)
    assert (verdict.unsettled, verdict.unclear, verdict.repairs) == ((SPARE,), (), ())


@pytest.mark.parametrize(
    ("belief", "given"),
    [
        ({printed(4): 0.3, BLANK: 0.7}, "4"),
        ({printed(4): 0.1, BLANK: 0.9}, "."),
        ({printed(4): 0.3, RIGHT: 0.7}, "."),
    ],
)
def test_a_right_digit_is_a_given_only_if_it_looks_enough_like_print(belief, given):
    assert decided(beliefs={3: belief}, entries=PLAYED).givens[3] == given


def test_a_puzzle_with_few_gaps_is_no_key():
    verdict = decided(grid.put(SOLUTION, 3, "."))
    assert (verdict.status, verdict.givens[3]) == ("solved", ".")


def test_notes_are_only_in_empty_cells():
    beliefs = {3: {NOTES: 0.6, BLANK: 0.4}, 4: {NOTES: 0.4, BLANK: 0.6}}
    beliefs[0] = {printed(GIVENS[0]): 0.999, NOTES: 0.001}
    assert decided(beliefs=beliefs).notes == (3,)


def wall(*cells):
    return (Doubt("walls", cells),)


def settled(givens, *ways, choice=AUTO, **more):
    return choose_rules(reading(givens), Shown(list(ways), **more), choice)


PLAIN, DIAGONAL = Description(), Description(diagonals=True)


@pytest.mark.parametrize(("cost", "solution"), [(8, SOLUTION), (10, None)])
def test_rules_with_no_solution_give_way_only_to_likely_ones(cost, solution):
    assert settled(GIVENS, Proposal(DIAGONAL), Proposal(PLAIN, cost, wall(3))).solution == solution


def test_rules_never_win_merely_by_leaving_one_solution():
    _, givens, solution = variety("diagonal")
    assert settled(givens, Proposal(DIAGONAL), Proposal(PLAIN, 2)).solution == solution
    assert settled(givens, Proposal(PLAIN), Proposal(DIAGONAL, 2)).status == "multiple"
    doubted = settled(givens, Proposal(PLAIN), Proposal(DIAGONAL, 2, wall(3, 4)))
    assert (doubted.status, doubted.unsettled) == ("unsure", (3, 4))
    assert settled(givens, Proposal(PLAIN), Proposal(DIAGONAL, 6, wall(3, 4))).status == "multiple"
    assert settled(givens, Proposal(DIAGONAL), Proposal(PLAIN)).status == "unsure"


def test_lines_that_no_solution_obeys_are_a_design_even_on_a_faulty_puzzle():
    verdict = settled(LACKING, Proposal(DIAGONAL), Proposal(PLAIN, 2))
    assert (verdict.status, verdict.rules) == ("multiple", CLASSIC)


@pytest.mark.parametrize(("cost", "status"), [(4, "unsure"), (6, "solved")])
def test_rules_with_another_solution_must_be_far_less_likely(cost, status):
    odd, even = Description(4, odd=(0,)), Description(4, even=(0,))
    verdict = settled(
        "..34" + "3412" + "..43" + "4321", Proposal(odd), Proposal(even, cost, wall(0))
    )
    assert (verdict.status, verdict.unsettled) == (status, (0,) * (status == "unsure"))


def test_rules_that_agree_on_the_solution_are_no_rivals():
    verdict = settled(GIVENS, Proposal(PLAIN), Proposal(Description(even=(3,)), 1, wall(3)))
    assert (verdict.solution, verdict.rules) == (SOLUTION, CLASSIC)


@pytest.mark.parametrize(("cost", "status"), [(1, "unsure"), (7, "unsure"), (8.5, "solved")])
def test_an_answer_that_needs_a_repair_has_rivals_among_less_likely_rules(cost, status):
    odd, even = Description(4, odd=(0,)), Description(4, even=(0,))
    seen = reading("..34" + "3412" + "..43" + "4321", {15: between(printed(2), printed(1), 3)})
    sure = reading("..34" + "3412" + "..43" + "4321", {0: between(printed(2), BLANK, 3)})
    assert choose_rules(seen, Shown([Proposal(odd)]), AUTO).status == "solved"
    assert (
        choose_rules(sure, Shown([Proposal(odd), Proposal(even, cost, wall(0))]), AUTO).status
        == status
    )


def test_nothing_is_answered_while_part_of_the_rules_is_unread_unless_a_person_overrules():
    verdict = settled(GIVENS, Proposal(PLAIN), unread=wall(3))
    assert (verdict.status, verdict.solution, verdict.unsettled) == ("unsure", None, (3,))
    chosen = settled(GIVENS, Proposal(DIAGONAL), unread=wall(3), choice=Choice.parse("classic"))
    assert chosen.solution == SOLUTION


def test_what_is_doubtful_in_the_rules_is_pointed_at_only_if_there_is_no_answer():
    assert settled(GIVENS, Proposal(PLAIN), doubts=wall(3)).unsettled == ()
    assert settled(LACKING, Proposal(PLAIN), doubts=wall(3)).unsettled == (3,)


@pytest.mark.parametrize("kind", ["even", "odd"])
def test_shading_is_a_rule_only_where_the_picture_chooses_the_rules(kind):
    rules, givens, solution = variety(kind)
    shaded = describe(rules).even or describe(rules).odd
    verdict = settled(givens, Proposal(PLAIN), shaded=shaded)
    assert (verdict.rules, verdict.solution) == (rules, solution)
    for more in {"choice": Choice.parse("classic")}, {"unread": wall(3)}:
        assert settled(givens, Proposal(PLAIN), shaded=shaded, **more).solution is None
