"""What goes on a printable sheet, and where. Lengths are in points, from the top left."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple
from unicodedata import normalize

from sudoku_lens.errors import UsageError
from sudoku_lens.puzzle.proof import Proof
from sudoku_lens.puzzle.proof.items import Item
from sudoku_lens.puzzle.rules import CLASSIC, Rules
from sudoku_lens.words import listed

PAPERS = {"a4": (595, 842), "letter": (612, 792), "a5": (420, 595), "6x9": (432, 648)}
ARRANGEMENTS = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # columns and rows
SECTIONS = "puzzles", "answers"
USUAL = {"puzzles": 4, "answers": 6}  # on a page, at most

MARGIN = 0.085  # of the paper's width
HEAD, FOOT = 26, 24  # within the margins
ABOVE, GAP = 30, 22  # over a grid, for its caption; and between two side by side
LARGEST_CELL = 60
# The smallest cell, without sums and with them:
TO_READ = 12.0, 18.0
TO_WRITE_IN = 22.0, 30.0


@dataclass(frozen=True, kw_only=True)
class Design:
    paper: str = "a4"
    per_page: int | None = None  # None: as many as suit the kind of puzzle
    title: str = ""
    only: str | None = None

    @staticmethod
    def of(paper: object, per_page: object, title: object, only: object) -> "Design":
        """From what a person gave."""
        paper = str(paper).lower()
        for name, value, choices in (
            ("The paper is", paper, [*PAPERS]),
            ("The number on a page is", per_page, [*ARRANGEMENTS]),
            ("A sheet may have only", only, [*SECTIONS]),
        ):
            if value is not None and value not in choices:
                raise UsageError(f"{name} {listed([*map(str, choices)], 'or')}, not {value!r}.")
        if not isinstance(title, str):
            raise UsageError(f"A title is text, and {type(title).__name__} was given.")
        words = " ".join(normalize("NFC", title).split())
        return Design(paper=paper, per_page=per_page, title=words, only=only)  # type: ignore[arg-type]

    @property
    def size(self) -> tuple[int, int]:
        return PAPERS[self.paper]

    @property
    def margin(self) -> float:
        return round(MARGIN * self.size[0])


class Entry(NamedTuple):
    item: Item
    caption: str


class Placed(NamedTuple):
    entry: Entry
    corner: tuple[float, float]
    pitch: float


class Leaf(NamedTuple):
    section: str
    grids: list[Placed]


class Contents(NamedTuple):
    fit: list[Item]
    unfit: dict[str, list[Item]]  # by their status, or as "duplicate"


def contents(proof: Proof) -> Contents:
    """A puzzle is fit to print if it has exactly one solution, and is no repeat."""
    repeats = {fault.item for fault in proof.faults if fault.code == "duplicate"}
    by_kind: dict[str, list[Item]] = defaultdict(list)
    for item in proof.puzzles:
        status = item.verdict.status
        by_kind["duplicate" if status == "solved" and item in repeats else status].append(item)
    return Contents(by_kind.pop("solved", []), dict(by_kind))


def leaves(puzzles: Sequence[Item], design: Design) -> Iterator[Leaf]:
    entries = list(_captioned(puzzles))
    for section in [design.only] if design.only else SECTIONS:
        page: list[Entry] = []
        room = max(ARRANGEMENTS)
        for entry in entries:
            own = most_on_a_page(entry.item.verdict.rules, design, section)
            if len(page) >= min(room, own):
                yield Leaf(section, list(_placed(page, room, design)))
                page, room = [], own
            page.append(entry)
            room = min(room, own)
        yield Leaf(section, list(_placed(page, room, design)))


def most_on_a_page(rules: Rules, design: Design, section: str) -> int:
    """Fewer than were asked for, where the puzzle would be too small to read."""
    is_roomy = section == "puzzles" and not design.per_page
    least = (TO_WRITE_IN if is_roomy else TO_READ)[bool(rules.cages)]
    allowed = (each for each in ARRANGEMENTS if each <= (design.per_page or USUAL[section]))
    fitting = (each for each in allowed if _side(each, design) / rules.layout.rows >= least)
    return max(fitting, default=1)


def _captioned(puzzles: Sequence[Item]) -> Iterator[Entry]:
    """By the book's own numbers. A puzzle with none is numbered on from the highest of them."""
    own = [item.verdict.number for item in puzzles]
    spare = max((int(number) for number in own if number), default=0)
    # Where the book counts again from the start, its numbers alone would not lead to the answers.
    part_of = _parts(own) if max(Counter(filter(None, own)).values(), default=0) > 1 else None
    for index, item in enumerate(puzzles):
        verdict = item.verdict
        spare += not verdict.number
        about = [f"part {_letters(part_of[index])}"] if part_of else []
        about += [] if verdict.rules == CLASSIC else [verdict.rules.kind]
        about += [verdict.difficulty.label] if verdict.difficulty else []
        words = ", ".join(about)
        yield Entry(item, f"No. {verdict.number or spare}   {words[:1].upper()}{words[1:]}".strip())


def _parts(numbers: Sequence[str | None]) -> list[int]:
    """For each, how often the numbers have started again before it."""
    parts, part, last = [], 0, -1
    for number in numbers:
        if number:
            part, last = part + (int(number) <= last), int(number)
        parts.append(part)
    return parts


def _letters(index: int) -> str:
    """A, B and so on to Z, then AA."""
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _slot(room: int, design: Design) -> tuple[float, float]:
    """The width and height that a grid and its caption have, on a page with room for so many."""
    (width, height), (columns, rows) = design.size, ARRANGEMENTS[room]
    across = (width - 2 * design.margin - (columns - 1) * GAP) / columns
    return across, (height - 2 * design.margin - HEAD - FOOT) / rows


def _side(room: int, design: Design) -> float:
    across, down = _slot(room, design)
    return min(across, down - ABOVE)


def _placed(entries: list[Entry], room: int, design: Design) -> Iterator[Placed]:
    across, down = _slot(room, design)
    for index, entry in enumerate(entries):
        row, column = divmod(index, ARRANGEMENTS[room][0])
        cells = entry.item.verdict.rules.layout.rows
        pitch = min(_side(room, design) / cells, LARGEST_CELL)
        left = design.margin + column * (across + GAP) + (across - pitch * cells) / 2
        spare = down - ABOVE - _side(room, design)
        yield Placed(entry, (left, design.margin + HEAD + row * down + ABOVE + spare / 3), pitch)
