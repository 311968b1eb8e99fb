"""A plain static host on loopback, for tests and benchmarks."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, BinaryIO

SUB_PATH = "/some/where/"


@dataclass
class Host:
    folder: Path
    url: str = ""
    is_up: bool = True
    cutting: str | None = None  # the end of the name of a file of which only half is sent
    asked: list[str] = field(default_factory=list)


@contextmanager
def hosting(folder: Path) -> Iterator[Host]:
    host = Host(folder)

    class Handler(SimpleHTTPRequestHandler):
        def handle(self) -> None:
            with suppress(ConnectionError):
                if host.is_up:
                    super().handle()

        def translate_path(self, path: str) -> str:
            host.asked.append(path)
            self.directory = str(host.folder)
            return super().translate_path(path.removeprefix(SUB_PATH)) if SUB_PATH in path else ""

        def copyfile(self, source: BinaryIO, target: BinaryIO) -> None:
            data = source.read()
            is_cut = host.cutting and self.path.endswith(host.cutting)
            target.write(data[: len(data) // 2] if is_cut else data)

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        host.url = f"http://127.0.0.1:{server.server_port}{SUB_PATH}"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield host
        finally:
            server.shutdown()
