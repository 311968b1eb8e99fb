"""A game as a web page. Every cell's element has `data-cell`, by which its place is found."""

import numpy as np

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules import CLASSIC
from tools.boards import terminal
from tools.boards.game import Game
from tools.boards.theme import Theme, css, pick
from tools.synth.styles import mix

KINDS = {"table": 0.26, "ruled": 0.27, "tiles": 0.25, "bare": 0.08, "terminal": 0.14}
WITH_DISCS = 0.12  # share of the boards
WORDS = "New game", "Undo", "Erase", "Notes", "Hint", "Check", "Easy", "Hard", "Solve", "Restart"
CENTRED = "display:flex;align-items:center;justify-content:center"


def page(rng: np.random.Generator, kind: str, game: Game, theme: Theme) -> str:
    pitch, colours = int(rng.integers(42 if game.candidates else 26, 68)), theme.palette
    if kind == "terminal":
        return terminal.page(rng, game, theme)
    cells = _Cells(rng, game, theme, pitch)
    board = _table(rng, cells) if kind == "table" else _boxes(rng, cells, kind)
    board = _with_coordinates(rng, board, pitch) if rng.random() < 0.12 else board
    beside = rng.random() < 0.3
    keys = _keys(rng, theme, pitch, columns=3 if beside else pick(rng, 9, 9, 5, 3))
    body = (
        f"background:{_backdrop(rng, theme)};color:{css(colours.ink)};"
        f"font:{pitch * 0.4}px {theme.font};margin:0;"
        f"padding:{rng.integers(2, 40)}px;width:max-content"
    )
    heading = f"<div style='margin:.5em'>Sudoku &ensp; {pick(rng, *WORDS)} &ensp; {pitch}:17</div>"
    flow = (
        f"display:flex;gap:{rng.integers(2, 50)}px;flex-direction:{'row' if beside else 'column'}"
    )
    return (
        f'<body style="{body}">{heading * (rng.random() < 0.7)}'
        f'<div style="{flow};align-items:center">{board}{keys * (rng.random() < 0.7)}</div>'
    )


class _Cells:
    """What every cell of one board has in common."""

    def __init__(self, rng: np.random.Generator, game: Game, theme: Theme, pitch: int) -> None:
        self.rng, self.game, self.theme, self.pitch = rng, game, theme, pitch
        self.height = pitch * pick(rng, 1, 1, 1, 1, rng.uniform(0.85, 1.2))
        self._size = pitch * rng.uniform(0.44 if game.candidates else 0.36, 0.9)
        if pitch > 44 and not game.candidates and rng.random() < 0.25:
            self._size = pitch * rng.uniform(0.23, 0.4)
        room = np.maximum(0.45 - np.array([0.3, 0.38]) * self._size / pitch, 0)
        aside = room * pick(rng, rng.uniform(-1, 1, 2), -rng.uniform(0.6, 1, 2), [-0.8, 0], [0, -1])
        self._shift = aside if rng.random() < 0.14 else rng.normal(0, [0.01, 0.025])
        self._relief = pick(rng, *[""] * 9, "1px 1px 2px #0008", "0 0 5px currentColor")
        self._sheen = pick(rng, *["none"] * 9, "linear-gradient(#fff3,#0002)")
        self._in_keypad = rng.random() < 0.65
        self._note_size = min(pitch * rng.uniform(0.21, 0.36), 0.62 * self._size)
        self._note_inset = pitch * rng.uniform(0, 0.12)
        self._note_flow = self._flow()
        self._note_weight = pick(rng, "400", "400", "700")
        self._note_fade = rng.uniform(0, 0.45)
        self._note_ink = pick(rng, None, None, theme.palette.accent, theme.palette.second)
        self._note_lit = pick(rng, "", "", self._lit_note())
        # A solver's program puts discs of any colour behind the candidates of a pattern.
        self._disc_share = rng.uniform(0.1, 0.5) * (rng.random() < WITH_DISCS)
        self._discs = [f"hsl({rng.integers(360)} 95% {rng.integers(50, 85)}%)" for _ in range(3)]

    def _flow(self) -> str:
        rng = self.rng
        across = pick(rng, "center", "center", "flex-start")
        down = pick(rng, "center", "center", "flex-start", "flex-end")
        gap = pick(rng, 0, 0, rng.uniform(0, 0.35))
        return f"justify-content:{across};align-content:{down};column-gap:{gap}em"

    def _lit_note(self) -> str:
        colours = self.theme.palette
        ground = f"border-radius:{pick(self.rng, 0, 50)}%;background:"
        return pick(
            self.rng,
            f"font-weight:700;color:{css(colours.accent)}",
            f"{ground}{css(mix(colours.paper, colours.second, 0.45))}",
            f"{ground}{css(colours.accent)};color:{css(colours.paper)}",
        )

    def element(self, tag: str, cell: int, more: str) -> str:
        style = self.theme.of(self.game, cell)
        ink, ground, disc = style.pop("ink"), style.pop("ground"), style.pop("disc", None)
        frame, digit = style.pop("box-shadow", None), self.game.digits[cell].strip(grid.BLANK)
        inside = f"position:absolute;inset:0;{CENTRED}"
        content = self._notes(cell, ink, ground)
        if disc:
            round_ = f"inset:6%;border-radius:50%;background:{css(disc)}"
            content = f'<div style="{inside};{round_}"></div>{content}'
        if digit:
            type_ = ";".join(f"{name}:{value}" for name, value in style.items())
            x, y = self._shift * self.pitch
            type_ += f";color:{css(ink)};font-size:{self._size}px;translate:{x}px {y}px"
            type_ += f";text-shadow:{self._relief}"
            content += f'<div style="{inside};{type_}">{digit}</div>'
        box = f"width:{self.pitch}px;height:{self.height}px;padding:0;box-sizing:border-box"
        box += f";position:relative;background:{css(ground)} {self._sheen};{more}"
        box += f";box-shadow:{frame}" if frame else ""
        return f'<{tag} data-cell={cell} style="{box}">{content}</{tag}>'

    def _notes(self, cell: int, ink: tuple, ground: tuple) -> str:
        if not (digits := self.game.candidates.get(cell)):
            return ""
        style = (
            f"position:absolute;inset:{self._note_inset}px;line-height:1;"
            f"font-size:{self._note_size * (1 if self._in_keypad or len(digits) < 7 else 0.85)}px;"
            f"font-weight:{self._note_weight};"
            f"color:{css(mix(self._note_ink or ink, ground, self._note_fade))};"
        )
        if self._in_keypad:
            style += "display:grid;grid-template:repeat(3,minmax(0,1fr))/repeat(3,minmax(0,1fr))"
        else:
            style += f"display:flex;flex-wrap:wrap;{self._note_flow}"

        def note(digit: str) -> str:
            lit = self._note_lit * (digit == self.game.chosen_digit and digit in digits)
            if digit in digits and self.rng.random() < self._disc_share:
                lit = f"border-radius:50%;background:{pick(self.rng, *self._discs)}"
            return f'<span style="{CENTRED};{lit}">{digit * (digit in digits)}</span>'

        notes = "".join(map(note, CLASSIC.digits if self._in_keypad else digits))
        return f'<div style="{style}">{notes}</div>'


def _lines(rng: np.random.Generator, theme: Theme) -> tuple[str, str]:
    """The colours of the thin lines and of the thick."""
    colours = theme.palette
    thick = mix(
        pick(rng, colours.ink, colours.ink, colours.accent), colours.paper, rng.random() / 2
    )
    return css(mix(thick, colours.paper, rng.uniform(0, 0.85))), css(thick)


def _table(rng: np.random.Generator, cells: _Cells) -> str:
    (thin, thick), width = _lines(rng, cells.theme), rng.integers(1, 5)
    stroke = pick(rng, *["solid"] * 8, "dotted", "dashed", "inset")
    heavy = f"{width}px solid {thick}"

    def cell(row: int, column: int) -> str:
        borders = f"border:1px {stroke} {thin}"
        borders += f";border-top:{heavy}" * (row in (3, 6)) + f";border-bottom:{heavy}" * (
            row in (2, 5)
        )
        borders += f";border-left:{heavy}" * (column in (3, 6))
        borders += f";border-right:{heavy}" * (column in (2, 5))
        return cells.element("td", 9 * row + column, borders)

    rows = ("<tr>" + "".join(cell(row, column) for column in range(9)) for row in range(9))
    collapse = pick(rng, "collapse", "collapse", "collapse", "separate")
    style = f"border-collapse:{collapse};border:{pick(rng, heavy, heavy, 'hidden')}"
    return f'<table style="{style}">{"".join(rows)}</table>'


def _boxes(rng: np.random.Generator, cells: _Cells, kind: str) -> str:
    """Nine boxes of nine cells. Lines are the ground that shows in the gaps between them."""
    colours, look = cells.theme.palette, ""
    if kind == "ruled":
        (thin, thick), gap, wide = _lines(rng, cells.theme), rng.integers(1, 3), rng.integers(1, 6)
    else:
        gap = cells.pitch * rng.uniform(0.03, 0.18) * (kind == "tiles")
        wide = gap + cells.pitch * rng.uniform(0, 0.25)
        apart = mix(colours.paper, pick(rng, colours.ink, (0, 0, 0)), rng.uniform(0.06, 0.3))
        thin = css(pick(rng, apart, apart, colours.page))
        thick = pick(rng, thin, thin, css(colours.page))
        look = f"border-radius:{pick(rng, 0, rng.uniform(4, 28), rng.uniform(4, 28), 50)}%"
        look += pick(
            rng,
            *("", "", ";box-shadow:0 1px 3px #0005", f";border:1px solid {thick}"),
            f";border:{rng.integers(1, 4)}px {pick(rng, 'inset', 'outset')} {css(apart)}",
        )
        if kind == "bare" and rng.random() < 0.6:
            look = _stubs(rng, css(apart))
            thick, wide = css(mix(colours.paper, colours.ink, 0.6)), rng.integers(0, 4)
    three = "display:grid;grid-template-columns:repeat(3,auto)"
    boxes = "".join(
        f'<div style="{three};gap:{gap}px;background:{thin}">'
        + "".join(cells.element("div", cell, look) for cell in box.cells)
        + "</div>"
        for box in CLASSIC.units_of("box")
    )
    frame = f"padding:{pick(rng, 0, wide, wide)}px;border-radius:{pick(rng, 0, 0, 8)}px"
    return f'<div style="{three};gap:{wide}px;background:{thick};{frame}">{boxes}</div>'


def _stubs(rng: np.random.Generator, colour: str) -> str:
    """Lines that stop short of the crossings."""
    line, length = f"linear-gradient({colour},{colour})", f"{rng.integers(40, 85)}%"
    return (
        f"background-image:{line},{line};background-repeat:no-repeat;"
        f"background-size:1px {length},{length} 1px;background-position:right,bottom"
    )


def _with_coordinates(rng: np.random.Generator, board: str, pitch: int) -> str:
    """The rows and columns are named in the margin."""
    size = f"font-size:{pitch * rng.uniform(0.25, 0.6)}px;padding:{rng.integers(1, 12)}px"
    rows, columns = (
        f'<div style="display:flex;flex-direction:{way};justify-content:space-around;{size}">'
        + "".join(f"<i style='font-style:normal'>{name}</i>" for name in names)
        + "</div>"
        for way, names in (
            ("column", pick(rng, CLASSIC.digits, "ABCDEFGHI")),
            ("row", CLASSIC.digits),
        )
    )
    lines = [f"<p style='margin:0'></p>{columns}", f"{rows}{board}"][:: pick(rng, 1, -1)]
    return f'<div style="display:grid;grid-template-columns:auto auto">{"".join(lines)}</div>'


def _backdrop(rng: np.random.Generator, theme: Theme) -> str:
    page, accent = css(theme.palette.page), css(theme.palette.accent)
    return pick(rng, *[page] * 7, f"linear-gradient({rng.integers(360)}deg,{page},{accent})")


def _keys(rng: np.random.Generator, theme: Theme, pitch: int, columns: int) -> str:
    colours = theme.palette
    ground = pick(rng, colours.page, colours.accent, mix(colours.page, colours.ink, 0.15))
    ink = colours.paper if ground is colours.accent else colours.ink
    key = (
        f"{CENTRED};box-sizing:border-box;width:{pitch * pick(rng, 0.9, 1)}px;"
        f"height:{pitch}px;background:{css(ground)};"
        f"border-radius:{pick(rng, 0, 15, 50)}%;font-size:{pitch * rng.uniform(0.4, 0.8)}px;"
        f"border:{pick(rng, 0, 1)}px solid;color:{css(ink)}"
    )
    keys = "".join(f'<div style="{key}">{digit}</div>' for digit in CLASSIC.digits)
    buttons = " ".join(f"<button>{word}</button>" for word in rng.choice(WORDS, 3, replace=False))
    pad = f"display:grid;grid-template-columns:repeat({columns},auto);gap:{rng.integers(0, 6)}px"
    return f'<div><div style="{pad};width:max-content">{keys}</div><p>{buttons}</div>'
