"""Browser contexts that are emptied and used again, as a new one takes most of a second."""

from collections import defaultdict
from contextlib import contextmanager


class Contexts:
    """Each has a first tab that no test sees, which `open_first_tab` makes at the page's origin."""

    def __init__(self, open_first_tab):
        self._open_first_tab, self._spare, self.in_use = open_first_tab, defaultdict(list), []

    @contextmanager
    def lent(self, browser, options):
        spare = self._spare[browser, repr(options)]
        first = spare.pop() if spare else self._open_first_tab(browser.new_context(**options))
        self.in_use.append(first)
        try:
            yield first.context
        finally:
            self.in_use.remove(first)
            _empty(first)
            spare.append(first)

    def close(self):
        for first in (first for spare in self._spare.values() for first in spare):
            if not first.is_closed():
                first.context.close()


def _empty(first):
    for page in first.context.pages[1:]:
        page.close()
    first.evaluate("window.takeAllBack?.()")
    stored = {"origin": first.evaluate("origin"), "storageTypes": "all"}
    first.context.new_cdp_session(first).send("Storage.clearDataForOrigin", stored)
