"""Output worth printing: answers that suit the page."""

import numpy as np
import pypdfium2
import pytest

import sudoku_lens
from sudoku_lens.puzzle import grid
from tests.support import GIVENS, drawn, image_of, picture, save_book


def words(path):
    return " ".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))


def answers(image):
    """Which pixels drawing changes, as [row, y, column, x]."""
    changed = np.abs(
        np.asarray(sudoku_lens.draw(image, sudoku_lens.solve_image(image)), int) - image
    )
    return (changed.max(axis=2) > 60)[80:800, 80:800].reshape(9, 80, 9, 80)


@pytest.mark.parametrize("height", [0.3, 0.45, 0.65])
def test_answers_are_as_tall_as_the_print(height):
    rows = answers(picture(pitch=80, height=height))[0, :, 3].any(axis=1)
    assert rows.sum() / 80 == pytest.approx(height, abs=0.06)


def test_answers_are_bold_beside_bold_print():
    assert answers(picture(pitch=80, gain=0.1)).sum() > 1.3 * answers(picture(pitch=80)).sum()


def test_answers_in_deep_shadow_are_lighter_than_the_paper():
    pixels = drawn(pitch=80).pixels * np.interp(np.arange(880), [300, 560], [1, 0.25])[:, None]
    image = image_of(pixels)
    solved = sudoku_lens.draw(image, sudoku_lens.solve_image(image)).convert("L")
    change = np.asarray(solved, int) - np.asarray(image.convert("L"))
    assert change[:, :300].min() < -100
    assert change[:, 560:].max() > 100


def test_an_unanswered_puzzle_in_a_pdf_says_why(cli):
    save_book("book.pdf", [GIVENS, grid.put(GIVENS, 3, "7")])
    cli("solve", "book.pdf")
    assert words("book.solved.pdf").count("Not solved. The givens clash at r1c1") == 1
