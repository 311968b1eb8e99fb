"""One self-contained HTML page on which to review a run."""

import base64
import io
from collections.abc import Callable, Iterable, Iterator
from html import escape
from pathlib import Path

import numpy as np
from PIL import Image

from sudoku_lens import geometry, grid
from sudoku_lens.load.pixels import Pixels
from sudoku_lens.render import atomic, terminal
from sudoku_lens.results import Page, Puzzle

HEAD = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Sudoku Lens report</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 16px/1.5 system-ui, sans-serif; max-width: 48rem; margin: 2rem auto; padding: 0 1rem;
  color: #1d2330; background: #fff }
h3 { overflow-wrap: anywhere; margin-bottom: 0 }
section { border-top: 1px solid #ccd; margin-top: 1.5rem; break-inside: avoid }
.pair { display: flex; flex-wrap: wrap; gap: 1.5rem; align-items: center }
img { width: 352px; max-width: 100% }
table { border-collapse: collapse; border: 2px solid }
td { width: 34px; height: 35px; padding: 0; text-align: center; border: 1px solid #aab }
td:nth-child(3n) { border-right: 2px solid #1d2330 }
tr:nth-child(3n) td { border-bottom: 2px solid #1d2330 }
.given { font-weight: 700 } .answer { color: #0a50d7 } .entry { font-style: italic }
.doubtful { background: #ffe9b8 } .doubtful::after { content: "?" }
.clash, .mistake { background: #ffd6d6 } .clash::after, .mistake::after { content: "!" }
code { background: #f0f1f5; padding: .15em .3em }
</style>
<h1>Sudoku Lens report</h1>
"""


def write(pages: Iterable[Page], path: Path, pixels: Callable[[Page], Pixels | None]) -> None:
    """`pixels` fetches a page again, for its crops."""
    totals, attention = terminal.Totals(), []
    for page in pages:
        totals.add(page)
        if page.error or any(map(needs_attention, page.puzzles)):
            attention.append(page)
    title = "Needing attention" if attention else "Nothing needs attention"
    with atomic.writing(path) as file:
        file.write(f"{HEAD}<p>{totals}.</p>\n<h2>{title}</h2>\n".encode())
        for page in attention:
            file.write("".join(_sections(page, pixels)).encode())


def needs_attention(puzzle: Puzzle) -> bool:
    mended = puzzle.status == "solved" and puzzle.corrected
    return bool(not puzzle.answered or mended or puzzle.doubtful or puzzle.mistakes)


def _sections(page: Page, pixels: Callable[[Page], Pixels | None]) -> Iterator[str]:
    place = escape(terminal.place(page, paged=True))
    if page.error:
        message = escape(terminal.printable(page.error.message))
        yield f"<section><h3>{place}</h3><p>{message}</p></section>\n"
        return
    picture = pixels(page)
    for position, puzzle in enumerate(page.puzzles, 1):
        if not needs_attention(puzzle):
            continue
        yield f"<section><h3>{place}, puzzle {position}: {puzzle.status}</h3>"
        yield f"<p>{escape(' '.join(terminal.sentences(puzzle)))}</p>"
        yield f'<div class="pair">{_crop(picture, puzzle)}{_table(puzzle)}</div>'
        if flags := terminal.mend(page, position, paged=True):
            yield f"<p>Put these right and run again with <code>{escape(flags)}</code></p>"
        yield "</section>\n"


def _crop(picture: Pixels | None, puzzle: Puzzle) -> str:
    if picture is None or puzzle.lattice is None:
        return ""
    lattice = np.reshape(puzzle.lattice, (10, 10, 2)) / picture.scale - 0.5
    if geometry.cell_size(lattice) < 30:
        picture = picture.sharper or picture
        lattice = np.reshape(puzzle.lattice, (10, 10, 2)) / picture.scale - 0.5
    data = io.BytesIO()
    Image.fromarray(geometry.flatten(picture.rgb, lattice, 48, 16)).save(data, "JPEG", quality=80)
    encoded = base64.b64encode(data.getvalue()).decode()
    return f'<img alt="The puzzle as printed" src="data:image/jpeg;base64,{encoded}">'


def _table(puzzle: Puzzle) -> str:
    kinds = (terminal.cell_kind(puzzle, cell) for cell in grid.CELLS)
    cells = [f'<td class="{kind}">{digit.strip(".")}</td>' for kind, digit in kinds]
    rows = "".join(f"<tr>{''.join(cells[cell] for cell in row)}</tr>" for row in grid.ROWS)
    return f'<table aria-label="The puzzle as read">{rows}</table>'
