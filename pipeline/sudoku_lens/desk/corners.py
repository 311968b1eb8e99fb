"""A grid that a person frames by its corners. It takes the place of any that it overlaps."""

from sudoku_lens.desk.forms import Json, Work, slot_of
from sudoku_lens.desk.photo import Corners, read
from sudoku_lens.puzzle.judge import judge
from sudoku_lens.puzzle.rules.kinds import make_rules
from sudoku_lens.puzzle.verdict import PageResult, Verdict
from sudoku_lens.vision import geometry
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.locate import checked_corners
from sudoku_lens.vision.pixels import Pixels

MANY_DOUBTS = 0.1  # share of its cells in doubt or clashing, from which the corners are suspect


def framed(pixels: Pixels, page: PageResult, corners: Corners) -> Json:
    """The puzzle that is read there, if one is."""
    found = read(pixels, corners=corners).verdicts
    if not found or not found[0].lattice:
        return {"slot": None, "suspect": True}
    verdict = found[0]
    troubled = len({*verdict.unsettled, *verdict.conflicts}) > MANY_DOUBTS * len(verdict.givens)
    is_suspect = not verdict.answered and (troubled or verdict.status != "unsure")
    return _placed(verdict, page) | {"suspect": is_suspect}


def blank(work: Work) -> Json:
    """An empty grid just where the corners are, for a person to type over."""
    rules = make_rules(work.size, samurai=work.samurai)
    quad = checked_corners(work.corners or ()).corners
    lattice = Lattice(geometry.from_corners(quad, rules.layout.columns)).listed()
    empty = Verdict(
        rules=rules, givens=rules.layout.empty, entries=rules.layout.empty, lattice=lattice
    )
    return _placed(judge(empty), work.pages[0])


def _placed(verdict: Verdict, page: PageResult) -> Json:
    lattice = Lattice.of(verdict.lattice or ())
    overlapped = (
        position
        for position, old in enumerate(page.verdicts)
        if old.lattice and lattice.overlaps([Lattice.of(old.lattice)])
    )
    return {"position": next(overlapped, len(page.verdicts)), "slot": slot_of(verdict)}
