"""A game drawn in text characters."""

import numpy as np

from sudoku_lens.puzzle import grid
from tools.boards.game import Game
from tools.boards.theme import Theme, css, pick

# A crossing, a level line and an upright one:
FRAMES = "+-|", "+-|", "-=|", "--|", "┼─│", "┼─│", "╋━┃", "╬═║", "###", "***", "  |", "   "
SPECKS = "+*·•◆#:"  # of which some programs make dotted frames
FONTS = "DejaVu Sans Mono", "Liberation Mono", "Fira Code", "Go Mono", "FreeMono"
ASIDES = "h j k l - Move", "x - Delete", "N - New game", "Q - Quit", "Time 03:27", "", ""


def page(rng: np.random.Generator, game: Game, theme: Theme) -> str:
    lines = _ruled(rng, game, theme) if rng.random() < 0.3 else _boxed(rng, game, theme)
    if rng.random() < 0.35:
        lines = [f"{line}   {pick(rng, *ASIDES)}" for line in lines]
    style = (
        f"margin:0;padding:20px;width:max-content;white-space:pre;font:{rng.integers(13, 36)}px/"
        f"{rng.uniform(1, 1.35)} '{pick(rng, *FONTS)}';background:{css(theme.palette.paper)};"
        f"color:{css(theme.palette.ink)}"
    )
    return f'<body style="{style}">$ sudoku\n' + "\n".join(lines)


def _rows(game: Game, theme: Theme, blank: str) -> list[list[str]]:
    def cell(number: int) -> str:
        style = theme.of(game, number)
        look = f"color:{css(style['ink'])};background:{css(style['ground'])}"
        text = game.digits[number].replace(grid.BLANK, blank)
        return f'<b data-cell={number} style="{look};font-weight:{style["font-weight"]}">{text}</b>'

    return [[cell(9 * row + column) for column in range(9)] for row in range(9)]


def _boxed(rng: np.random.Generator, game: Game, theme: Theme) -> list[str]:
    """Lines part only the boxes."""
    (cross, level, upright), room = pick(rng, *FRAMES), pick(rng, "", " ", " ", " ", "  ")
    side = level * (3 + 4 * len(room))
    if rng.random() < 0.25:
        cross = upright = pick(rng, *SPECKS)
        side = room + room.join(cross * 3) + room
    colour = css(pick(rng, theme.palette.ink, theme.palette.ink, theme.palette.accent))
    rule, lines = _in_colour(cross.join(["", *[side] * 3, ""]), colour), []
    upright = _in_colour(upright, colour)
    for number, row in enumerate(_rows(game, theme, pick(rng, ".", ".", "·", "_", "-", " ", " "))):
        thirds = (room + room.join(row[k : k + 3]) + room for k in (0, 3, 6))
        lines += [rule] * (number % 3 == 0) + [upright.join(["", *thirds, ""])]
    return [*lines, rule] if rng.random() < 0.75 else lines[1:]


def _in_colour(text: str, colour: str) -> str:
    return f'<span style="color:{colour}">{text}</span>'


def _ruled(rng: np.random.Generator, game: Game, theme: Theme) -> list[str]:
    """Lines part every cell from the next."""
    thin, thick = pick(
        rng, ("+-|", "+=|"), ("+-|", "+-|"), ("┼─│", "╬═║"), ("┼─│", "╋━┃"), ("+-:", "+=|")
    )
    frames, lines = [thin if line % 3 else thick for line in range(10)], []
    for frame, row in zip(
        frames, [*_rows(game, theme, pick(rng, " ", " ", ".")), None], strict=True
    ):
        lines.append((frame[1] * 3).join([frame[0]] * 10))
        if row:
            walled = (f"{wall[2]} {cell} " for wall, cell in zip(frames, row, strict=False))
            lines.append("".join(walled) + thick[2])
    return lines
