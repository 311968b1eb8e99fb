"""Listen, say where, and serve until interrupted."""

import secrets
import socket
import sys
import threading
import webbrowser

import psutil
import segno
import uvicorn

from sudoku_lens.web.app import create_app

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


def serve(port: int, lan: bool, browser: bool) -> int:
    """Returns the exit status."""
    try:
        listener = socket.create_server(("" if lan else "127.0.0.1", port))
    except OSError as error:
        print(f"Cannot listen on port {port} ({error.strerror}): try --port 0.", file=sys.stderr)
        return 2
    token = secrets.token_urlsafe(16) if lan else None
    tail = f":{listener.getsockname()[1]}/" + (f"?token={token}" if token else "")
    here = f"http://127.0.0.1{tail}"
    print(f"Sudoku Lens is at {here} (Ctrl-C stops it)", flush=True)
    if lan:
        invite([f"http://{address}{tail}" for address in lan_addresses()])
    if browser:
        threading.Thread(target=webbrowser.open, args=(here,), daemon=True).start()
    config = uvicorn.Config(
        create_app(token),
        log_level="warning",  # the access log would hold the token
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=3,
    )
    try:
        uvicorn.Server(config).run([listener])
    except KeyboardInterrupt:
        return 130
    return 0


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
