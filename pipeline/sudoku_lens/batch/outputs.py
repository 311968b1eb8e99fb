"""Where each document's output goes. Never onto an input, and never onto another's."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from sudoku_lens.batch.inputs import Document
from sudoku_lens.desk.modes import TAGS
from sudoku_lens.errors import UsageError
from sudoku_lens.files.atomic import resolved
from sudoku_lens.files.formats import ENDINGS, SAVED_AS, format_of

AS_PDF = "PDF", "VIDEO"  # the kinds whose marked copy is a PDF
BOOKS = "PDF", "CBZ"
STANDARD_INPUT = 0
MARKED = "marked"  # the role of a picture or book with marks drawn on it


def assign(
    documents: list[Document], command: str, place: str | None, walkthrough: bool = False
) -> list[Document]:
    """The documents with their outputs. `place` is the file or folder that was asked for."""
    alone = len(documents) == 1 and not documents[0].folder
    folder = Path(place or ("" if alone else "solved"))
    named = bool(place and not place.endswith(("/", os.sep)) and not folder.is_dir())
    if named and not alone and folder.suffix:
        raise UsageError(f"{place} names one output for several inputs: end a folder with a /.")
    inputs = _identities(protected(documents))
    taken: set[str] = set()
    assigned = []
    for document in documents:
        output = None
        if document.kind == "TEXT" and named and alone and folder.suffix and not document.error:
            output = _named(document, folder)
        elif document.kind != "TEXT" and not document.error:
            if named and alone:
                as_lesson = command == "hint" and format_of(folder) == "PDF"
                output = folder if as_lesson else _named(document, folder)
            else:
                output = _free_name(document, folder, TAGS[command], inputs, taken)
        is_pdf = output is not None and format_of(output) == "PDF"
        lesson = is_pdf and document.kind != "TEXT" and (walkthrough or document.kind not in AS_PDF)
        assigned.append(replace(document, output=output, lesson=lesson))
    return assigned


def protected(documents: list[Document]) -> list[str | int]:
    """Their files. Standard input may be a file too."""
    paths: list[str | int] = [document.path for document in documents if document.path]
    return paths + [STANDARD_INPUT] * any(document.source == "-" for document in documents)


def refuse_overwriting(inputs: Iterable[str | int], outputs: Iterable[Path]) -> None:
    taken, seen = _identities(inputs), set()
    for output in outputs:
        if _identities([output]) & taken:
            raise UsageError(
                f"{output} is an input, and is never overwritten: choose another name."
            )
        if resolved(output) in seen:
            raise UsageError(f"{output} is named for two outputs: choose another name for one.")
        seen.add(resolved(output))


def _named(document: Document, path: Path) -> Path:
    kinds = [document.kind] if document.is_book else [kind for kind in ENDINGS if kind not in BOOKS]
    if document.kind == "TEXT":
        kinds = ["PDF", "TIFF"] if len(document.pages) > 1 else [*kinds, "PDF"]
    if document.kind == "VIDEO":
        kinds = ["PDF"]
    if format_of(path) not in kinds:
        endings = ", ".join(ENDINGS[kind][0] for kind in kinds)
        raise UsageError(f"The output {path} must end in {endings}, or in a / for a folder.")
    return path


def _free_name(
    document: Document, folder: Path, tag: str, inputs: set[tuple[int, int]], taken: set[str]
) -> Path:
    name, endings = document.name, ENDINGS[SAVED_AS.get(document.kind, document.kind)]
    ending = name.suffix if name.suffix.lower() in endings else endings[0]
    stem = os.fsdecode(os.fsencode(name.stem)[:200])  # leaves room in a name of 255 bytes
    paths = (folder / name.parent / f"{stem}{f'-{n}' * (n > 1)}.{tag}{ending}" for n in count(1))
    path = next(
        p for p in paths if str(p).casefold() not in taken and not _identities([p]) & inputs
    )
    taken.add(str(path).casefold())
    return path


def is_among(path: Path, others: Iterable[str | int | Path]) -> bool:
    """Whether it is one of these files, present or to come."""
    others = list(others)
    spelt = {resolved(other) for other in others if not isinstance(other, int)}
    return resolved(path) in spelt or bool(_identities([path]) & _identities(others))


def _identities(paths: Iterable[str | int | Path]) -> set[tuple[int, int]]:
    """The files behind these paths or descriptors, however they are spelt or linked."""
    found = set()
    for path in paths:
        with suppress(OSError, ValueError):
            status = os.stat(path if isinstance(path, int) else resolved(path))
            found.add((status.st_dev, status.st_ino))
    return found
