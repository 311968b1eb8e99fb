"""A book's findings, as the page lists them and shows them in its editor. They are the report's."""

from collections import Counter
from collections.abc import Iterator

from sudoku_lens.desk.audit import rated
from sudoku_lens.desk.corrections import corrections, place_in
from sudoku_lens.desk.forms import Json, Work
from sudoku_lens.puzzle import player
from sudoku_lens.puzzle.fields import UnreadGrid
from sudoku_lens.puzzle.proof import Fault, proof
from sudoku_lens.puzzle.proof.items import Item
from sudoku_lens.puzzle.proof.review import review, worth_a_look
from sudoku_lens.puzzle.verdict import PageResult
from sudoku_lens.render import findings, reasons, terminal
from sudoku_lens.words import printable


def reviewed(work: Work) -> Json:
    book = _Book(work)
    faulty, doubtful, gridless = review(book.pages, book.proof)
    lists = {
        "findings": [book.finding(page, fault) for page, faults in faulty for fault in faults],
        "corrected": [each._asdict() | {"title": ""} for each in corrections(work, book.pages)],
        "doubtful": [
            book.entry(page, k, "Worth a look", " ".join(terminal.sentences(player.check(verdict))))
            for page in doubtful
            for k, verdict in enumerate(page.verdicts, 1)
            if worth_a_look(verdict)
        ],
        "gridless": [
            book.entry(page, None, "Looks as if it has a grid" if page.unread_grids else "")
            for page in gridless
        ],
        "pages": [
            book.entry(page, 1 if len(page.verdicts) == 1 else None)
            for page in book.pages
            if page.verdicts
        ],
    }
    return {
        "totals": str(findings.totals(book.pages, book.proof)),
        "summary": findings.summary(book.proof),
        "warnings": [reasons.SIGNED for page in book.pages if page.signed],
        **{name: list(_with_ids(entries)) for name, entries in lists.items()},
    }


def _with_ids(entries: list[Json]) -> Iterator[Json]:
    """An entry keeps its id while those of other grids come and go."""
    seen = Counter[str]()
    for entry in entries:
        kind = " ".join(str(entry.get(key)) for key in ("sheet", "position", "title", "near"))
        seen[kind] += 1
        yield entry | {"id": f"{kind} {seen[kind]}"}


class _Book:
    """Gives entries for the page's lists. There a sheet and a position count from 0."""

    def __init__(self, work: Work) -> None:
        self._work, self.pages = work, list(rated(work.pages))
        self.proof = proof(self.pages)
        self._sheets = {(page.source, page.page): k for k, page in enumerate(self.pages)}

    def entry(
        self, page: PageResult, position: int | None, title: str = "", text: str = ""
    ) -> Json:
        return {
            "sheet": None if page.error else self._sheets[page.source, page.page],
            "position": position and position - 1,
            "where": place_in(self._work, page, position),
            "title": title,
            "text": printable(text),
        }

    def finding(self, page: PageResult, fault: Fault) -> Json:
        """With the `cells` to ring, the `right` digit of each, and the grid to stand `beside` it.

        A grid that was not read has the point that it is `near`.
        """
        item, words = fault.item, (findings.TITLES[fault.code], findings.message(fault))
        unmarked: Json = {"cells": [], "right": {}, "beside": None}
        if not item:
            near = fault.cause.place if isinstance(fault.cause, UnreadGrid) else None
            return self.entry(page, None, *words) | unmarked | {"near": near}
        is_misprint = fault.misprints or fault.code == "wrong_key"
        marks = {
            "cells": fault.cells if is_misprint else [],
            "right": {each.cell: each.right for each in fault.misprints},
        }
        if item.stated:  # A key that was typed beside its puzzle has no slot, so that one opens.
            opened = self.entry(page, 1, *words) | unmarked | {"name": "The puzzle"}
            return opened | {"beside": self._beside(item, "The key beside it") | marks}
        opened = self.entry(page, fault.place.position, *words) | unmarked | marks
        if fault.is_of_key and fault.puzzle:
            return opened | {"name": "The key", "beside": self._beside(fault.puzzle, "Its puzzle")}
        if fault.puzzle:
            first = self._beside(fault.puzzle, "The first")
            return opened | {"name": "The repeat", "beside": first}
        if fault.misprints and (key := self.proof.keys.get(item)):
            return opened | {"name": "The puzzle", "beside": self._beside(key, "Its key")}
        return opened

    def _beside(self, item: Item, name: str) -> Json:
        """`givens` stand in place of those of the slot."""
        source, number, position = item.place
        return {
            "sheet": self._sheets[source, number],
            "position": 0 if item.stated else (position or 1) - 1,
            "givens": item.verdict.givens,
            "name": name,
            "cells": [],
            "right": {},
        }
