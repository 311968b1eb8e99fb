"""A book's audit: its puzzles rated, and its findings in their public form."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from sudoku_lens import deadline
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.player import with_difficulty
from sudoku_lens.puzzle.proof import Fault, Proof
from sudoku_lens.puzzle.proof.items import Item
from sudoku_lens.puzzle.proof.results import Audit, AuditedPuzzle, Finding, KeyPlace, WrongDigit
from sudoku_lens.puzzle.verdict import PageResult
from sudoku_lens.render.findings import message


def rated(pages: Iterable[PageResult]) -> Iterator[PageResult]:
    """Pages that no run has rated. One that takes too long stays unrated."""
    for page in pages:
        with deadline.limited(deadline.USUAL_SECONDS):
            verdicts = tuple(map(with_difficulty, page.verdicts))
        yield replace(page, verdicts=verdicts)


def to_audits(proof: Proof, books: Mapping[str | None, str | None]) -> list[Audit]:
    """One for each book. `books` names the one that each source belongs to."""
    puzzles: dict[str | None, list[AuditedPuzzle]] = {book: [] for book in books.values()}
    findings: dict[str | None, list[Finding]] = {book: [] for book in books.values()}
    for item in proof.puzzles:
        puzzles[books[item.place.source]].append(_puzzle(item, proof.keys.get(item)))
    for fault in proof.faults:
        findings[books[fault.place.source]].append(_finding(fault))
    return [Audit(book, tuple(puzzles[book]), tuple(findings[book])) for book in puzzles]


def _puzzle(item: Item, key: Item | None) -> AuditedPuzzle:
    place = KeyPlace(*key.place) if key else None
    verdict = item.verdict
    return AuditedPuzzle(*item.place, verdict.status, verdict.difficulty, place, verdict.number)


def _finding(fault: Fault) -> Finding:
    if not fault.item:
        return Finding(fault.code, *fault.place, (), message(fault), None, ())
    layout = fault.item.verdict.rules.layout
    digits = tuple(
        WrongDigit(
            layout.name(each.cell),
            None if each.printed == grid.BLANK else grid.value(each.printed),
            grid.value(each.right),
        )
        for each in fault.misprints
    )
    cells = layout.names(fault.cells)
    return Finding(fault.code, *fault.place, cells, message(fault), fault.number, digits)
