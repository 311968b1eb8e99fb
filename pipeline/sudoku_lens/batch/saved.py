"""Saved JSON results, standing in for reading again."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain

from sudoku_lens.batch import belonging, records
from sudoku_lens.batch.inputs import Document
from sudoku_lens.desk.publish import from_page
from sudoku_lens.errors import UsageError
from sudoku_lens.puzzle.correct import correct
from sudoku_lens.puzzle.results import Page
from sudoku_lens.puzzle.rules.choice import Choice
from sudoku_lens.puzzle.verdict import PageResult

Pages = dict[int, Page]  # by number


class Saved:
    """The pages of every file of them. Of two for the same page, the later counts."""

    def __init__(self, paths: Iterable[str] = (), pages: Iterable[Page] = ()) -> None:
        self.sources: dict[str, None] = {}  # in order, each once
        self._by_place_and_content: dict[tuple[str, str | None], Pages] = defaultdict(dict)
        self._by_content: dict[str | None, Pages] = defaultdict(dict)
        self._by_place: dict[str, Pages] = defaultdict(dict)
        self._places_by_name: dict[str, set[str]] = defaultdict(set)
        for page in chain(*map(_pages_in, paths), pages):
            self._add(page)

    def _add(self, page: Page) -> None:
        if not page.source:
            return
        place = os.path.abspath(page.source)
        if place not in self._by_place:
            self.sources[page.source] = None
        self._places_by_name[os.path.basename(place)].add(place)
        by_place = self._by_place[place]
        if page.page and not page.error:
            by_place[page.page] = page
            self._by_content[page.digest][page.page] = page
            self._by_place_and_content[place, page.digest][page.page] = page

    def pages_of(
        self, document: Document, digest: str | None, choice: Choice
    ) -> dict[int, PageResult]:
        """Those that may stand in for a document's. The rest are to be read."""
        kept = {
            number: replace(unrated(from_page(page)), source=document.source, output=None)
            for number, page in self._matching(document, digest).items()
            if _is_usable(page, digest, choice)
        }
        if document.typed:
            kept = belonging.of_typed(kept, document, digest, choice)
        return kept

    def may_be_of(self, document: Document, digest: str | None) -> bool:
        """Whether any are of this very content, or of this place with no digest to gainsay it."""
        by_place = self._by_place.get(os.path.abspath(document.source), {}).values()
        is_of_content = bool(digest and self._by_content.get(digest))
        return is_of_content or any(not page.digest for page in by_place)

    def _matching(self, document: Document, digest: str | None) -> Pages:
        """By its content; or else by its place, or by its name if the command ran elsewhere."""
        place = os.path.abspath(document.source)
        namesakes = self._places_by_name.get(document.name.name, set())
        if place not in self._by_place and len(namesakes) == 1:
            [place] = namesakes
        by_place = self._by_place.get(place)
        by_content = self._by_content.get(digest, {}) if digest else {}
        if by_place is None and not by_content:
            raise UsageError(f"The saved results hold nothing for {document.source}.")
        if by_content:  # of two files that are alike, each has its own corrections
            return by_content | self._by_place_and_content.get((place, digest), {})
        return by_place or {}


def revived(page: PageResult) -> PageResult:
    """Solutions are worked out anew: the file may have been edited, or come from `check`."""
    verdicts = (
        replace(correct(each, {}, {}), difficulty=each.difficulty) if each.answered else each
        for each in page.verdicts
    )
    return replace(page, verdicts=tuple(verdicts))


def unrated(page: PageResult) -> PageResult:
    verdicts = (replace(v, difficulty=None) if v.difficulty else v for v in page.verdicts)
    return replace(page, verdicts=tuple(verdicts))


def _is_usable(page: Page, digest: str | None, choice: Choice) -> bool:
    """Not if it has other rules than those chosen, or nothing that could tie it to the file."""
    as_chosen = all(choice.over(puzzle.rules) == puzzle.rules for puzzle in page.puzzles)
    return as_chosen and bool(page.puzzles or page.digest == digest)


def _pages_in(path: str) -> Iterator[Page]:
    with records.named(path):
        yield from (Page.from_dict(record) for _, record in records.read(path))
