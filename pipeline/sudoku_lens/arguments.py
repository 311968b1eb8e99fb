"""What callers pass to the Python API, checked and put in the form that `batch` takes."""

import io
import operator
import os
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from sudoku_lens.errors import UsageError
from sudoku_lens.files import atomic, versions

StrPath = str | os.PathLike[str]
File = StrPath | bytes  # a path, or a file's content


@dataclass
class Sources:
    paths: list[str] = field(default_factory=list)
    nameless: set[str] = field(default_factory=set)  # those that came as bytes

    def name(self, source: str | None) -> str | None:
        return None if source in self.nameless else source


@contextmanager
def on_disk(given: File | Iterable[File]) -> Iterator[Sources]:
    """Workers open files by path, so bytes lie in a temporary folder meanwhile."""
    alone = isinstance(given, str | bytes | bytearray) or not isinstance(given, Iterable)
    sources = Sources()
    with ExitStack() as stack:
        for file in [given] if alone else given:  # type: ignore[union-attr]
            if isinstance(file, bytes | bytearray):
                spool = Path(stack.enter_context(tempfile.TemporaryDirectory()), "bytes")
                with atomic.guarded(spool):
                    spool.write_bytes(file)
                sources.paths.append(str(spool))
                sources.nameless.add(str(spool))
            else:
                sources.paths.append(_spelt(file))
        yield sources


def digest(source: object) -> str | None:
    """Of a file or its bytes. An image in memory has none."""
    if isinstance(source, bytes):
        return versions.digest(io.BytesIO(source))
    return versions.version(source).digest if isinstance(source, str | os.PathLike) else None


def path(name: object) -> Path:
    return Path(_spelt(name))


def _spelt(name: object) -> str:
    if not isinstance(name, str | os.PathLike):
        raise UsageError(f"Expected a path, and was given {type(name).__name__}.")
    return os.fsdecode(name)


def pages(wanted: str | int | Iterable[int] | None) -> str | None:
    """As `batch` takes them: "3-10,14"."""
    if wanted is None or isinstance(wanted, str):
        return wanted
    return ",".join(map(str, wanted)) if isinstance(wanted, Iterable) else str(wanted)


def texts(given: object) -> list[str]:
    """One or several."""
    return list(map(str, given if isinstance(given, list | tuple | set | Iterator) else [given]))


def changes(given: object) -> list[str]:
    """As the command line has them: "r3c4=7"."""
    if not isinstance(given, Mapping | None):
        raise UsageError('Corrections are a mapping, such as {"p2:1:r3c4": 7}.')
    return [f"{place}={symbol}" for place, symbol in (given or {}).items()]


def jobs(number: int | None) -> int | None:
    if number is not None and (not hasattr(number, "__index__") or operator.index(number) < 0):
        raise UsageError("jobs must be a whole number, 0 or more.")
    return number
