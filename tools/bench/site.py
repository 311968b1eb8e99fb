"""The static site in Chromium, against the command line. It needs `chromedriver`.

Playwright would not do: it has the tab keep a copy of every file that it loads.
"""

import json
import shutil
import statistics
import subprocess
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from PIL import Image
from selenium.webdriver import Chrome, ChromeOptions, ChromeService

from tools.bench.measure import LENS, cpu, report, wall
from tools.serving import CHROMIUM, CHROMIUM_FLAGS, fake_camera
from tools.site.build import build, download_size
from tools.site.hosting import hosting
from tools.video import frames_of

PHOTOS = 20  # of each of two sets
LARGE = 4000, 3000
FILMING = 15  # seconds
RESTING = 45  # seconds, in which an idle browser collects its garbage unasked
LISTENING = """
window.heard = [];
window.answered = 0;
window.Worker = class extends Worker {
    constructor(...given) {
        super(...given);
        this.addEventListener("message", ({data}) => {
            if (data.ready) window.readyAt = performance.now();
            if (data.reply?.includes?.('"lattice"')) answered++;
            if (data.part) heard.push(JSON.parse(data.part));
        });
    }
};"""
AWAITING = """
const check = () => {
    const value = EXPRESSION;
    if (!value) return;
    watcher.disconnect();
    arguments[0](value);
};
const watcher = new MutationObserver(check);
watcher.observe(document.body, {attributes: true});
check();"""


@cache
def _built() -> TemporaryDirectory:
    folder = TemporaryDirectory()
    build(Path(folder.name))
    print(f"Download: {download_size(Path(folder.name)) / 1e6:.1f} MB, gzipped")
    return folder


@contextmanager
def _opened(profile: Path, *flags: str) -> Iterator[Chrome]:
    """A profile on disk, as a private window would keep every file in memory."""
    options = ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in *CHROMIUM_FLAGS, *flags, "--headless", "--no-sandbox", f"--user-data-dir={profile}":
        options.add_argument(flag)
    service = ChromeService(shutil.which("chromedriver") or "chromedriver")
    with hosting(Path(_built().name)) as host, Chrome(options, service) as page:
        page.set_script_timeout(120)
        _seconds_until_ready(page, host.url)
        yield page


def _awaited(page: Chrome, expression: str) -> Any:
    """It is tried whenever the page changes, as polling would add to the browser's CPU time."""
    return page.execute_async_script(AWAITING.replace("EXPRESSION", expression))


def _seconds_until_ready(page: Chrome, url: str) -> float:
    page.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": LISTENING})
    page.get(url)
    return _awaited(page, "window.readyAt") / 1000


def _read(page: Chrome, path: Path) -> list[dict]:
    """The puzzles that the worker finds, once the page has shown them."""
    page.execute_script("heard = []")
    page.find_element("id", "file").send_keys(str(path.resolve()))
    sheet = _awaited(page, "document.body.ariaBusy === 'false' && heard.at(-1)?.sheet")
    page.execute_script("document.getElementById('leave').click()")
    return [slot["puzzle"] for slot in sheet["slots"] if slot.get("puzzle")]


def _browser_cpu() -> float:
    return sum(sum(each.cpu_times()[:4]) for each in _browser_processes())


def _browser_processes() -> list[psutil.Process]:
    return [each for each in psutil.Process().children(True) if "chromium" in each.name()]


def _labels(folder: Path, name: str) -> dict[Path, dict]:
    records = map(json.loads, (folder / name).read_text("utf-8").splitlines())
    return {folder / record["file"]: record for record in records}


def _outcome(puzzles: list[dict]) -> list[tuple]:
    return [(puzzle["status"], puzzle.get("solution")) for puzzle in puzzles]


def parity(data: Path, scratch: Path) -> None:
    """Whether the browser comes to the command's results, and at what cost."""
    photos = {}
    for name in "newspaper", "pencil":
        every = [*_labels(data / name, "test.jsonl").items()]
        photos |= dict(every[:: len(every) // PHOTOS][:PHOTOS])
    with _opened(scratch / "profile") as page:
        _compare("Photos", page, photos, scratch)
        _compare("Variants", page, _labels(data / "variants", "labels.jsonl"), scratch)


def _compare(name: str, page: Chrome, labels: dict[Path, dict], scratch: Path) -> None:
    command, runs = [*LENS, "solve", *labels, "--json", "--jobs", "1"], []
    native_cpus = {
        doing: cpu(lambda o=output: runs.append(subprocess.run(command + o, capture_output=True)))
        for doing, output in {
            "only reads": ["--no-image"],
            "draws": ["-o", f"{scratch / name}/"],
        }.items()
    }
    natives = {
        Path(p["source"]): p["puzzles"] for p in map(json.loads, runs[0].stdout.splitlines())
    }
    tally, start = Counter(), _browser_cpu()
    for path, label in labels.items():
        found, native = _outcome(_read(page, path)), _outcome(natives[path])
        truths = {None, *(puzzle.get("solution") for puzzle in label["puzzles"])}
        tally["same"] += found == native
        tally["wrong"] += any(status == "solved" and said not in truths for status, said in found)
        if found != native:
            print(f"  {path.name}: {found} in the browser, {native} by the command")
    print(f"{name}: {tally['same']} of {len(labels)} as the command; {tally['wrong']} wrong")
    used = _browser_cpu() - start
    for doing, native_cpu in native_cpus.items():
        title = f"{name}, CPU for each, against a command that {doing}"
        report(title, used / len(labels), native_cpu / len(labels))


def ready(data: Path, scratch: Path) -> None:
    """A fresh tab on a later visit, against a command that starts, reads a photo and ends."""
    command, pairs = [*LENS, "solve", data / "newspaper/image1.jpg", "--no-image"], []
    with _opened(scratch) as page:
        for _ in range(5):
            url, earlier = page.current_url, page.current_window_handle
            page.switch_to.new_window("tab")
            fresh = page.current_window_handle
            page.switch_to.window(earlier)
            page.close()
            page.switch_to.window(fresh)
            time.sleep(1)  # for the browser to come to rest
            native = wall(command)
            pairs.append((_seconds_until_ready(page, url), native))
    report("Ready on a second visit", *map(statistics.median, zip(*pairs, strict=True)))


def live(data: Path, scratch: Path) -> None:
    """How many of a camera's frames get their marks, with a real clip played to and fro."""
    for clip in sorted(data.glob("video/*640x480*.mp4")):
        frames, film = [*frames_of(clip)], scratch / f"{clip.stem}.mjpeg"
        with film.open("wb") as file:
            for frame in frames + frames[::-1]:
                Image.fromarray(frame).save(file, "JPEG", quality=90)
        with _opened(scratch / clip.stem, *fake_camera(film)) as page:
            page.find_element("id", "live").click()
            time.sleep(FILMING)
            rate = page.execute_script("return answered") / FILMING
        print(f"{clip.name}: {rate:.1f} frames a second")


def tab(data: Path, scratch: Path) -> None:
    """The memory of the tab over 30 photos of 12 megapixels, and then over the same twice more."""
    photos = [_enlarged(path, scratch) for path in sorted(data.glob("newspaper/*.jpg"))[:30]]
    peaks, rests = [], []
    with _opened(scratch / "profile") as page:
        for stretch in photos, photos * 2:
            sizes = []
            for path in stretch:
                _read(page, path)
                sizes.append(_tab_megabytes())
            print("The tab's MB after each photo:", *map(round, sizes))
            time.sleep(RESTING)
            peaks.append(max(sizes))
            rests.append(_tab_megabytes())
    report("The peak of 60 more photos, against that of the first 30", peaks[1], peaks[0], "MB")
    report("At rest after 90 photos, against after 30", rests[1], rests[0], "MB")


def _enlarged(path: Path, folder: Path) -> Path:
    photo = Image.open(path)
    large = photo.resize(LARGE if photo.width > photo.height else LARGE[::-1])
    large.save(folder / path.name, quality=90)
    return folder / path.name


def _tab_megabytes() -> float:
    """Of the tab's process, which holds the worker."""
    tabs = (each for each in _browser_processes() if "=renderer" in " ".join(each.cmdline()))
    return max(each.memory_full_info().pss for each in tabs) / 1e6
