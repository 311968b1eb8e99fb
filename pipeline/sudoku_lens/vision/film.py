"""The distinct puzzles of a video, from what the tracker makes of each frame.

Readings that are much alike are of one puzzle, however long apart. Each counts by the frames that
gave it, and a sharp frame counts far more than a blurred one. No frame is held, only its time.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import cv2

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.judge import unsure
from sudoku_lens.puzzle.verdict import PageResult, Verdict
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.pixels import Pixels

Clue = tuple[int, Hashable]  # a cell, and its digit or the cage that starts there

# As shares of their clues:
ALIKE = 0.6  # that two readings have in common, from which they are of one puzzle
WITHIN = 0.45  # of a poor reading that another has, from which it is a glimpse of that one
DENSEST = 0.6  # share of the cells that were seen, from which givens are those of a key
# In seconds:
BRIEF = 0.45  # in sight, below which a reading may be of a page as it turned
BESIDE = 1.0  # between two readings, below which they may be of one showing
# What a reading's frames count for, by its verdict:
ANSWERED, DOUBTFUL, UNSURE = 4, 0.1, 1e-4
RIVAL = 0.25  # of the best reading's worth, from which another casts doubt on it
SHARPER_COUNTS = 4  # the power of its detail that a frame weighs
PITCH = 24  # pixels a cell, in which detail is measured


@dataclass(frozen=True)
class Sighting:
    time: float
    verdict: Verdict
    detail: float
    company: Sequence["Filmed"]  # the puzzles of that frame, in reading order


@dataclass
class Version:
    """One way in which a puzzle was read."""

    best: Sighting
    clues: "Clues"
    weight: float = 0

    @property
    def worth(self) -> float:
        verdict = self.best.verdict
        if verdict.status == "unsure":
            return self.weight * UNSURE / (1 + len(verdict.unsettled))
        doubts = DOUBTFUL if _in_doubt(verdict) else 1
        return self.weight * doubts * (ANSWERED if verdict.answered else 1)


@dataclass(eq=False)
class Filmed:
    """A puzzle, or what was taken for one."""

    versions: dict[Hashable, Version] = field(default_factory=dict)
    showings: list[list[float]] = field(default_factory=list)  # the first and last time of each
    seconds: float = 0  # in sight
    numbered: list[Verdict] = field(default_factory=list)  # the readings that have a number

    @property
    def winner(self) -> Version:
        """Of answers from the same digits, the sharper frames say which digits are printed."""
        versions = self.versions.values()
        best = max(versions, key=lambda version: version.worth)
        if not (verdict := best.best.verdict).answered:
            return best
        seen = verdict.digits, verdict.solution
        alike = (v for v in versions if (v.best.verdict.digits, v.best.verdict.solution) == seen)
        return max(alike, key=lambda version: version.weight)

    @property
    def verdict(self) -> Verdict:
        return self.winner.best.verdict

    def is_beside(self, other: "Filmed") -> bool:
        return any(
            first - BESIDE <= end and start <= last + BESIDE
            for first, last in self.showings
            for start, end in other.showings
        )

    def settled(self) -> Verdict:
        """The best reading, unless another that was seen nearly as well gainsays its answer."""
        verdict = replace(self.verdict, numerals=())
        if len({each.number for each in self.numbered}) == 1:
            first = self.numbered[0]
            verdict = replace(verdict, number=first.number, number_inferred=first.number_inferred)
        most = max(version.worth for version in self.versions.values())
        rivals = (v.best.verdict for v in self.versions.values() if v.worth >= RIVAL * most)
        disputed = {cell for rival in rivals for cell in _gainsaid(verdict, rival)}
        return (
            unsure(verdict, tuple(sorted({*disputed, *verdict.unsettled}))) if disputed else verdict
        )


class Film:
    def __init__(self) -> None:
        self._filmed: list[Filmed] = []
        self._by_reading: dict[Hashable, Filmed] = {}
        self._length = 0.0  # seconds

    def add(self, time: float, seconds: float, page: PageResult, pixels: Pixels) -> None:
        """What a frame shows, which stands for so many seconds of the video.

        A second reading of a frame stands for none, and places its grids in place of the first.
        """
        self._length += seconds
        company = [self._puzzle_of(verdict) for verdict in page.verdicts]
        for verdict, filmed in zip(page.verdicts, company, strict=True):
            seen = Sighting(time, verdict, _detail(pixels, verdict), company)
            version = filmed.versions.setdefault(_reading(verdict), Version(seen, Clues(verdict)))
            version.weight += seen.detail**SHARPER_COUNTS
            if seen.detail > version.best.detail or time == version.best.time:
                version.best = seen
            if seconds and filmed.showings and time - filmed.showings[-1][1] <= BESIDE:
                filmed.showings[-1][1] = time
            elif seconds or not filmed.showings:
                filmed.showings.append([time, time])
            filmed.seconds += seconds

    def take_numbers(self, page: PageResult) -> None:
        """Of a frame that was added before its book's sequence had settled them."""
        for verdict in page.verdicts:
            if verdict.number:
                self._puzzle_of(verdict).numbered.append(verdict)

    def _puzzle_of(self, verdict: Verdict) -> Filmed:
        if (reading := _reading(verdict)) not in self._by_reading:
            clues = Clues(verdict)
            known = (each for each in reversed(self._filmed) if each.versions)
            filmed = next((each for each in known if clues.are_like(each.winner.clues)), None)
            if filmed is None:
                self._filmed.append(filmed := Filmed())
            self._by_reading[reading] = filmed
        return self._by_reading[reading]

    def puzzles(self) -> list[Sighting]:
        """Each once, in the order of the book, with its settled verdict."""
        real: list[Filmed] = []
        for filmed in sorted(self._filmed, key=_surest_first):
            if not self._is_a_glimpse(filmed, real):
                real.append(filmed)

        def place(filmed: Filmed) -> tuple[float, int]:
            company = filmed.winner.best.company
            return min(each.showings[0][0] for each in company), company.index(filmed)

        return [
            replace(each.winner.best, verdict=each.settled()) for each in sorted(real, key=place)
        ]

    def _is_a_glimpse(self, filmed: Filmed, real: Iterable[Filmed]) -> bool:
        """Whether it is only a poor look at one of these, or at a page as it turned."""
        verdict, is_brief = filmed.verdict, filmed.seconds < min(BRIEF, self._length / 2)
        was_tracked = filmed.seconds > 0
        if is_brief and was_tracked and not verdict.answered:
            return True
        clues = filmed.winner.clues
        for other in real:
            theirs = other.winner.clues
            # A puzzle lies within its own key, and so does a key that is partly covered.
            may_be_its_key = theirs.verdict.is_full and clues.density < DENSEST
            is_poor = is_brief or not (verdict.answered or may_be_its_key)
            is_part = is_poor and filmed.is_beside(other) and clues.share_in(theirs) >= WITHIN
            if is_part or clues.are_like(theirs):
                return True
        return False


@dataclass(frozen=True)
class Clues:
    verdict: Verdict

    @cached_property
    def all(self) -> set[Clue]:
        givens, cages = self.verdict.givens, self.verdict.rules.cages
        return {*((c, givens[c]) for c in grid.filled(givens)), *((c.cells[0], c) for c in cages)}

    def are_like(self, other: "Clues") -> bool:
        """What either could not make out is left aside, as long as enough is left to go by."""
        if self.verdict.rules.layout != other.verdict.rules.layout:
            return False
        hidden = {*self.verdict.unsettled, *other.verdict.unsettled}
        shared, either = self.all & other.all, self.all | other.all
        plain = shared | {clue for clue in either if clue[0] not in hidden}
        return len(shared) >= ALIKE * max(len(plain), len(either) / 2)

    def share_in(self, other: "Clues") -> float:
        """With a hand on its edge, a grid may have been placed a row or a column off."""
        columns = self.verdict.rules.layout.columns
        shifts = (down * columns + across for down in (-1, 0, 1) for across in (-1, 0, 1))
        shared = (sum((cell + by, clue) in other.all for cell, clue in self.all) for by in shifts)
        return max(shared) / len(self.all) if self.all else 1

    @property
    def density(self) -> float:
        verdict = self.verdict
        filled = grid.filled(verdict.givens)
        hidden = {*verdict.unsettled}.difference(filled)
        return len(filled) / max(1, len(verdict.rules.layout.cells) - len(hidden))


def _reading(verdict: Verdict) -> Hashable:
    return verdict.status, verdict.givens, verdict.rules, _in_doubt(verdict)


def _in_doubt(verdict: Verdict) -> bool:
    return bool(verdict.unsettled or verdict.repairs or verdict.sum_repairs)


def _surest_first(filmed: Filmed) -> tuple[bool, bool, float]:
    return filmed.verdict.status == "unsure", not filmed.verdict.answered, -filmed.seconds


def _gainsaid(verdict: Verdict, rival: Verdict) -> Iterable[int]:
    """The cells in which the two differ, if the rival has a clue that the answer does not fit."""
    if not verdict.solution or rival.status == "unsure" or rival.solution == verdict.solution:
        return ()
    fits = all(rival.givens[cell] == verdict.solution[cell] for cell in grid.filled(rival.givens))
    if fits and rival.status == "multiple":  # It only missed some clues.
        return ()
    return (cell for cell, _ in Clues(verdict).all ^ Clues(rival).all)


def _detail(pixels: Pixels, verdict: Verdict) -> float:
    """How crisp a grid is. Blur, distance, glare and a hand over it all lower this."""
    flat = pixels.straightened(Lattice.of(verdict.lattice or ()), PITCH, 0)
    grey = cv2.GaussianBlur(cv2.cvtColor(flat, cv2.COLOR_RGB2GRAY), (3, 3), 0)
    return float(cv2.Laplacian(grey, cv2.CV_32F).std()) + 1e-6
