"""Saved results come back whole, and those that do not fit their grid are refused."""

import json

import pytest

from sudoku_lens import Page, Problem, Puzzle, SudokuLensError, solve_grid

PUZZLE = {"status": "multiple", "givens": "1" + "." * 15, "rules": {"size": 4}}
SQUARE = [[0, 0], [9, 0], [9, 9], [0, 9]]
CELL_LISTS = "doubtful", "conflicts", "mistakes", "unclear", "notes"


def hint(**changes):
    return {
        "hint": {"technique": "", "text": "", "cell": "r1c1", "digit": 1, "cells": []} | changes
    }


def step(**changes):
    return hint(steps=[{"technique": "", "text": "", "cells": [], "removed": []} | changes])


def marks(cell, digit):
    """Every place where a result may put a digit in a cell."""
    mark, sound = {"cell": cell, "digit": digit}, {"cell": "r1c1", "digit": 1}
    yield {"ambiguity": {"cells": [], "clue": mark}}
    yield hint(**mark)
    yield step(placed=mark)
    yield from (step(**{key: [mark]}) for key in ("removed", "candidates", "opposites"))
    for end in "start", "end":
        yield step(links=[{"start": sound, "end": sound, "strong": True} | {end: mark}])
    for key in "corrected", "changed":
        yield {key: [{"cell": cell, "read": ".", "now": str(digit)}]}
        yield {key: [{"cell": cell, "read": str(digit), "now": "."}]}


def names(cell):
    """Every place where a result may name a cell alone."""
    yield from ({key: [cell]} for key in CELL_LISTS)
    yield {"corrected_sums": [{"cell": cell, "read": None, "now": 3}]}
    yield {"ambiguity": {"cells": [cell], "clue": None}}
    yield from (hint(cells=[cell]), step(cells=[cell]))


FITTING = [
    *marks("r4c4", 4),
    *marks("r1c1", 1),
    *names("r4c4"),
    hint(digit=None),
    {"colours": ["#00aaff"], "key": "12", "number": "0", "entries": "." * 15 + "4"},
    {"lettering": {"height": 1, "weight": 1}},
    {"lettering": {"height": 0.1, "weight": 0}},
    {"corners": SQUARE, "lattice": [[-999_999, 999_999]] * 25},
]
MISFITS = [
    *marks("r5c1", 1),
    *marks("r1c1", 5),
    *marks("r1c1", -1),
    *names("r1c5"),
    step(placed={"cell": "r1c1", "digit": 0}),
    *({key: bad} for key in ("givens", "entries", "solution") for bad in ("5" * 16, "1" * 15)),
    *({"lettering": {"height": h, "weight": w}} for h, w in [(0, 0), (1.5, 0), (1, -1), (1, 1.5)]),
    {"status": "done"},
    {"colours": ["#000000", "red"]},
    {"key": 5},
    *(
        {"numerals": [{"readings": bad, "side": "above", "away": 0, "along": 0}]}
        for bad in ([], [["x", 1]], [["4", 0]], [["4", 2]])
    ),
    *({"number": bad} for bad in (41, "No. 41", "4\n")),
    {"corners": SQUARE[:3]},
    {"corners": [*SQUARE[:3], [0, -1e6]]},
    {"lattice": [[0, 0]] * 24},
    {"lattice": [[0, 0]] * 24 + [[float("nan"), 0]]},
]


def test_whatever_fits_the_grid_is_read_and_written_again():
    for changes in FITTING:
        puzzle = Puzzle.from_dict(PUZZLE | changes)
        assert all(getattr(puzzle, key) for key in changes)
        assert Puzzle.from_dict(json.loads(json.dumps(puzzle.to_dict()))) == puzzle


def test_whatever_does_not_fit_is_damage():
    for changes in MISFITS:
        with pytest.raises(SudokuLensError) as raised:
            print(changes, Puzzle.from_dict(PUZZLE | changes))
        assert raised.value.code == "damaged"


def test_empty_fields_and_those_of_later_releases_are_passed_over():
    more = {"entries": "", "notes": None, "hint": {}, "corners": [], "later": 1}
    assert Puzzle.from_dict(PUZZLE | more) == Puzzle.from_dict(PUZZLE)
    assert Puzzle.from_dict({"status": "solved", "givens": "." * 81}).rules.kind == "classic"


def test_a_saved_result_keeps_sums_that_a_typed_puzzle_may_not_have():
    rules = {"size": 4, "cages": [{"sum": 99, "cells": ["r1c1"]}]}
    assert Puzzle.from_dict(PUZZLE | {"rules": rules}).rules.cages[0].total == 99


def test_a_page_comes_back_with_every_field():
    about = {"source": "a", "line": 3, "output": "b", "digest": "c", "error": Problem("d", "e")}
    for page in Page(page=None), Page(page=2, puzzles=(solve_grid("." * 81),), **about):
        assert Page.from_dict(json.loads(json.dumps(page.to_dict()))) == page
    assert (Page().page, Page().to_dict()["puzzles"]) == (1, [])


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (Page().to_dict() | {"schema": 99}, "newer"),
        ({"schema": 1, "source": None, "page": 1}, "it has no 'puzzles'"),
        (Page().to_dict() | {"page": "first"}, r"page \(Expected"),
        ([], "Not a saved page"),
    ],
)
def test_what_is_no_page_is_refused_with_its_cause(saved, cause):
    with pytest.raises(SudokuLensError, match=cause):
        Page.from_dict(saved)
