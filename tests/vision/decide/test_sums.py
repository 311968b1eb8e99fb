"""A sum is a clue: a clear one stands, and no answer rests on a repair that has a rival."""

import json
import shlex
from dataclasses import replace
from functools import cache
from itertools import combinations

import numpy as np
import pytest

import sudoku_lens
from sudoku_lens import Puzzle
from sudoku_lens.desk.publish import from_puzzle, to_puzzle
from sudoku_lens.puzzle.judge import judge
from sudoku_lens.puzzle.rules import Cage
from sudoku_lens.puzzle.rules.choice import AUTO
from sudoku_lens.puzzle.solve.search import solutions
from sudoku_lens.vision.decide.proposals import choose_rules
from sudoku_lens.vision.reading import Caging
from sudoku_lens.vision.recognise import recognise
from sudoku_lens.vision.recognise.partition import cuts
from tests.support import image_of, variety
from tests.vision.decide.readings import reading
from tools.synth import sheet
from tools.synth.style import Style

RULES, GIVENS, SOLUTION = variety("killer")
LOST = {0: 1}


def name(cage):
    return RULES.layout.name(cage.cells[0])


def total(cage, solution):
    return sum(int(solution[cell]) for cell in cage.cells)


@cache
def trades():
    """For each two cages that can trade some of their sums, the other solution that this gives."""
    found = {}
    for pair in combinations(RULES.cages, 2):
        rest = replace(RULES, cages=tuple(cage for cage in RULES.cages if cage not in pair))
        if set(pair[0].cells) & {peer for cell in pair[1].cells for peer in RULES.peers[cell]}:
            for other in solutions(rest, GIVENS):
                distinct = all(len({other[c] for c in k.cells}) == len(k.cells) for k in pair)
                if other != SOLUTION and distinct:
                    found[pair] = other
    return found


@pytest.fixture
def trade():
    """Two such cages, and their sums in the other solution."""
    pair, other = next(iter(trades().items()))
    return *pair, *(total(cage, other) for cage in pair)


@pytest.fixture
def lone():
    """A cage that can trade with none."""
    return next(c for c in RULES.cages if len(c.cells) > 1 and not any(c in t for t in trades()))


def read(beliefs, entries="." * 81):
    """Every sum is read surely, but for `beliefs`: {cage: {total: probability}}."""
    sums = np.full((81, 50), 1e-7)
    sums[:, 0] = 1
    for cage in RULES.cages:
        sums[cage.cells[0], 0] = 1e-7
        for each, probability in beliefs.get(cage, {cage.total: 1}).items():
            sums[cage.cells[0], each] = probability
    fences = np.where(cuts(9, [cage.cells for cage in RULES.cages]), 9.0, -9.0)
    walls = np.where(cuts(9, [box.cells for box in RULES.units_of("box")]), 9.0, -9.0)
    plain = reading(GIVENS, entries=entries)
    seen = replace(plain, ruling=plain.ruling._replace(walls=walls), caging=Caging(sums, fences))
    return to_puzzle(choose_rules(seen, recognise(seen), AUTO))


def repairs(puzzle):
    return [(each.cell, each.read, each.now) for each in puzzle.corrected_sums]


def accepted(puzzle):
    return judge(from_puzzle(Puzzle.from_dict(json.loads(json.dumps(puzzle.to_dict())))))


def test_a_misprint_stands_and_its_cage_is_named(lone):
    puzzle = read({lone: {lone.total + 1: 0.998, lone.total: 0.002}})
    assert (puzzle.status, puzzle.corrected_sums) == ("unsolvable", ())
    assert Cage(lone.cells, lone.total + 1) in puzzle.rules.cages
    assert puzzle.conflicts == RULES.layout.names(lone.cells)
    assert "total 406" in puzzle.reason
    assert f"from {lone.total + 1} to {lone.total}" in puzzle.reason
    assert accepted(puzzle).status == "unsolvable"


def test_every_cage_that_could_be_the_misprint_is_named(trade):
    first, second, other_total, _ = trade
    puzzle = read({first: {other_total: 1}})
    assert not puzzle.answered
    assert {name(first), name(second)} <= {*puzzle.conflicts}


def test_a_sum_that_its_cage_cannot_have_is_not_rewritten(lone):
    puzzle = read({lone: {1: 1}})
    assert (puzzle.status, puzzle.doubtful) == ("unsure", (name(lone),))
    assert accepted(puzzle).status == "unsolvable"
    assert not sudoku_lens.correct(puzzle, entries={"r9c9": "."}).answered
    assert sudoku_lens.correct(puzzle, sums={name(lone): lone.total}).solution == SOLUTION


def test_a_doubtful_sum_is_repaired_openly(lone):
    puzzle = read({lone: {lone.total + 1: 0.9, lone.total: 0.1}})
    assert (puzzle.solution, puzzle.rules) == (SOLUTION, RULES)
    assert repairs(puzzle) == [(name(lone), lone.total + 1, lone.total)]


def test_a_legible_sum_is_changed_only_to_a_total_that_it_resembles(lone):
    misprint, other = lone.total + 1, lone.total + 2
    puzzle = read({lone: {misprint: 0.85, other: 0.13, lone.total: 0.02}})
    assert (puzzle.status, puzzle.doubtful) == ("unsure", (name(lone),))
    assert Cage(lone.cells, misprint) in puzzle.rules.cages
    illegible = read({lone: {misprint: 0.55, other: 0.43, lone.total: 0.02}})
    assert repairs(illegible) == [(name(lone), misprint, lone.total)]


def test_a_sum_that_is_wiped_clean_is_worked_out_openly(lone):
    puzzle = read({lone: LOST})
    assert (puzzle.solution, puzzle.rules) == (SOLUTION, RULES)
    assert repairs(puzzle) == [(name(lone), None, lone.total)]


def test_sums_that_had_to_be_repaired_may_be_anything(trade):
    first, second, *_ = trade
    puzzle = read({cage: {49: 0.6, 48: 0.38, cage.total: 0.02} for cage in (first, second)})
    assert (puzzle.status, puzzle.doubtful) == ("unsure", (name(first), name(second)))


@pytest.mark.parametrize("lost", [False, True])
def test_a_doubtful_sum_does_not_make_up_for_a_misprint(trade, lost):
    first, second, misprint, slack = trade
    doubtful = LOST if lost else {second.total: 0.95, slack: 0.05}
    puzzle = read({first: {misprint: 1}, second: doubtful})
    assert (puzzle.status, puzzle.corrected_sums) == ("unsure", ())
    assert name(second) in puzzle.doubtful
    assert not accepted(puzzle).answered


def test_a_players_entries_speak_against_a_misprint(trade):
    entries = "".join(s if g == "." else "." for g, s in zip(GIVENS, SOLUTION, strict=True))
    assert not read({trade[0]: LOST}).answered
    assert read({trade[0]: LOST}, entries).solution == SOLUTION


def test_a_lost_sum_is_left_unknown_or_set_or_cleared(trade):
    cage = trade[0]
    puzzle = read({cage: LOST})
    assert f"that at {name(cage)} is {cage.total}" in puzzle.reason
    unknown, set_, cleared = (
        sudoku_lens.correct(puzzle, sums={name(cage): each}) for each in ("?", cage.total, ".")
    )
    assert (unknown.status, unknown.doubtful) == ("unsure", (name(cage),))
    assert (set_.solution, set_.rules, set_.corrected_sums) == (SOLUTION, RULES, ())
    assert (cleared.solution, {*RULES.cages} - {*cleared.rules.cages}) == (SOLUTION, {cage})


def test_a_repair_ends_when_a_person_sets_the_sum_or_changes_what_it_rests_on(lone, trade):
    puzzle, other = read({lone: {lone.total + 1: 0.9, lone.total: 0.1}}), trade[0]
    confirmed = sudoku_lens.correct(puzzle, sums={name(lone): lone.total})
    assert (confirmed.solution, confirmed.corrected_sums) == (SOLUTION, ())
    assert repairs(sudoku_lens.correct(puzzle, sums={name(other): other.total})) == repairs(puzzle)
    for changed in (
        sudoku_lens.correct(puzzle, sums={name(other): trade[2]}),
        sudoku_lens.correct(puzzle, rules="diagonal"),
    ):
        assert (changed.status, changed.doubtful) == ("unsure", (name(lone),))
        assert changed.corrected_sums == ()


def misprinted(cage):
    cages = tuple(replace(each, total=each.total + (each == cage)) for each in RULES.cages)
    rng, rules = np.random.default_rng(0), replace(RULES, cages=cages)
    sums_clear_of_outlines = replace(Style().caging, margin=(0.14, 0.14), breaks_outline=False)
    style = Style(caging=sums_clear_of_outlines)
    return image_of(sheet.draw(rng, style, GIVENS, pitch=80, rules=rules).pixels)


def test_a_misprinted_picture_through_the_command(cli, lone):
    misprinted(lone).save("k.png")
    saved = cli("solve", "k.png", "--no-image", "--json")
    with open("k.jsonl", "w") as file:
        file.write(saved.out)
    again = "solve", "k.png", "--no-image", "--from", "k.jsonl"
    advice = shlex.split(cli(*again).out.split("run again with: ")[1].splitlines()[0])
    assert f"{name(lone)}={lone.total + 1}" in advice
    for flags in advice, ["--accept", "1"]:
        [puzzle] = cli(*again, "--json", *flags).pages[0]["puzzles"]
        assert puzzle["status"] == "unsolvable"
        assert puzzle["conflicts"] == list(RULES.layout.names(lone.cells))
    mended = cli(*again, "--json", *advice, "--set-sum", f"{name(lone)}={lone.total}")
    assert mended.pages[0]["puzzles"][0]["solution"] == SOLUTION
    [finding] = sudoku_lens.audit(sudoku_lens.solve_pages("k.png", jobs=0)).findings
    assert {*RULES.layout.names(lone.cells)} <= {*finding.cells}


def test_the_tracker_never_answers_a_misprint(lone):
    tracker, frame = sudoku_lens.Tracker(), misprinted(lone)
    seen = [puzzle for _ in range(3) for puzzle in tracker.update(frame).puzzles]
    assert [(each.answered, name(lone) in each.conflicts) for each in seen] == [(False, True)] * 3
