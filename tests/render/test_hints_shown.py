"""A step can be checked from what is shown: in the terminal, on a picture and in a lesson."""

import json
import re
from dataclasses import replace

import pypdfium2
import pytest

import sudoku_lens
from sudoku_lens.desk.publish import from_puzzle
from sudoku_lens.files.pdf import lessons
from sudoku_lens.puzzle.rules import Cage, make_rules
from sudoku_lens.puzzle.verdict import PageResult
from sudoku_lens.render.clean import clean_marks
from sudoku_lens.render.keypad import Keypad
from sudoku_lens.render.lesson import lesson
from sudoku_lens.render.marks import Digit, Fill, Line
from sudoku_lens.render.overlay import marks
from sudoku_lens.render.walkthrough import leaves
from tests.puzzle.coach.test_candidates import noted, without_the_answer
from tests.puzzle.coach.test_hints import LOCKED, X_WING
from tests.support import GIVENS, only, picture, save_book, typed
from tools.synth.puzzles import LAYOUT

BLUE = 10, 80, 215


def small_digits(verdict):
    """The candidates that are drawn, in the public form."""
    found = {}
    for mark in clean_marks(verdict):
        if isinstance(mark, Digit) and mark.height < 0.3 and min(mark.x, mark.y) > 0:
            assert (mark.x, mark.y) == Keypad(verdict, mark.cell).spot(mark.text)
            found.setdefault(LAYOUT.name(mark.cell), []).append(int(mark.text))
    return {name: tuple(sorted(values)) for name, values in found.items()}


def pages_of(path):
    texts = (page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
    return [" ".join(text.split()) for text in texts]


def test_each_step_is_drawn_with_the_candidates_that_the_earlier_ones_leave():
    hinted = sudoku_lens.hint(X_WING)
    drawn = [small_digits(leaf.verdict) for leaf in leaves(from_puzzle(hinted))]
    assert drawn == [step.remaining for step in hinted.hint.steps]
    assert [each["r5c9"] for each in drawn[:3]] == [(1, 5, 6, 7), (1, 6, 7), (6, 7)]


def test_a_single_that_the_digits_show_has_no_candidates_drawn_or_printed(cli):
    hinted = sudoku_lens.hint(GIVENS)
    assert (small_digits(from_puzzle(hinted)), bool(hinted.hint.steps[0].remaining)) == ({}, True)
    assert "Candidates" not in cli("hint", GIVENS).out


def test_the_terminal_prints_the_candidates_of_each_step(cli):
    lines = re.findall("Candidates before this step: (.*)", cli("hint", X_WING).out)
    assert lines[0] == "r5c2 15, r5c3 45, r5c7 567, r5c9 1567."
    assert len(lines) == len(sudoku_lens.hint(X_WING).hint.steps)


def test_a_clean_grid_has_the_players_candidates_once():
    puzzle = noted(LOCKED)
    for shown in sudoku_lens.check(puzzle), sudoku_lens.hint(puzzle):
        assert small_digits(from_puzzle(shown)) == puzzle.candidates


def test_a_pictures_own_notes_are_covered_only_where_the_hint_writes():
    hinted = sudoku_lens.hint(noted(LOCKED))
    drawn = marks(from_puzzle(hinted))
    papered = (mark for mark in drawn if isinstance(mark, Fill) and mark.colour is None)
    covered = (mark.cell for mark in papered if mark.opacity == 1)  # not the discs of the numbers
    assert LAYOUT.names(covered) == tuple(hinted.hint.steps[0].remaining)


def test_wrong_notes_are_ringed():
    checked = sudoku_lens.check(without_the_answer(noted(LOCKED), "r4c1"))
    assert LAYOUT.names(mark.cell for mark in marks(from_puzzle(checked))) == ("r4c1",)


def test_the_steps_of_one_picture_are_numbered_where_they_act():
    drawn = lesson(from_puzzle(sudoku_lens.hint(X_WING)), BLUE)
    tags = {LAYOUT.name(m.cell): m.text for m in drawn if isinstance(m, Digit) and m.y < 0.2}
    assert tags == {"r3c8": "4", "r5c7": "1", "r5c8": "3", "r5c9": "1,2", "r7c5": "2", "r7c9": "2"}


def outline(mark):
    return [(mark.x, mark.y - mark.height / 2)] if isinstance(mark, Digit) else mark.points


@pytest.mark.parametrize(("lattice", "reach"), [(None, 0.28), (((0, 0),), 0.5)])
def test_no_mark_hides_a_cages_sum_whether_it_is_ours_or_a_printers(lattice, reach):
    verdict = replace(from_puzzle(sudoku_lens.walkthrough(typed("killer")[0])), lattice=lattice)
    summed = {cage.cells[0] for cage in verdict.rules.cages}
    for leaf in leaves(verdict):
        for mark in (mark for mark in lesson(leaf.verdict, BLUE) if mark.cell in summed):
            is_wash = isinstance(mark, Fill) and mark.opacity < 0.5
            is_border = isinstance(mark, Line) and {0, 1} >= {*sum(mark.points, ())}
            assert is_wash or is_border or not any(x < 0.55 and y < reach for x, y in outline(mark))


def test_a_hint_on_a_small_picture_is_enlarged_and_nothing_else_is():
    small, large = picture(LOCKED, pitch=28), picture(LOCKED, pitch=100)
    puzzle = only(small)
    assert sudoku_lens.draw(small, sudoku_lens.hint(puzzle)).width == 3 * small.width
    assert sudoku_lens.draw(small, puzzle).size == small.size
    assert sudoku_lens.draw(large, sudoku_lens.hint(only(large))).size == large.size


@pytest.mark.parametrize(
    ("entries", "why"),
    [
        ({"r1c4": 1}, ": row 1 has another, in r1c2."),
        ({"r1c4": 5}, ": column 4 has another, in r6c4."),
        ({"r2c1": 1}, ": row 2 has another, in r2c9."),
        ({"r2c1": 4}, ": box 1 has another, in r3c3."),
        ({"r1c4": 3}, " is wrong."),
    ],
)
def test_a_wrong_entry_is_told_where_it_repeats(entries, why):
    assert sudoku_lens.hint(sudoku_lens.correct(GIVENS, entries=entries)).hint.text.endswith(why)


def test_check_and_hint_name_the_cage_in_which_an_entry_repeats(cli):
    cage = Cage(LAYOUT.indexes(["r3c3", "r4c3", "r4c4"]), 16)
    puzzle = json.dumps({"givens": GIVENS, "rules": make_rules(cages=(cage,)).to_dict()})
    for command in "check", "hint":
        told = cli(command, puzzle, "--set-entry", "r4c4=4").out
        assert "The cage at r3c3 has another, in r3c3." in told


@pytest.mark.parametrize("name", ["typed", "a.png", "a.pdf", "a.tif"])
def test_a_walkthrough_is_a_lesson_that_stands_alone_from_any_input(cli, name):
    if name != "typed":
        save_book(name, [X_WING, None] if name == "a.tif" else [X_WING])
    source = X_WING if name == "typed" else name
    result = cli("hint", source, "--walkthrough", "-o", "lesson.pdf", "--json", "--jobs", "1")
    steps, pages = result.pages[0]["puzzles"][0]["hint"]["steps"], pages_of("lesson.pdf")
    for number, (step, page) in enumerate(zip(steps, pages, strict=True), 1):
        assert f"Step {number} of {len(steps)}: " in page
        assert " ".join(step["text"].split()) in page
        assert "r3c4 is the cell in row 3 and column 4" in page


def test_a_lesson_says_what_must_be_mended_first(cli):
    picture().save("a.png")
    cli("hint", "a.png", "--walkthrough", "-o", "lesson.pdf", "--set-entry", "r1c4=1")
    [page] = pages_of("lesson.pdf")
    assert "First mend a mistake" in page


def test_words_that_do_not_fit_under_the_grid_run_on():
    from_json = sudoku_lens.hint(GIVENS)
    long = replace(from_json.hint.steps[0], text="\n".join(f"Line {k}." for k in range(40)))
    verdict = from_puzzle(replace(from_json, hint=replace(from_json.hint, steps=(long,))))
    with open("long.pdf", "wb") as file:
        lessons.write([PageResult(verdicts=(verdict,))], file)
    first, second = pages_of("long.pdf")
    assert ("Line 0." in first, "continued" in second, "Line 39." in second) == (True,) * 3


def test_a_picture_with_no_grid_gives_no_lesson(cli, tmp_path):
    save_book("a.png", [None])
    [page] = cli("hint", "a.png", "--walkthrough", "-o", "lesson.pdf", "--json").pages
    assert (page["output"], (tmp_path / "lesson.pdf").exists()) == (None, False)


def test_a_variants_hint_links_to_its_position_in_sudokupad(cli):
    puzzle, _ = typed("killer")
    hint = sudoku_lens.hint(puzzle).hint
    again = sudoku_lens.solve_grid(hint.link)
    assert (again.givens, again.rules.to_dict()) == (hint.position, puzzle["rules"])
    assert f"In SudokuPad: {hint.link}" in cli("hint", json.dumps(puzzle)).out
