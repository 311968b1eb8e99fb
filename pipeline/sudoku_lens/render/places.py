"""Where a page or a grid is, in words."""

from sudoku_lens.puzzle.verdict import PageResult
from sudoku_lens.words import printable


def where(
    source: str | None,
    page: int | None,
    position: int | None = None,
    line: int | None = None,
    number: str | None = None,
) -> str:
    """As "book.pdf, page 3, grid 4, No. 44", or "a.txt, puzzle 2, line 11".

    What is None is left out.
    """
    numbers = {"puzzle": page, "line": line} if line else {"page": page, "grid": position}
    parts = [printable(source or ""), *(f"{word} {n}" for word, n in numbers.items() if n)]
    return ", ".join(filter(None, [*parts, number and f"No. {number}"]))


def briefly(page: PageResult, paged: bool, position: int | None = None) -> str:
    """Without the page's number unless its file is `paged`, or the position of an only grid."""
    number = page.verdicts[position - 1].number if position else None
    position = position if len(page.verdicts) > 1 else None
    if not paged:
        return where(page.source, None, position, number=number)
    return where(page.source, page.page, position, page.line, number)
