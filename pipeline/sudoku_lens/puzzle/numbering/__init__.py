"""Give each grid the number that its book prints for it, from the numerals round it."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.numbering.sequence import Number, settled
from sudoku_lens.puzzle.numbering.series import Series, chosen, value
from sudoku_lens.puzzle.verdict import PageResult, Verdict

NEIGHBOURS = 2  # pages on each side that have a say
KEY_FILL = 0.75  # of its cells printed, a grid is counted among the keys

Grids = Sequence[Verdict]  # the puzzles of one page, or its keys


def numbered(pages: Iterable[PageResult]) -> Iterator[PageResult]:
    """The same pages in order. One that has numerals waits for its neighbours.

    A number that is set already is never changed.
    """
    behind, waiting = deque[PageResult](maxlen=NEIGHBOURS), deque[PageResult]()

    def release() -> PageResult:
        page = waiting.popleft()
        done = _with_numbers(page, behind, waiting) if _is_open(page, behind) else page
        behind.append(page)
        return done

    for page in pages:
        waiting.append(page)
        while waiting and (len(waiting) > NEIGHBOURS or not _is_open(waiting[0], behind)):
            yield release()
    while waiting:
        yield release()


def _is_open(page: PageResult, behind: Iterable[PageResult]) -> bool:
    """Even a page without numerals may lie between two whose numbers settle its own."""
    has_clues = any(verdict.numerals for each in (page, *behind) for verdict in each.verdicts)
    return has_clues and {verdict.number for verdict in page.verdicts} == {None}


def _is_key(verdict: Verdict) -> bool:
    return len(grid.filled(verdict.givens)) >= KEY_FILL * len(verdict.rules.layout.cells)


def _with_numbers(
    page: PageResult, behind: Iterable[PageResult], ahead: Iterable[PageResult]
) -> PageResult:
    """Puzzles and keys are two sequences, which may share pages and numbers."""
    verdicts = list(page.verdicts)
    for are_keys in {*map(_is_key, verdicts)}:
        places = [k for k, verdict in enumerate(verdicts) if _is_key(verdict) == are_keys]
        own = [verdicts[k] for k in places]
        before, after = (_others(each, are_keys, own) for each in (behind, ahead))
        for k, number in zip(places, _numbers(before, own, after), strict=True):
            if number:
                digits, inferred = number
                verdicts[k] = replace(verdicts[k], number=digits, number_inferred=inferred)
    return replace(page, verdicts=tuple(verdicts))


def _others(pages: Iterable[PageResult], are_keys: bool, own: Grids) -> list[Grids]:
    """A page that was scanned twice is no neighbour of itself."""
    alike = ([v for v in page.verdicts if _is_key(v) == are_keys] for page in pages)
    printed = [(verdict.givens, verdict.rules) for verdict in own]
    return [each for each in alike if each and [(v.givens, v.rules) for v in each] != printed]


def _numbers(before: list[Grids], own: Grids, after: list[Grids]) -> list[Number | None]:
    around = [[verdict.numerals for verdict in grids] for grids in (*before, own, *after)]
    pages = list(map(chosen, around, [[], *around], [*around[1:], []]))
    chain = [each[k] for each in pages for k in _counting_order(each)]
    numbers = settled(chain)[sum(map(len, before)) :]
    by_place = dict(zip(_counting_order(pages[len(before)]), numbers, strict=False))
    return [by_place[k] for k in range(len(own))]


def _counting_order(series: Series) -> list[int]:
    """Reading order, unless the numerals count without a break in another, as down columns."""
    read = sorted((value(numeral), place) for place, numeral in enumerate(series) if numeral)
    counts = len(read) == len(series) and all(b - a == 1 for (a, _), (b, _) in pairwise(read))
    return [place for _, place in read] if counts else list(range(len(series)))
