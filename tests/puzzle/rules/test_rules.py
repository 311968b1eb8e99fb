import pickle

import pytest

import sudoku_lens
from sudoku_lens import Rules
from sudoku_lens.puzzle.rules import CLASSIC, make_rules
from sudoku_lens.puzzle.rules.choice import Choice
from tests.support import KINDS, typed


def test_cells_are_named_beyond_nine():
    layout = make_rules(16).layout
    assert (layout.index("r1c10"), layout.index("R16C16"), layout.name(159)) == (9, 255, "r10c16")
    assert layout.names([9, 1, 1]) == ("r1c2", "r1c10")
    for rules, name in (CLASSIC, "r1c10"), (make_rules(samurai=True), "r1c10"), (CLASSIC, "c1"):
        with pytest.raises(ValueError, match="no cell"):
            rules.layout.index(name)


@pytest.mark.parametrize(
    ("size", "first_box"), [(4, 2), (6, 3), (8, 4), (9, 3), (10, 5), (12, 4), (16, 4)]
)
def test_the_usual_boxes_are_wider_than_tall(size, first_box):
    assert Rules.from_dict({"size": size}).to_dict()["regions"][:size].count("A") == first_box


def test_a_samurai_is_five_grids_that_share_four_boxes():
    rules = make_rules(samurai=True)
    assert (len(rules.layout.cells), len(rules.units)) == (369, 5 * 27 - 4)
    assert len(rules.peers[rules.layout.index("r7c7")]) == 20 + 12


def test_the_windows():
    corners = [unit.cells[0] for unit in make_rules(windows=True).units_of("window")]
    assert CLASSIC.layout.names(corners) == ("r2c2", "r2c6", "r6c2", "r6c6")


@pytest.mark.parametrize("kind", KINDS)
def test_rules_are_a_value(kind):
    rules = Rules.from_dict(typed(kind)[0]["rules"])
    assert len({rules, Rules.from_dict(rules.to_dict()), pickle.loads(pickle.dumps(rules))}) == 1
    assert len(pickle.dumps(rules)) < 2000


def cage(total, *cells):
    return {"sum": total, "cells": list(cells)}


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"size": 17}, "from 4 to 16"),
        ({"size": "big"}, "size"),
        ({"size": 7}, "give its regions"),
        ({"regions": "AABB"}, "need 16 letters"),
        ({"regions": "AAABAABBCCDDCCDD"}, "The region of r1c1 has 5 cells"),
        ({"regions": "ABABABABCCDDCCDD"}, "The region of r1c1 is split"),
        ({"cages": [cage(3, "r1c1", "r1c2"), cage(4, "r1c2", "r1c3")]}, "overlap at r1c2"),
        ({"cages": [cage(8, "r1c1", "r1c2")]}, "its sum is 3 to 7, not 8"),
        ({"cages": [cage(8, "r1c1", "r1c2", "r1c3", "r1c4")]}, "its sum is 10, not 8"),
        ({"cages": [cage(10, "r1c1", "r1c2", "r1c3", "r1c4", "r2c1")]}, "more than the 4"),
        ({"cages": [cage(3)]}, "no cells"),
        ({"cages": [cage(3, "r5c1")]}, "no cell 'r5c1'"),
        (
            {"cages": [cage(1, f"r{r}c{c}") for r in "1234" for c in "1234"]},
            "must total 40, not 16",
        ),
        ({"even": ["r1c1"], "odd": ["r1c1"]}, "both even and odd"),
        ({"size": 6, "windows": True}, "Windows are square"),
        ({"layout": "samurai"}, "five grids of size 9"),
        ({"symbols": ["1", "1", "2", "3"]}, "4 different"),
        ({"symbols": ["1", "2", "3", "(!"]}, "letters or digits"),
        ({"diagonal": True}, "no rule 'diagonal'"),
    ],
)
def test_impossible_rules_name_the_cause(rules, cause):
    with pytest.raises(sudoku_lens.SudokuLensError, match=cause) as raised:
        sudoku_lens.solve_grid({"givens": "." * 16, "rules": {"size": 4} | rules})
    assert raised.value.code == "bad_puzzle"


@pytest.mark.parametrize(
    ("choice", "kind"),
    [
        ("auto", "diagonal jigsaw"),
        ("classic", "classic"),
        ("windoku", "jigsaw windoku"),
        ("auto,windoku", "diagonal jigsaw windoku"),
        ("Classic, Diagonal", "diagonal"),
    ],
)
def test_a_choice_overrules_the_input(choice, kind):
    rules = Rules.from_dict(typed("diagonal jigsaw")[0]["rules"])
    assert Choice.parse(choice).over(rules).kind == kind


def test_corrections_are_in_the_prints_symbols():
    rules = {"size": 16, "symbols": list("0123456789ABCDEF")}
    changes = {"r1c1": 0, "r1c10": "f", "r1c11": "9", "r2c1": "."}
    puzzle = sudoku_lens.correct(
        {"givens": "." * 16 + "5" + "." * 239, "rules": rules}, givens=changes
    )
    assert puzzle.givens == "1........GA".ljust(256, ".")
