"""Advice: a nudge, the next step or digit with its reasons, or every step to the end."""

from collections.abc import Iterator
from dataclasses import replace

from sudoku_lens.puzzle import pencil
from sudoku_lens.puzzle.coach import routes, sums
from sudoku_lens.puzzle.coach.board import Board
from sudoku_lens.puzzle.coach.ladder import easiest, hardest
from sudoku_lens.puzzle.coach.steps import Advice, Step


def next_digit(board: Board) -> Advice:
    return advice_from(board, _next_steps(board))


def walkthrough(board: Board) -> Advice:
    steps, after = list[Step](), board
    while after.open:
        steps += (route := routes.shortest(after))
        after = after.after(*route)
    return advice_from(board, steps)


def nudge(board: Board) -> Advice:
    return nudge_towards(_next_steps(board))


def nudge_towards(steps: list[Step]) -> Advice:
    first, *later = steps
    ahead = hardest(steps).technique if len(later) > 1 else None
    return Advice(first.technique, first.area[0], None, first.area, withheld=first, ahead=ahead)


def _next_steps(board: Board) -> list[Step]:
    """A player who keeps candidates can write a removal down, so one step is enough."""
    if not board.noted:
        return routes.shortest(board)
    return routes.shortest(board, only_routine=True)[:1] or [easiest(board)]


def advice_from(board: Board, steps: list[Step]) -> Advice:
    last, key = steps[-1], hardest(steps)
    cell, digit = last.placed or (last.removed[0].cell, None)
    at_most_one_digit = sum(bool(step.placed) for step in steps) <= 1
    cells = tuple(sorted({*key.cells, *([cell] if digit else ())})) if at_most_one_digit else ()
    shown = tuple(_with_evidence(board, steps))
    candidates = pencil.pencilled(board.digits) if board.noted else ()
    return Advice(key.technique, cell, digit, cells, shown, board.position, candidates)


def _with_evidence(board: Board, steps: list[Step]) -> Iterator[Step]:
    """Each with what it can be checked from, as the steps before it leave that."""
    for step in steps:
        followed = (each for line in step.inferences for each in (*line.left, *line.removed))
        concerned = step.placed, *step.removed, *board.graph.unpack(step.grounds), *followed
        cells = {*step.cells, *(each.cell for each in concerned if each)}
        remaining = pencil.pencilled({cell: board.digits.get(cell, ()) for cell in cells})
        ways = sums.ways(board, step, step.tally) if step.tally and step.candidates else ()
        yield replace(step, remaining=remaining, ways=ways)
        board = board.after(step)
