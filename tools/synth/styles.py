"""Random ways to print a puzzle."""

from dataclasses import replace

import numpy as np

from tools.synth import fonts, hands
from tools.synth.sheet import Colour, Style

COLOURED_INKS = (205, 40, 45), (30, 70, 160), (20, 110, 70), (120, 50, 130), (215, 110, 30)
PENS = (30, 50, 150), (25, 25, 35), (95, 95, 100), (140, 140, 145), (190, 35, 40), (20, 110, 80)
TINTS = (185, 185, 185), (170, 200, 230), (240, 215, 150), (200, 225, 190), (235, 185, 185)


def choose(rng: np.random.Generator, colours: tuple[Colour, ...]) -> Colour:
    return tuple(np.clip(colours[rng.integers(len(colours))] + rng.normal(0, 6, 3), 0, 255))


def mix(a: Colour, b: Colour, share: float) -> Colour:
    return tuple(np.array(a) * (1 - share) + np.array(b) * share)


def newspaper(rng: np.random.Generator, split: str) -> Style:
    """Plain black print, and a hand to fill it in."""
    paper = choose(rng, ((245, 245, 245), (232, 226, 210), (215, 215, 210), (240, 220, 205)))
    ink = (rng.uniform(10, 65),) * 3
    thin = rng.uniform(0.015, 0.04)
    thick = thin * rng.uniform(1.8, 3.3) if rng.random() < 0.92 else thin
    return Style(
        face=fonts.pick(rng, fonts.PRINT[split]),
        height=rng.uniform(0.4, 0.72),
        stretch=rng.uniform(0.9, 1.08),
        offset=(rng.normal(0, 0.015), rng.normal(0, 0.035)),
        paper=paper,
        ink=ink,
        rule=ink,
        thin_rule=mix(ink, paper, rng.uniform(0, 0.45)),
        thin=thin,
        thick=thick,
        border=thick * rng.uniform(1, 1.4),
        wear=rng.uniform(0, 0.25),
        hand=hands.pick(rng, split),
        entry_face=fonts.pick(rng, fonts.PRINT[split], old_style=0) if rng.random() < 0.3 else None,
        pen=choose(rng, PENS),
        hand_height=rng.uniform(0.48, 0.74),
    )


def app(rng: np.random.Generator, split: str, dark: bool) -> Style:
    """A screen: typeset entries in a second colour, and highlighted cells."""
    if dark:
        paper = choose(rng, ((18, 18, 20), (35, 38, 48), (25, 35, 60)))
        ink = choose(rng, ((235, 235, 235), (195, 198, 205)))
        pen = choose(rng, ((100, 160, 245), (245, 190, 80), (110, 210, 150)))
        rule = mix(paper, ink, rng.uniform(0.4, 0.9))
    else:
        paper = choose(rng, ((255, 255, 255), (248, 244, 232)))
        ink = choose(rng, ((10, 10, 10), (52, 72, 97), (45, 45, 50)))
        pen = choose(rng, ((0, 114, 227), (50, 90, 200), (20, 140, 90), (140, 80, 200)))
        rule = ink
    return replace(
        newspaper(rng, split),
        paper=paper,
        ink=ink,
        pen=pen,
        rule=rule,
        thin_rule=mix(rule, paper, rng.uniform(0.4, 0.75)),
        hand=None,
        wear=0,
        shading=str(rng.choice(["", "selection", "selection", "cells"])),
        shade=mix(paper, pen, rng.uniform(0.1, 0.3)),
        discs=rng.random() < 0.1,
        notes=rng.choice([0, 0, 0.3, 0.9]),
    )


def anything(rng: np.random.Generator, split: str) -> Style:
    """The whole range, for training."""
    if rng.random() < 0.12:
        style = app(rng, split, dark=rng.random() < 0.45)
        if rng.random() < 0.15:  # givens in reverse, on discs
            style = replace(style, discs=True, shade=style.ink, ink=style.paper)
        return style
    style = newspaper(rng, split)
    pale = mix(style.ink, style.paper, rng.uniform(0.2, 0.82))
    variations = [
        (0.12, {"ink": choose(rng, COLOURED_INKS)}),
        (0.05, {"ink": mix(style.ink, style.paper, rng.uniform(0.2, 0.6))}),
        (0.06, {"rule": choose(rng, COLOURED_INKS), "thin_rule": choose(rng, TINTS)}),
        (0.03, {"rule": style.paper, "thin_rule": style.paper, "paper": choose(rng, TINTS)}),
        (0.25, {"shading": str(rng.choice(["boxes", "boxes", "cells", "diagonals"])),
                "shade": mix(choose(rng, TINTS), (60, 60, 60), rng.random() ** 3 * 0.5)}),
        (0.06, {"dotted": True}),
        (0.08, {"thin": 0.008}),
        (0.08, {"thick": rng.uniform(0.1, 0.17)}),
        (0.1, {"border": rng.choice([0, 0.2, 0.4])}),
        (0.03, {"diagonal_lines": True}),
        (0.2, {"ghost": rng.uniform(0.03, 0.2)}),
        (0.15, {"wear": rng.uniform(0.3, 0.85)}),
        (0.12, {"height": rng.uniform(0.3, 0.84), "stretch": rng.uniform(0.75, 1.2)}),
        (0.06, {"offset": tuple(rng.normal(0, 0.07, 2))}),
        (0.35, {"notes": rng.uniform(0.1, 0.7)}),
        (0.3, {"smudges": rng.uniform(0.03, 0.25)}),
        (0.08, {"hand": None, "pen": pale, "notes": 0}),  # an answer key
        (0.03, {"ink": style.paper, "rule": style.paper, "thin_rule": style.paper, "ghost": 0,
                "paper": (35, 35, 50), "pen": (200, 200, 210), "shading": ""}),
    ]  # fmt: skip
    for share, changes in variations:
        if rng.random() < share:
            style = replace(style, **changes)
    return style
