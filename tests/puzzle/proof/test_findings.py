"""Which grids of a book are keys, whose they are, and which puzzles are one and the same."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import sudoku_lens
from sudoku_lens import Problem
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.judge import judge, unsure
from sudoku_lens.puzzle.proof import proof
from sudoku_lens.puzzle.proof.review import review
from sudoku_lens.puzzle.rules import CLASSIC, Cage, make_rules
from sudoku_lens.puzzle.verdict import PageResult, Repair, SumRepair, Verdict
from tests.support import GIVENS, SAMPLE_GIVENS, SOLUTION, variety
from tests.vision.decide.readings import LACKING

ANSWERS = grid.without(SOLUTION, grid.filled(GIVENS))


@cache
def read(givens, entries=None, rules=CLASSIC, key=None):
    entries = entries or rules.layout.empty
    return judge(Verdict(rules=rules, givens=givens, entries=entries, key=key))


def wrong_in(cells, digits=SOLUTION):
    return "".join(str(int(d) % 9 + 1) if k in cells else d for k, d in enumerate(digits))


def pages(*verdicts, source="book"):
    verdicts = [read(each) if isinstance(each, str) else each for each in verdicts]
    return [PageResult(source=source, page=k, verdicts=(v,)) for k, v in enumerate(verdicts, 1)]


def findings(*verdicts):
    return [(fault.code, fault.place.page) for fault in proof(pages(*verdicts)).faults]


def cells(*verdicts):
    return [fault.cells for fault in proof(pages(*verdicts)).faults]


def key_pages(*verdicts):
    found = proof(pages(*verdicts))
    return [found.keys[each].place.page if each in found.keys else None for each in found.puzzles]


def test_a_puzzle_printed_again_with_all_its_answers_is_its_key():
    assert key_pages(GIVENS, read(GIVENS, ANSWERS)) == [2]
    assert findings(GIVENS, read(GIVENS, ANSWERS)) == []
    assert findings(GIVENS, read(GIVENS, grid.put(ANSWERS, 3, "1"))) == [("wrong_key", 2)]


def test_a_finished_game_is_no_key_nor_is_an_unfinished_repeat():
    assert key_pages(read(GIVENS, ANSWERS)) == [None]
    assert findings(GIVENS, read(GIVENS, grid.put(ANSWERS, 3, "."))) == [("duplicate", 2)]
    assert key_pages(grid.put(SOLUTION, 3, ".")) == [None]


@pytest.mark.parametrize(("givens", "puzzles"), [("." * 81, 2), ("7" + "." * 80, 1)])
def test_grids_without_givens_are_no_reprints_of_each_other(givens, puzzles):
    played = read(givens, grid.without(SOLUTION, grid.filled(givens)))
    assert len(key_pages(givens, played)) == puzzles


@pytest.mark.parametrize(("gaps", "keys"), [(11, [2]), (12, [None, None])])
def test_an_unsure_grid_that_is_nearly_full_is_a_key(gaps, keys):
    key = unsure(read(grid.without(SOLUTION, range(gaps))), (0, 1))
    assert key_pages(GIVENS, key) == keys
    assert (findings(GIVENS, key), cells(GIVENS, key)) == ([("unsure", 2)], [(0, 1)])


def test_an_unsure_key_goes_by_its_puzzles_number():
    book = pages(replace(read(GIVENS), number="7"), unsure(read(SOLUTION), (0,)))
    assert [(fault.code, fault.number) for fault in proof(book).faults] == [("unsure", "7")]


def test_a_fault_points_at_doubts_and_clashes_alike():
    assert cells(unsure(read(grid.put(GIVENS, 8, "7")), (3,))) == [(0, 3, 8)]


@pytest.mark.parametrize(
    ("rules", "is_repeat"),
    [
        (make_rules(4), True),
        (make_rules(4, diagonals=True), True),
        (make_rules(4, even=(15,)), False),
        (make_rules(4, cages=(Cage((14, 15), 5),)), False),
    ],
)
def test_renamed_digits_make_another_puzzle_where_their_values_count(rules, is_repeat):
    first, renamed = (read(each.ljust(16, "."), rules=rules) for each in ("12", "34"))
    assert (("duplicate", 2) in findings(first, renamed)) == is_repeat
    assert ("duplicate", 2) in findings(first, first)


def test_a_puzzle_is_found_in_each_of_its_eight_positions():
    square = np.array(list(GIVENS)).reshape(9, 9)
    forms = ["".join(np.rot90(each, k).ravel()) for each in (square, square.T) for k in range(4)]
    assert findings(*forms) == [("duplicate", page) for page in range(2, 9)]


def test_the_same_digits_under_other_rules_or_unsure_are_no_repeat():
    kinds = {}, {"diagonals": True}, {"even": (5,)}, {"odd": (5,)}, {"even": (6,)}
    puzzles = [read("1".ljust(16, "."), rules=make_rules(4, **kind)) for kind in kinds]
    assert "duplicate" not in dict(findings(*puzzles))
    assert findings(GIVENS, unsure(read(GIVENS), (0,))) == [("unsure", 2)]


def test_repeated_puzzles_take_their_keys_in_turn_or_share_the_last():
    assert key_pages(GIVENS, GIVENS, GIVENS, SOLUTION, SOLUTION) == [4, 5, 5]
    assert findings(GIVENS, SOLUTION, SOLUTION) == []


@pytest.mark.parametrize(("count", "is_its_key"), [(1, True), (24, True), (25, False)])
def test_a_key_may_be_wrong_in_three_cells_of_ten(count, is_its_key):
    key = wrong_in(range(count))
    assert key_pages(SAMPLE_GIVENS, GIVENS, key) == [None, 3 if is_its_key else None]
    assert not is_its_key or cells(GIVENS, key) == [tuple(range(count))]


@pytest.mark.parametrize(("count", "keys"), [(3, [2]), (4, [None])])
def test_without_a_solution_a_key_must_nearly_match_the_givens(count, keys):
    assert key_pages(LACKING, wrong_in(grid.filled(LACKING)[:count])) == keys


def test_without_a_solution_only_a_clash_in_the_key_is_told():
    key = wrong_in([3])
    assert cells(LACKING, key) == [(), tuple(CLASSIC.clashes(key))]
    assert findings(unsure(read(LACKING), (3,)), key) == [("unsure", 1)]


@pytest.mark.parametrize(("count", "keys"), [(7, [None]), (8, [2])])
def test_a_key_needs_eight_givens_to_go_by(count, keys):
    assert key_pages(SOLUTION[:count].ljust(81, "."), SOLUTION) == keys


@pytest.mark.parametrize(("count", "orphans"), [(7, [3]), (8, [2, 3])])
def test_each_puzzle_that_is_hardly_read_accounts_for_one_key(count, orphans):
    found = findings("12345678"[:count].ljust(81, "."), SOLUTION, SOLUTION[::-1])
    assert [page for code, page in found if code == "orphan_key"] == orphans


def test_a_key_of_another_size_is_an_orphan():
    rules, _, solution = variety("4x4")
    assert findings(GIVENS, read(solution, rules=rules)) == [("no_key", 1), ("orphan_key", 2)]


def test_wrong_keys_and_unsolved_puzzles_are_paired():
    other = read(SAMPLE_GIVENS).solution
    assert key_pages(SAMPLE_GIVENS, LACKING, SOLUTION, wrong_in([0, 80], other)) == [4, 3]


@pytest.mark.parametrize(
    ("key", "wrong"),
    [(SOLUTION, []), (grid.put(SOLUTION, 3, "."), [(3,)]), (SOLUTION[1:], [()]), ("", [()])],
)
def test_a_key_that_is_typed_beside_a_puzzle_is_held_to_every_cell(key, wrong):
    found = proof(pages(read(GIVENS, key=key)))
    assert [fault.cells for fault in found.faults] == wrong
    assert [(p.place.position, k.place.position) for p, k in found.keys.items()] == [(1, 2)]


def test_only_a_book_that_has_keys_lacks_one():
    def lacking(*books):
        named = [page for k, book in enumerate(books) for page in pages(*book, source=str(k))]
        return [fault.place.source for fault in proof(named).faults if fault.code == "no_key"]

    other = SAMPLE_GIVENS
    assert lacking([GIVENS, SOLUTION], [other]) == []
    assert lacking([GIVENS], [SOLUTION], [other]) == ["2"]
    assert lacking([GIVENS], [SOLUTION], [other, LACKING]) == []
    assert lacking([GIVENS, other], [SOLUTION]) == ["0"]


def test_faults_are_in_the_order_of_files_pages_and_places():
    lost = Problem("damaged", "Torn.")
    book = [
        PageResult(source="z", page=1, verdicts=(read(GIVENS), read(GIVENS), read(LACKING))),
        PageResult(source="z", page=2, error=lost),
        PageResult(source="z", page=None, error=lost),
        PageResult(source="a", page=1, error=lost),
    ]
    places = [("z", None, None), ("z", 1, 2), ("z", 1, 3), ("z", 2, None), ("a", 1, None)]
    assert [tuple(fault.place) for fault in proof(book).faults] == places


def test_a_review_lists_pages_with_faults_with_doubts_and_with_no_grid():
    solved, mended = read(GIVENS), (Repair(0, "1", "7"),)
    doubtful = [
        replace(solved, repairs=mended),
        replace(solved, sum_repairs=(SumRepair(0, 1, 7),)),
        replace(solved, unclear=(3,)),
        replace(solved, mistakes=(3,)),
    ]
    others = solved, replace(read(SOLUTION), repairs=mended), unsure(solved, (0,))
    book = pages(*doubtful, *others)
    book[0] = replace(book[0], verdicts=(*book[0].verdicts, solved))
    book += [PageResult(page=8), PageResult(page=9, error=Problem("damaged", "Torn."))]
    found = review(book, proof(book))
    assert [page.page for page in found.doubtful] == [1, 2, 3, 4]
    assert [page.page for page in found.gridless] == [8]
    assert [(page.page, [fault.code for fault in own]) for page, own in found.faulty[-2:]] == [
        (7, ["unsure"]),
        (9, ["unread"]),
    ]


@pytest.mark.parametrize(
    ("key", "words"),
    [
        (wrong_in([0, 1]), "prints 8 for 7 at r1c1 and 2 for 1 at r1c2"),
        (grid.without(wrong_in([0]), [1]), "8 for 7 at r1c1, and lacks the 1 at r1c2"),
        (SOLUTION[:72] + "." * 9, "lacks row 9 (3 6 5 1 2 9 4 8 7)"),
        (grid.without(SOLUTION, range(7)), "lacks 7 digits"),
        (wrong_in(range(7)), "in 7 cells"),
        (SOLUTION[2:], "has 79 digits, not 81"),
        ("x" + SOLUTION[1:], "not a grid of 81 digits"),
        ("x" + SOLUTION, "not a grid of 81 digits"),
    ],
)
def test_a_wrong_key_is_described(key, words):
    puzzle = replace(sudoku_lens.solve_grid(GIVENS), key=key)
    [finding] = sudoku_lens.audit([sudoku_lens.Page(line=1, puzzles=(puzzle,))]).findings
    assert words in finding.message


def test_a_repeat_names_its_first_and_says_if_it_is_changed():
    def page(givens, **place):
        return sudoku_lens.Page(puzzles=(sudoku_lens.solve_grid(givens),), **place)

    typed = page(GIVENS, source="a", page=2, line=9), page(GIVENS, source="a", page=3, line=10)
    drawn = page(SAMPLE_GIVENS, source="b", page=4), page(SAMPLE_GIVENS[::-1], source="c")
    same, turned = (each.message for each in sudoku_lens.audit([*typed, *drawn]).findings)
    assert same == "It repeats puzzle 2, line 9."
    assert turned.startswith("It repeats b, page 4, grid 1, turned")


def test_a_cell_that_the_picture_hides_is_not_held_against_a_key():
    key = replace(read(grid.put(SOLUTION, 3, ".")), unsettled=(3,))
    assert (key_pages(GIVENS, key), findings(GIVENS, key)) == ([2], [])
