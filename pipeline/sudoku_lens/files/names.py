"""The names of files in a folder or an archive."""

import os
import re
from contextlib import suppress

_LITTER = re.compile(r"\._.*|\.DS_Store|__MACOSX|@eaDir|Thumbs\.db|desktop\.ini")
_ESCAPED = re.compile(r"([^\\]|\\[\\ntrxuU])*")


def is_litter(name: str) -> bool:
    """Whether a file is one that systems leave in every folder."""
    return bool(_LITTER.fullmatch(name))


def natural(name: str) -> list[str | int]:
    """A key that sorts page2 before page10."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if k % 2 else part for k, part in enumerate(parts)]


def escaped(name: str) -> str:
    """A name that holds a line break or the like, in a form that can be printed and pasted."""
    return name if name.isprintable() else name.encode("unicode_escape").decode()


def unescaped(name: str) -> str:
    """The reverse of `escaped`, if a file has that name and none has this one."""
    with suppress(UnicodeError):
        if _ESCAPED.fullmatch(name) and not os.path.lexists(name):
            meant = name.encode().decode("unicode_escape")
            return meant if os.path.lexists(meant) else name
    return name
