"""What a person says of one puzzle: its givens, entries, sums or rules, or that it is read rightly.

Each is written after its place, which is `FILE:p12:2:` in full.
"""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, Self

from sudoku_lens.batch.inputs import Document
from sudoku_lens.errors import BadPuzzle, UsageError
from sudoku_lens.files.names import escaped, unescaped
from sudoku_lens.puzzle.correct import correct, under
from sudoku_lens.puzzle.judge import judge
from sudoku_lens.puzzle.rules.choice import AUTO, Choice
from sudoku_lens.puzzle.rules.layout import CELL_NAME
from sudoku_lens.puzzle.verdict import PageResult, Verdict

What = Literal["givens", "entries", "sums", "accept", "rules"]

CHANGES: tuple[What, ...] = "givens", "entries", "sums"
CLEARING = ".", "0"
# A file's name may hold anything, so it is whatever the rest of the place leaves over.
PAGE = r"(?:(?P<file>.+?):)??\s*(?:p(?P<page>\d{1,9})\s*:)?\s*"
POSITION = r"(?P<position>[1-9]\d{0,3})\s*"
CHANGE = (
    rf"{PAGE}(?:{POSITION}:)?\s*(?P<cell>{CELL_NAME.pattern})\s*=\s*"
    r"(?P<symbol>[.?]|[0-9a-z]{1,3})\s*"
)
FORMS: dict[What, tuple[str, str]] = {  # each with the refusal of anything else
    **dict.fromkeys(
        CHANGES, (CHANGE, "Cannot set {!r}: write r3c4=7, 2:r3c4=., p12:2:r3c4=7 or a.jpg:r3c4=7.")
    ),
    "accept": (
        PAGE + POSITION,
        "Cannot accept {!r}: write 1, p3:4 for puzzle 4 on page 3, or a.jpg:1.",
    ),
    "rules": (
        rf"{PAGE}{POSITION}:(?P<symbol>[^:]*)",
        "Cannot use the rules {!r}: write diagonal, 1:diagonal, p3:4:diagonal or a.jpg:1:diagonal.",
    ),
}


@dataclass(frozen=True, kw_only=True)
class Setting:
    file: str | None = None
    page: int | None = None
    position: int = 1
    what: What
    cell: str = ""
    symbol: str = ""  # or the kinds of rules

    @classmethod
    def parse(cls, text: str, what: What) -> Self:
        form, refusal = FORMS[what]
        if not (match := re.fullmatch(form, text, re.I | re.S)):
            raise UsageError(refusal.format(text))
        parts = match.groupdict("")
        symbol = parts.get("symbol", "").lower()
        return cls(
            file=parts["file"] or None,
            page=int(parts["page"]) if parts["page"] else None,
            position=int(parts["position"] or 1),
            what=what,
            cell=parts.get("cell", "").lower(),
            symbol=str(Choice.parse(symbol)) if what == "rules" else symbol,
        )

    def overrules(self, earlier: "Setting") -> bool:
        """Of two on one page. A cell holds a given or an entry, and never both."""
        if (self.position, self.cell) != (earlier.position, earlier.cell):
            return False
        other_role = {self.what, earlier.what} == {"givens", "entries"}
        return self.what == earlier.what or (other_role and self.symbol not in CLEARING)


def parse_all(texts: Iterable[Iterable[str]]) -> list[Setting]:
    """From those of the givens, the entries, the sums and the puzzles to accept, in that order."""
    kinds: tuple[What, ...] = *CHANGES, "accept"
    pairs = zip(kinds, texts, strict=True)
    return [Setting.parse(text, what) for what, some in pairs for text in some]


def parse_rules(texts: Iterable[str]) -> tuple[Choice, list[Setting]]:
    """The rules of the whole run, and those of single puzzles."""
    choice, own = AUTO, []
    for text in texts:
        if ":" in text:
            own.append(Setting.parse(text, "rules"))
        else:
            choice = Choice.parse(text)
    return choice, own


def placed(settings: Sequence[Setting], documents: list[Document]) -> tuple[Setting, ...]:
    """Each with its source and its page. One that names no page to be read is refused."""
    by_name = _by_name(documents) if settings else {}
    found = []
    for setting in settings:
        document = _document(setting, documents, by_name)
        pages = document.pages
        if document.error:
            continue
        if setting.page is None and len(pages) != 1:
            lead = f"{setting.file}:" if setting.file else ""
            raise UsageError(
                f"This input has several pages: write {lead}{_example(setting, pages)}"
            )
        if setting.page is not None and setting.page not in pages:
            raise UsageError(f"A correction names page {setting.page}, which is not being read.")
        found.append(replace(setting, file=document.source, page=setting.page or pages[0]))
    return tuple(found)


def _by_name(documents: list[Document]) -> dict[str, dict[str, Document]]:
    """A file is named by any path to it, or by its name within its folder."""
    by_name: dict[str, dict[str, Document]] = defaultdict(dict)
    for document in documents:
        source = document.source
        for name in source, escaped(source), str(document.name), os.path.realpath(source):
            by_name[name][source] = document
    return by_name


def _document(
    setting: Setting, documents: list[Document], by_name: dict[str, dict[str, Document]]
) -> Document:
    if setting.file is None:
        if len(documents) > 1:
            example = f"{documents[0].source}:{_example(setting, ())}"
            raise UsageError(f"A correction that names no file takes one input: write {example}")
        return documents[0]
    name = unescaped(setting.file)
    exact = by_name.get(name, {}).get(name)
    named = by_name.get(os.path.realpath(name)) or by_name.get(os.path.normpath(name), {})
    if not exact and len(named) != 1:
        how_many = "more than one" if named else "none"
        raise UsageError(f"A correction names {name}, which is {how_many} of the files to be read.")
    return exact or next(iter(named.values()))


def _example(setting: Setting, pages: Sequence[int]) -> str:
    rest = f":{setting.cell}=..." if setting.cell else f":{setting.symbol}" * bool(setting.symbol)
    return f"{f'p{pages[0]}:' if pages else ''}{setting.position}{rest}"


def own_rules(settings: Iterable[Setting]) -> dict[int, Choice]:
    """By position."""
    return {each.position: Choice.parse(each.symbol) for each in settings if each.what == "rules"}


def read_under(
    read: Callable[[Choice], PageResult], choice: Choice, settings: Sequence[Setting]
) -> PageResult:
    """The rules help to settle a picture, so a puzzle with rules of its own is read under them."""
    page, own = read(choice), own_rules(settings)
    verdicts = list(page.verdicts)
    for other in set(own.values()) - {choice}:
        try:
            again = read(other).verdicts
        except BadPuzzle:  # Another puzzle of the page has a size that cannot have these rules.
            continue
        for position, verdict in enumerate(again if len(again) == len(verdicts) else (), 1):
            if own.get(position) == other:
                verdicts[position - 1] = verdict
    return replace(page, verdicts=tuple(verdicts))


def apply(settings: Sequence[Setting], page: PageResult, choice: Choice = AUTO) -> PageResult:
    """`choice` is for the puzzles without rules of their own, if they were not read under it."""
    if page.error or (not settings and choice == AUTO):
        return page
    for setting in settings:
        check_position(setting.position, page)
    verdicts = (
        _applied([each for each in settings if each.position == position], verdict, choice)
        for position, verdict in enumerate(page.verdicts, 1)
    )
    return replace(page, verdicts=tuple(verdicts))


def check_position(position: int, page: PageResult) -> None:
    if position > len(page.verdicts):
        where = f"page {page.page} of {page.source}" if page.source else "the page"
        raise UsageError(f"There is no puzzle {position}: {where} has {len(page.verdicts)}.")


def _applied(settings: list[Setting], verdict: Verdict, choice: Choice) -> Verdict:
    if any(each.what != "rules" for each in settings):
        givens, entries, sums = (
            {each.cell: each.symbol for each in settings if each.what == what} for what in CHANGES
        )
        verdict = correct(verdict, givens, entries, sums)
    own = next(iter(own_rules(settings).values()), None)
    try:
        verdict = under(verdict, own or choice)
    except BadPuzzle as error:
        raise (UsageError(str(error)) if own else error) from None
    return judge(verdict) if any(each.what == "accept" for each in settings) else verdict
