"""Every puzzle before the camera: follow those that are known, and look out for others."""

from sudoku_lens.puzzle.rules.choice import Choice
from sudoku_lens.puzzle.verdict import PageResult
from sudoku_lens.vision import geometry
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.locate import GLANCE, Located, locate
from sudoku_lens.vision.page import in_order
from sudoku_lens.vision.pixels import Pixels
from sudoku_lens.vision.track import motion
from sudoku_lens.vision.track.followed import Followed
from sudoku_lens.vision.track.frame import Frame

# In frames:
REMEMBERED = 30  # for which a puzzle that is out of sight may come back without being read again
GLANCE_UNANSWERED, GLANCE_ANSWERED = 4, 16  # between glances round, with such a puzzle in sight
SEARCH_EVERY = 10  # at least, between two searches as thorough as a photo's


class Scene:
    def __init__(self, choice: Choice) -> None:
        self.in_sight: list[Followed] = []
        self.cut_off = False  # the last search saw part of a grid
        self._choice = choice
        self._followed: list[Followed] = []
        self._before: Frame | None = None
        self._searched: Array | None = None  # the thumbnail of the last thorough search
        self._since_search, self._since_glance = SEARCH_EVERY, 0

    def update(self, pixels: Pixels) -> PageResult:
        frame, before = Frame(pixels), self._before
        if before is None or before.pixels.rgb.shape != pixels.rgb.shape:
            before, self._followed, self._since_search = frame, [], SEARCH_EVERY
        moved = (each.follow(before, frame) for each in self._followed)
        self._followed = [each for each in moved if each and each.unseen < REMEMBERED]
        self._look_out(frame, still=motion.same_view(before.thumbnail, frame.thumbnail))
        self._drop_doubles()
        self._before, self.in_sight = frame, self._seen()
        found = {pixels.to_page(Lattice(each.points)): each.verdict for each in self.in_sight}
        return PageResult(verdicts=in_order(found, pixels))

    def _seen(self) -> list[Followed]:
        return [each for each in self._followed if not each.unseen]

    def _drop_doubles(self) -> None:
        """A remembered puzzle may come back where an unanswered one was taken to be."""
        answered = [each.points for each in self._seen() if each.verdict.answered]
        self._followed = [
            each
            for each in self._followed
            if each.verdict.answered or not any(geometry.overlap(each.points, p) for p in answered)
        ]

    def _look_out(self, frame: Frame, still: bool) -> None:
        self._since_search, self._since_glance = self._since_search + 1, self._since_glance + 1
        if (located := self._search(frame, still)) is None:
            return
        self.cut_off, self._since_glance = bool(located.cut_off), 0
        for lattice in located.lattices:
            here = [each for each in self._seen() if geometry.overlap(each.points, lattice.points)]
            if any(each.verdict.answered for each in here):
                continue
            if new := self._puzzle_in(frame, lattice, here):
                self._followed = [old for old in self._followed if _outlasts(old, new)] + [new]

    def _puzzle_in(self, frame: Frame, lattice: Lattice, here: list[Followed]) -> Followed | None:
        """One that is remembered, or else a new one."""
        for each in self._unseen() + here:
            if (points := each.own(frame, lattice)) is not None:
                each.points = points
                return each if each in here else each.at(frame, points)
        return Followed.first_seen(frame, lattice, self._choice)

    def _unseen(self) -> list[Followed]:
        return [each for each in self._followed if each.unseen]

    def _search(self, frame: Frame, still: bool) -> Located | None:
        """Thorough when the camera rests on a new view; else a glance, if one is due."""
        seen = self._seen()
        answered = [each.points for each in seen if each.verdict.answered]
        is_new = self._searched is None or not motion.same_view(self._searched, frame.thumbnail)
        if not seen and still and is_new and self._since_search > SEARCH_EVERY:
            self._searched, self._since_search = frame.thumbnail, 0
            return locate(frame.pixels.grey)
        lost = any(each.verdict.answered for each in self._unseen())
        wait = GLANCE_ANSWERED if answered else GLANCE_UNANSWERED
        if seen and not lost and self._since_glance < wait:
            return None
        return locate(frame.pixels.grey, GLANCE, answered)


def _outlasts(old: Followed, new: Followed) -> bool:
    """What a hand leaves of a puzzle may look like another, and must not cost its memory."""
    if old is new:
        return False
    remembered = old.unseen and old.verdict.answered and not new.verdict.answered
    return bool(remembered) or not geometry.overlap(old.points, new.points)
