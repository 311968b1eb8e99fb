"""What a grid's cells say of each other."""

import numpy as np
import pytest

from sudoku_lens.files.pictures.images import load
from sudoku_lens.puzzle import grid
from sudoku_lens.vision.labels import Kind, Sign
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.read import cells, twins
from sudoku_lens.vision.read.company import glare_on_print, in_company
from sudoku_lens.vision.read.cut import Cut
from sudoku_lens.vision.read.handwriting import with_handwriting
from sudoku_lens.vision.reading import Look
from tests.support import GIVENS, drawn, image_of
from tests.vision.decide.readings import PLAYED, printed, reading, written
from tools.synth import camera

EIGHT = GIVENS.index("8")


def ink_of(page):
    return cells.relative_ink(cells.cut(camera.to_bytes(page.pixels[..., 0]), page.lattice))[0]


def accompanied(seen, ink, likeness=None):
    likeness, glare = likeness or twins.compare(seen.look, ink), glare_on_print(seen.look, ink)
    return in_company(seen.look, ink, seen.papers, seen.inks, likeness, glare)


@pytest.mark.parametrize("glares", [True, False])
def test_a_three_beside_glare_may_be_an_eight_though_it_has_twins(glares):
    three, ink = GIVENS.index("3"), ink_of(drawn())
    ink[three, 13:19, 7:11] = -0.2 * glares
    likeness = twins.Likeness(grid.filled(GIVENS), {}, np.zeros_like(reading().look.symbols, bool))
    assert (accompanied(reading(), ink, likeness).symbols[three, 8] > 0.04) == glares


def test_half_an_eight_is_unlike_the_threes():
    page, look = drawn(pitch=60), reading(grid.put(GIVENS, EIGHT, "3")).look
    row, column = divmod(EIGHT, 9)
    page.pixels[60 * row + 68 : 60 * row + 112, 60 * column + 68 : 60 * column + 86] = 238
    likeness = twins.compare(look, ink_of(page))
    assert likeness.odd == {EIGHT: [8]}  # and not a 9, whose print lacks its strokes
    assert len(likeness.twinned) > 20


def test_a_shadow_across_a_digit_does_not_make_it_odd():
    page = drawn(pitch=60)
    page.pixels[:] *= np.interp(np.arange(660), [280, 380], [1, 0.45])[:, None]
    assert twins.compare(reading().look, ink_of(page)).odd == {}


def test_a_twin_vouches_for_doubtful_print():
    seen = reading(beliefs={EIGHT: {printed(8): 0.4, written(8): 0.6}}, damage={EIGHT: 0.7})
    ink = ink_of(drawn())
    look = accompanied(seen, ink)
    assert look.kinds[EIGHT, Kind.PRINTED] > 0.9
    assert look.signs[EIGHT, Sign.DAMAGE] == 0


def test_the_pens_colour_settles_neat_handwriting():
    neat = grid.filled(PLAYED)[0]
    belief = {printed(PLAYED[neat]): 0.6, written(PLAYED[neat]): 0.4}
    seen = reading(beliefs={neat: belief}, entries=PLAYED, blue=grid.filled(PLAYED))
    ink = ink_of(drawn(entries=PLAYED))
    look = accompanied(seen, ink, twins.compare(Look.blank(81), ink))
    assert look.kinds[neat, Kind.WRITTEN] > 0.9


def test_the_edge_of_a_shadow_is_taken_out_and_a_finger_is_not():
    page = drawn(pitch=60)
    down, across = np.indices((660, 660))
    shadowed = page.pixels * np.where(down + 0.6 * across > 520, 0.4, 1)[..., None]
    touched = page.pixels.copy()
    touched[200:400, 335:520] = 90

    def change(pixels):
        cut = Cut.of(load(image_of(pixels)), Lattice(page.lattice))
        return np.abs(cut.ink - ink_of(page))[:, 6:-6, 6:-6].mean(axis=(1, 2)).max()

    assert change(shadowed) < 0.12 < change(touched)


def test_a_symbol_that_the_grid_prints_otherwise_is_ruled_out():
    six = GIVENS.index("6")
    seen, ink = (
        reading(beliefs={six: {printed(6): 0.9, printed(5): 0.05, printed(8): 0.05}}),
        ink_of(drawn()),
    )
    look = accompanied(seen, ink)
    assert look.symbols[six, 5] < 0.002
    assert look.symbols[six, 8] > 0.04  # a 6 may be what is left of an 8


def test_a_lit_cell_is_read_as_print_is():
    dark = {"paper": (20, 20, 30), "ink": (230,) * 3, "rule": (200,) * 3, "thin_rule": (90,) * 3}
    plain = drawn(pitch=60, **dark)
    lit = drawn(pitch=60, **dark, spotlight=((180, 170, 240), (10, 10, 10)), round_spotlight=True)
    inks = [Cut.of(load(image_of(page.pixels)), Lattice(page.lattice)).ink for page in (plain, lit)]
    assert np.abs(plain.pixels - lit.pixels).max() > 150
    assert np.abs(inks[0] - inks[1])[grid.filled(GIVENS), 8:-8, 8:-8].mean(axis=(1, 2)).max() < 0.15


def test_the_second_reader_settles_handwriting_that_the_first_could_not():
    cells_written = grid.filled(PLAYED)
    beliefs = {c: {written(digit): 1 / 9 for digit in range(1, 10)} for c in cells_written}
    look = with_handwriting(
        reading(beliefs=beliefs, entries=PLAYED).look, ink_of(drawn(entries=PLAYED))
    )
    assert [str(look.symbols[c].argmax()) for c in cells_written] == [
        PLAYED[c] for c in cells_written
    ]


def test_an_entry_far_paler_than_the_rest_may_be_rubbed_out():
    seen, ink = reading(entries=PLAYED), ink_of(drawn(entries=PLAYED))
    pale = grid.filled(PLAYED)[0]
    ink[pale, 5:-5, 5:-5] *= 0.25
    look = accompanied(seen, ink)
    assert np.flatnonzero(look.signs[:, Sign.DAMAGE] > 0.2).tolist() == [pale]
