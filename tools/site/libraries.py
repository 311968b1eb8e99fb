"""What the site takes from npm and PyPI. It is fetched once for each set of pinned versions."""

import hashlib
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import locket

from tools.site import archives, notices, opencv
from tools.site.steps import run

HERE = Path(__file__).parent
CACHE = HERE.parents[1] / "build/site"
PYODIDE = "pyodide.mjs"
WHEELS_FOR = (
    "--platform=pyemscripten_2026_0_wasm32",
    "--python-version=3.14",
    "--ignore-requires-python",
)
FROM_NPM = {
    f"pyodide/{PYODIDE}": PYODIDE,
    "pyodide/pyodide.asm.mjs": "pyodide.asm.mjs",
    "pyodide/pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide/pyodide-lock.json": "pyodide-lock.json",
    "@opencvjs/web/lib/opencv_js.js": "opencv_js.js",
    "onnxruntime-web/dist/ort-wasm-simd-threaded.mjs": "ort-wasm-simd-threaded.mjs",
    "onnxruntime-web/dist/ort-wasm-simd-threaded.wasm": "ort-wasm-simd-threaded.wasm",
    "wasm-feature-detect/dist/umd/index.js": "wasm-feature-detect.js",
}
UNUSED_OF_PYTHON = (
    *("_pyrepl", "dbm", "email", "http", "multiprocessing", "sqlite3", "tomllib", "unittest"),
    *("wsgiref", "xml", "xmlrpc", "zoneinfo", "_pydatetime.py", "_pydecimal.py", "_pyio.py"),
    *("bdb.py", "cmd.py", "configparser.py", "difflib.py", "doctest.py", "ftplib.py"),
    *("imaplib.py", "mailbox.py", "optparse.py", "pdb.py", "pickletools.py", "plistlib.py"),
    *("poplib.py", "pstats.py", "pydoc.py", "smtplib.py", "socketserver.py", "statistics.py"),
    *("tarfile.py", "trace.py", "urllib/request.py"),
    *("encodings/iso*", "encodings/mac*", "encodings/koi*", "encodings/cp[05-9]*"),
)
UNUSED_OF_WHEELS = (
    "bin",
    *(f"numpy/{name}" for name in ("f2py", "fft", "polynomial", "random", "testing")),
    *("numpy/_core/*_tests.*", "numpy/_core/_simd.*", "numpy/_pyinstaller"),
)


def fetched() -> Path:
    """A folder with the site's `libraries`, their `notices.txt`, and a `pyodide` for Node.js."""
    recipe = b"".join(path.read_bytes() for path in sorted(HERE.glob("*.*")))
    folder = CACHE / hashlib.sha256(recipe).hexdigest()[:16]
    CACHE.mkdir(parents=True, exist_ok=True)
    with locket.lock_file(CACHE / "lock"), TemporaryDirectory(dir=CACHE) as scratch:
        if not folder.exists():
            _prepare(Path(scratch)).rename(folder)
    return folder


def _prepare(scratch: Path) -> Path:
    modules, wheels, ready = _from_npm(scratch), _from_pypi(scratch), scratch / "ready"
    (libraries := ready / "libraries").mkdir(parents=True)
    for source, name in FROM_NPM.items():
        shutil.copyfile(modules / source, libraries / name)
    opencv.split(libraries / "opencv_js.js")
    pyodide = shutil.copytree(modules / "pyodide", ready / "pyodide")
    shutil.unpack_archive(pyodide / "python_stdlib.zip", standard := scratch / "standard")
    archives.pack(standard, UNUSED_OF_PYTHON, pyodide / PYODIDE, libraries / "python.pack")
    archives.pack(wheels, UNUSED_OF_WHEELS, pyodide / PYODIDE, libraries / "packages.pack")
    (ready / "notices.txt").write_text(notices.text(modules, wheels), "utf-8")
    return ready


def _from_npm(scratch: Path) -> Path:
    for name in "package.json", "package-lock.json":
        shutil.copy(HERE / name, scratch)
    run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=scratch)
    return scratch / "node_modules"


def _from_pypi(scratch: Path) -> Path:
    exactly = "--require-hashes", "--only-binary=:all:", "--no-deps", "--no-compile", *WHEELS_FOR
    where = "--requirement", HERE / "requirements.txt", "--target", scratch / "wheels"
    run(sys.executable, "-m", "pip", "install", *exactly, *where)
    return scratch / "wheels"
