"""A puzzle as text to copy, and as the end of a link to the page. Neither holds the entries."""

import base64
import json
import re
import zlib
from urllib.parse import unquote

from sudoku_lens.desk.forms import Json
from sudoku_lens.errors import BadPuzzle
from sudoku_lens.puzzle.rules import CLASSIC
from sudoku_lens.puzzle.rules.description import layout_of
from sudoku_lens.puzzle.verdict import Verdict

PACKED, PLAIN = "#p=", "#puzzle="  # A plain link holds typed text.
CUT_OFF = "This link is cut off or damaged: copy the whole of it again."
MOST_UNPACKED = 100_000  # bytes
_DAMAGE = AttributeError, LookupError, RecursionError, TypeError, ValueError, zlib.error
_LINK = re.compile(rf"\s*\S*?(?P<form>{PACKED}|{PLAIN})(?P<code>.*)", re.DOTALL)


def as_text(verdict: Verdict) -> str:
    if verdict.rules == CLASSIC and verdict.status != "unsure":
        return verdict.givens
    return json.dumps(_typed(verdict))


def packed(verdict: Verdict) -> str:
    """Cages are most of a killer's text, so here each is only its sum and its cells' numbers."""
    typed, usual = _typed(verdict), CLASSIC.to_dict()
    rules = {name: value for name, value in typed["rules"].items() if value != usual[name]}
    rules.pop("kind", None)
    rules["cages"] = [[cage.total, *cage.cells] for cage in verdict.rules.cages]
    text = json.dumps(typed | {"rules": rules}, separators=(",", ":"))
    return PACKED + base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unlinked(text: str) -> str:
    """The typed puzzle that a link to the page holds. Any other text comes back as it is."""
    if not (link := _LINK.match(text)):
        return text
    code = "".join(link["code"].split())  # Mail may have wrapped it.
    try:
        return _unpacked(code) if link["form"] == PACKED else _unquoted(code)
    except _DAMAGE as error:
        raise BadPuzzle(CUT_OFF) from error


def _typed(verdict: Verdict) -> Json:
    """A reading that is unsure says so, and is still unsure when it is pasted."""
    typed: Json = {"givens": verdict.givens, "rules": verdict.rules.to_dict()}
    if verdict.status == "unsure":
        typed |= {"status": "unsure", "doubtful": verdict.rules.layout.names(verdict.unsettled)}
    return typed


def _unpacked(code: str) -> str:
    inflater = zlib.decompressobj()
    text = inflater.decompress(base64.urlsafe_b64decode(code + "=="), MOST_UNPACKED)
    if not inflater.eof:
        raise ValueError("its checksum is missing")
    typed = json.loads(text)
    rules = {"size": CLASSIC.size} | typed["rules"]
    names = layout_of(rules["size"], rules.get("layout") == "samurai").names
    rules["cages"] = [{"sum": total, "cells": names(cells)} for total, *cells in rules["cages"]]
    return json.dumps(typed | {"rules": rules})


def _unquoted(code: str) -> str:
    if (text := unquote(code)).startswith("{"):
        json.loads(text)
    return text
