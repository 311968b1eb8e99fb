"""Put the site together.

All that the page loads lies in a folder named by its content, so that no browser or host can mix
two versions. Only `index.html`, the service worker and what a home screen needs keep their names.
"""

import gzip
import hashlib
import json
import re
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import sudoku_lens
from tools.site import archives, icons, libraries, notices
from tools.site.steps import BuildFailed, replaced

PACKAGE = Path(sudoku_lens.__file__).parent
SERVICE_WORKER, MANIFEST, PAGE = "service-worker.js", "manifest.webmanifest", "index.html"
FOR_A_COMPUTER = "batch", "cli", "web", "files/pdf", "files/pictures", "files/scans"
NOT_PYTHON = "browser/static", "vision/models", "files/templates"
TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".pack": "application/octet-stream",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".webmanifest": "application/manifest+json",
}
POLICY = "default-src 'self'; img-src 'self' data: blob:; script-src 'self' 'wasm-unsafe-eval'"
HEAD = f"""<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta name="theme-color" content="{icons.BLUE}">
<link rel="manifest" href="./{MANIFEST}">
<link rel="apple-touch-icon" href="./icon-192.png">
<script defer src="libraries/wasm-feature-detect.js"></script>
<script defer src="welcome.js"></script>"""
# What the page says differently when no computer serves it.
CHANGES = {
    '<script type="module" src="app.js"></script>': HEAD,
    "a picture, a PDF or a puzzle's text here.": "a picture or a puzzle's text here. Nothing "
    'leaves this device. <a href="./notices.txt">Licences</a>',
}


def build(folder: Path) -> None:
    """An earlier build in the folder is replaced. Anything else there is left alone."""
    earlier = _earlier_build(folder)
    with TemporaryDirectory() as scratch:
        site, fetched = Path(scratch), libraries.fetched()
        _gather(site / "page", fetched)
        _write_notices(site, fetched)
        publish(site)
        for path in earlier:
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        for path in site.iterdir():
            folder.mkdir(parents=True, exist_ok=True)
            shutil.move(path, folder)


def _earlier_build(folder: Path) -> set[Path]:
    if not folder.exists() or all(path.name.startswith(".") for path in folder.iterdir()):
        return set()
    script = folder / SERVICE_WORKER
    if not (listed := script.exists() and re.search(r"FILES = (\{.+\});", script.read_text())):
        raise BuildFailed(f"{folder} holds other files: name a new or an empty folder.")
    return {script, *(folder / Path(path).parts[0] for path in json.loads(listed[1]))}


def _gather(page: Path, fetched: Path) -> None:
    """The browser's carrier takes the place of the server's."""
    for source in PACKAGE / "web/static", PACKAGE / "browser/static":
        shutil.copytree(source, page, dirs_exist_ok=True)
    if not (page / "libraries").exists():
        raise BuildFailed("Sudoku Lens was installed without reaching npm: install it again.")
    shutil.copytree(fetched / "libraries", page / "libraries", dirs_exist_ok=True)
    archives.write(PACKAGE.parent, PACKAGE.glob("vision/models/*"), page / "models.pack")
    unused = [f"{PACKAGE.name}/{path}" for path in (*FOR_A_COMPUTER, *NOT_PYTHON)]
    with TemporaryDirectory() as alone:
        shutil.copytree(PACKAGE, Path(alone, PACKAGE.name))
        pyodide = fetched / "pyodide" / libraries.PYODIDE
        archives.pack(Path(alone), unused, pyodide, page / "sudoku_lens.pack")


def _write_notices(site: Path, fetched: Path) -> None:
    idb = notices.notice("idb", (site / "page/libraries/idb.LICENSE.txt").read_text("utf-8"))
    card = (libraries.HERE.parents[1] / "docs/model-card.md").read_text("utf-8")
    text = (fetched / "notices.txt").read_text("utf-8") + idb
    (site / "notices.txt").write_text(text + notices.notice("The networks' data", card), "utf-8")


def publish(site: Path) -> None:
    """Name the folder `page` by its content, and put at the top what leads to it."""
    for name in SERVICE_WORKER, MANIFEST, PAGE:
        (site / "page" / name).rename(site / name)
    icons.write(site)
    version = hashlib.sha256(json.dumps(_listing(site)).encode()).hexdigest()[:12]
    (site / "page").rename(site / version)
    html = (site / PAGE).read_text("utf-8")
    for served, static in CHANGES.items():
        html = replaced(html, served, static)
    (site / PAGE).write_text(re.sub(r'( (?:href|src)=")(?=\w)', rf"\g<1>{version}/", html), "utf-8")
    files = {path: facts for path, facts in _listing(site).items() if path != SERVICE_WORKER}
    script = (site / SERVICE_WORKER).read_text("utf-8")
    filled = replaced(script, "FILES = {};", f"FILES = {json.dumps(files)};")
    (site / SERVICE_WORKER).write_text(filled, "utf-8")


def _listing(site: Path) -> dict[str, dict[str, str | int]]:
    return {
        path.relative_to(site).as_posix(): {
            "hash": hashlib.sha256(path.read_bytes()).hexdigest(),
            "size": path.stat().st_size,
            "type": TYPES[path.suffix],
        }
        for path in sorted(site.rglob("*"))
        if path.is_file() and not path.name.startswith(".")
    }


def download_size(site: Path) -> int:
    """In bytes, from a host that compresses as most do."""
    files = filter(Path.is_file, site.rglob("*"))
    return sum(len(gzip.compress(path.read_bytes(), compresslevel=6)) for path in files)
