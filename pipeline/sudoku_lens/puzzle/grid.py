"""A grid is a string: a character a cell, row by row, whatever symbols the print uses."""

from collections.abc import Container

VALUES = "123456789ABCDEFG"  # the characters for 1 to 16
BLANK = "."
HOLE = " "  # a place that is no cell, as between a samurai's grids

Cells = tuple[int, ...]  # indexes, in reading order


def filled(grid: str) -> list[int]:
    return [cell for cell, digit in enumerate(grid) if digit in VALUES]


def differing(grid: str, other: str) -> list[int]:
    """The filled cells in which the other grid has something else."""
    return [cell for cell in filled(grid) if grid[cell] != other[cell]]


def value(digit: str) -> int:
    return VALUES.index(digit) + 1


def put(grid: str, cell: int, digit: str) -> str:
    return grid[:cell] + digit + grid[cell + 1 :]


def merge(top: str, bottom: str) -> str:
    """The digits of both grids; where both have one, the first's."""
    return "".join(b if a == BLANK else a for a, b in zip(top, bottom, strict=True))


def without(grid: str, cells: Container[int]) -> str:
    return "".join(BLANK if cell in cells else digit for cell, digit in enumerate(grid))
