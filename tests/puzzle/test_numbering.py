"""Which of the numerals round a book's grids are their numbers."""

from dataclasses import replace
from itertools import count

import pytest

from sudoku_lens.puzzle.fields import Numeral
from sudoku_lens.puzzle.numbering import numbered
from sudoku_lens.puzzle.rules import CLASSIC
from sudoku_lens.puzzle.verdict import PageResult, Verdict

EMPTY, SERIAL = CLASSIC.layout.empty, count()


def typeset(number, side="above", along=0.1, away=0.03, **more):
    return Numeral(((str(number), 1.0),), side, away, along, **more)


def scanned(*readings, **more):
    readings = [each if isinstance(each, tuple) else (each, 0.999) for each in readings]
    return replace(typeset(0, **more), readings=tuple((str(n), p) for n, p in readings))


def page(*grids, keys=False):
    def verdict(around):
        givens = str(next(SERIAL)).replace("0", ".").ljust(81, "1" if keys else ".")
        numerals = (around,) if isinstance(around, Numeral) else tuple(around)
        return Verdict(rules=CLASSIC, givens=givens, entries=EMPTY, numerals=numerals)

    return PageResult(verdicts=tuple(map(verdict, grids)))


def numbers(*pages):
    """A question mark stands for none, and brackets for one that was inferred."""
    verdicts = (verdict for each in numbered(pages) for verdict in each.verdicts)
    return " ".join(f"({v.number})" if v.number_inferred else v.number or "?" for v in verdicts)


def test_what_counts_up_is_the_number_though_a_level_is_nearer():
    level = typeset(3, along=0.9, away=0.01)
    assert numbers(*(page([level, typeset(n)]) for n in (2, 3, 4, 5))) == "2 3 4 5"
    assert numbers(*(page(replace(level, cue="alone")) for _ in range(3))) == "? ? ?"


def test_a_number_between_two_grids_goes_to_the_one_that_the_others_show():
    def below(n):
        return typeset(n, "below", away=0.01)

    assert numbers(
        page([typeset(1), below(3)], [typeset(2), below(4)], typeset(3), typeset(4))
    ) == ("1 2 3 4")


def test_numbers_down_the_columns_may_start_again_within_a_page():
    above = [typeset(n, cue="word") for n in (1, 4, 2, 2, 5, 3, 3, 1, 4)]
    below = [replace(each, side="below") for each in above[3:]]
    grids = [[own, *below[k : k + 1]] for k, own in enumerate(above)]
    assert numbers(page(*grids)) == "1 4 2 2 5 3 3 1 4"


def test_a_page_number_is_no_puzzles_number():
    def folio(n):
        return typeset(n, "below", 0.5, 0.2, cue="alone", like_folio=True)

    assert numbers(*(page(folio(n)) for n in (7, 8, 9))) == "? ? ?"
    assert numbers(*(page([folio(n + 6), typeset(n)]) for n in (1, 2, 3))) == "1 2 3"
    assert numbers(*(page([], replace(folio(n), like_folio=False)) for n in (7, 8))) == "? ? ? ?"


def test_numbers_that_do_not_count_need_their_words():
    assert numbers(page(typeset(812), typeset(77))) == "? ?"
    assert numbers(page(*(typeset(n, cue="alone") for n in (812, 77)))) == "812 77"


@pytest.mark.parametrize("read", [typeset, scanned])
@pytest.mark.parametrize("order", ["8 9 1 2", "1 3 2 4", "41 42 44 43 45 46", "007 008"])
def test_sure_numbers_stand_in_any_order(read, order):
    assert numbers(page(*(read(n) for n in order.split()))) == order


def test_columns_may_mirror_each_other():
    assert numbers(page(*(typeset(n, along=0.9 - n % 2 * 0.8) for n in range(1, 5)))) == "1 2 3 4"


def test_numbers_beside_the_grids_may_be_on_the_outer_side():
    grids = (typeset(n, side="left" if n % 2 else "right") for n in range(1, 5))
    assert numbers(page(*grids)) == "1 2 3 4"


def test_puzzles_and_keys_count_apart():
    book = [page(typeset(n), keys=keys) for n in (1, 2, 3) for keys in (False, True)]
    assert numbers(*book) == "1 1 2 2 3 3"


def test_the_sequence_settles_a_doubt_across_pages():
    assert (
        numbers(*map(page, (scanned(42), scanned((43, 0.6), (48, 0.39)), scanned(44))))
        == "42 43 44"
    )


def test_the_sequence_overrules_a_doubt_and_fills_a_gap_but_does_not_run_on():
    grids = scanned(41), scanned(42), scanned((48, 0.6), (43, 0.39)), scanned(44), [], scanned(46)
    assert numbers(page(*grids, [])) == "41 42 (43) 44 (45) 46 ?"
    assert numbers(page(scanned(41), scanned(42)), page(*[[]] * 9)) == "41 42" + " ?" * 9
    assert numbers(page(typeset(41), typeset(42), [], typeset(44))) == "41 42 ? 44"


def test_an_inferred_number_has_the_noughts_of_its_neighbours():
    grids = scanned("041"), scanned("042"), [], scanned("044")
    assert numbers(page(*grids)) == "041 042 (043) 044"


def test_a_doubt_that_nothing_settles_is_no_number():
    assert numbers(page(scanned((43, 0.9), cue="alone"))) == "?"
    assert numbers(page(*map(scanned, (41, 42, 93, 44, 45)))) == "41 42 ? 44 45"


def test_a_number_that_is_set_stays_and_a_page_without_numerals_waits_for_nothing():
    first = page(typeset(1, cue="alone"))
    assert numbers(replace(first, verdicts=(replace(first.verdicts[0], number="9"),))) == "9"
    pages = iter([page([]), first, page([]), page([]), page([])])
    results = numbered(pages)
    next(results), next(results)
    assert len(list(pages)) == 1


def test_where_nothing_counts_a_word_outweighs_nearness():
    assert (
        numbers(page([typeset(7, "right", cue="alone"), typeset(36, away=0.1, cue="word")])) == "36"
    )


def test_levels_in_an_unknown_language_may_count_up_for_a_while():
    assert numbers(page(*map(typeset, (1, 2, 3, 1)))) == "? ? ? ?"
    assert numbers(page(*map(typeset, (3, 4, 5, 1, 2)))) == "3 4 5 1 2"
    assert (
        numbers(*(page(*map(typeset, two)) for two in ((4, 4), (2, 3), (1, 4)))) == "? " * 5 + "?"
    )
    assert numbers(*(page(typeset(n)) for n in (10, 11, 1))) == "10 11 1"


def test_a_page_whose_number_is_lost_takes_it_from_both_neighbours():
    book = [page(scanned(n) if n != 43 else []) for n in range(41, 46)]
    assert numbers(*book) == "41 42 (43) 44 45"
