"""Puzzles played to the end by hints. Each step is checked from what the screen shows, alone."""

import json
import re
from functools import cache

import numpy as np
import pytest
from playwright.sync_api import expect

import sudoku_lens
from sudoku_lens.puzzle import grid
from tests.support import GIVENS, SOLUTION
from tools.synth import variants

HARD = "4.....8.5.3..........7......2.....6.....8.4......1.......6.3.7.5..2.....1.4......"
LEGEND = {"pattern": "in the pattern", "opposite": "true if green is false", "removed": "removed"}
SCREEN = """() => {
    if (document.body.ariaBusy !== "false") return false;
    const all = (selector, within = document) => [...within.querySelectorAll(selector)];
    const boxes = (...where) => all(...where).map((each) => each.getBoundingClientRect());
    const words = document.querySelector("#status .words");
    const frame = document.getElementById("board").getBoundingClientRect();
    const isIn = (box) => box.top >= frame.top && box.bottom <= frame.bottom + 1
        && box.left >= frame.left && box.right <= frame.right + 1;
    const overlap = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
        && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2.5;
    return {
        headline: words.querySelector("b").textContent,
        text: words.querySelector("span").textContent,
        fits: words.scrollHeight <= words.clientHeight + 1,
        legend: all("#legend li").map((item) => item.lastChild.textContent),
        offers: all("#offers button").map((button) => button.textContent),
        cells: all("[role=gridcell]").map((cell) => ({
            digit: cell.querySelector(".given, .entry")?.textContent ?? ".",
            marks: all(".mark", cell).filter((mark) => mark.checkVisibility())
                .map((mark) => [mark.textContent, mark.classList[1] ?? ""]),
            inView: isIn(cell.getBoundingClientRect()),
            hidesSum: boxes(".sum", cell).some((sum) =>
                boxes(".mark", cell).some((mark) => overlap(mark, sum))),
        })),
    };
}"""


@cache
def puzzle_of(kind):
    """The killer needs innies, outies and a forcing chain."""
    if kind == "classic":
        return {"givens": HARD, "rules": {"size": 9}}
    rng = np.random.default_rng(7)
    rules, solution = variants.filled(rng, killer=6)
    return {"givens": variants.givens(rng, rules, solution), "rules": rules.to_dict()}


class Player:
    """Believes a candidate to be gone only for a digit on the screen, or a step that was shown."""

    def __init__(self, puzzle):
        self.rules = sudoku_lens.Rules.from_dict(puzzle["rules"])
        self.solution = sudoku_lens.solve_grid(puzzle).solution
        self.gone, self.steps = set(), 0
        self.scrolled = 0  # steps whose reason left too little room for all the cells that it names

    def check(self, screen):
        text, cells = screen["text"], screen["cells"]
        digits = "".join(cell["digit"] for cell in cells)
        shown = {k: dict(cell["marks"]) for k, cell in enumerate(cells) if cell["marks"]}

        def may_hold(cell):
            """As the screen has it."""
            seen = {digits[peer] for peer in self.rules.peers[cell]}
            return set(shown.get(cell, self.rules.digits)) - seen

        named = [self.rules.layout.index(name) for name in re.findall(r"r\dc\d", text)]
        assert screen["fits"], text
        self.scrolled += not all(cells[cell]["inView"] for cell in named)
        assert not any(cell["hidesSum"] for cell in cells)
        for cell in shown:
            possible = set(self.rules.digits) - {digits[p] for p in self.rules.peers[cell]}
            assert {(cell, digit) for digit in possible - may_hold(cell)} <= self.gone, text
        roles = {role for own in shown.values() for role in own.values()}
        assert {LEGEND[role] for role in roles & LEGEND.keys()} <= {*screen["legend"]}

        removed = {(c, d) for c, own in shown.items() for d in own if own[d] == "removed"}
        told = re.findall(r"r\dc\d", text.partition("Remove ")[2].partition("\n")[0])
        assert {cell for cell, _ in removed} == {*map(self.rules.layout.index, told)}, text
        assert all(self.solution[cell] != digit for cell, digit in removed)
        self.gone |= removed
        if single := re.match(r"In (.+), the only place left for (\d) is", text):
            [unit] = [unit for unit in self.rules.units if unit.label == single[1]]
            empty = [cell for cell in unit.cells if digits[cell] == grid.BLANK]
            assert [cell for cell in empty if single[2] in may_hold(cell)] == named, text
        if single := re.match(r"r\dc\d must be (\d): ", text):
            assert may_hold(named[0]) == {single[1]}, text
        self.steps += 1


@pytest.mark.parametrize("kind", ["classic", "killer"])
def test_a_puzzle_is_played_to_the_end_by_hints_that_can_be_checked(anyone, kind):
    """By touch each removal is applied. By keyboard none is, so each hint must tell all."""
    player = Player(puzzle_of(kind))
    anyone.type_in(json.dumps(puzzle_of(kind)), "Hint")
    anyone.page.evaluate("Element.prototype.animate = () => {}")  # These taps are no double taps.
    while (screen := anyone.page.wait_for_function(SCREEN, timeout=120_000).json_value())["offers"]:
        offers = screen["offers"]
        if "Remove them" in offers or "Write it in" in offers:
            player.check(screen)
        assert screen["fits"], screen["text"]
        if anyone.touch:
            wanted = offers.index("Remove them") if "Remove them" in offers else len(offers) - 1
            anyone.taps_at("#offers button", wanted)
        else:
            anyone.page.keyboard.press("h")
    print(f"{kind}: {player.steps} steps checked, {player.scrolled} needing a scroll")
    assert screen["headline"] == "Finished"
    assert "".join(cell["digit"] for cell in screen["cells"]) == player.solution
    assert player.gone
    assert player.scrolled <= (2 if anyone.touch else 0)


def test_a_hint_keeps_its_digit_back_and_what_is_written_is_saved(playing):
    playing.press("Hint", "Tell me more")
    expect(playing.cells("answer")).to_have_count(0)
    playing.press("Show the digit", "Back", "Show the digit")
    [(cell, digit)] = playing.drawn(".answer").items()
    playing.press("Write it in")
    assert playing.drawn() == {cell: digit} == {cell: SOLUTION[cell]}
    playing.press("Check")
    [saved] = sudoku_lens.solve_image(playing.saves()).puzzles
    assert grid.merge(saved.givens, saved.entries) == grid.put(GIVENS, cell, digit)


def test_a_hint_that_is_left_half_told_does_not_linger_under_check(playing):
    playing.press("Hint", "Tell me more", "Check")
    playing.choose(0)
    expect(playing.button("Correct the print")).to_be_visible()


def test_the_keys_come_back_when_a_cell_is_chosen_during_a_reason(playing):
    playing.press("Hint", "Tell me more", "Show the digit")
    [(cell, digit)] = playing.drawn(".answer").items()
    playing.write(cell, digit)
    playing.sees("Where to look")
