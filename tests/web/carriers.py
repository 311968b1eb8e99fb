"""The ways in which the page can reach `desk`. Every test that uses `visit` runs over each.

A carrier has the page's `url`, can be made `absent` for a while, can `delay` its replies, and can
`overlook_grids`. Its `contexts` have nothing stored in them.
"""

import json
import re
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from tests.web.contexts import Contexts
from tools.serving import serving
from tools.site.hosting import hosting

LENDING, BORROWING = (Path(__file__).with_name(name) for name in ("lending.js", "borrowing.js"))
LATE_REPLIES = """(milliseconds) => {
    const usual = window.usualFetch ??= fetch;
    window.fetch = async (...asked) => {
        const reply = await usual(...asked);
        await new Promise((resume) => setTimeout(resume, milliseconds));
        return reply;
    };
}"""


class Http:
    """A `sudoku-lens serve` of its own, as the files that it holds outlast a test."""

    def __init__(self, folder):
        self.uploads, self._running, self.url = folder, ExitStack(), None
        self.contexts = Contexts(self._first_tab)

    def start(self):
        port = urlsplit(self.url).port if self.url else 0
        served = serving(port=port, TMPDIR=str(self.uploads))
        self.url, process = self._running.enter_context(served)
        self.pid = process.pid

    def stop(self):
        self._running.close()

    def _first_tab(self, context):
        page = context.new_page()
        page.goto(f"{self.url}icon.svg")
        return page

    @contextmanager
    def absent(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    def overlook_grids(self, user, page=1):
        """That page is read as if no grid were found on it."""

        def without_grids(route):
            reply = route.fetch()
            parts = [json.loads(line) for line in reply.text().splitlines()]
            for sheet in (part["sheet"] for part in parts if "sheet" in part):
                sheet["slots"] *= sheet["number"] != page
            route.fulfill(response=reply, body="".join(json.dumps(part) + "\n" for part in parts))

        user.page.route(re.compile("/page/(read|book)$"), without_grids)

    def delay(self, user, seconds):
        user.page.evaluate(LATE_REPLIES, 1000 * seconds)


class Site:
    """The static site. Each context's first tab keeps its workers from test to test."""

    def __init__(self, folder):
        self._folder, self._running = folder, ExitStack()
        self.contexts = Contexts(self._lender)

    def start(self):
        self._host = self._running.enter_context(hosting(self._folder))
        self.url = self._host.url

    def stop(self):
        self._running.close()

    def _lender(self, context):
        context.add_init_script(path=BORROWING)
        page = context.new_page()
        page.goto(f"{self.url}icon-192.png")
        page.evaluate(LENDING.read_text())
        return page

    @contextmanager
    def absent(self):
        """The worker has died, and another cannot be fetched."""
        for lender in self.contexts.in_use:
            for page in lender.context.pages[1:]:
                page.wait_for_function("() => tapped.isIdle", timeout=60_000)
                page.evaluate("tapped.worker.fail()")
            lender.evaluate("endAll()")
        self._host.is_up = False
        try:
            yield
        finally:
            self._host.is_up = True

    def overlook_grids(self, user, page=1):
        user.page.evaluate("(page) => { tapped.overlooked = page }", page)

    def delay(self, user, seconds):
        user.page.evaluate("(late) => { tapped.lateness = late }", 1000 * seconds)


def only(name):
    """Marks a test of what only that carrier has."""
    return pytest.mark.parametrize("carrier", [name], indirect=True, scope="package")
