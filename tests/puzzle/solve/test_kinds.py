"""The search over every kind of rules."""

import itertools
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sudoku_lens
from sudoku_lens import Rules
from sudoku_lens.puzzle.solve import search
from sudoku_lens.puzzle.solve.cages import fillings
from tests.support import KINDS, typed
from tools.synth import variants


def brute_force(rules, givens):
    """Every solution, from the JSON alone: it shares no code with the search."""
    size, board = rules["size"], [0 if c == "." else int(c) for c in givens]

    def index(name):
        row, column = name[1:].split("c")
        return (int(row) - 1) * size + int(column) - 1

    cages = [(cage["sum"], [index(name) for name in cage["cells"]]) for cage in rules["cages"]]
    parity = {index(n): rest for rest, key in enumerate(("even", "odd")) for n in rules[key]}

    def together(a, b):
        (r, c), (s, d) = divmod(a, size), divmod(b, size)
        crossing = (r == c and s == d) or r + c == s + d == size - 1
        window = {r, c, s, d} <= {1, 2}  # the only size here that has one is 4
        alike = r == s or c == d or rules["regions"][a] == rules["regions"][b]
        caged = any(a in cells and b in cells for _, cells in cages)
        return alike or caged or (rules["diagonals"] and crossing) or (rules["windows"] and window)

    earlier = [[b for b in range(a) if together(a, b)] for a in range(size * size)]

    def extend(done):
        cell = len(done)
        if cell == size * size:
            yield "".join(map(str, done))
            return
        for value in [board[cell]] if board[cell] else range(1, size + 1):
            now = [*done, value]
            if (
                all(done[other] != value for other in earlier[cell])
                and parity.get(cell, value % 2) == value % 2
                and all(sum(now[c] for c in cells) == n for n, cells in cages if cells[-1] == cell)
            ):
                yield from extend(now)

    return list(extend([]))


@settings(max_examples=150)
@given(st.integers(0, 2**32), st.sampled_from([search.FIRST_TRY, 8]))
def test_enumerates_what_brute_force_does(seed, first_try):
    rng = np.random.default_rng(seed)
    size = int(rng.choice([4, 4, 5, 6]))
    rules, solution = variants.filled(
        rng, size, jigsaw=size == 5 or rng.random() < 0.4, killer=4, even=0.15, odd=0.1
    )
    described = rules.to_dict()
    share = rng.choice([0, 0.5, 1])
    described["cages"] = [cage for cage in described["cages"] if rng.random() < share]
    described["diagonals"] = rng.random() < 0.2  # which the solution need not follow
    described["windows"] = size == 4 and rng.random() < 0.2
    givens = "".join(np.where(rng.random(size * size) < (size - 3) * 0.14, list(solution), "."))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "FIRST_TRY", first_try)  # so that it starts again and again
        found = list(sudoku_lens.solutions({"givens": givens, "rules": described}))
    assert sorted(found) == brute_force(described, givens)


@given(st.lists(st.integers(1, 63), min_size=1, max_size=4), st.integers(-2, 22), st.booleans())
def test_a_sum_keeps_just_the_candidates_that_some_filling_uses(masks, total, distinct):
    choices = ([d for d in range(6) if mask >> d & 1] for mask in masks)
    fits = [f for f in itertools.product(*choices) if sum(f) + len(f) == total]
    fits = [f for f in fits if not distinct or len(set(f)) == len(f)]
    usable = [sum({1 << digit for digit in column}) for column in zip(*fits, strict=True)]
    needed = sum(1 << d for d in range(6) if distinct and fits and all(d in f for f in fits))
    assert fillings(masks, total, 6, distinct) == (usable or None, needed)


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_solved_checked_and_hinted(kind):
    puzzle, solution = typed(kind)
    solved = sudoku_lens.solve_grid(json.dumps(puzzle))
    assert (solved.status, solved.solution, solved.rules.kind) == ("solved", solution, kind)
    assert sudoku_lens.Puzzle.from_dict(json.loads(json.dumps(solved.to_dict()))) == solved
    hint = sudoku_lens.hint(solved).hint
    assert hint.digit == int(solution[solved.rules.layout.index(hint.cell)], 17)
    wrong = solved.rules.symbols[hint.digit % solved.rules.size]
    assert sudoku_lens.correct(solved, entries={hint.cell: wrong}).mistakes == (hint.cell,)


def test_sums_that_follow_from_the_units_shorten_a_hard_killer(monkeypatch):
    rules, _ = variants.filled(np.random.default_rng(0), killer=6)

    def moves():
        hunt = search._Search(rules, rules.layout.empty)
        hunt.moves_left = search.BUDGET
        assert len(list(itertools.islice(hunt.run(), 2))) == 2
        return search.BUDGET - hunt.moves_left

    with_them = moves()
    monkeypatch.setattr("sudoku_lens.puzzle.solve.cages.implied_sums", lambda rules: [])
    assert with_them < moves() / 2


def test_starting_again_escapes_an_unlucky_guess(monkeypatch):
    rules = Rules.from_dict({"size": 9, "layout": "samurai", "diagonals": True})
    assert len(search.first_two(rules, rules.layout.empty, 50_000)) == 2
    monkeypatch.setattr(search, "FIRST_TRY", 50_000)
    with pytest.raises(search.OutOfBudget):
        search.first_two(rules, rules.layout.empty, 50_000)


def test_givens_that_break_a_cage_or_a_parity_are_named():
    cage = {"sum": 4, "cells": ["r1c1", "r1c2"]}
    rules = {"size": 4, "cages": [cage], "odd": ["r4c4"]}
    puzzle = sudoku_lens.solve_grid({"givens": "4..............2", "rules": rules})
    assert (puzzle.status, puzzle.conflicts) == ("unsolvable", ("r1c1", "r4c4"))


@pytest.mark.parametrize("extra", ["diagonal", "windoku"])
def test_a_rule_that_would_settle_it_is_suggested_and_not_adopted(extra):
    puzzle, solution = typed(extra)
    plain = sudoku_lens.solve_grid(puzzle["givens"])
    assert (plain.status, plain.solution, plain.suggested) == ("multiple", None, (extra,))
    assert f"As a {extra} puzzle it has exactly one" in plain.reason
    assert sudoku_lens.solve_grid(puzzle["givens"], rules=extra).solution == solution
    assert sudoku_lens.correct(plain, rules=extra).solution == solution
    assert sudoku_lens.solve_grid(puzzle, rules="classic") == plain
