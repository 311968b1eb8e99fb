"""Whatever a player does, and whatever befalls the page, the board is the sum of their taps."""

import random
from collections import Counter
from copy import deepcopy

from sudoku_lens.puzzle.rules import CLASSIC
from tests.support import GIVENS, wait_for

ACTIONS = 500
WEIGHTS = {
    "digit": 40,
    "pencil": 8,
    "clear": 7,
    "undo": 14,
    "redo": 8,
    "mode": 8,
    "reload": 2,
    "other tab": 4,
}
# Few cells, so that digits and marks often meet; and close together, to save on arrow keys.
CELLS = [9 * row + column for row in range(4) for column in range(2, 6)]
OUTAGES = range(100, 160), range(330, 390)  # the actions during which `desk` is away
SHOWN = """() => [...document.querySelectorAll("[role=gridcell]")].map((cell) => {
    const [, given, entry, marks] = cell.ariaLabel.match(
        /: (?:printed (.)|your (.)|empty, marks ([\\d ]+)|empty|answer)/);
    return [given ?? entry ?? ".", cell.querySelector(".answer") ? null : marks ?? ""];
})"""


class Model:
    """The board as a player expects it."""

    def __init__(self):
        self.now, self.past, self.future = (list(GIVENS), [set() for _ in GIVENS]), [], []

    def change(self, cell, digit, pencil):
        """No digit clears the cell."""
        digits, marks = after = deepcopy(self.now)
        if GIVENS[cell] != ".":
            return
        if digit is None and digits[cell] != ".":
            digits[cell] = "."
        elif digit is None:
            marks[cell].clear()
        elif not pencil and digits[cell] != digit:
            digits[cell], marks[cell] = digit, set()
            for peer in CLASSIC.peers[cell]:
                marks[peer].discard(digit)
        elif pencil and digits[cell] == ".":
            marks[cell] ^= {digit}
        if after != self.now:
            self.now, self.past, self.future = after, [*self.past, self.now], []

    def step(self, source, target):
        if source:
            target.append(self.now)
            self.now = source.pop()

    def differences(self, user):
        """An answer hides a cell's marks, which are then not compared."""
        cells = zip(user.page.evaluate(SHOWN), *self.now, strict=True)
        return [
            (cell, shown, digit, marks)
            for cell, (shown, digit, marks) in enumerate(cells)
            if shown[0] != digit or (shown[1] is not None and set(shown[1].split()) != marks)
        ]


class Tab:
    """Its taps do not wait for the page to be ready, as a person's do not."""

    def __init__(self, user):
        self.user, self.pencil = user, False

    def press(self, name, selector, index=0):
        if self.user.touch:
            self.user.taps_at(selector, index)
        elif selector.startswith("header"):
            self.user.page.locator(selector).nth(index).press("Enter")
        else:
            self.user.press(name, wait=False)

    def choose(self, cell):
        if self.user.touch:
            self.user.taps_at("[role=gridcell]", cell)
        else:
            self.user.choose(cell)


def act(action, tab, model, rng):
    if action in ("digit", "clear"):
        cell, digit = rng.choice(CELLS), rng.choice("123456789")
        tab.choose(cell)
        if action == "digit":
            tab.press(digit, "#keys button", int(digit) - 1)
        else:
            tab.press("Clear", "#clear")
        model.change(cell, digit if action == "digit" else None, tab.pencil)
    elif action == "pencil":
        tab.press("Pencil", "#pencil")
        tab.pencil = not tab.pencil
    elif action == "undo":
        tab.press("Undo", "#undo")
        model.step(model.past, model.future)
    elif action == "redo":
        tab.press("Redo", "#redo")
        model.step(model.future, model.past)
    elif action == "mode":
        tab.press(None, "header .modes button", rng.randrange(3))
    elif action == "reload":
        tab.user.page.reload()
        tab.user.cell(0).wait_for()


def test_the_board_equals_a_simple_model_of_the_taps(anyone, visit, carrier):
    rng, model, done = random.Random(22), Model(), Counter()
    anyone.type_in(GIVENS)
    second = visit(beside=anyone)
    second.press("Typed classic puzzle")
    second.cell(0).hover()
    tabs = [Tab(anyone), Tab(second)]

    def walk(numbers, can_reload):
        for number in numbers:
            [action] = rng.choices(list(WEIGHTS), WEIGHTS.values())
            action = "digit" if action == "reload" and not can_reload else action
            done[action] += 1
            if action == "other tab":
                tabs.reverse()
                tabs[0].user.page.bring_to_front()
                wait_for(lambda: not model.differences(tabs[0].user), 10)
            act(action, tabs[0], model, rng)
            assert model.differences(tabs[0].user) == [], f"after {action}, number {number}"

    start = 0
    for outage in OUTAGES:
        walk(range(start, outage.start), can_reload=True)
        with carrier.absent():
            walk(outage, can_reload=False)
        start = outage.stop
    walk(range(start, ACTIONS), can_reload=True)
    assert (done.total(), min(done.values()) > 3) == (ACTIONS, True)
    for tab in tabs:
        tab.user.reload()
        tab.user.press("Check")
        assert model.differences(tab.user) == []
