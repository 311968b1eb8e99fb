"""The rules that a picture shows: the value that passes from `recognise` to `decide`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from sudoku_lens.puzzle.rules import Cage
from sudoku_lens.puzzle.rules.description import Description
from sudoku_lens.puzzle.why import Doubt

RIVAL_COST = 5.0  # nats by which another proposal must lose, to be no rival
RESEMBLES = 3.0  # nats that a total may cost, if a legible sum is to be changed to it (20 to 1)


class Sum(NamedTuple):
    """What the picture shows of a cage's sum."""

    cage: Cage  # with the total that it seems to have
    costs: Mapping[int, float]  # of each total that it may have, in nats
    is_legible: bool = False

    def may_become(self, total: int) -> bool:
        """A legible sum that is far from the total needed is as likely a misprint as misread."""
        return not self.is_legible or self.costs[total] <= RESEMBLES


@dataclass(frozen=True)
class Proposal:
    """Rules that the picture may show."""

    rules: Description
    cost: float = 0  # how much less likely the picture makes it than the likeliest, in nats
    changes: tuple[Doubt, ...] = ()  # where it differs from what the picture seems to show
    sums: tuple[Sum, ...] = ()  # one for each of its cages


@dataclass(frozen=True)
class Shown:
    proposals: list[
        Proposal
    ]  # cheapest first; the first changes nothing, even if its sums cannot hold
    unread: tuple[Doubt, ...] = ()  # what no proposal accounts for: nothing may then be answered
    doubts: tuple[Doubt, ...] = ()  # what else to point at, if no proposal has a solution
    shaded: tuple[int, ...] = ()  # the cells that may be even or odd
    unknown_rule: bool = False  # it has marks of rules that we do not know
    half_shaded: tuple[int, ...] = ()  # the cells whose shade is in doubt, either way
