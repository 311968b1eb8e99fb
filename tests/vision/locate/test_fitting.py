"""What follows from the cells that the network sees, which these tests set by hand."""

import numpy as np
import pytest

from sudoku_lens.vision import geometry
from sudoku_lens.vision.locate import sheet
from sudoku_lens.vision.locate.patches import Cells
from sudoku_lens.vision.locate.squares import shape, squares


def cells(size, lattice=None):
    at = geometry.square(size, size) * 20 if lattice is None else lattice
    corners = np.stack([at[:-1, :-1], at[:-1, 1:], at[1:, 1:], at[1:, :-1]], axis=2)
    present, borders = shape(size)
    return Cells(present.astype(float), corners, borders.astype(float))


def joined(*parts):
    return Cells(*(np.concatenate(fields, axis=1) for fields in zip(*parts, strict=True)))


def columns(patch, some):
    return Cells(*(field[:, some] for field in patch))


@pytest.mark.parametrize("size", [4, 6, 9, 16, 21])
def test_a_whole_grid_is_one_square(size):
    [square] = squares(cells(size))
    assert (len(square.cells.seen), square.seen, square.bordered) == (size, 1, 1)


@pytest.mark.parametrize(("kept", "lost"), [(slice(1, 9), 0), (slice(0, 8), 8)])
def test_a_lost_column_lies_on_the_side_that_has_no_border(kept, lost):
    [square] = squares(columns(cells(9), kept))
    assert np.flatnonzero(square.cells.seen.sum(axis=0) == 0).tolist() == [lost]


def test_cells_beyond_the_border_are_left_out():
    keys = columns(cells(9), [4])
    assert next(squares(joined(keys, cells(9)))).bordered == 1
    assert next(squares(joined(cells(9), keys))).bordered == 1


def test_grids_that_touch_are_parted():
    assert [(s.seen, s.bordered) for s in squares(joined(cells(9), cells(9)))] == [(1, 1)] * 2


def bent():
    lattice = geometry.from_corners([(0, 0), (200, 10), (190, 170), (-5, 185)])
    lattice[..., 1] += 6 * np.sin(np.arange(10) / 3)
    return lattice


def test_the_sheet_bends_with_the_paper_and_spans_what_is_hidden():
    seen = cells(9, bent())
    seen.seen[3:6, 2:7] = seen.corners[3:6, 2:7] = 0
    assert np.abs(sheet.fitted(seen) - bent()).max() < 0.5


def test_a_crossing_that_was_misled_does_not_bend_the_sheet():
    misled = bent()
    misled[4, 4] += 8
    assert np.abs(sheet.fitted(cells(9, misled)) - bent()).max() < 0.5


def test_one_line_may_be_out_of_step():
    uneven = geometry.square(9, 9) * 20
    uneven[:, 3, 0] += 2
    assert np.abs(sheet.fitted(cells(9, uneven)) - uneven).max() < 0.5
