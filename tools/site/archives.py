"""Python for the browser: compiled, without what it never imports, and zipped."""

import gzip
import io
import shutil
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from tools.site.steps import run

COMPILER = Path(__file__).with_name("compile.mjs")
NOT_RUN = "__pycache__", "tests", "*.pyi", "*.pxd", "*.dist-info", "include", "*.a"


def pack(source: Path, unused: Iterable[str], pyodide: Path, archive: Path) -> None:
    """`unused` are patterns of paths within `source`."""
    with TemporaryDirectory() as scratch:
        copy = Path(
            shutil.copytree(source, f"{scratch}/_", ignore=shutil.ignore_patterns(*NOT_RUN))
        )
        for path in [path for pattern in unused for path in copy.glob(pattern)]:
            shutil.rmtree(path) if path.is_dir() else path.unlink()
        run("node", COMPILER, pyodide, copy)
        write(copy, (path for path in copy.rglob("*.*") if path.suffix != ".py"), archive)


def write(root: Path, files: Iterable[Path], archive: Path) -> None:
    """A ZIP that is gzipped as a whole, which is smaller, and which the browser unpacks itself.

    It has no dates, so that the same files give the same bytes, and are not downloaded again.
    """
    with ZipFile(data := io.BytesIO(), "w") as zipped:
        for path in sorted(filter(Path.is_file, files)):
            zipped.writestr(ZipInfo(path.relative_to(root).as_posix()), path.read_bytes())
    archive.write_bytes(gzip.compress(data.getvalue(), compresslevel=6, mtime=0))
