"""What the words beside some digits say of them."""

import re
from collections.abc import Iterator

from sudoku_lens.puzzle.fields import Cue

# fmt: off
ANNOUNCING = [
    "no", "nr", "n", "num", "number", "puzzle", "sudoku", "grid", "game", "problem", "solution",
    "answer", "key", "grille", "r[aä]tsel", "l[oö]sung", "puzzel", "oplossing", "soluci[oó]n",
]
GRADES = [
    "easy", "medium", "hard", "expert", "evil", "mild", "gentle", "moderate", "tough", "difficult",
    "fiendish", "diabolical", "extreme", "beginner", "killer", "challenge",
]
OF_OTHER_THINGS = [
    "pages?", "p", "pp", "pg", "seite", "p[aá]gina", "vol", "volume", "book", "issue", "set",
    "difficulty", "level", "niveau", "nivel", "score", "rating", "clues", "givens", "time",
    "puzzles", "solutions", "answers",
]
UNITS = ["clues", "givens", "min", "mins", "minutes", "stars?", "puzzles", "points"]
# fmt: on
MOST_DIGITS = 7

_ANNOUNCED = re.compile(rf"(\b({'|'.join(ANNOUNCING + GRADES)})[ .:°º-]*|# *)$")
_AFTER_A_NUMBER = re.compile(rf"\W*$|[.):] | *(/|of) *\d|\W+({'|'.join(GRADES)})\b")
_OTHER_BEFORE = re.compile(rf"(\b({'|'.join(OF_OTHER_THINGS)})( no)?[ .:#]*|© *|\d *(to|of) *)$")
_OTHER_AFTER = re.compile(rf" *({'|'.join(UNITS)})\b")
# Dates, times, sizes such as 9x9, and ranges after a plural.
_NO_NUMBERS = re.compile(
    r"\d+([./-])\d+\1\d+|\d+:\d\d|\d+ ?[x\u00d7] ?\d+|(?<=s )\d+ *[-\u2013] *\d+"
)


def digits_in(line: str) -> Iterator[tuple[re.Match[str], Cue]]:
    """Each run of digits in a line of small letters, unless its words show it to be no number."""
    text = _NO_NUMBERS.sub(lambda found: "x" * len(found[0]), line)
    for found in re.finditer("[0-9]+", text):
        before, after = text[: found.start()], text[found.end() :]
        if len(found[0]) > MOST_DIGITS or _OTHER_BEFORE.search(before) or _OTHER_AFTER.match(after):
            continue
        if _ANNOUNCED.search(before):
            yield found, "word"
        elif not re.search(r"\w", before) and _AFTER_A_NUMBER.match(after):
            yield found, "alone"
        else:
            yield found, "none"
