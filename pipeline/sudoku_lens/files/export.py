"""The puzzles of a run as a list for other programs. Each means the same when we read it back."""

import csv
import io
import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import astuple
from typing import BinaryIO

from sudoku_lens.puzzle.proof import Proof
from sudoku_lens.puzzle.rules import CLASSIC
from sudoku_lens.puzzle.verdict import PageResult, Verdict
from sudoku_lens.words import printable

COLUMNS = "source page position status givens solution"
AUDIT_COLUMNS = (
    "source page position kind status score label hardest key_source key_page key_position "
    "findings givens solution"
)

Row = tuple[Sequence[object], Verdict]


def write(pages: Iterable[PageResult], file: BinaryIO, ending: str) -> Counter[str]:
    """Counts those that the kind of file leaves out for their "rules" or "size", or as "unsure"."""
    return {".sdm": _sdm, ".csv": _csv, ".jsonl": _jsonl}[ending.lower()](pages, file)


def write_audit(proof: Proof, file: BinaryIO) -> None:
    """A row a puzzle. A key's findings stand with its puzzle."""
    codes, rows = defaultdict(list), list[Row]()
    for fault in proof.faults:
        for item in fault.item, *fault.run:
            codes[item].append(fault.code)
    for item in proof.puzzles:
        verdict, key = item.verdict, proof.keys.get(item)
        rating = astuple(verdict.difficulty) if verdict.difficulty else ("",) * 3
        found = " ".join(codes[item] + (codes[key] if key else []))
        row = *item.place, verdict.rules.kind, verdict.status, *rating
        row += (*(key.place if key else ("",) * 3), found, verdict.givens, verdict.solution)
        rows.append((row, verdict))
    _table(AUDIT_COLUMNS, rows, file)


def _sdm(pages: Iterable[PageResult], file: BinaryIO) -> Counter[str]:
    """The givens of the classic puzzles that were read surely."""
    left_out: Counter[str] = Counter()
    for verdict in (verdict for page in pages for verdict in page.verdicts):
        if verdict.rules != CLASSIC:
            left_out["rules"] += 1
        elif verdict.status == "unsure":
            left_out["unsure"] += 1
        elif verdict.status != "complete":
            file.write(f"{verdict.givens}\n".encode())
    return left_out


def _jsonl(pages: Iterable[PageResult], file: BinaryIO) -> Counter[str]:
    """The puzzles of every kind that were read surely, as they would be typed."""
    left_out: Counter[str] = Counter()
    for page in pages:
        for position, verdict in enumerate(page.verdicts, 1):
            if verdict.status == "unsure":
                left_out["unsure"] += 1
            elif not verdict.is_full:
                place = {"source": page.source, "page": page.page, "position": position}
                puzzle = {"givens": verdict.givens, "rules": verdict.rules.to_dict()}
                file.write(f"{json.dumps(puzzle | place | {'number': verdict.number})}\n".encode())
    return left_out


def _csv(pages: Iterable[PageResult], file: BinaryIO) -> Counter[str]:
    """Every grid of the classic layout."""
    left_out, rows = Counter[str](), list[Row]()
    for page in pages:
        for position, verdict in enumerate(page.verdicts, 1):
            if verdict.rules.layout != CLASSIC.layout:
                left_out["size"] += 1
                continue
            row = page.source, page.page, position, verdict.status, verdict.givens, verdict.solution
            rows.append((row, verdict))
    _table(COLUMNS, rows, file)
    return left_out


def _table(columns: str, rows: list[Row], file: BinaryIO) -> None:
    """With a column of numbers and a last one of rules, if any puzzle has its own."""
    any_number = any(verdict.number for _, verdict in rows)
    any_variant = any(verdict.rules != CLASSIC for _, verdict in rows)
    text = io.TextIOWrapper(file, "utf-8", newline="")
    table = csv.writer(text)
    table.writerow(columns.split() + ["number"] * any_number + ["rules"] * any_variant)
    for values, verdict in rows:
        cells = [_as_text(printable(v)) if isinstance(v, str) else v for v in values]
        rules = "" if verdict.rules == CLASSIC else json.dumps(verdict.rules.to_dict())
        table.writerow(cells + [verdict.number] * any_number + [rules] * any_variant)
    text.detach()


def _as_text(value: str) -> str:
    """A spreadsheet would run a formula, and round 81 digits to 15: a leading ' stops both."""
    return f"'{value}" if re.match(r"\s*[=+@-]|\d*\.?\d+\.?$", value) else value
