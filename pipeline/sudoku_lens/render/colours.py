"""The colours of marks, chosen to stand out from the page's paper and inks."""

import colorsys
from collections.abc import Iterable
from functools import cache

from sudoku_lens.puzzle.verdict import Verdict
from sudoku_lens.render.marks import Colour, Digit, Mark

ANSWER_ON_LIGHT = (10, 80, 215), (0, 125, 60), (160, 30, 170)  # blue, green, purple
ANSWER_ON_DARK = (110, 200, 255), (120, 240, 130), (255, 160, 240)
MISTAKE, DOUBT, HIGHLIGHT, CHANGED = (222, 30, 40), (235, 135, 0), (255, 205, 0), (150, 60, 210)
TYPED_GIVEN, TYPED_ENTRY = (20, 20, 24), (95, 95, 104)  # on light paper
MIN_HUE_GAP = 0.14  # of the colour circle, between the answers and any ink on the page
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
LEGIBLE = 4.55  # The contrast that the WCAG ask of text is 4.5. No paper allows under 4.58.
SHARES = [step / 20 for step in range(21)]  # of the way from a colour to black or white
STILL_PLAIN = 0.2  # share by which an ink may be deepened and still look like itself
# Each ink for light paper, with its like for dark paper.
INK_PAIRS = (
    *zip(ANSWER_ON_LIGHT, ANSWER_ON_DARK, strict=True),
    (TYPED_GIVEN, (245, 245, 245)),
    (TYPED_ENTRY, (205, 205, 210)),
)
_PAIR_OF = {ink: pair for pair in INK_PAIRS for ink in pair}


def depends_on_paper(mark: Mark) -> bool:
    return mark.colour is None or (isinstance(mark, Digit) and mark.colour in _PAIR_OF)


def colour_on(paper: Colour, mark: Mark) -> Colour:
    if mark.colour is None:
        return paper
    return legible(mark.colour, paper) if depends_on_paper(mark) else mark.colour


def form_for(ink: Colour, paper: Colour) -> Colour:
    """The dark or the pale form of one of our inks, whichever suits this paper."""
    dark, pale = _PAIR_OF[ink]
    return dark if contrast(BLACK, paper) >= contrast(WHITE, paper) else pale


def legible(ink: Colour, paper: Colour) -> Colour:
    """That form, darkened or lightened until it can be read on this paper."""
    ink = form_for(ink, paper)
    shades = (_deepened(ink, s) if _is_dark(ink) else _mixed(ink, WHITE, s) for s in SHARES)
    return _first_legible(shades, paper)


def ground_for(ink: Colour, paper: Colour) -> Colour:
    """The paper, lightened or darkened until an ink is legible on it and still itself."""
    is_dark = _is_dark(ink)
    shades = (_mixed(paper, WHITE if is_dark else BLACK, share) for share in SHARES)
    return _first_legible(shades, _deepened(ink, STILL_PLAIN) if is_dark else ink)


def _is_dark(ink: Colour) -> bool:
    return ink == _PAIR_OF[ink][0]


def _first_legible(shades: Iterable[Colour], against: Colour) -> Colour:
    return next(shade for shade in shades if contrast(shade, against) >= LEGIBLE)


@cache
def _deepened(ink: Colour, share: float) -> Colour:
    """Its weaker channels fade first, so that a blue is still blue when it is nearly black."""
    red, green, blue = (round(each * (1 - share) ** (max(ink) / max(each, 1))) for each in ink)
    return red, green, blue


def contrast(one: Colour, other: Colour) -> float:
    """From 1 to 21, as the Web Content Accessibility Guidelines define it."""
    ratio = (_luminance(one) + 0.05) / (_luminance(other) + 0.05)
    return max(ratio, 1 / ratio)


def _luminance(colour: Colour) -> float:
    red, green, blue = colour
    return 0.2126 * _light(red) + 0.7152 * _light(green) + 0.0722 * _light(blue)


@cache
def _light(channel: int) -> float:
    share = channel / 255
    return share / 12.92 if share <= 0.04045 else ((share + 0.055) / 1.055) ** 2.4


def _mixed(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return red, green, blue


def css(colour: Colour) -> str:
    return "#" + bytes(colour).hex()


def paper_colour(verdict: Verdict) -> Colour:
    return _rgb(verdict.colours[0]) if verdict.colours else (255, 255, 255)


def answer_colour(verdict: Verdict) -> Colour:
    """The first colour of the palette that neither the print nor the pen has."""
    paper, inks = paper_colour(verdict), [_rgb(text) for text in verdict.colours[1:]]
    palette = ANSWER_ON_DARK if inks and sum(inks[0]) > sum(paper) else ANSWER_ON_LIGHT
    taken = [hue for hue, saturation, value in map(_hsv, inks) if saturation * value > 0.13]
    for colour in palette:
        if all(abs((_hsv(colour)[0] - hue + 0.5) % 1 - 0.5) > MIN_HUE_GAP for hue in taken):
            return colour
    return palette[-1]


def _hsv(colour: Colour) -> tuple[float, float, float]:
    return colorsys.rgb_to_hsv(*(channel / 255 for channel in colour))


def _rgb(text: str) -> Colour:
    red, green, blue = bytes.fromhex(text[1:])
    return red, green, blue
