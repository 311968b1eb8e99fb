"""What a person does with the page, and sees on it. One with no touch screen uses only keys."""

import re
from math import isqrt
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect

from tests.support import picture

expect.set_options(timeout=20_000)


def phone(width, height):
    return {"viewport": {"width": width, "height": height}, "is_mobile": True, "has_touch": True}


PHONE = phone(360, 640)
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
SCREENS = {"small": phone(320, 568), "phone": PHONE, "sideways": phone(740, 360), "desk": DESKTOP}

KEYS = {"Undo": "Control+z", "Redo": "Control+y", "Clear": "Delete", "Pencil": "p", "Reveal": "r"}
SELECTED = """() => [...document.querySelectorAll("[role=gridcell]")]
    .findIndex((cell) => cell.ariaSelected === "true")"""
MIDDLE = """([selector, index]) => {
    const box = document.querySelectorAll(selector)[index].getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""
IS_PAINTED = """(canvas) => canvas.getContext("2d").getImageData(0, 0, 1, 1).data[3] > 0"""
DRAWN = """([board, part]) => [...document.querySelectorAll(`${board} :is(.cell, .hole)`)]
    .map((cell) => [...cell.querySelectorAll(part)].map((each) => each.textContent).join(""))
    .map((text, index) => [index, text])
    .filter(([, text]) => text)"""


def side_by_side(left, right, name="two.png", width=1100):
    """Saves a page of two puzzles. A smaller width cuts the second off."""
    page = Image.new("RGB", (width, 550))
    page.paste(picture(left))
    page.paste(picture(right), (550, 0))
    page.save(name)
    return name


class User:
    def __init__(self, page, touch):
        self.page, self.touch = page, touch
        self._fingers = None

    def wait(self):
        """Until nothing is awaited from `desk`."""
        self.page.wait_for_function("() => document.body.ariaBusy === 'false'", timeout=60_000)

    def tap(self, target, wait=True):
        if self.touch:
            target.tap()
        else:
            expect(target).to_be_enabled()
            target.press("Enter")
        if wait:
            self.wait()

    def button(self, name):
        return self.page.get_by_role("button", name=re.compile(rf"^{re.escape(name)}(?!\w)"))

    def press(self, *names, wait=True):
        """Buttons by their names. A keyboard has its own key for a symbol, and for some tools."""
        for name in names:
            if self.touch or not (name in KEYS or len(name) == 1):
                self.tap(self.button(name).first, wait)
                continue
            self.page.keyboard.press(KEYS.get(name, name.lower()))
            if wait:
                self.wait()

    def open(self, *files, mode=None, wait=True):
        if mode:
            self.press(mode)
        with self.page.expect_file_chooser() as chooser:
            self.press("Choose files")
        chooser.value.set_files(list(files))
        if wait:
            self.wait()

    def type_in(self, text, mode="Check"):
        self.press(mode, "Type it in")
        self.page.get_by_role("textbox").fill(text)
        self.press("Use this puzzle")

    def cell(self, index):
        return self.page.locator("[role=gridcell]").nth(index)

    def cells(self, words):
        return self.page.get_by_role("gridcell", name=words)

    def selected(self):
        return self.page.evaluate(SELECTED)

    def choose(self, index):
        if self.touch:
            return self.cell(index).tap()
        if self.selected() < 0:
            self.page.keyboard.press("ArrowRight")
        side = isqrt(self.page.locator("[role=gridcell]").count())
        (row, column), (to_row, to_column) = divmod(self.selected(), side), divmod(index, side)
        down, across = to_row - row, to_column - column
        arrows = ["Down"] * down + ["Up"] * -down + ["Right"] * across + ["Left"] * -across
        for arrow in arrows:
            self.page.keyboard.press(f"Arrow{arrow}")

    def write(self, index, *keys, wait=True):
        self.choose(index)
        self.press(*keys, wait=wait)

    def sees(self, text):
        expect(self.page.get_by_role("status")).to_contain_text(text)

    def sees_photo(self):
        canvas = self.page.locator(".photo canvas")
        expect(canvas).to_be_visible()
        self.page.wait_for_function(IS_PAINTED, arg=canvas.element_handle())
        return canvas

    def finds(self, index, words):
        expect(self.cell(index)).to_have_accessible_name(re.compile(f": {words}"))

    def is_told(self, text):
        expect(self.page.get_by_role("alert").filter(has_text=text)).to_be_visible()

    def has_on(self, name):
        expect(self.button(name)).to_have_attribute("aria-pressed", "true")

    def drawn(self, part=".digit", board="#board"):
        """The text of that part of each cell. On a photo that is only what the page has added."""
        return dict(self.page.evaluate(DRAWN, [board, part]))

    def copies(self, name):
        self.press("More", name)
        self.is_told("Copied")
        return self.page.evaluate("navigator.clipboard.readText()")

    def saves(self, name="Save picture"):
        with self.page.expect_download() as download:
            self.press(name)
        download.value.save_as(download.value.suggested_filename)
        return Path(download.value.suggested_filename)

    def middle(self, target):
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def taps_at(self, selector, index=0):
        """Where that element is now, with no wait for it to be ready."""
        self.page.touchscreen.tap(*self.page.evaluate(MIDDLE, [selector, index]))

    def touches(self, kind, *points):
        self._fingers = self._fingers or self.page.context.new_cdp_session(self.page)
        touches = [{"x": x, "y": y} for x, y in points]
        self._fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def lifts_fingers(self):
        self.page.wait_for_timeout(120)  # or it is a fling, and the next tap only ends that
        self.touches("touchEnd")

    def drag_corner(self, number, x, y, release=True):
        """By touch, to a share of the picture's width and height."""
        handle = self.page.locator("#handles circle").nth(number)
        handle.hover(trial=True)
        box = self.picture_box()
        self.touches("touchStart", self.middle(handle))
        self.touches("touchMove", (box["x"] + x * box["width"], box["y"] + y * box["height"]))
        if release:
            self.lifts_fingers()

    def picture_box(self):
        return self.page.locator("#page").bounding_box()

    def place_corners(self, low=1 / 11, high=10 / 11):
        for number, (x, y) in enumerate([(low, low), (high, low), (high, high), (low, high)]):
            self.drag_corner(number, x, y)
        self.press("Read this grid")

    def drop(self, *paths, event="drop", text=None, wait=True):
        self.page.evaluate(
            """([type, files, text]) => {
                const data = new DataTransfer();
                for (const [name, bytes] of files)
                    data.items.add(new File([new Uint8Array(bytes)], name));
                if (text) data.setData("text/plain", text);
                dispatchEvent(type === "drop" ? new DragEvent(type, {dataTransfer: data})
                                              : new ClipboardEvent(type, {clipboardData: data}));
            }""",
            [event, [[Path(path).name, list(Path(path).read_bytes())] for path in paths], text],
        )
        if wait:
            self.wait()

    def reload(self):
        self.page.reload()
        self.wait()
