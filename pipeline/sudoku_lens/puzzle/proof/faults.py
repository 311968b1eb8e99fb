"""What an audit can find wrong."""

from dataclasses import dataclass

from sudoku_lens.puzzle.fields import Problem, UnreadGrid
from sudoku_lens.puzzle.grid import Cells
from sudoku_lens.puzzle.proof.items import Item, Place


@dataclass(frozen=True)
class Misprint:
    cell: int
    printed: str  # blank for a gap
    right: str


@dataclass(frozen=True)
class Fault:
    code: str
    place: Place
    item: Item | None = None
    cells: Cells = ()
    puzzle: Item | None = None  # the one that the item repeats, or is the key of
    is_of_key: bool = False
    cause: Problem | UnreadGrid | None = None  # why nothing was read
    misprints: tuple[Misprint, ...] = ()
    key: Item | None = None  # that of a faulty puzzle, which shows its misprints
    run: tuple[Item, ...] = ()  # the puzzles after the item that lack a key too
    is_of_book: bool = False  # no puzzle of its book has a key

    @property
    def number(self) -> str | None:
        """A key whose own number was not read goes by its puzzle's."""
        named = (self.item, self.puzzle) if self.is_of_key else (self.item,)
        return next((each.verdict.number for each in named if each and each.verdict.number), None)
