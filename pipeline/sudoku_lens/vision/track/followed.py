"""One puzzle, followed from frame to frame."""

from typing import NamedTuple

import numpy as np

from sudoku_lens.puzzle.rules.choice import Choice
from sudoku_lens.puzzle.verdict import Verdict
from sudoku_lens.vision import geometry
from sudoku_lens.vision.decide.proposals import choose_rules
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.read import BUILTIN, builtin, read, with_cages
from sudoku_lens.vision.reading import Reading
from sudoku_lens.vision.recognise import recognise
from sudoku_lens.vision.stages import examine
from sudoku_lens.vision.track import likeness, motion
from sudoku_lens.vision.track.evidence import Evidence, gist
from sudoku_lens.vision.track.frame import Frame

IN_SIGHT = 0.5  # share of its marks that must be recognised, for a verdict to be shown
BACK_IN_SIGHT = 0.7  # and shown again while it is blurred, so that it does not flicker
SURELY = 0.8  # and for no other place to be tried
STAYS = 0.05  # cells a frame; a flow as slow as this is no other place
# A frame's sharpness, over that of the best one read:
LEGIBLE = 0.75  # from which it may be read
BETTER = 1.15  # from which it is, though nothing has changed
FADING = 0.97  # by which the best falls in each poorer frame, so that no lucky one blocks the rest
LOOKS, DOUBTFUL_LOOKS = 2, 8  # at one view of a puzzle, after which more would tell nothing new
TRAILED = 3  # frames out of sight, after which only a search can find it again


class Sight(NamedTuple):
    """What a frame shows where the puzzle may be."""

    seat: motion.Seated
    seen: likeness.Portrait
    alike: likeness.Likeness


class Followed:
    def __init__(self, frame: Frame, reading: Reading, verdict: Verdict, choice: Choice) -> None:
        self.points = reading.lattice.points  # in the latest frame's pixels
        self.verdict = verdict
        self.unseen = 0  # frames since it was last recognised
        self.speed = 0.0  # cells a frame
        self._choice, self._gist = choice, gist(reading)
        seats = [motion.seated(self.points, frame.lines(light)) for light in (False, True)]
        self._light = seats[1].sharpness > seats[0].sharpness
        self._sharpness = max(seat.sharpness for seat in seats)
        self._evidence = Evidence(reading, self._sharpness)
        self._portrait = self._last_read = likeness.portrait(frame.pyramid, self.points)
        self._looks = 1

    @staticmethod
    def first_seen(frame: Frame, lattice: Lattice, choice: Choice) -> "Followed | None":
        """The puzzle in a lattice, read as a photo is, if it holds one."""
        found = examine(frame.pixels, lattice, BUILTIN, choice, _is_near_the_mark)
        return Followed(frame, *found, choice) if found else None

    def follow(self, before: Frame, frame: Frame) -> "Followed | None":
        """Itself, moved on; or the puzzle that now lies in its place, if any does."""
        if self.unseen > TRAILED:
            self.unseen += 1
            return self
        points = motion.carried(self.points, before.pyramid, frame.pyramid)
        moved = np.linalg.norm(geometry.corners(points - self.points), axis=1).max()
        self.speed = float(moved) / geometry.cell_size(points)
        sight = self._sight(frame, points)
        if sight.alike.recognised < SURELY and self.speed > STAYS:  # it may be a hand's flow
            sights = sight, self._sight(frame, self.points)
            sight = max(sights, key=lambda each: each.alike.recognised)
        return self._take(frame, sight)

    def own(self, frame: Frame, lattice: Lattice) -> Array | None:
        """A lattice that a search found, numbered as its own is, if it holds this puzzle."""
        if lattice.points.shape != self.points.shape:
            return None
        points = min((lattice.turned(turns).points for turns in range(4)), key=self._turn_from)
        alike = likeness.compare(self._portrait, likeness.portrait(frame.pyramid, points))
        return points if alike.recognised >= IN_SIGHT else None

    def at(self, frame: Frame, points: Array) -> "Followed | None":
        """Like `follow`, from about where it lies."""
        return self._take(frame, self._sight(frame, points))

    def _sight(self, frame: Frame, points: Array) -> Sight:
        seat = motion.seated(points, frame.lines(self._light))
        seen = likeness.portrait(frame.pyramid, seat.points)
        return Sight(seat, seen, likeness.compare(self._portrait, seen))

    def _take(self, frame: Frame, sight: Sight) -> "Followed | None":
        seat, seen, alike = sight
        self.points = seat.points
        blurred = seat.sharpness < LEGIBLE * self._sharpness
        if alike.recognised < (BACK_IN_SIGHT if self.unseen and blurred else IN_SIGHT):
            self.unseen += 1
            return self
        self.unseen = 0
        if self._is_worth_reading(seat, seen, alike.differs):
            return self._read(frame, seat, seen, alike.differs)
        return self

    def _turn_from(self, points: Array) -> float:
        """How far a lattice is turned from its own."""
        spokes = [geometry.corners(each) - geometry.middle(each) for each in (points, self.points)]
        return float(np.abs(spokes[0] - spokes[1]).sum())

    def _is_worth_reading(
        self, seat: motion.Seated, seen: likeness.Portrait, differs: Array
    ) -> bool:
        verdict = self.verdict
        if seat.sharpness < LEGIBLE * self._sharpness:
            self._sharpness *= 1 if verdict.answered and not differs.any() else FADING
            return bool(differs.mean() > 1 / 8 and seat.ruled and self._is_new(seen))
        is_changing = bool(differs.any()) or self._evidence.is_disputed()
        if is_changing and self._is_new(seen):
            self._looks = LOOKS - 1
        doubts = verdict.repairs or verdict.sum_repairs or verdict.worth_a_look
        has_looks = self._looks < (LOOKS if verdict.answered and not doubts else DOUBTFUL_LOOKS)
        # A poorer look at the same view could only blur an answer.
        can_add = is_changing or not verdict.answered or seat.sharpness >= self._sharpness
        is_better = seat.sharpness > BETTER * self._sharpness
        return (has_looks and can_add) or is_better or self._evidence.awaits_a_look

    def _is_new(self, seen: likeness.Portrait) -> bool:
        return bool(likeness.compare(self._last_read, seen).differs.any())

    def _read(
        self, frame: Frame, seat: motion.Seated, seen: likeness.Portrait, differs: Array
    ) -> "Followed | None":
        self._looks, self._last_read = self._looks + 1, seen
        lattice, verdict = Lattice(seat.points), self.verdict
        # While the same cells stay covered, no frame can settle it alone, and trying is slow.
        if not verdict.answered and (differs.any() or not self._evidence.has_covered_cells()):
            return self._read_as_photo(frame, seat, seen, differs)
        looker = builtin.look_upright if verdict.answered else builtin.look
        if (reading := read(frame.pixels, lattice, looker)) is None:
            return self
        if not verdict.answered or verdict.sum_repairs or (verdict.rules.cages and differs.any()):
            reading = with_cages(frame.pixels, reading)
        if self._is_another(reading, differs):
            return Followed.first_seen(frame, lattice, self._choice)
        return self._pooled(reading, seat, seen, differs)

    def _read_as_photo(
        self, frame: Frame, seat: motion.Seated, seen: likeness.Portrait, differs: Array
    ) -> "Followed | None":
        """A frame that settles the puzzle alone is not held back by the poor ones before it."""
        lattice = Lattice(seat.points)
        if not (found := examine(frame.pixels, lattice, BUILTIN, self._choice, _is_near_the_mark)):
            return self
        reading, alone = found
        if self._is_another(reading, differs):
            return Followed(frame, reading, alone, self._choice)
        pooled = self._pooled(reading, seat, seen, differs)
        if alone.answered and self.verdict.status == "unsure" and not self._evidence.is_disputed():
            return Followed(frame, reading, alone, self._choice)
        return pooled

    def _is_another(self, reading: Reading, differs: Array) -> bool:
        """A puzzle that lies another way up cannot be pooled with this one either."""
        is_turned = not np.array_equal(reading.lattice.points, self.points)
        return is_turned or self._evidence.is_of_another_page(reading, differs)

    def _pooled(
        self, reading: Reading, seat: motion.Seated, seen: likeness.Portrait, differs: Array
    ) -> "Followed | None":
        answered = self.verdict.answered
        if seat.sharpness < LEGIBLE * self._sharpness:
            return self  # It was enough to tell the page by, and no more.
        taken, replaced = self._evidence.add(reading, differs, seat.sharpness, answered)
        sharper = seat.sharpness > self._sharpness
        self._portrait = self._portrait.patched(seen, taken if sharper else replaced)
        self._sharpness = max(self._sharpness, seat.sharpness)
        gathered = self._evidence.reading
        if (now := gist(gathered)) != self._gist:
            if (shown := recognise(gathered)) is None:
                return None
            self.verdict, self._gist = choose_rules(gathered, shown, self._choice), now
        return self


def _is_near_the_mark(verdict: Verdict) -> bool:
    """Whether a slow second look may change the verdict. A worse frame waits for the next."""
    if verdict.answered:
        return bool(verdict.repairs or verdict.mistakes)
    return len(verdict.unsettled) <= verdict.rules.size
