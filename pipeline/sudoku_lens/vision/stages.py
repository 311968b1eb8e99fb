"""The stages strung together for one grid. A photo and a video's frame both come this way."""

import logging
from collections.abc import Callable
from dataclasses import replace

from sudoku_lens.puzzle.judge import unsure
from sudoku_lens.puzzle.rules.choice import Choice
from sudoku_lens.puzzle.rules.description import SAMURAI_SIDE
from sudoku_lens.puzzle.verdict import Verdict
from sudoku_lens.puzzle.why import Why
from sudoku_lens.vision import geometry
from sudoku_lens.vision.decide.proposals import choose_rules
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.pixels import Pixels
from sudoku_lens.vision.read import BUILTIN, Engine, caged, read, with_cages
from sudoku_lens.vision.reading import Reading
from sudoku_lens.vision.recognise import recognise

SMALL_CELL = 24  # pixels; a second look at smaller cells uses the page's full detail

log = logging.getLogger("sudoku_lens.page")


def is_troubled(verdict: Verdict) -> bool:
    doubts = verdict.repairs or verdict.unsettled or verdict.mistakes
    return verdict.status != "complete" and bool(doubts or not verdict.answered)


def examine(
    pixels: Pixels,
    lattice: Lattice,
    ocr: Engine,
    choice: Choice,
    needs_second_look: Callable[[Verdict], bool] = is_troubled,
) -> tuple[Reading, Verdict] | None:
    """Read, recognise and decide. The reading's lattice is upright, and in these pixels."""
    too_large = ocr.largest < lattice.columns < SAMURAI_SIDE
    reading = read(pixels, lattice, (BUILTIN if too_large else ocr).look)
    reading = with_cages(pixels, reading) if reading else None
    if reading is None or (shown := recognise(reading)) is None:
        return None
    verdict = choose_rules(reading, shown, choice)
    if too_large:
        verdict = _without_digits(verdict)
    elif needs_second_look(verdict) and (second := _read_again(pixels, reading, ocr)):
        reading, verdict = second, choose_rules(second, recognise(second) or shown, choice)
    where = geometry.where(reading.lattice.points)
    log.info("The grid %s is %s, and %s.", where, verdict.rules.kind, verdict.status)
    return reading, verdict


def _read_again(pixels: Pixels, first: Reading, ocr: Engine) -> Reading | None:
    best = pixels.detailed(first.lattice, SMALL_CELL)
    if not (second := read(best, pixels.carried(first.lattice, best), ocr.look_again)):
        return None
    lattice = replace(second.lattice, points=first.lattice.points)
    second = replace(second, lattice=lattice)
    return caged(second, first.caging) if first.caging else second


def _without_digits(verdict: Verdict) -> Verdict:
    rules, empty = verdict.rules, verdict.rules.layout.empty
    bare = Verdict(rules=rules, givens=empty, entries=empty, colours=verdict.colours)
    return replace(unsure(bare, ()), why=Why("digits_only"))
