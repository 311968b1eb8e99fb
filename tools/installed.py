"""Use an installed Sudoku Lens once through each of its libraries: `python tools/installed.py`.

CI runs this with the lowest versions that the project allows, so it needs no test library.
"""

import json
import logging
import os
import re
import ssl
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

import distributed
import pillow_heif
from PIL import Image

SAMPLES = Path(__file__).resolve().parents[1] / "samples"
COMMAND = [sys.executable, "-m", "sudoku_lens"]
PHOTO = SAMPLES / "newspaper.jpg"
ANSWERED = "solved", "complete"


def statuses(*arguments: str | Path) -> list[str]:
    done = subprocess.run([*COMMAND, "solve", "--json", *arguments], stdout=subprocess.PIPE)
    assert done.returncode in (0, 1), arguments
    Path("last.jsonl").write_bytes(done.stdout)
    pages = map(json.loads, done.stdout.splitlines())
    return [puzzle["status"] for page in pages for puzzle in page["puzzles"]]


def photos() -> None:
    assert statuses(PHOTO) == statuses(PHOTO, "--ocr", "tesseract") == ["solved"]
    assert statuses("newspaper.solved.jpg") == ["complete"]
    assert set(statuses(SAMPLES / "variety.jpg")) == {"solved"}
    assert statuses(SAMPLES / "puzzle.txt") == ["solved"]
    pillow_heif.register_heif_opener()
    for ending in "heic", "avif", "tif":
        Image.open(PHOTO).save(f"{ending}.{ending}")
        assert statuses(f"{ending}.{ending}") == ["solved"]


def book() -> None:
    extras = "--report", "r.html", "--sheet", "s.pdf", "--export", "e.csv"
    found = statuses(SAMPLES / "book.pdf", *extras)
    Path("last.jsonl").rename("saved.jsonl")
    assert {"solved", "complete"} <= set(found)
    assert statuses("--from", "saved.jsonl") == found
    answered = sum(status in ANSWERED for status in found)
    assert statuses("book.solved.pdf").count("complete") == answered
    with distributed.LocalCluster(
        n_workers=1,
        threads_per_worker=2,
        processes=False,
        protocol="tcp://",
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    ) as cluster:
        assert statuses(SAMPLES / "book.pdf", "--scheduler", cluster.scheduler_address) == found


def server() -> None:
    command = [*COMMAND, "serve", "--no-browser", "--https", "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            url = re.search(r"https://\S+", process.stdout.readline())[0]
            trust = ssl.create_default_context(cafile="sudoku-lens/server.pem")
            opener = urllib.request.build_opener(
                urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trust)
            )
            page = json.load(opener.open(f"{url}api/read", PHOTO.read_bytes(), 60))
            asked = json.dumps({"slot": {"puzzle": page["puzzles"][0]}, "mode": "hint"})
            assert json.load(opener.open(f"{url}page/view", asked.encode(), 60))["stages"][1:]
            assert b"openDB" in opener.open(f"{url}libraries/idb.js", timeout=60).read()
        finally:
            process.terminate()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        logging.disable()  # Dask logs a traceback as its cluster closes
        os.chdir(folder)
        os.environ.update(XDG_DATA_HOME=folder, XDG_STATE_HOME=folder)
        photos()
        book()
        server()
    print("The photos, the book and the server gave their results.")
