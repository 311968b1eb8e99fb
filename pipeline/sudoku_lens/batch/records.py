"""Files with a page's result on each line: saved results, the kept file and the journal."""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sudoku_lens.errors import Damaged, SudokuLensError
from sudoku_lens.files import atomic
from sudoku_lens.files.opening import decode, open_file

Record = dict[str, Any]

START = '{"schema": '  # of a page's line


def read(path: str | Path, appended_to: bool = False) -> Iterator[tuple[str, Record]]:
    """Each line and its object. If the file is `appended_to`, a stop may have cut off its end."""
    with open_file(path) as file:
        data = file.read()
    # Ours are ASCII, but a shell may have saved them in another encoding.
    text = data.decode() if data.isascii() and b"\0" not in data[:2] else decode(data)
    lines = text.split("\n")
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                yield line.strip(), json.loads(line)
        except (ValueError, RecursionError) as error:
            is_ours = START.startswith(line[: len(START)])
            if not (appended_to and is_ours and number == len(lines)):
                raise Damaged(f"Line {number} is not JSON: use what was printed.") from error


@contextmanager
def named(path: str | Path) -> Iterator[None]:
    """Errors within say which file they are of."""
    try:
        yield
    except SudokuLensError as error:
        raise type(error)(f"{path}: {error}") from error


def can_be_appended_to(path: Path) -> bool:
    """Whether it is there, in our own encoding, with its last line whole."""
    if not path.is_file() or not path.stat().st_size:
        return False
    with atomic.guarded(path), open(path, "rb") as file:
        start = file.read(2)
        file.seek(-1, os.SEEK_END)
        return start + file.read() == b'{"\n'


def append(path: Path, line: str) -> None:
    with atomic.guarded(path), open(atomic.resolved(path), "ab") as file:
        file.write(f"{line}\n".encode())


def rewrite(path: Path, lines: Iterable[str]) -> None:
    with atomic.writing(path) as file:
        file.writelines(f"{line}\n".encode() for line in lines)


def digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()


def program() -> str:
    """A digest of the models and the code round them: a change to either may change a result."""
    package = Path(__file__).parents[1]
    files = sorted([*package.rglob("*.py"), *package.rglob("*.onnx")])
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
