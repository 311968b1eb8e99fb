"""The ways in which the page can reach `desk`. Every test that uses `visit` runs over each.

A carrier has the page's `url`, can be made `absent` for a while, can `delay` its replies, and can
`overlook_grids`.
"""

import json
import re
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

from tools.serving import serving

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

    def start(self):
        port = urlsplit(self.url).port if self.url else 0
        served = serving(port=port, TMPDIR=str(self.uploads))
        self.url, process = self._running.enter_context(served)
        self.pid = process.pid

    def stop(self):
        self._running.close()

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


CARRIERS = {"http": Http}
