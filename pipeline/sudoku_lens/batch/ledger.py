"""Only a job's own earlier output is replaced, so a ledger remembers what each job wrote.

It lies in the user's state folder. A line has the digest of a file's content, then a digest of each
claim on it, such as "the report on book.pdf". So a file that was edited since is a stranger's.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

import platformdirs

from sudoku_lens.errors import SudokuLensError, WouldReplace, WriteFailed
from sudoku_lens.files import atomic, versions

NAMELESS = ""  # stands for an input that is no file: an argument, standard input or bytes
CLAIM_LENGTH = 16  # hexadecimal digits
SHELF_LENGTH = 2  # digits of a digest that choose its file of the ledger


@dataclass(frozen=True)
class Output:
    """A file to write. A job is an earlier one again if the two have an input in common."""

    path: Path
    role: str  # what it is to the job, such as "report"
    inputs: tuple[str, ...]  # paths of files and folders
    edition: str | None = None  # exactly what it is made from, if a later run can use that
    force: bool = False

    def check(self) -> None:
        """Refuse, before any work, to replace a file that is not the job's own."""
        is_free = self.force or not self.holds_something()
        if not is_free and self._first_claims.isdisjoint(self._claims()):
            raise WouldReplace(
                f"{self.path} is there already, and is not this job's own earlier output: "
                "choose another name."
            )

    def is_ours(self) -> bool:
        return not _claims_on(self.digest()).isdisjoint(self._claims())

    def is_same_edition(self) -> bool:
        return bool(self.edition) and _claim(self.role, self.edition) in _claims_on(self.digest())

    def was_edition(self, edition: str) -> bool:
        """Whether the file was made from exactly that, when it was checked."""
        return _claim(self.role, edition) in self._first_claims

    @cached_property
    def _first_claims(self) -> set[str]:
        return _claims_on(self.digest())

    def holds_something(self) -> bool:
        """An empty file, such as a caller's temporary one, has nothing to lose."""
        path = atomic.resolved(self.path)
        return os.path.isfile(path) and os.path.getsize(path) > 0

    def digest(self) -> str | None:
        """Of the file that is there now."""
        with suppress(SudokuLensError):
            return versions.version(atomic.resolved(self.path)).digest
        return None

    @contextmanager
    def writing(self) -> Iterator[BinaryIO]:
        """It is in the ledger before it takes its name, so a killed run can always be repeated."""
        with atomic.writing(self.path) as file:
            yield file
            if not self._may_replace():
                raise WriteFailed(f"{self.path} was changed during the run, and is left as it is.")
            file.seek(0)
            self.remember(versions.digest(file))

    def remember(self, digest: str) -> None:
        """Without a ledger the output is still written, and replacing it needs force."""
        if claims := set(self._claims()) - _claims_on(digest):
            with suppress(OSError):
                _shelf(digest).parent.mkdir(parents=True, exist_ok=True)
                with open(_shelf(digest), "ab", buffering=0) as shelf:
                    shelf.write(f"\n{digest} {' '.join(sorted(claims))}".encode())

    def _may_replace(self) -> bool:
        return self.force or not self.holds_something() or self.is_ours()

    def _claims(self) -> Iterable[str]:
        names = [*map(self._seen_from_here, self.inputs), *filter(None, [self.edition])]
        return (_claim(self.role, name) for name in names)

    def _seen_from_here(self, path: str) -> str:
        """Relative to the output, so that a job's folder may be moved or copied."""
        if path == NAMELESS:
            return path
        with suppress(ValueError):  # on Windows, no relative path leads to another drive
            return os.path.relpath(atomic.resolved(path), atomic.resolved(self.path.parent))
        return path


def _claim(role: str, name: str | None) -> str:
    return hashlib.sha256(ascii((role, name)).encode()).hexdigest()[:CLAIM_LENGTH]


def _claims_on(digest: str | None) -> set[str]:
    with suppress(OSError):
        lines = _shelf(digest).read_text("latin-1").splitlines() if digest else []
        return {claim for line in lines if line.startswith(f"{digest} ") for claim in line.split()}
    return set()


def _shelf(digest: str) -> Path:
    state = platformdirs.user_state_path("sudoku-lens", appauthor=False)
    return state / "outputs" / digest[:SHELF_LENGTH]
