"""The live view's trackers, one for each camera."""

import asyncio
import threading

from sudoku_lens.desk.live import Camera

MOST_CAMERAS = 4
IDLE_SECONDS = 20.0


class Feed:
    """A camera's frames may arrive two at once, so they take turns."""

    def __init__(self) -> None:
        self.camera, self.turn = Camera(), threading.Lock()


class Cameras:
    """One that is idle is forgotten, as is the idlest of too many. It then starts afresh."""

    def __init__(self) -> None:
        self._each: dict[str, tuple[Feed, asyncio.TimerHandle]] = {}

    def __len__(self) -> int:
        return len(self._each)

    def called(self, name: str) -> Feed:
        feed = self._forget(name) if name in self._each else Feed()
        if len(self._each) >= MOST_CAMERAS:
            self._forget(next(iter(self._each)))
        expiry = asyncio.get_running_loop().call_later(IDLE_SECONDS, self._forget, name)
        self._each[name] = feed, expiry
        return feed

    def _forget(self, name: str) -> Feed:
        feed, expiry = self._each.pop(name)
        expiry.cancel()
        return feed
