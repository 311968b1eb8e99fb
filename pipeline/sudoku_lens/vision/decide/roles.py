"""Which digits are the givens: the printed ones, or those of them that an app marks as such."""

from dataclasses import dataclass, replace

import numpy as np

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules import CLASSIC, Rules
from sudoku_lens.vision.decide.givens import Weighed, weigh
from sudoku_lens.vision.decide.partings import Parting, fewest_givens, partings
from sudoku_lens.vision.decide.swaps import swappable
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.labels import Sign
from sudoku_lens.vision.reading import CLASSES, HIDDEN, NO_DIGIT, PRINTED, WRITTEN, Reading

MAYBE_HIDDEN = 0.3  # probability from which a cell with no digit counts as covered
DAMAGED = 0.5  # probability from which a given may be any digit
SUSPECT = 0.02  # and from which it may be another, at a cost
USUAL_SHARES = 0.7, 1.3  # of the average symbol's number of givens
EVENING_ROUNDS = 7  # each at most doubles a symbol's odds
MOST_OPEN = 10  # digits that are each tried as the one slip
MOST_WRONG = 1 / 3  # share of the entries, beyond which they may be the givens of another puzzle
MIN_ENTRIES = 2  # plainly handwritten digits that show a puzzle is being played
LONE_ENTRY = 0.05  # odds by which handwriting is less likely in one that is not


@dataclass(frozen=True)
class Roles:
    """One way to tell givens from entries, and what follows from it."""

    classes: Array  # [cell, CLASSES]: givens count as PRINTED and entries as WRITTEN
    damage: Array  # [cell]: its probability
    rules: Rules
    weighed: Weighed

    @staticmethod
    def of(classes: Array, damage: Array, rules: Rules) -> "Roles":
        printed = classes[:, PRINTED].copy()
        is_print, none = printed.sum(axis=1), np.delete(classes, PRINTED, axis=1).sum(axis=1)
        hidden = (classes[:, HIDDEN] > MAYBE_HIDDEN) & (none > printed.max(axis=1))
        damaged = (damage > DAMAGED) & (is_print > MAYBE_HIDDEN)
        suspicion = np.where(damage > SUSPECT, damage, 0) * is_print
        printed[:, : rules.size] += suspicion[:, None] / rules.size
        open_ = np.flatnonzero(hidden | damaged).tolist()
        return Roles(classes, damage, rules, weigh(rules, np.column_stack([none, printed]), open_))

    @property
    def solution(self) -> str | None:
        return self.weighed.solution

    def doubting(self, cells: list[int]) -> "Roles":
        unsettled = sorted({*self.weighed.unsettled, *cells})
        return replace(self, weighed=replace(self.weighed, unsettled=unsettled))

    def unanswered(self, cells: list[int]) -> "Roles":
        return replace(self, weighed=replace(self.weighed, solution=None)).doubting(cells)

    def with_entries(self, cells: Array) -> "Roles":
        return Roles.of(_moved(self.classes, cells, PRINTED, WRITTEN), self.damage, self.rules)


def roles(reading: Reading, rules: Rules) -> Roles:
    together = Roles.of(_classes(reading, rules), reading.look.signs[:, Sign.DAMAGE], rules)
    if together.solution and len(grid.filled(together.weighed.givens)) == len(rules.layout.cells):
        return together
    chosen = _likeliest(reading, together)
    if not chosen.solution:
        return chosen
    givens = chosen.weighed.givens
    entries = grid.without(together.weighed.first, grid.filled(chosen.weighed.first))
    digits = grid.merge(givens, entries)
    cells = swappable(rules, digits, givens, chosen.solution, reading.marking.entered)
    return chosen.unanswered(cells) if cells else chosen


def _likeliest(reading: Reading, together: Roles) -> Roles:
    plain = reversed_ = None
    for parting in partings(reading, together.classes, together.rules):
        parted = _parted(together, parting)
        if parted.solution and (borne_out := _borne_out(parting, together, parted)):
            return borne_out
        # Nearly any large part of a full grid solves, so a later parting that solves goes first.
        if not (parted.solution or parting.plain or reversed_):
            reversed_ = _reversed(parting, together)
        plain = plain or (parted if parting.plain else None)
    return plain or reversed_ or together


def is_played(classes: Array) -> bool:
    return bool((classes[:, WRITTEN].sum(axis=1) > 0.9).sum() >= MIN_ENTRIES)


def _classes(reading: Reading, rules: Rules) -> Array:
    classes = reading.look.classes(rules.symbols)
    classes[[cell == grid.HOLE for cell in rules.layout.empty]] = np.eye(CLASSES)[NO_DIGIT]
    copied_by_hand = (
        classes[:, PRINTED].sum() < fewest_givens(rules) - 1 < classes[:, WRITTEN].sum()
    )
    if copied_by_hand:
        return _moved(classes, np.array(rules.layout.cells), WRITTEN, PRINTED)
    if rules.size > CLASSIC.size:
        _even_out(classes[:, PRINTED][:, : rules.size])
    if not is_played(classes):
        classes[:, WRITTEN] *= LONE_ENTRY
    return classes / classes.sum(axis=1, keepdims=True)


def _even_out(printed: Array) -> None:
    """Among many givens every symbol is about as common. With no "e", some "c" must be one."""
    presence = printed.sum(axis=1, keepdims=True)
    for _ in range(EVENING_ROUNDS):
        shares = printed.sum(axis=0) / (printed.sum(axis=0).mean() + 1e-9) + 1e-9
        printed *= np.clip(np.clip(shares, *USUAL_SHARES) / shares, 1 / 2, 2)
        printed *= presence / (printed.sum(axis=1, keepdims=True) + 1e-12)


def _parted(together: Roles, parting: Parting) -> Roles:
    """Digits that may be either count as givens, unless they clash with one or spoil the puzzle."""
    first, peers = together.weighed.first, together.rules.peers
    either = [
        c for c in parting.open_ if all(first[c] != first[g] for g in peers[c] & {*parting.givens})
    ]
    sure = np.array([cell for cell in parting.entries if cell not in either], int)
    parted = together.with_entries(sure)
    if not either or _stands(parted, either):
        return parted
    without = together.with_entries(parting.entries)
    if without.solution:
        slips = [cell for cell in either if first[cell] != without.solution[cell]]
        return together.with_entries(np.r_[sure, slips].astype(int))
    # The puzzle needs some of them, and one may be a slip. Which, only the rules can tell.
    tries = (together.with_entries(np.r_[sure, cell]) for cell in either[:MOST_OPEN])
    solving = [each for each in tries if _stands(each, either)]
    if len({each.solution for each in solving}) == 1:
        return solving[0]
    return without.doubting(either)


def _stands(parted: Roles, cells: list[int]) -> bool:
    """Whether it has a solution, with no repair in these cells."""
    first, givens = parted.weighed.first, parted.weighed.givens
    return bool(parted.solution) and all(first[cell] == givens[cell] for cell in cells)


def _borne_out(parting: Parting, together: Roles, parted: Roles) -> Roles | None:
    """Of a parting whose givens have one solution."""
    if together.solution:
        return parted if parted.solution == together.solution else None
    reverse = _reversed(parting, together)
    ours, theirs = parted.solution or "", reverse.solution if reverse else None
    if theirs and ours != theirs:  # each group makes a puzzle
        digits = np.r_[parting.givens, parting.entries].tolist()
        return together.doubting([cell for cell in digits if ours[cell] != theirs[cell]])
    # Givens that are taken for entries fit a false solution far worse than a player's digits do.
    wrong = [c for c in parting.entries.tolist() if together.weighed.first[c] != ours[c]]
    if _may_be_the_givens(parting, together) and len(wrong) > MOST_WRONG * len(parting.entries):
        return parted.unanswered(wrong)
    return parted


def _may_be_the_givens(parting: Parting, together: Roles) -> bool:
    return len(parting.entries) >= fewest_givens(together.rules) > 0


def _reversed(parting: Parting, together: Roles) -> Roles | None:
    """The parting taken the other way round, if that has one solution."""
    if not _may_be_the_givens(parting, together):
        return None
    marked = np.setdiff1d(parting.entries, parting.open_)
    others = np.r_[parting.givens, parting.open_]
    reverse = _parted(together, parting._replace(givens=marked, entries=others))
    return reverse if reverse.solution else None


def _moved(classes: Array, cells: Array, source: slice, target: slice) -> Array:
    moved = classes.copy()
    moved[cells, target] += moved[cells, source]
    moved[cells, source] = 0
    return moved
