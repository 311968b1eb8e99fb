"""Point it at a sudoku and get the picture back with the answers drawn in.

What this module exports is the public API; every submodule is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sudoku_lens.api import *  # noqa: F403

__version__ = "0.1.0"
# ruff: noqa: F405
__all__ = [
    "Correction",
    "Hint",
    "Page",
    "Problem",
    "Puzzle",
    "Rules",
    "SudokuLensError",
    "Tracker",
    "audit",
    "check",
    "correct",
    "count_pages",
    "draw",
    "hint",
    "rate",
    "solutions",
    "solve_grid",
    "solve_image",
    "solve_pages",
    "walkthrough",
    "write_book",
    "write_report",
    "write_sheet",
]


def __getattr__(name: str) -> Any:
    """The API is loaded on first use, so that one layer can be imported without those above it."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("sudoku_lens.api"), name)


def __dir__() -> list[str]:
    return [*globals(), *__all__]
