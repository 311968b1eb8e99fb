"""Text that a person typed or pasted into the page."""

from sudoku_lens.desk import links
from sudoku_lens.desk.audit import rated
from sudoku_lens.desk.forms import Json, Typing, kept_page
from sudoku_lens.errors import BadPuzzle
from sudoku_lens.files import text
from sudoku_lens.files.text.finds import AS_JSON
from sudoku_lens.files.text.typed import KEEP_AS_TEXT
from sudoku_lens.puzzle.judge import judge_typed
from sudoku_lens.puzzle.rules.choice import AUTO
from sudoku_lens.puzzle.typed import Typed
from sudoku_lens.puzzle.verdict import PageResult, failed

ROWS = "type 9 rows of 9 cells, with a dot or 0 for each empty cell"
BY_THE_MENU = "type its digits alone, then choose More, Correct the rules"
# The readers' advice is for someone who writes a file. This is what the page says in its place.
ADVICE = {
    text.FORMS: ROWS,
    AS_JSON: BY_THE_MENU,
    "type it as JSON": BY_THE_MENU,
    KEEP_AS_TEXT: "put them back",
}


def opened(asked: Typing) -> Json:
    """A sheet for each puzzle. Several are a book, whose faulty ones are among its findings."""
    found = list(text.parse(links.unlinked(asked.text)))
    if not found:
        cause = "What you typed holds no puzzle" if asked.text.strip() else "Nothing is typed"
        raise BadPuzzle(f"{cause}: {ROWS}.")
    if len(found) == 1 and found[0].error:
        raise _reworded(found[0].error)
    pages = [page_of(typed, number) for number, typed in enumerate(found, 1)]
    return {"sheets": [kept_page(page, 0) for page in (rated(pages) if pages[1:] else pages)]}


def page_of(typed: Typed, number: int) -> PageResult:
    if typed.error:
        return failed(None, number, _reworded(typed.error), typed.line)
    return PageResult(page=number, line=typed.line, verdicts=(judge_typed(typed, AUTO),))


def _reworded(error: BadPuzzle) -> BadPuzzle:
    message = str(error)
    for for_a_file, for_the_page in ADVICE.items():
        message = message.replace(for_a_file, for_the_page)
    return BadPuzzle(message)
