"""Each fault of a book is one finding, which names the cell and both digits."""

import csv
import io
from dataclasses import replace

import numpy as np
import pytest

from sudoku_lens.files import export
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.judge import unsure
from sudoku_lens.puzzle.proof import proof
from sudoku_lens.puzzle.proof.faults import Misprint
from sudoku_lens.puzzle.proof.repeats import canonical
from sudoku_lens.puzzle.rules import CLASSIC, make_rules
from sudoku_lens.render import findings as words
from sudoku_lens.vision.lattice import Lattice
from tests.puzzle.proof.test_findings import ANSWERS, findings, key_pages, pages, read, wrong_in
from tests.support import GIVENS, SOLUTION, variety
from tests.vision.decide.readings import LACKING
from tools.faulty_book import disguised
from tools.synth import puzzles

MADE = [puzzles.puzzle(np.random.default_rng(seed), 34) for seed in range(6)]
PUZZLES, KEYS = zip(*MADE, strict=True)


def only_fault(*verdicts):
    [fault] = proof(pages(*verdicts)).faults
    return fault


def misprinted(status):
    """GIVENS with one clue changed so that it has this status, and the change."""
    for cell in grid.filled(GIVENS):
        for digit in CLASSIC.digits.replace(GIVENS[cell], ""):
            if read(givens := grid.put(GIVENS, cell, digit)).status == status:
                return givens, Misprint(cell, digit, GIVENS[cell])
    raise AssertionError(status)


@pytest.mark.parametrize("gaps", [[10], range(72, 81), [0, 3, 80]])
@pytest.mark.parametrize("step", [1, -1])
def test_a_key_with_gaps_is_a_faulty_key_and_no_puzzle(gaps, step):
    book = [GIVENS, grid.without(SOLUTION, gaps)][::step]
    fault = only_fault(*book)
    assert (fault.code, len(key_pages(*book))) == ("wrong_key", 1)
    totals = words.totals(pages(*book), proof(pages(*book)))
    assert str(totals) == "2 pages, 1 puzzle (1 solved), 1 answer key"
    assert fault.misprints == tuple(Misprint(cell, ".", SOLUTION[cell]) for cell in gaps)


def test_among_whole_keys_one_may_lack_a_third_or_be_in_two_inks():
    for key in grid.without(SOLUTION, range(27)), read(GIVENS, grid.put(ANSWERS, 3, ".")):
        assert findings(GIVENS, PUZZLES[0], key, KEYS[0]) == [("wrong_key", 3)]
        assert len(key_pages(GIVENS, key)) == 2


def test_a_very_easy_puzzle_is_no_key():
    easy = grid.without(SOLUTION, range(0, 81, 10))
    assert key_pages(easy, PUZZLES[0], SOLUTION, KEYS[0]) == [3, 4]
    assert key_pages(easy, PUZZLES[0], KEYS[0]) == [None, 3]


@pytest.mark.parametrize(
    ("status", "code"),
    [("unsolvable", "unsolvable"), ("multiple", "multiple"), ("solved", "wrong_clue")],
)
def test_the_key_shows_a_misprinted_clue_whatever_solutions_it_leaves(status, code):
    givens, misprint = misprinted(status)
    fault = only_fault(givens, SOLUTION)
    assert (fault.code, fault.place.page, fault.misprints) == (code, 1, (misprint,))
    assert fault.cells == (misprint.cell,)
    cell = CLASSIC.layout.name(misprint.cell)
    assert f"prints {misprint.printed} for {misprint.right} at {cell}" in words.message(fault)


def test_a_clue_is_not_blamed_by_a_key_that_is_wrong_there_or_unsure():
    first = grid.filled(LACKING)[0]
    for key in wrong_in([first]), unsure(read(SOLUTION), (first,)):
        assert proof(pages(LACKING, key)).faults[0].misprints == ()


@pytest.mark.parametrize("more", [0, 4])
def test_the_key_shows_the_clues_that_would_settle_a_puzzle(more):
    givens = grid.without(LACKING, grid.filled(LACKING)[:more])
    fault = only_fault(givens, SOLUTION)
    assert len(fault.misprints) == 1 or more
    for each in fault.misprints:
        givens = grid.put(givens, each.cell, each.right)
    assert (read(givens).solution, "would settle it" in words.message(fault)) == (SOLUTION, True)


def test_a_misprinted_sum_is_not_held_against_the_key():
    rules, givens, solution = variety("6x6 killer")
    cages = (replace(rules.cages[0], total=rules.cages[0].total + 1), *rules.cages[1:])
    wrong = read(givens, rules=replace(rules, cages=cages), key=solution)
    assert findings(wrong) == [("unsolvable", 1)]


def test_a_run_of_missing_keys_is_one_finding_that_the_export_gives_each():
    found = proof(pages(*PUZZLES, KEYS[0], KEYS[4]))
    assert [(f.code, f.place.page, len(f.run)) for f in found.faults] == [
        ("no_key", 2, 2),
        ("no_key", 6, 0),
    ]
    assert "the 3 puzzles from this one to page 4" in words.message(found.faults[0])
    export.write_audit(found, file := io.BytesIO())
    rows = csv.DictReader(file.getvalue().decode().splitlines())
    assert [bool(row["findings"]) for row in rows] == [False, True, True, True, False, True]


def test_a_printed_book_without_keys_is_one_finding():
    lattice = Lattice.flat(9, 9, 40, (0, 0)).listed()
    fault = only_fault(*(replace(read(each), lattice=lattice) for each in PUZZLES))
    assert words.message(fault) == "No answer key fits any puzzle of this book, which has 6."


@pytest.mark.parametrize(
    "givens",
    [
        GIVENS,
        LACKING,
        "." * 18 + GIVENS[18:],
        "12" + "." * 79,
        grid.put(GIVENS, 3, "7"),
        "".join(d if d in "123" else "." for d in SOLUTION),
    ],
    ids=["usual", "several", "two empty rows", "nearly empty", "clash", "three whole digits"],
)
def test_a_repeat_is_found_under_every_symmetry(givens):
    rng = np.random.default_rng(0)
    assert len({canonical(CLASSIC, *disguised(rng, givens)) for _ in range(12)}) == 1


def test_a_swap_that_is_no_symmetry_makes_another_puzzle():
    across_bands = GIVENS[:18] + GIVENS[27:36] + GIVENS[18:27] + GIVENS[36:]
    within_band = GIVENS[9:18] + GIVENS[:9] + GIVENS[18:]
    diagonal = make_rules(9, diagonals=True)
    assert canonical(CLASSIC, across_bands) != canonical(CLASSIC, GIVENS)
    assert canonical(diagonal, within_band) != canonical(diagonal, GIVENS)


@pytest.mark.parametrize(("size", "is_repeat"), [(4, False), (6, True), (16, True)])
def test_swapped_rows_are_a_repeat_in_every_size_but_the_smallest(size, is_repeat):
    rules, rest = make_rules(size), "3".ljust(size * (size - 2), ".")
    one, two = "1".ljust(size, "."), ".2".ljust(size, ".")
    assert (canonical(rules, one + two + rest) == canonical(rules, two + one + rest)) == is_repeat


def swaps(puzzle_numbers, key_numbers, keys=KEYS, **about_keys):
    book = [replace(read(g), number=str(n)) for g, n in zip(PUZZLES, puzzle_numbers, strict=True)]
    book += [
        replace(read(key), number=str(n), **about_keys)
        for key, n in zip(keys, key_numbers, strict=True)
    ]
    return [(fault.code, fault.place.page, fault.number) for fault in proof(pages(*book)).faults]


def test_keys_under_each_others_numbers_are_swapped():
    both = [("swapped_key", 8, "3"), ("swapped_key", 9, "2")]
    assert swaps(range(1, 7), [1, 3, 2, 4, 5, 6]) == both
    assert swaps(range(1, 7), [1, 3, 2, 4, 5, 6], number_inferred=True) == []


def test_swaps_are_found_among_many_and_beside_a_number_that_no_puzzle_has():
    assert len(swaps(range(1, 7), [2, 1, 4, 3, 5, 6])) == 4
    assert len(swaps(range(1, 7), [2, 1, 3, 4, 5, 60])) == 2


def test_keys_may_be_in_any_order_and_numbered_in_their_own_way():
    assert swaps(range(1, 7), range(6, 0, -1), KEYS[::-1]) == []
    assert swaps([1, 2, 1, 2, 3, 4], range(1, 7)) == []
    assert swaps(range(1, 7), range(101, 107)) == []


def test_keys_of_one_number_may_be_swapped_between_sections():
    numbers, keys = [1, 2, 3] * 2, [KEYS[k] for k in (0, 4, 2, 3, 1, 5)]
    assert swaps(numbers, numbers) == []
    assert swaps(numbers, numbers, keys) == [("swapped_key", 8, "2"), ("swapped_key", 11, "2")]
