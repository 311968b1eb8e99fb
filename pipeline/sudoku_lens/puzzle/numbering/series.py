"""Of all the numerals round a page's grids, pick those that are their numbers.

A book prints each number in the same place by its grid, and they count upwards. Levels, volumes
and references to other pages may keep a place too, but they do not count.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from sudoku_lens.puzzle.fields import Numeral

SAME_ALONG = 0.25  # sides of a grid, within which two numerals are in the same place
SAME_AWAY = 0.05
STEADY = 0.6  # share of its steps that must count up, in a series that is not announced
FEWEST_IN_COLUMNS = 4  # grids of a page that is numbered in another order than it is read
MOST_LEVELS = 5  # of difficulty
CLEAR = 0.8  # probability of a reading, from which it may count against a series

Around = Sequence[Sequence[Numeral]]  # for each grid of a page
Series = tuple[Numeral | None, ...]  # for each grid, the numeral in one place


def chosen(page: Around, before: Around, after: Around) -> Series:
    """The page's numbers, judged with the pages on either side. All None if it prints none."""
    earlier, later = _all_series(before), _all_series(after)
    neighbours = sum(any(map(_clear_values, each)) for each in (earlier, later))

    def steps(series: Series) -> int:
        """How often it counts up by one, less how often it stands still."""
        from_earlier = [_step(other, series) for other in earlier]
        to_later = [_step(series, other) for other in later]
        across = (1 if 1 in each else min(each, default=0) for each in (from_earlier, to_later))
        return _steps_within(series) + sum(across)

    def merit(series: Series) -> tuple[int, int, int, float]:
        found = [*filter(None, series)]
        cues = Counter(each.cue for each in found)
        away = max(each.away for each in found)
        return steps(series) + len(found), cues["word"], cues["alone"], -away

    credible = (each for each in _all_series(page) if _is_credible(each, steps(each), neighbours))
    return max(credible, key=merit, default=(None,) * len(page))


def value(numeral: Numeral) -> int:
    return int(numeral.readings[0][0])


def _clear_values(series: Series) -> list[int]:
    return [value(each) for each in series if each and each.readings[0][1] > CLEAR]


def _is_credible(series: Series, steps: int, neighbours: int) -> bool:
    """Digits that no word announces must count steadily, and levels may by chance for a while."""
    found = [*filter(None, series)]
    if all(each.like_folio for each in found) or 2 * len(found) < len(series):
        return False
    is_on_most = 2 * len(found) > len(series)
    if 2 * sum(each.announced for each in found) > len(found):
        return steps >= (0 if is_on_most else 1)
    steadiness = STEADY if max(map(value, found)) > MOST_LEVELS else 1
    return is_on_most and steps >= max(1, steadiness * (len(found) - 1 + neighbours))


def _all_series(page: Around) -> list[Series]:
    seeds = (seed for numerals in page for seed in numerals)
    return [*dict.fromkeys(tuple(_in_place_of(seed, each) for each in page) for seed in seeds)]


def _in_place_of(seed: Numeral, numerals: Sequence[Numeral]) -> Numeral | None:
    """Left and right columns, like left and right pages, may mirror each other."""
    return next(_near(seed, numerals), None) or next(_near(_mirrored(seed), numerals), None)


def _near(seed: Numeral, numerals: Sequence[Numeral]) -> Iterator[Numeral]:
    def distance(other: Numeral) -> float:
        along, away = abs(other.along - seed.along), abs(other.away - seed.away)
        return max(along / SAME_ALONG, away / SAME_AWAY)

    near = (each for each in numerals if each.side == seed.side and distance(each) <= 1)
    return iter(sorted(near, key=distance))


def _mirrored(numeral: Numeral) -> Numeral:
    if numeral.side in ("above", "below"):
        return replace(numeral, along=1 - numeral.along)
    return replace(numeral, side="left" if numeral.side == "right" else "right")


def _starts(series: Series) -> list[int]:
    """For each numeral, the number that it implies for the page's first grid."""
    return [value(numeral) - place for place, numeral in enumerate(series) if numeral]


def _steps_within(series: Series) -> int:
    """A page may be numbered row by row, with a number missed; or in any order, with none."""
    values = [*map(value, filter(None, series))]
    in_order = sum(count - 1 for count in Counter(_starts(series)).values())
    in_order += sum(map(_starts_again, values, values[1:]))
    gaps = [b - a for a, b in pairwise(sorted(values))] if len(series) >= FEWEST_IN_COLUMNS else []
    return max(in_order, gaps.count(1) - gaps.count(0))


def _step(first: Series, second: Series) -> int:
    """1 if the second goes on from the first, -1 if it says the same again, and else 0."""
    if {start + len(first) for start in _starts(first)} & {*_starts(second)}:
        return 1
    one, other = _clear_values(first), _clear_values(second)
    if not (one and other):
        return 0
    return 1 if _starts_again(one[-1], other[0]) else -({*one} == {*other})


def _starts_again(last: int, following: int) -> bool:
    return following == 1 and last >= MOST_LEVELS
