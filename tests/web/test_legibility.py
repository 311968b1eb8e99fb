"""Text that a player must read is at least 11 px, with a contrast of 4.5 to what is behind it."""

import io
import json

import numpy as np
import pytest
from PIL import Image

import sudoku_lens
from sudoku_lens.render.colours import contrast
from tests.puzzle.coach.test_hints import LOCKED
from tests.support import GIVENS, SAMPLES, image_of, picture, printed, typed
from tests.web.user import PHONE

TILES = (230, 60, 50), (250, 220, 70), (40, 90, 200), (120, 120, 120), (20, 140, 80), (25, 25, 40)
TEXTS = """() => {
    const top = document.querySelector("dialog[open]") ?? document.body;
    const [walker, found] = [document.createTreeWalker(top, NodeFilter.SHOW_TEXT), []];
    while (walker.nextNode()) {
        const [text, range] = [walker.currentNode, document.createRange()];
        const parent = text.parentElement;
        range.selectNode(text);
        const box = range.getClientRects()[0];
        if (!text.data.trim() || !box || parent.closest(":disabled")) continue;
        const front = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
        if (!front?.contains(parent) || front.matches("body, .board")) continue;
        const { fontSize, color } = getComputedStyle(parent);
        found.push([text.data, parseFloat(fontSize), color.match(/\\d+/g).map(Number),
            [box.left, box.top + box.height / 4, box.right, box.bottom - box.height / 4]]);
    }
    return found;
}"""
HIDING = """(hidden) => {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync("* { -webkit-text-fill-color: transparent }");
    document.adoptedStyleSheets = hidden ? [sheet] : [];
}"""


def assert_legible(user):
    """The ground is the usual colour behind a text, on a screenshot taken with no text."""
    user.page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    user.page.wait_for_function("() => [...document.images].every((image) => image.complete)")
    texts = user.page.evaluate(TEXTS)
    user.page.evaluate(HIDING, True)
    bare = Image.open(io.BytesIO(user.page.screenshot())).convert("RGB")
    user.page.evaluate(HIDING, False)
    measured = []
    for text, size, colour, box in texts:
        ground = np.median(np.asarray(bare.crop(box)).reshape(-1, 3), axis=0)
        measured.append((text, size, round(contrast(colour[:3], ground), 2)))
    _, sizes, contrasts = zip(*measured, strict=True)
    print(f"{len(measured)} texts: least size {min(sizes)} px, least contrast {min(contrasts)}")
    assert [each for each in measured if each[1] < 11 or each[2] < 4.5] == []
    return [text for text, *_ in measured]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_screen_of_a_phone(visit, scheme):
    user = visit(PHONE, color_scheme=scheme)
    user.type_in(json.dumps(typed("killer")[0]), "Hint")
    user.press("More", "Fill in pencil marks")
    sums = [str(cage["sum"]) for cage in typed("killer")[0]["rules"]["cages"]]
    assert {*sums} <= {*assert_legible(user)}
    user.press("More")
    assert_legible(user)
    user.press("Correct the rules", "Cages")
    user.choose(5)
    assert_legible(user)
    user.drop(event="paste", text=GIVENS)
    user.press("More", "Fill in pencil marks", "Solve")
    user.write(3, "1", "More", "Correct the print")
    assert_legible(user)
    user.drop(event="paste", text=json.dumps(typed("samurai")[0]))
    assert_legible(user)
    user.press("Pencil", "Check", "More", "Fill in pencil marks")
    assert_legible(user)
    user.press("Leave")
    assert_legible(user)


def test_a_hints_candidates_and_legend(anyone):
    anyone.type_in(LOCKED, "Hint")
    anyone.press("Tell me more")
    assert "removed" in assert_legible(anyone)


def test_a_photo_with_its_marks_and_sums(anyone):
    anyone.open(SAMPLES / "half-solved.jpg", mode="Solve")
    assert_legible(anyone)
    anyone.press("Hint", "More", "Fill in pencil marks")
    assert_legible(anyone)
    image_of(printed("killer").pixels).save("killer.png")
    anyone.drop("killer.png")
    anyone.press("Tell me more", "Show the digit")
    assert_legible(anyone)
    anyone.choose(0)
    anyone.press("More", "Correct the rules")
    assert_legible(anyone)


@pytest.fixture
def tiles():
    """A puzzle whose empty cells are of many colours, as some apps have them."""
    image = picture()
    for cell in range(81):
        left, top = 53 + 50 * (cell % 9), 53 + 50 * (cell // 9)
        if GIVENS[cell] == ".":
            image.paste(TILES[cell % len(TILES)], (left, top, left + 44, top + 44))
    return image, sudoku_lens.solve_image(picture())


def test_answers_on_any_colour_on_the_screen(user, tiles):
    image, _ = tiles
    image.save("tiles.png")
    user.open("tiles.png", mode="Solve")
    user.sees("Solved")
    assert len(user.drawn(".answer")) == GIVENS.count(".")
    assert_legible(user)


def test_answers_on_any_colour_in_the_saved_picture(tiles):
    image, page = tiles
    drawn = np.asarray(sudoku_lens.draw(image, page)).astype(int)
    for cell in (cell for cell in range(81) if GIVENS[cell] == "."):
        left, top = 55 + 50 * (cell % 9), 55 + 50 * (cell // 9)
        tile, pixels = TILES[cell % len(TILES)], drawn[top : top + 40, left : left + 40]
        ink = max(pixels.reshape(-1, 3), key=lambda pixel: np.abs(pixel - tile).sum())
        assert contrast(ink, tile) >= 4.5
