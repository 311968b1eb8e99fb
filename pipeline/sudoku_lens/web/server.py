"""Listen, say where, and serve until interrupted."""

import logging
import secrets
import signal
import socket
import sys
import threading
import webbrowser
from pathlib import Path
from types import FrameType

import psutil
import segno
import uvicorn

from sudoku_lens.batch.signals import ending_signals
from sudoku_lens.web import certificate
from sudoku_lens.web.app import create_app
from sudoku_lens.web.uploads import Uploads

VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vbox",
    "tun",
    "utun",
    "tailscale",
    "vethernet",
)
WARNING = """\
The browser will warn that the connection is not private, because this computer made its own
certificate and nobody vouches for it. Choose Advanced or Show Details, and go on to the page.
To be sure that it is this computer, compare the certificate's SHA-256 fingerprint:
{}
It is kept in {}"""


def serve(port: int, lan: bool, browser: bool, https: bool = False) -> int:
    """Returns the exit status. Nothing crosses a network in the clear."""
    https = https or lan
    try:
        listener = listening("" if lan else "127.0.0.1", port)
    except OSError as error:
        print(f"Cannot listen on port {port} ({error.strerror}): try --port 0.", file=sys.stderr)
        return 2
    token = secrets.token_urlsafe(16) if lan else None
    tail = f":{listener.getsockname()[1]}/" + (f"?token={token}" if token else "")
    scheme, addresses = "https" if https else "http", lan_addresses() if lan else []
    pem = certificate.kept(addresses) if https else None
    here = f"{scheme}://127.0.0.1{tail}"
    print(f"Sudoku Lens is at {here} (Ctrl-C stops it)", flush=True)
    if lan:
        invite([f"{scheme}://{address}{tail}" for address in addresses])
    if pem:
        print(WARNING.format(certificate.fingerprint(pem), pem), flush=True)
    if browser:
        threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
    return _Server(token, pem).serve_on(listener)


def listening(address: str, port: int) -> socket.socket:
    """Without TCP_NODELAY, the body of each reply would wait 40 ms behind its headers."""
    listener = socket.create_server((address, port))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


class _Server(uvicorn.Server):
    """However it is told to stop, it deletes the uploads and ends quietly."""

    def __init__(self, token: str | None, pem: Path | None) -> None:
        self._uploads, self._status = Uploads(), 0
        config = uvicorn.Config(
            create_app(token, self._uploads),
            log_level="warning",  # the access log would hold the token
            ssl_certfile=pem,
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    def serve_on(self, listener: socket.socket) -> int:
        for number in ending_signals():
            signal.signal(number, self.handle_exit)
        try:
            self.run([listener])
        finally:
            self._uploads.discard_all()
        return self._status

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        logging.disable()  # uvicorn logs a traceback for each request that it cuts short
        self._uploads.discard_all()
        self.force_exit, self.should_exit, self._status = self.should_exit, True, 128 + sig


def invite(urls: list[str]) -> None:
    if not urls:
        print("This computer is on no network, so a phone cannot reach it.", flush=True)
        return
    print("On a phone on the same network, scan this or open", " or ".join(urls))
    segno.make(urls[0], error="l").terminal(compact=True)
    sys.stdout.flush()


def lan_addresses() -> list[str]:
    """This computer's IPv4 addresses, those of real network cards first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(VIRTUAL), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    return [address for _, address in sorted(found) if not address.startswith(("127.", "169.254."))]
