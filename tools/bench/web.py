"""The server under load."""

import json
import subprocess
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import httpx
import psutil

from tools.bench.measure import LENS, report
from tools.serving import serving


def uploads(data: Path, scratch: Path) -> None:
    paths = sorted(data.glob("fullsize/*.jpg")) + sorted(data.glob("newspaper/*.jpg"))[::16]
    printed = subprocess.run([*LENS, "solve", *paths, "--json", "--no-image"], capture_output=True)
    expected = {
        Path(p["source"]): p["puzzles"] for p in map(json.loads, printed.stdout.splitlines())
    }

    def send(client: httpx.Client, path: Path) -> str:
        body = client.post("api/read", content=path.read_bytes()).json()
        if body["error"]:
            time.sleep(0.3)  # as a polite client would, so that more uploads get through
            return body["error"]["code"]
        return "same" if body["puzzles"] == expected[path] else "different"

    outcomes, memory = Counter(), []
    with serving() as (url, pid), httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        for _ in range(5):
            with ThreadPoolExecutor(8) as pool:
                outcomes.update(pool.map(partial(send, client), paths * 2))
            memory.append(psutil.Process(pid).memory_info().rss / 1e6)
    print(f"{outcomes.total()} uploads, 8 at a time: {dict(outcomes)}")
    print("Server MB after each 40:", *map(round, memory))
    report("Memory after 200 against after 40", memory[-1], memory[0], "MB")
