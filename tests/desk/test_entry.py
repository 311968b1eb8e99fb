"""The page's questions, asked as any carrier asks them: with values, and a host for pictures."""

import json
from contextlib import nullcontext
from dataclasses import replace
from types import SimpleNamespace
from urllib.parse import quote

import numpy as np
import pytest

import sudoku_lens
from sudoku_lens.desk import entry, links
from sudoku_lens.desk.forms import Slot, parsed, slot_of
from sudoku_lens.desk.publish import from_puzzle
from sudoku_lens.errors import BadPuzzle, UsageError
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.judge import unsure
from sudoku_lens.render.marks import Digit
from sudoku_lens.render.overlay import marks
from sudoku_lens.vision.pixels import Pixels
from tests.puzzle.coach.test_candidates import noted, without_the_answer
from tests.puzzle.coach.test_hints import LOCKED
from tests.support import GIVENS, KINDS, SOLUTION, picture, typed

FILES = [{"name": "p.png", "id": "1"}]


def ask(question, host=None, **values):
    return json.loads(json.dumps(entry.answer(question, json.dumps(values).encode(), host)))


def view(puzzle, mode="check", **changes):
    return ask("view", slot={"puzzle": puzzle.to_dict(), "changes": changes}, mode=mode)


def opened(text):
    [sheet] = ask("typed", text=text)["sheets"]
    return sheet["slots"][0]["puzzle"]


def buttons(stages):
    return [(stage["headline"], stage["offers"][-1]["label"]) for stage in stages]


def test_a_removal_is_told_and_made_and_then_the_digit_follows():
    stages = view(noted(LOCKED), "hint")["stages"]
    assert buttons(stages) == [
        ("Where to look", "Tell me more"),
        ("Locked candidates", "Remove them"),
    ]
    assert buttons(view(noted(LOCKED), "hint", **stages[1]["offers"][-1]["edit"])["stages"]) == [
        ("Where to look", "Tell me more"),
        ("Hidden single", "Show the digit"),
        ("r9c1 is 1", "Write it in"),
    ]


def test_a_hints_first_stage_is_the_nudge_that_the_command_gives():
    puzzle = sudoku_lens.solve_grid(LOCKED)
    nudge = sudoku_lens.hint(puzzle, nudge=True).hint
    first = view(puzzle, "hint")["stages"][0]
    assert (first["detail"], first["answers"], first["candidates"]) == (nudge.text, {}, {})
    assert puzzle.rules.layout.names(first["flags"]["hinted"]) == nudge.cells


def test_wrong_notes_can_be_cleared():
    puzzle = without_the_answer(noted(LOCKED), "r4c1")
    [stage] = view(puzzle, "hint")["stages"]
    assert buttons([stage]) == [("Your notes first", "Clear those notes")]
    after = view(puzzle, "hint", **stage["offers"][-1]["edit"])
    assert after["stages"][0]["headline"] == "Where to look"


def test_a_pencil_mark_settles_no_doubt():
    doubted = replace(sudoku_lens.solve_grid(GIVENS), status="unsure", solution=None)
    assert view(doubted, marks={3: "12"})["solution"] is None
    assert view(doubted, accepted=True)["solution"] == SOLUTION


def test_a_confirmed_digit_is_drawn_though_it_is_our_guess():
    read = unsure(from_puzzle(sudoku_lens.solve_image(picture()).puzzles[0]), (0,))
    values = slot_of(read) | {"changes": {"givens": {0: GIVENS[0]}}}
    confirmed = parsed(json.dumps(values).encode(), Slot).verdict
    drawn = {mark.cell: mark.text for mark in marks(confirmed) if isinstance(mark, Digit)}
    assert (confirmed.status, drawn[0]) == ("solved", GIVENS[0])


@pytest.mark.parametrize(
    "changes", [{"givens": {81: "1"}}, {"entries": {3: "X"}}, {"rules": {"size": 6}}]
)
def test_changes_that_are_not_of_the_puzzle_are_refused(changes):
    with pytest.raises(UsageError, match="not for this puzzle"):
        view(sudoku_lens.solve_grid(GIVENS), **changes)


def test_a_host_needs_only_to_give_pixels_and_take_arrays():
    rgb = np.asarray(picture())
    pixels = Pixels(rgb, rgb.shape[1::-1])
    host = SimpleNamespace(pixels=lambda *_: nullcontext(pixels), url=lambda array: array.shape)
    corners = [[50, 50], [500, 50], [500, 500], [50, 500]]
    found = ask("corners", host, files=FILES, sheets=[{}], corners=corners)
    assert (found["slot"]["puzzle"]["solution"], found["position"]) == (SOLUTION, 0)
    look = ask("look", host, files=FILES, sheets=[{"slots": [found["slot"]]}])
    assert len(look["flats"][0]["inks"]) == 81
    assert ask("whole", host, files=FILES, sheets=[{}])["url"] == [550, 550, 3]

    # Clues that are white on dark tiles do not make the answers pale, in cells that are light.
    found["slot"]["puzzle"]["colours"] = ["#6a5fc0", "#ffffff"]
    look = ask("look", host, files=FILES, sheets=[{"slots": [found["slot"]]}])
    inks = look["flats"][0]["inks"][GIVENS.index(".")]
    assert (inks["answer"], inks["plate"]) == ("#0a50d7", False)


def test_a_key_with_a_gap_is_no_puzzle_and_its_correction_is_listed():
    sheets = ask("typed", text=f"{GIVENS}\n{grid.put(SOLUTION, 3, '.')}")["sheets"]
    review = ask("review", files=FILES, sheets=sheets)
    [finding] = review["findings"]
    assert review["totals"] == "2 pages, 1 puzzle (1 solved), 1 answer key"
    assert (finding["right"], finding["beside"]["givens"]) == ({"3": SOLUTION[3]}, GIVENS)
    sheets[1]["slots"][0]["changes"] = {"givens": finding["right"]}
    review = ask("review", files=FILES, sheets=sheets)
    assert review["findings"] == []
    assert [each["text"] for each in review["corrected"]] == ["Changed r1c4 from empty to 4."]


@pytest.mark.parametrize("kind", KINDS)
def test_a_link_is_short_and_leads_to_the_same_puzzle(kind):
    puzzle = sudoku_lens.solve_grid(typed(kind)[0])
    link = view(puzzle)["link"]
    again = opened(f"https://example.org/lens/{link}\n")
    assert (again["givens"], again["rules"]) == (puzzle.givens, puzzle.rules.to_dict())
    assert len(link) < 600


def test_an_unsure_reading_is_still_unsure_by_its_link():
    doubted = replace(
        sudoku_lens.solve_grid(GIVENS), status="unsure", solution=None, doubtful=("r1c1",)
    )
    assert opened(view(doubted)["link"])["doubtful"] == ["r1c1"]


def test_a_link_that_is_cut_off_anywhere_is_said_to_be():
    puzzle = sudoku_lens.solve_grid(typed("killer")[0])
    seen = view(puzzle)
    released = links.PLAIN + quote(seen["text"])
    assert opened(released)["rules"] == puzzle.rules.to_dict()
    cut = [seen["link"][:end] for end in range(len(links.PACKED), len(seen["link"]))]
    for link in *cut, released[:2000]:
        with pytest.raises(BadPuzzle, match="This link is cut off"):
            opened(link)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "Nothing is typed"),
        ("hello", "What you typed holds no puzzle"),
        (GIVENS[:-1], "Line 1 has 80 cells: type 9 rows of 9 cells"),
        (GIVENS.replace(".", "0")[:-1], "Line 1 has 80 cells"),
        (grid.put(GIVENS, 40, "k"), "Line 1"),
        (f"Anti-knight rules apply\n{GIVENS}", "Line 1"),
    ],
)
def test_an_error_in_typed_text_speaks_of_what_was_typed(text, words):
    with pytest.raises(BadPuzzle, match=words) as raised:
        opened(text)
    assert not [word for word in ("JSON", "file", "{", "import") if word in str(raised.value)]
