"""Typed puzzles, in the forms people keep them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import BinaryIO

from sudoku_lens.errors import BadPuzzle, TooLarge
from sudoku_lens.grid import EMPTY
from sudoku_lens.load.files import decode

MAX_BYTES = 64 * 2**20
FORMS = "a puzzle is 81 cells, or nine rows of nine, with . or 0 for an empty cell"

_BLANKS = str.maketrans(dict.fromkeys("0-*_?xX\u00b7\u2013\u2014", "."))
_WHOLE = re.compile(r"(?<![\w.*-])[0-9.*_xX?-]{81}(?![\w.*-])")
_LAYOUT = re.compile(r"""[\s|!:"'\[\](){}\u2500-\u257f\u200b\ufeff]""")
_COMMENT = re.compile(r"(#|//|%).*")
_ASSIGNMENT = re.compile(
    r"""^[^=:]*[A-Za-z][^=:]*[=:][\sA-Za-z.(\[\]]*?(?=[\[{(]+\s*[-\d"'.N]|\t)"""
)
_RULE = re.compile(r"[-+=*.~_]*[+=~][-+=*.~_]*|[*.]?[-*_.]{10,}|[-.*]*-{3}[-.*]{7,}")
_DATE = re.compile(r"\d{4}[-.]\d\d[-.]\d\d|\d\d?[-.]\d\d?[-.]\d{4}")


@dataclass(frozen=True)
class Typed:
    line: int
    givens: str = EMPTY
    entries: str = EMPTY
    error: BadPuzzle | None = None


@dataclass(frozen=True)
class _Row:
    line: int
    cells: str
    filler: bool  # only dashes or commas: either an empty row or a rule


def read(file: BinaryIO) -> str:
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise TooLarge(f"The text is over the limit of {MAX_BYTES // 2**20} MB: split it.")
    return decode(data)


def parse_one(text: str) -> Typed:
    found = list(parse(text))
    if len(found) != 1:
        raise BadPuzzle(f"Expected one puzzle and found {len(found)}: {FORMS}.")
    if found[0].error:
        raise found[0].error
    return found[0]


def parse(text: str) -> Iterator[Typed]:
    """Every puzzle in a text. A bad one comes with its error and does not spoil the next."""
    text = unicodedata.normalize("NFKC", text)
    puzzle, *state = re.split(r"(?im)^\[State\]", text, maxsplit=1)  # a SadMan game in progress
    found = _puzzles(puzzle)
    for played in _puzzles(state[0] if state else ""):
        for typed in found:
            pairs = zip(typed.givens, played.givens, strict=True)
            yield replace(typed, entries="".join(e if g == "." else "." for g, e in pairs))
    yield from found


def _puzzles(text: str) -> Iterator[Typed]:
    rows: list[_Row] = []
    paragraph = 0
    for number, line in enumerate(_unwrap(text).splitlines(), 1):
        whole = _WHOLE.search(_COMMENT.sub("", line))
        if whole and not re.search("[1-9.0]", whole[0]):
            continue  # a long rule
        cells = whole[0].translate(_BLANKS) if whole else _cells(line)
        if cells is None or len(cells) > 40 or (not line.strip(" ") and paragraph > 6):
            yield from _assemble(rows)
            rows, paragraph = [], 0
        if cells is not None and len(cells) > 40:
            size = 81 if len(cells) % 81 == 0 else len(cells)
            for start in range(0, len(cells), size):
                yield _checked(number, cells[start : start + size], 81, number)
        elif cells:
            size = 9 if len(cells) == 27 else len(cells)
            filler = not re.search(r"[\d.]", line)
            rows += [_Row(number, cells[k : k + size], filler) for k in range(0, len(cells), size)]
            paragraph += 1
        elif not line.strip():
            paragraph = 0
    yield from _assemble(rows)


def _unwrap(text: str) -> str:
    """Put each innermost list on one line, as an indenting JSON writer does not."""

    def join(match: re.Match[str]) -> str:
        breaks = match[0].count("\n")
        return (
            " ".join(match[0].split()) + "\n" * breaks
            if match[0].count(",") in (8, 9, 80)
            else match[0]
        )

    return re.sub(r"\[[-\d\s,.\"'nulNoe]{17,2000}\]", join, text)


def _cells(line: str) -> str | None:
    """A line's cells; none for a rule or a comment, and None for a title."""
    line = _ASSIGNMENT.sub("", _COMMENT.sub("", line))
    line = re.sub(r"\b(None|null|nan|NaN|NA|NULL)\b", "0", line)
    bare = _LAYOUT.sub("", line)
    if _RULE.fullmatch(bare) or (len(bare) < 7 and line.count("\t") < 8):
        return ""
    fields: list[str] = []
    delimiter = max(",;\t", key=line.count)
    if line.count(delimiter) >= 7:
        if re.search(r"[\[{(]", line):
            line = re.sub(r"(?<=[\]})])[\s,;]*$", "", line)
        fields = [_LAYOUT.sub("", field) for field in line.split(delimiter)]
        while len(fields) not in (9, 81) and len(fields) > 9 and not fields[-1]:
            fields.pop()
        if len(fields) == 10 and not fields[0]:
            fields.pop(0)
        bare = "".join(re.sub(r"^(\d)[.,]0+$", r"\1", field) or "." for field in fields)
    else:
        bare = re.sub("[,;]", "", bare)
    cells = bare.translate(_BLANKS)
    strange = len(re.sub("[1-9.]", "", cells))
    if len(fields) == 9 and sum(bool(re.fullmatch(r"\d?", field)) for field in fields) == 8:
        strange = 0  # one dirty cell does not make a row a title
    return None if strange > max(1, len(cells) // 10) or _DATE.fullmatch(bare) else cells


def _assemble(rows: list[_Row]) -> Iterator[Typed]:
    if len(rows) % 9:
        rows = _without_filler(rows)
    if len(rows) < 3:
        return  # a number or two in a title
    if len(rows) % 9:
        problem = f"Line {rows[0].line} starts a puzzle of {len(rows)} rows: {FORMS}."
        yield Typed(rows[0].line, error=BadPuzzle(problem))
        return
    for start in range(0, len(rows), 9):
        first = rows[start].line
        nine = [_checked(first, row.cells, 9, row.line) for row in rows[start : start + 9]]
        whole = Typed(first, "".join(row.givens for row in nine))
        yield next((row for row in nine if row.error), whole)


def _without_filler(rows: list[_Row]) -> list[_Row]:
    """Too many rows: drop the rules or spacer rows, if only one way to do so leaves a grid."""
    content = [k for k, row in enumerate(rows) if not row.filler]
    trimmed = rows[content[0] : content[-1] + 1] if content else []
    if len(trimmed) == 11 and trimmed[3].filler and trimmed[7].filler:
        return trimmed[:3] + trimmed[4:7] + trimmed[8:]
    for candidate in (trimmed, [rows[k] for k in content]):
        if len(candidate) % 9 == 0:
            return candidate
    return rows if len(content) > 2 else []


def _checked(first: int, cells: str, count: int, line: int) -> Typed:
    if strange := re.search("[^1-9.]", cells):
        return Typed(first, error=BadPuzzle(f"Line {line} has {strange[0]!r} in a cell: {FORMS}."))
    if len(cells) != count:
        return Typed(first, error=BadPuzzle(f"Line {line} has {len(cells)} cells: {FORMS}."))
    return Typed(first, cells)
