"""Try a page's seeds, without going over the same ground twice."""

import cv2
import numpy as np

from sudoku_lens import geometry
from sudoku_lens.geometry import Array
from sudoku_lens.locate.edges import Pyramid
from sudoku_lens.locate.grow import MAX_CELLS, Candidate, grow, nine_boxes, nine_by_nine
from sudoku_lens.locate.seeds import Seed, find_seeds

MAX_FAILURES = 10  # seeds of one kind that come to nothing before a level is given up
CERTAIN = 0.93  # share of its edges seen from which a lattice ends the search there
LIKE_SIZE = 1.35  # ratio within which two cell sizes belong to the same ruling
MIN_BOXED_CELL = 18  # pixels; nine smaller boxes without cell lines are a calendar or a keypad


class Survey:
    """The search among lines of one polarity. It adds to `found`."""

    def __init__(self, pyramid: Pyramid, found: list[Candidate]) -> None:
        self.pyramid, self.found = pyramid, found
        self._taken = [geometry.outline(c.lattice) for c in found if c.seen > CERTAIN]
        self._barren: list[tuple[Array, float, float]] = []  # outline, cell size, how surely

    def search(self, level: int) -> None:
        failures = {1: 0, 9: 0}
        for seed in find_seeds(self.pyramid[level], [taken / 2**level for taken in self._taken]):
            seed = Seed(seed.quad * 2**level, seed.cells)
            if failures[seed.cells] < MAX_FAILURES and self._is_new(seed):
                failures[seed.cells] += not self._try(seed)

    def _is_new(self, seed: Seed) -> bool:
        middle = ((seed.quad[0] + seed.quad[2]) / 2).tolist()
        if any(cv2.pointPolygonTest(taken, middle, False) >= 0 for taken in self._taken):
            return False
        size = np.sqrt(cv2.contourArea(seed.quad)) / seed.cells
        return (
            sum(
                surely
                for outline, cell, surely in self._barren
                if 1 / LIKE_SIZE < cell / size < LIKE_SIZE
                and cv2.pointPolygonTest(outline, middle, False) >= 0
            )
            < 1
        )

    def _try(self, seed: Seed) -> bool:
        start = geometry.from_corners(seed.quad, seed.cells)
        patch = grow(self.pyramid, start)
        if patch is None:
            if seed.cells == 1:
                self._give_up(geometry.extend(start), 1)
            return False
        candidate = nine_by_nine(patch)
        if candidate is None and (boxes := nine_boxes(patch)) is not None:
            # Where cell lines are too faint to enclose a seed, what grows first is the boxes.
            finer = grow(self.pyramid, boxes)
            candidate = nine_by_nine(finer) if finer else None
            if candidate is None and geometry.cell_size(boxes) >= MIN_BOXED_CELL:
                self.found.append(Candidate(boxes, 0))  # a scan has lost its hairlines, perhaps
        if candidate:
            self.found.append(candidate)
            if candidate.seen > CERTAIN:
                self._taken.append(geometry.outline(candidate.lattice))
            else:  # another seed may fit better
                self._give_up(candidate.lattice, 0.5)
            return True
        # Ruling that runs on, or off the picture, ends the same from any seed.
        cut_off = not geometry.within(patch.lattice, self.pyramid[0].shape).all()
        ends = seed.cells == 1 and (min(patch.size) > MAX_CELLS or (cut_off and self._taken))
        self._give_up(patch.ruled, 1 if ends else 0.4)
        return False

    def _give_up(self, lattice: Array, surely: float) -> None:
        self._barren.append((geometry.outline(lattice), geometry.cell_size(lattice), surely))
