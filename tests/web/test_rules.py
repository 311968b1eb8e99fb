"""Walls, cages and rules are corrected in a draft, which is kept like any other edit."""

import json

from playwright.sync_api import expect

import sudoku_lens
from tests.support import GIVENS, image_of, printed, typed

CAGED = json.dumps(
    {"givens": GIVENS, "rules": {"size": 9, "cages": [{"sum": 1, "cells": ["r1c4"]}]}}
)


def types_sum(user, text):
    if user.touch:
        user.page.get_by_role("textbox", name="Sum").tap()
    user.page.keyboard.type(text)


def test_a_wrong_wall_is_corrected_as_the_instruction_says(anyone):
    givens = "1.....2..3.....4"
    boxes = sudoku_lens.solve_grid({"givens": givens, "rules": {"size": 4}})
    misread = {"size": 4, "regions": "AAABABBBCCDDCCDD"}
    anyone.type_in(json.dumps({"givens": givens, "rules": misread}))
    anyone.press("More", "Correct the rules")
    anyone.sees("Tap a cell. An arrow then moves it into the region on that side.")
    anyone.write(2, "Join right")
    anyone.sees("The region of r1c1 has 3 cells")
    anyone.press("Use these rules")
    anyone.sees("Not a puzzle yet")
    anyone.write(5, "Join left", "Use these rules")
    copied = json.loads(anyone.copies("Copy as text"))
    assert copied == {"givens": givens, "rules": boxes.rules.to_dict()}


def test_a_cage_is_corrected_and_one_tap_uses_the_rules_though_desk_is_slow(anyone, carrier):
    anyone.type_in(CAGED)
    anyone.sees("No solution")
    anyone.press("More", "Correct the rules", "Cages")
    anyone.write(4, "Join left")
    carrier.delay(anyone, 1)
    types_sum(anyone, "7")
    anyone.press("Use these rules")
    anyone.sees("No mistakes")
    anyone.finds(4, "empty, cage of 7")
    assert anyone.drawn(".sum") == {3: "7"}


def test_a_sum_is_kept_as_it_was_typed_and_refused(anyone):
    anyone.type_in(CAGED)
    anyone.press("More", "Correct the rules", "Cages")
    anyone.choose(3)
    types_sum(anyone, "1006")
    anyone.press("Use these rules")
    anyone.sees("its sum is 1 to 9, not 1006")
    assert anyone.drawn(".sum") == {3: "1006"}


def test_a_draft_outlasts_a_reload_and_a_change_of_mode_and_has_undo(user):
    user.type_in(CAGED)
    user.press("More", "Correct the rules", "Cages")
    user.write(4, "Join left")
    user.write(12, "Join up")
    user.reload()
    user.press("Leave", "Solve", "Typed killer")
    expect(user.cells("cage of 1")).to_have_count(3)
    user.press("Undo")
    expect(user.cells("cage of 1")).to_have_count(2)
    user.press("Redo", "Discard")
    expect(user.cells("cage of 1")).to_have_count(1)
    user.press("Undo")
    user.write(12, "Own cage")
    user.finds(12, "printed 2, cage of \\?")
    user.write(3, "Drop cage")
    expect(user.cells("cage of")).to_have_count(1)


def test_walls_and_cages_are_edited_over_the_photo_with_its_sums_in_sight(user):
    image_of(printed("killer").pixels).save("killer.png")
    user.open("killer.png")
    user.press("More", "Correct the rules", "Cages")
    user.sees_photo()
    for part in ".cage", ".wall":
        expect(user.page.locator(f"#board {part}")).to_be_visible()
    cell, ours = user.cell(0).bounding_box(), user.cell(0).locator(".sum").bounding_box()
    assert ours["y"] > cell["y"] + cell["height"] / 2


def test_a_suggested_rule_is_one_tap_and_can_be_switched_off(user):
    user.type_in(typed("diagonal")[0]["givens"], "Solve")
    user.sees("More than one solution")
    user.press("Use the diagonal rule")
    user.sees("the diagonal puzzle's only solution")
    user.press("More", "Correct the rules", "Rules", "Diagonals")
    user.write(1, "Even", "Odd")
    user.finds(1, ".*odd$")
    user.press("Odd", "Use these rules")
    user.sees("More than one solution")
