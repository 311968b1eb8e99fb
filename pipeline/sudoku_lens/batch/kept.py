"""The file of `--keep`: each page's reading and corrections, under a digest of the page's content.

It is saved results, whose lines have one more field, `kept`. A run appends a line for whatever it
learns, so a kill loses nothing, and at its end folds the lines of each page into one. Both are
done under a lock. Corrections carry their time, so those of two runs merge in any order.
"""

import json
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import locket

from sudoku_lens.batch import records
from sudoku_lens.batch.records import Record
from sudoku_lens.batch.settings import Setting, apply
from sudoku_lens.desk.publish import from_page, to_page
from sudoku_lens.errors import Damaged
from sudoku_lens.files import atomic
from sudoku_lens.puzzle.results import Page
from sudoku_lens.puzzle.rules.schema import converted
from sudoku_lens.puzzle.verdict import PageResult

VERSION = 1
MOST_PLACES = (
    8  # that are remembered of a page; one in an older copy of its file is looked at again
)

Place = tuple[str, int]  # a file's digest, and the number of a page in it


@dataclass(frozen=True, kw_only=True)
class Dated(Setting):
    time: float  # in seconds since 1970


@dataclass(frozen=True)
class Clip:
    """The video that a page is from."""

    length: int  # in pages
    rules: str  # that it was watched under
    cut: str | None  # why it ended too soon


@dataclass(frozen=True, kw_only=True)
class Notes:
    """A line's field `kept`."""

    version: int = VERSION
    content: str
    places: tuple[Place, ...] = ()  # where it was seen, the latest last
    under: str | None = None  # the rules that it was read under; None if it came as a saved result
    rated_by: str | None = None  # a digest of the program that rated it
    clip: Clip | None = None
    corrections: tuple[Dated, ...] = ()

    @property
    def is_settled(self) -> bool:
        """Whether a person's work may rest on this very reading, so that no other will do."""
        return self.under is None or any(each.what != "rules" for each in self.corrections)

    def corrected(self, settings: Iterable[Setting]) -> "Notes":
        """With these corrections too. One that it has already changes nothing."""
        log = self.corrections
        for each in settings:
            now = max([time.time(), *(earlier.time + 1e-3 for earlier in log)])
            new = Dated(**asdict(replace(each, file=None, page=None)), time=now)
            if not any(replace(earlier, time=now) == new for earlier in log):
                log = _in_force([*log, new])
        return replace(self, corrections=log)

    def seen_at(self, place: Place) -> "Notes":
        places = self.places if place in self.places else (*self.places, place)
        return replace(self, places=places[-MOST_PLACES:])


class Kept:
    def __init__(self, path: Path) -> None:
        """A file that is there is read, and refused if it is anything but saved results."""
        self.path, self._real = path, atomic.resolved(path)
        self._notes: dict[str, Notes] = {}  # by content, as are the lines
        self._lines: dict[str, str] = {}
        self._at: dict[Place, str] = {}
        self._twins = Counter[tuple[str, str]]()
        self._changed = False
        self.plain: list[tuple[str, Page]] = []  # lines that `--json` printed
        self._load()
        self.at_first = frozenset(self._notes)  # the contents that it had before this run

    def _load(self) -> None:
        self._notes, self._lines, self.plain = {}, {}, []
        with records.named(self.path):
            lines = records.read(self._real, appended_to=True) if self._real.exists() else ()
            for line, record in lines:
                if isinstance(record, dict) and "kept" in record:
                    self._fold(_notes_in(record), line)
                else:
                    self.plain.append((line, Page.from_dict(record)))

    def _fold(self, notes: Notes, line: str) -> None:
        """The later line counts, but no correction is lost, nor the reading that it was made to."""
        content = notes.content
        if old := self._notes.get(content):
            log = _in_force([*old.corrections, *notes.corrections])
            if old.is_settled and not notes.is_settled:
                notes, line = old, self._lines[content]
            if log != notes.corrections:
                notes = replace(notes, corrections=log)
                line = _line(notes, reading := _reading_in(line), apply(log, reading))
        self._notes[content], self._lines[content] = notes, line
        self._at |= dict.fromkeys(notes.places, content)

    def content_at(self, place: Place) -> str | None:
        """Of a page of a file that has not changed."""
        return self._at.get(place)

    def claim(self, place: Place, content: str) -> str:
        """The name to keep a page under. Pages of one file that are alike each have their own."""
        name = self._at.get(place, "")
        while not name.startswith(content) or self._is_anothers(name, place):
            self._twins[place[0], content] += 1
            twin = self._twins[place[0], content]
            name = content + f"-{twin}" * (twin > 1)
        self._at[place] = name
        return name

    def _is_anothers(self, name: str, place: Place) -> bool:
        return any(each[0] == place[0] and each != place for each in self.notes(name).places)

    def notes(self, content: str) -> Notes:
        return self._notes.get(content) or Notes(content=content)

    def reading(self, content: str) -> PageResult | None:
        """The page as it was read, before any correction."""
        with records.named(self.path):
            return _reading_in(self._lines[content]) if content in self._lines else None

    def put(self, notes: Notes, reading: PageResult, corrected: PageResult) -> None:
        line = _line(notes, reading, corrected)
        with self._locked():
            if not records.can_be_appended_to(self._real):
                self._tidy()
            records.append(self._real, line)
        self._notes[notes.content], self._lines[notes.content] = notes, line
        self._changed = True

    def close(self) -> None:
        if self._changed:
            with self._locked():
                self._tidy()
            self._changed = False

    def _tidy(self) -> None:
        """Leave a whole line for each page, with what other runs have added meanwhile."""
        self._load()
        plain = (line for line, page in self.plain if (page.digest, page.page) not in self._at)
        records.rewrite(self._real, [*plain, *self._lines.values()])

    @contextmanager
    def _locked(self) -> Iterator[None]:
        with atomic.guarded(self.path):
            self._real.parent.mkdir(parents=True, exist_ok=True)
            with locket.lock_file(str(self._real.with_name(f".{self._real.name[:60]}.lock"))):
                yield


def _in_force(corrections: Iterable[Dated]) -> tuple[Dated, ...]:
    """In order, without those that a later one overrules."""
    log: list[Dated] = []
    for later in sorted(corrections, key=lambda each: each.time):
        log = [*(each for each in log if not later.overrules(each)), later]
    return tuple(log)


def _notes_in(record: Record) -> Notes:
    try:
        if record["kept"]["version"] != VERSION:
            raise Damaged("It was kept by a newer Sudoku Lens, and needs that.")
        return converted(record["kept"], Notes)
    except (KeyError, TypeError, ValueError) as error:
        raise Damaged(f"A line's `kept` was altered ({error}): delete that line.") from error


def _reading_in(line: str) -> PageResult:
    record = json.loads(line)
    if "read" in record["kept"]:
        record["puzzles"] = record["kept"]["read"]
    return from_page(Page.from_dict(record))


def _line(notes: Notes, reading: PageResult, corrected: PageResult) -> str:
    kept = asdict(notes)
    for correction in kept["corrections"]:
        del correction["file"], correction["page"]
    if corrected != reading:
        kept["read"] = to_page(reading).to_dict()["puzzles"]
    return json.dumps({**to_page(corrected).to_dict(), "kept": kept})
