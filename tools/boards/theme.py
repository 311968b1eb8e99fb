"""An app's colours, and how it tells each state of a cell from the others."""

import colorsys
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules import CLASSIC
from tools.boards.game import Game
from tools.synth import fonts
from tools.synth.canvas import LUMA
from tools.synth.style import Colour
from tools.synth.styles import mix

Option = TypeVar("Option")

LEAST_CONTRAST = 45  # grey levels between a digit and its ground
CUES = {  # by which givens differ from entries, and the share of apps that use each
    "coloured entries": 0.36,
    "coloured givens": 0.14,
    "pale entries": 0.09,
    "pale givens": 0.07,
    "bold givens": 0.16,
    "bold entries": 0.02,
    "shaded givens": 0.3,
    "shaded entries": 0.06,
    "reversed givens": 0.03,
    "discs": 0.04,
    "other font": 0.03,
}


def pick(rng: np.random.Generator, *options: Option) -> Option:
    return options[rng.integers(len(options))]


def css(colour: Colour) -> str:
    return "rgb({:.0f},{:.0f},{:.0f})".format(*colour)


def _hsl(hue: float, saturation: float, lightness: float) -> Colour:
    return tuple(255 * np.array(colorsys.hls_to_rgb(hue % 1, lightness, saturation)))


@dataclass(frozen=True)
class Palette:
    page: Colour
    paper: Colour
    ink: Colour
    accent: Colour
    second: Colour
    error: Colour

    @property
    def is_dark(self) -> bool:
        return bool(np.dot(self.paper, LUMA) < np.dot(self.ink, LUMA))


def palette(rng: np.random.Generator) -> Palette:
    dark, hue = rng.random() < 0.36, pick(rng, rng.random(), rng.normal(0.6, 0.04))
    tinted = rng.uniform(0.1, 0.8) * (rng.random() < 0.45)
    far = rng.uniform(0, 0.2) if rng.random() < 0.88 else rng.uniform(0.2, 0.4)
    paper = _hsl(hue, tinted, far + 0.03 if dark else 1 - far * pick(rng, 0, 0.4, 1))
    depth = rng.uniform(0, 0.28) * pick(rng, 0.2, 1)
    ink = _hsl(hue, rng.uniform(0, 0.45) * pick(rng, 0, 1), 1 - depth if dark else depth)

    def vivid(hue: float) -> Colour:
        lightness = rng.uniform(0.5, 0.78) if dark else rng.uniform(0.25, 0.55)
        return _hsl(hue, rng.uniform(0.4, 1), lightness)

    page = pick(rng, paper, paper, mix(paper, ink, rng.uniform(0, 0.15)), vivid(rng.random()))
    accent = vivid(pick(rng, rng.random(), rng.normal(0.61, 0.04), hue))
    return Palette(page, paper, ink, accent, vivid(rng.random()), vivid(rng.normal(0, 0.015)))


def _pattern(rng: np.random.Generator) -> list[int]:
    row, column = np.divmod(np.arange(81), 9)
    diagonals, windows = (row == column) | (row + column == 8), (row % 4 > 0) & (column % 4 > 0)
    scattered = rng.random(81) < rng.uniform(0.05, 0.45)
    return np.flatnonzero(pick(rng, diagonals, windows, scattered, scattered)).tolist()


class Theme:
    """Each state has a style. A cell takes those of its states, the later over the earlier."""

    def __init__(self, rng: np.random.Generator, split: str) -> None:
        self.palette = colours = palette(rng)
        families = fonts.PRINT[split] + [f for f in fonts.COMMON if f in fonts.PRINT[split]] * 6
        self.family = pick(rng, *families)
        self.font = f"'{self.family}'"
        plain = {"ink": colours.ink, "ground": colours.paper}
        self._plain = plain | {"font-weight": pick(rng, "300", "400", "400", "400", "700")}
        self._given, self._entry = {}, {}
        while not (cues := [cue for cue, share in CUES.items() if rng.random() < share]):
            pass
        for cue in cues:
            self._mark(rng, cue, families)
        if rng.random() < 0.1:  # Apps with one colour for all their text give it to the givens.
            self._plain["ink"] = mix(colours.ink, colours.second, rng.uniform(0.3, 1))
        self.marks_entries = rng.random() > 0.03
        self._entry = self._entry if self.marks_entries else self._given
        self._hinted = {"ink": colours.second} if self._entry.get("ink") else {}
        self._hints = np.flatnonzero(rng.random(81) < pick(rng, *[0] * 9, 0.2))
        self._painted = {cell: tint for tint in self._tints(rng) for cell in _pattern(rng)}
        self._hue_by_digit = rng.random() < 0.03
        self._boxes = self._tint(rng, 0.05, 0.2) if rng.random() < 0.16 else {}
        self._empty = self._tint(rng, 0.04, 0.2) if rng.random() < 0.05 else {}
        self._peer = self._tint(rng, 0.06, 0.3) if rng.random() < 0.55 else {}
        self._peer = self._tint(rng, 0.3, 0.65) if rng.random() < 0.07 else self._peer
        self._box_too = rng.random() < 0.65
        self._twin = self._lit(rng) if rng.random() < 0.55 else {}
        self._chosen = pick(rng, self._lit(rng), self._twin or self._lit(rng), self._frame(rng))
        self._wrong = self._alarm(rng) if rng.random() < 0.65 else {}
        self._clashing = self._alarm(rng) if self._wrong and rng.random() < 0.4 else {}
        self._fading = rng.random() < 0.4  # A highlight lets a given's own shade show through.

    def _mark(self, rng: np.random.Generator, cue: str, families: list[str]) -> None:
        colours, own = self.palette, self._given if "entries" not in cue else self._entry
        if "coloured" in cue:
            own["ink"] = colours.accent if own is self._entry else colours.second
        elif "pale" in cue:
            own["ink"] = mix(own.get("ink", colours.ink), colours.paper, rng.uniform(0.2, 0.55))
        elif "bold" in cue:
            self._plain["font-weight"] = pick(rng, "300", "400", "400", "400")
            own["font-weight"] = "700"
        elif "shaded" in cue:
            own |= self._tint(rng, 0.05, 0.3)
        elif cue == "reversed givens":
            own |= {"ground": pick(rng, colours.accent, colours.second), "ink": colours.paper}
        elif cue == "discs":
            own["disc"] = mix(colours.paper, colours.ink, rng.uniform(0.08, 0.25))
        else:
            font = {"font-family": f"'{pick(rng, *families, *fonts.HAND['train'])}'"}
            self._entry |= pick(rng, font, {"font-style": "italic"}, {"zoom": "0.8"})

    def _tint(self, rng: np.random.Generator, least: float, most: float) -> dict:
        colours = self.palette
        towards = pick(rng, colours.ink, colours.ink, colours.accent, colours.second)
        share = rng.uniform(least, most) * (1 if towards is colours.ink else 1.4)
        return {"ground": mix(colours.paper, towards, share)}

    def _tints(self, rng: np.random.Generator) -> list[dict]:
        """For a variant's shading, or cells that the player has coloured."""
        return [self._tint(rng, 0.08, 0.35) for _ in range(pick(rng, *[0] * 13, 1, 1, 2))]

    def _lit(self, rng: np.random.Generator) -> dict:
        strong = pick(rng, self.palette.accent, self.palette.second)
        where = pick(rng, "ground", "ground", "ground", "disc")
        reverse = {where: strong, "ink": pick(rng, self.palette.paper, (255, 255, 255))}
        tint = {where: self._tint(rng, 0.2, 0.45)["ground"]}
        return pick(rng, tint, tint, tint, tint, reverse, {"ink": strong})

    def _frame(self, rng: np.random.Generator) -> dict:
        return {"box-shadow": f"inset 0 0 0 {rng.integers(1, 5)}px {css(self.palette.accent)}"}

    def _alarm(self, rng: np.random.Generator) -> dict:
        red, paper = self.palette.error, self.palette.paper
        pink = {"ground": mix(paper, red, rng.uniform(0.15, 0.5))}
        white_on_red = {"ground": red, "ink": (255, 255, 255)}
        return pick(rng, {"ink": red}, {"ink": red}, pink, pink | {"ink": red}, white_on_red)

    def of(self, game: Game, cell: int) -> dict:
        """A cell's `ink`, `ground` and perhaps `disc`, as colours; the rest is CSS."""
        (row, column), chosen = divmod(cell, 9), game.chosen
        given, entry = game.givens[cell] != grid.BLANK, game.entries[cell] != grid.BLANK
        in_line = chosen is not None and (row == chosen // 9 or column == chosen % 9)
        twins = (peer for peer in CLASSIC.peers[cell] if game.digits[peer] == game.digits[cell])
        style = self._plain | (self._boxes if (row // 3 + column // 3) % 2 else {})
        style |= self._painted.get(cell, {})
        style |= self._given if given else self._entry if entry else self._empty
        style |= self._hinted if entry and cell in self._hints else {}
        if self._hue_by_digit and given:
            lightness = 0.68 if self.palette.is_dark else 0.38
            style["ink"] = _hsl(grid.value(game.givens[cell]) / 9, 0.8, lightness)
        own_ground = style["ground"]
        for state, applies in (
            (self._peer, in_line or (self._box_too and chosen in CLASSIC.peers[cell])),
            (self._twin, game.is_twin(cell)),
            (self._chosen, cell == chosen),
            (self._clashing, any(map(game.is_wrong, twins))),
            (self._wrong, game.is_wrong(cell)),
        ):
            style |= state if applies else {}
        if self._fading:
            style["ground"] = mix(style["ground"], own_ground, 0.35)
        behind = np.dot(style.get("disc", style["ground"]), LUMA)
        if abs(np.dot(style["ink"], LUMA) - behind) < LEAST_CONTRAST:
            style["ink"] = mix(style["ink"], (255 * (behind < 128),) * 3, 0.6)
        return style
