"""The server under load."""

import io
import json
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import httpx
import psutil
from PIL import Image

from tools.bench.measure import LENS, report
from tools.serving import serving


def uploads(data: Path, scratch: Path) -> None:
    paths = sorted(data.glob("fullsize/*.jpg")) + sorted(data.glob("newspaper/*.jpg"))[::16]
    # Each is read alone, as a run of several pictures also reads their printed numbers.
    commands = {path: [*LENS, "solve", path, "--json", "--no-image"] for path in paths}
    expected = {
        path: json.loads(subprocess.run(command, capture_output=True).stdout)["puzzles"]
        for path, command in commands.items()
    }

    def send(client: httpx.Client, path: Path) -> str:
        body = client.post("api/read", content=path.read_bytes()).json()
        if body["error"]:
            time.sleep(0.3)  # as a polite client would, so that more uploads get through
            return body["error"]["code"]
        return "same" if body["puzzles"] == expected[path] else "different"

    outcomes, memory = Counter(), []
    with (
        serving() as (url, server),
        httpx.Client(base_url=url, trust_env=False, timeout=60) as client,
    ):
        for _ in range(5):
            with ThreadPoolExecutor(8) as pool:
                outcomes.update(pool.map(partial(send, client), paths * 2))
            memory.append(psutil.Process(server.pid).memory_info().rss / 1e6)
    print(f"{outcomes.total()} uploads, 8 at a time: {dict(outcomes)}")
    print("Server MB after each 40:", *map(round, memory))
    report("Memory after 200 against after 40", memory[-1], memory[0], "MB")


def huge(data: Path, scratch: Path) -> None:
    """Four pictures at the limit at once: read with a preview, then drawn on."""
    sample = Image.open(data / "newspaper/image1.jpg")
    for mode, kind in ("1", "PNG"), ("RGB", "PNG"), ("RGBA", "PNG"), ("RGB", "JPEG"):
        picture, file = Image.new(mode, (15811, 15811), "white"), io.BytesIO()
        picture.paste(sample.resize((2560, 1920)).convert("1" if mode == "1" else "L"), (900, 900))
        picture.save(file, kind, compress_level=1)
        del picture
        with serving() as (url, server):
            process = psutil.Process(server.pid)
            before = process.memory_info().rss
            with ThreadPoolExecutor(4) as pool:
                statuses = list(pool.map(partial(_read_and_draw, url), [file.getvalue()] * 4))
            status = Path(f"/proc/{server.pid}/status").read_text()
            peak, after = (
                int(status.split("VmHWM:")[1].split()[0]) * 1024,
                process.memory_info().rss,
            )
        megabytes = ", ".join(f"{size / 1e6:.0f}" for size in (before, peak, after))
        print(f"{mode} {kind} {statuses}: MB before, at the peak and after: {megabytes}")


def _read_and_draw(url: str, upload: bytes) -> int:
    with httpx.Client(base_url=url, trust_env=False, timeout=600) as client:
        page = client.post("api/read?preview=1", content=upload).raise_for_status().json()
        line = json.dumps(page | {"preview": None}).encode()
        return client.post("api/draw", content=line + b"\n" + upload).status_code
