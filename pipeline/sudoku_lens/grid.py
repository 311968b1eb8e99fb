"""The vocabulary of sudoku. A grid is 81 characters, row by row, with `.` for an empty cell."""

from collections.abc import Iterable, Sequence

CELLS = range(81)
DIGITS = "123456789"
EMPTY = "." * 81

ROWS = [[9 * row + column for column in range(9)] for row in range(9)]
COLUMNS = [[9 * row + column for row in range(9)] for column in range(9)]
BOXES = [[c for c in CELLS if c // 27 * 3 + c % 9 // 3 == box] for box in range(9)]
UNITS = ROWS + COLUMNS + BOXES
PEERS = [sorted({p for unit in UNITS if c in unit for p in unit} - {c}) for c in CELLS]


def name(cell: int) -> str:
    return f"r{cell // 9 + 1}c{cell % 9 + 1}"


def names(cells: Iterable[int]) -> tuple[str, ...]:
    return tuple(name(cell) for cell in sorted(set(cells)))


def index(cell_name: str) -> int:
    return 9 * (int(cell_name[1]) - 1) + int(cell_name[3]) - 1


def filled(grid: str) -> list[int]:
    return [cell for cell in CELLS if grid[cell] != "."]


def put(grid: str, cell: int, digit: str) -> str:
    return grid[:cell] + digit + grid[cell + 1 :]


def merge(top: str, bottom: str) -> str:
    """The digits of both grids; where both have one, the first's."""
    return "".join(b if a == "." else a for a, b in zip(top, bottom, strict=True))


def clashes(grid: str) -> list[int]:
    """The cells whose digit stands again in their row, column or box."""
    return [c for c in filled(grid) if any(grid[peer] == grid[c] for peer in PEERS[c])]


def listed(items: Sequence[str]) -> str:
    """Names or digits as a sentence has them: "1, 2 and 3"."""
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)
