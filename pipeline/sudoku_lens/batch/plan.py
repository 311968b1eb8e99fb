"""From documents and options to a task for each page."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from sudoku_lens import deadline
from sudoku_lens.batch.inputs import Document
from sudoku_lens.batch.kept import Kept
from sudoku_lens.batch.saved import Saved
from sudoku_lens.batch.settings import Setting
from sudoku_lens.batch.task import Task
from sudoku_lens.desk.modes import Command
from sudoku_lens.errors import SudokuLensError
from sudoku_lens.files import versions
from sudoku_lens.puzzle.rules.choice import AUTO, Choice
from sudoku_lens.puzzle.verdict import PageResult


@dataclass(frozen=True)
class Options:
    command: Command = "solve"
    ocr: str = "builtin"
    rules: Choice = AUTO
    settings: tuple[Setting, ...] = ()
    saved: Saved | None = None
    kept: Kept | None = None
    chosen: int | None = None  # the one puzzle of each page that is given a hint
    rated: bool = False  # an audit, a report or a sheet needs each puzzle's difficulty
    videos: bool = False  # take them; the whole of each is watched before the first page comes
    force: bool = False  # replace files that are not the job's own
    jobs: int | None = None  # None: all cores; 0: no worker processes
    scheduler: str | None = None
    timeout: float = deadline.USUAL_SECONDS
    verbose: bool = False


def tasks(documents: list[Document], options: Options) -> Iterator[Task]:
    """The settings of the options must be `placed`."""
    settings = defaultdict(list)
    for setting in options.settings:
        settings[setting.file, setting.page].append(setting)
    # A kept file may have begun as the output of `--json`.
    adopted = Saved(pages=(page for _, page in options.kept.plain) if options.kept else ())
    in_book = bool(len(documents) > 1 or options.rated or options.kept)
    for document in documents:
        if document.error:
            continue
        version = version_of(document)
        digest, known = version.digest if version else None, dict[int, PageResult]()
        if adopted.sources and adopted.may_be_of(document, digest):
            known |= adopted.pages_of(document, digest, AUTO)
        if options.saved is not None:
            known |= options.saved.pages_of(document, digest, options.rules)
        if document.filmed:  # A saved page counts only if it is of the same moment.
            known = {
                number: saved if (saved := known.get(number)) and _is_of(saved, page) else page
                for number, page in enumerate(document.filmed, 1)
            }
        for page in document.pages:
            yield Task(
                source=document.source,
                path=document.path,
                kind=document.kind,
                page=page,
                version=version,
                command=options.command,
                in_book=in_book or document.kind == "PDF" or document.length > 1,
                ocr=options.ocr,
                rules=options.rules,
                settings=tuple(settings.get((document.source, page), ())),
                chosen=options.chosen,
                typed=document.typed[page - 1] if document.typed else None,
                known=known.get(page),
                picture=None if document.one_output else document.output,
                keep_empty=bool(document.folder),
                rated=options.rated,
                timeout=options.timeout,
                verbose=options.verbose,
            )


def _is_of(saved: PageResult, filmed: PageResult) -> bool:
    return (saved.digest, saved.time) == (filmed.digest, filmed.time)


def version_of(document: Document) -> versions.Version | None:
    with suppress(SudokuLensError):  # an argument has no file, and a page reports a lost one
        return versions.version(document.path)
    return None
