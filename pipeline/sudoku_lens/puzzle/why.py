"""Why a puzzle has no answer, beyond what its status, cells and rules say."""

from dataclasses import dataclass
from typing import Literal

from sudoku_lens.puzzle.grid import Cells
from sudoku_lens.puzzle.rules import Cage

Hindrance = Literal[
    "budget",  # The search gave up.
    "exported",  # It was typed as an unsure reading, with no cell named.
    "digits_only",  # The engine that was chosen does not know its symbols.
]


@dataclass(frozen=True)
class Doubt:
    """A part of the rules that a picture leaves open. An outline is that of some cages."""

    what: Literal["regions", "boxes", "walls", "cages", "outline", "sum", "shade"]
    cells: Cells


@dataclass(frozen=True)
class Why:
    hindrance: Hindrance | None = None
    doubts: tuple[Doubt, ...] = ()
    remedies: tuple[Cage, ...] = ()  # each with a sum that alone would give a solution
    entries_settle: bool = False  # the player's entries would leave one solution
    candidates_settle: bool = False  # the player's candidates would
    shading: str | None = None  # the limit that shaded cells may have, if they are no design
    stated: str | None = None  # the sentence of a saved result that has no more than that
