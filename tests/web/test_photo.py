"""The photo behind the board, and what it costs the browser."""

import base64
import io

import numpy as np
from PIL import Image

from sudoku_lens.puzzle import grid
from tests.support import GIVENS, SAMPLE_GIVENS
from tests.web.carriers import only
from tests.web.user import side_by_side


def inked_cells(user):
    url = user.sees_photo().evaluate("(canvas) => canvas.toDataURL()")
    photo = Image.open(io.BytesIO(base64.b64decode(url.partition(",")[2]))).convert("L")
    cells = np.asarray(photo.resize((90, 90))).reshape(9, 10, 9, 10)
    return np.flatnonzero(cells[:, 3:7, :, 3:7].min(axis=(1, 3)) < 200).tolist()


def test_each_puzzle_of_a_page_stands_on_its_own_photo(user):
    user.open(side_by_side(GIVENS, SAMPLE_GIVENS))
    for name, givens in ("Puzzle 2", SAMPLE_GIVENS), ("Puzzle 1", GIVENS):
        user.press(name)
        assert inked_cells(user) == [*grid.filled(givens)]


@only("http")
def test_the_whole_picture_is_fetched_only_to_place_corners_and_the_grid_only_once(user):
    asked = []
    user.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    user.open(side_by_side(GIVENS, SAMPLE_GIVENS))
    assert (asked.count("look"), asked.count("whole")) == (1, 0)
    user.press("More", "Place corners")
    user.page.go_back()
    user.sees_photo()
    assert (asked.count("look"), asked.count("whole")) == (1, 1)


def test_a_picture_with_no_grid_is_its_own_thumbnail(user):
    Image.new("RGB", (300, 300), "red").save("red.png")
    user.open("red.png")
    user.press("Leave")
    user.page.wait_for_function("""() => {
        const pen = new OffscreenCanvas(1, 1).getContext("2d");
        pen.drawImage(document.querySelector("#works img") ?? pen.canvas, 0, 0);
        const [red, green] = pen.getImageData(0, 0, 1, 1).data;
        return red > 200 && green < 50;
    }""")
