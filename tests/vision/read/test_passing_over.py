"""A puzzle book's other grids are passed over without the work of reading them."""

import numpy as np
import pytest
from PIL import Image, ImageOps

from sudoku_lens import solve_image
from sudoku_lens.vision import networks
from tests.support import GIVENS, SOLUTION, drawn, image_of, only, picture


@pytest.fixture
def asked(monkeypatch):
    """How many pictures each call of a network that reads cells was given."""
    counts, run = [], networks.run

    def counted(name, pictures, *outputs):
        counts.extend([len(pictures)] if name not in ("locator", "ruling", "fills") else [])
        return run(name, pictures, *outputs)

    monkeypatch.setattr(networks, "run", counted)
    return counts


def faded(page, share):
    return Image.blend(page, Image.new("RGB", page.size, "white"), share)


def test_a_crossword_is_told_by_its_black_squares(asked):
    cells = "".join(np.random.default_rng(0).choice(list("#....."), 144))
    assert not solve_image(picture(cells)).puzzles
    assert asked == []


def test_show_through_is_told_by_a_few_digits(asked):
    assert not solve_image(faded(ImageOps.mirror(picture()), 0.85)).puzzles
    assert 0 < sum(asked) <= 16


def test_pale_print_the_right_way_round_is_read():
    assert only(faded(picture(), 0.85)).givens == GIVENS


def test_pale_print_whose_strongest_digits_are_symmetrical_is_read():
    eights = "".join(d if d == "8" else "." for d in SOLUTION)
    page = np.minimum(drawn(SOLUTION).pixels * 0.15 + 217, drawn(eights).pixels * 0.24 + 194)
    assert only(image_of(page)).givens == SOLUTION


def test_an_empty_grid_that_shows_through_is_no_puzzle():
    assert not solve_image(faded(picture("." * 81), 0.92)).puzzles
