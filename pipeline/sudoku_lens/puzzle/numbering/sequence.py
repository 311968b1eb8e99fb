"""Settle doubtful numbers by their neighbours. The numbers are a chain that mostly counts up."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from sudoku_lens.puzzle.fields import Numeral

JUMP = 0.01  # the odds that a number is not one more than the last
# The share of a reading's leftover probability that any one other number has. If it were more than
# JUMP, the count would run on over grids that print no number.
UNSEEN = JUMP
SURE = 0.98

Odds = dict[int | None, float]  # for each number. None stands for all those that are not listed.


class Number(NamedTuple):
    digits: str
    inferred: bool


def settled(chain: Sequence[Numeral | None]) -> list[Number | None]:
    """For each grid its number, or None unless that is sure."""
    seen = [_seen(chain, place) for place in range(len(chain))]
    from_start, from_end = _carried(seen, 1), _carried(seen[::-1], -1)[::-1]
    numbers = []
    for place, (own, early, late) in enumerate(zip(seen, from_start, from_end, strict=True)):
        odds = _normalised({n: own[n] * early[n] * late[n] for n in own})
        best = max(odds, key=odds.__getitem__)
        is_sure = best is not None and odds[best] >= SURE
        numbers.append(_spelt(best, chain, place) if is_sure and best is not None else None)
    return numbers


def _seen(chain: Sequence[Numeral | None], place: int) -> Odds:
    """What was read there, and what the others imply. Typeset text leaves nothing to imply."""
    numeral = chain[place]
    read: Odds = defaultdict(float)
    for digits, probability in numeral.readings if numeral else ():
        read[int(digits)] += probability
    leftover = max(1 - sum(read.values()), 0)
    others = [(k, each.readings[0]) for k, each in enumerate(chain) if each]
    implied = (int(digits) + place - k for k, (digits, p) in others if p < 1)
    odds: Odds = {number: leftover * UNSEEN for number in implied if number > 0}
    odds |= {number: max(p, odds.get(number, 0)) for number, p in read.items()}
    return odds | {None: leftover}


def _carried(seen: list[Odds], step: int) -> list[Odds]:
    """For each grid, the odds of its numbers by all the grids before it."""
    carried: list[Odds] = []
    last: Odds = {}
    for own in seen:
        carried.append({n: JUMP + (0 if n is None else last.get(n - step, 0)) for n in own})
        last = _normalised({n: own[n] * carried[-1][n] for n in own})
    return carried


def _normalised(odds: Odds) -> Odds:
    total = sum(odds.values())
    return {number: each / total for number, each in odds.items()}


def _spelt(number: int, chain: Sequence[Numeral | None], place: int) -> Number:
    """With the noughts that the book puts before it."""
    if (own := chain[place]) and int(own.readings[0][0]) == number:
        return Number(own.readings[0][0], inferred=False)
    widths = (len(digits) for each in chain if each and (digits := each.readings[0][0])[0] == "0")
    padded = sorted(widths)
    width = padded[len(padded) // 2] if len(padded) > 1 else 0
    return Number(str(number).zfill(width), inferred=True)
