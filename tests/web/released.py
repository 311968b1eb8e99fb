"""The page of release e5e9d06, run in today's browser with what its own server replied.

The page and the replies are kept in an archive, so no test needs the repository's history.
`python -m tests.web.released` makes that anew, from the release itself.
"""

import json
import subprocess
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit
from zipfile import ZIP_DEFLATED, ZipFile

from playwright.sync_api import sync_playwright

from tests.support import GIVENS
from tests.web.user import PHONE, User
from tools.serving import CHROMIUM, CHROMIUM_FLAGS, serving

RELEASE = "e5e9d06"
COMPATIBILITY = Path(__file__).parents[1] / "compatibility"
ARCHIVE = COMPATIBILITY / f"released-{RELEASE}/page.zip"
PHOTO, BOOK = COMPATIBILITY / "released/played.jpg", COMPATIBILITY / "released/book.pdf"
TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", "": "text/html"}
KILLER = {"givens": GIVENS, "rules": {"size": 9, "cages": [{"sum": 9, "cells": ["r1c4"]}]}}
LABELS = "all => all.map((cell) => cell.ariaLabel)"


class UserOfTheRelease(User):
    def wait(self):
        self.page.locator("#busy[hidden]").wait_for(state="attached")

    def board(self):
        return self.page.get_by_role("gridcell").evaluate_all(LABELS)


def work_in(page):
    """Plays a photo, corrects a killer's sum and a book's clue. Gives each board that was seen."""
    user, seen = UserOfTheRelease(page, touch=True), {}
    user.open(PHOTO)
    seen["photo"] = [user.board()]
    empty = [cell for cell, label in enumerate(user.board()) if label.endswith("empty")]
    clue = next(cell for cell, label in enumerate(user.board()) if "printed" in label)
    for cell, key in (empty[0], "Reveal"), (empty[1], "1"), (clue, "Clear"):
        user.write(cell, key)
        seen["photo"].append(user.board())
    user.press("Leave")
    user.type_in(json.dumps(KILLER))
    user.press("More", "Correct the rules", "Cages")
    user.choose(3)
    page.get_by_role("spinbutton").fill("4")
    page.keyboard.press("Enter")
    user.press("Use these rules", "Leave")
    user.open(BOOK)
    user.tap(page.locator("#pages button").first)
    clue = next(cell for cell, label in enumerate(user.board()) if "printed" in label)
    user.write(clue, "Clear", "More", "Place corners", "Read this grid")
    if user.button("Use it anyway").is_visible():
        user.press("Use it anyway")
    seen["book"] = user.board()
    user.press("Leave", "Leave")
    page.evaluate("import('./storage.js').then(storage => storage.list())")  # after any write
    return seen


def _serve(page, reply_to):
    """`reply_to` is given a route and the name of its reply in the archive."""
    posts = count()

    def serve(route):
        path = Path(urlsplit(route.request.url).path)
        is_post = route.request.method == "POST"
        name = f"replies/{next(posts)}-{path.name}" if is_post else f"page{path}".rstrip("/")
        route.fulfill(body=reply_to(route, name), content_type=TYPES[path.suffix])

    page.route("http://127.0.0.1:*/**", serve)


def replay_in(page):
    with ZipFile(ARCHIVE) as archive:
        kept = {name: archive.read(name) for name in archive.namelist()}
    _serve(page, lambda _, name: kept[name])


def record():
    with TemporaryDirectory() as folder, sync_playwright() as driver:
        tree = subprocess.check_output(["git", "archive", RELEASE, "pipeline"])
        subprocess.run(["tar", "-xC", folder], input=tree, check=True)
        with serving(PYTHONPATH=f"{folder}/pipeline") as (url, _):
            browser = driver.chromium.launch(executable_path=CHROMIUM, args=CHROMIUM_FLAGS)
            page, kept = browser.new_page(**PHONE), {}
            _serve(page, lambda route, name: kept.setdefault(name, route.fetch().body()))
            page.goto(url)
            work_in(page)
    with ZipFile(ARCHIVE, "w", ZIP_DEFLATED) as archive:
        for name, content in kept.items():
            archive.writestr(name, content)


if __name__ == "__main__":
    record()
