"""What a run prints, and the exit status that follows from it."""

import argparse
import json
import os
import sys
from contextlib import AbstractContextManager, nullcontext
from itertools import islice

from sudoku_lens.batch import remedies
from sudoku_lens.batch.run import Run
from sudoku_lens.batch.saved import unrated
from sudoku_lens.cli.streams import Results, is_terminal, say, wants_colour
from sudoku_lens.desk.publish import to_page
from sudoku_lens.errors import OutOfTime
from sudoku_lens.puzzle.solve.search import OutOfBudget, solutions
from sudoku_lens.puzzle.verdict import PageResult, Verdict
from sudoku_lens.render import places, reasons, terminal
from sudoku_lens.words import count, listed

NO_GRID = "No sudoku found: get the whole grid in the picture, sharp and evenly lit."
MAX_LISTED = 3  # files named one by one


class Console:
    def __init__(self, args: argparse.Namespace, run: Run, job: remedies.Job) -> None:
        self.args, self.run, self._job = args, run, job
        self.status = 0
        self.totals = terminal.Totals()
        self._documents = {document.source: document for document in run.documents}
        self._found: set[str | None] = set()  # sources that gave a grid or an error
        self._colour = wants_colour()
        writes = args.export or args.report or args.sheet or any(d.output for d in run.documents)
        self._results = Results(go_on_without_reader=bool(writes))
        self._bar = None
        if (
            run.total > 1
            and is_terminal(sys.stderr)
            and any(d.kind != "TEXT" for d in run.documents)
        ):
            from tqdm import tqdm

            self._bar = tqdm(total=run.total, unit="page", leave=False, smoothing=0.05)

    def show(self, page: PageResult) -> None:
        document = self._documents[page.source or ""]
        paged = document.length > 1
        # A book's answers are in its output; only what needs a person is printed.
        many = (paged or document.folder) and document.kind != "TEXT"
        in_bulk = page.output and many and self.args.command == "solve"
        self.totals.add(page)
        if page.error or page.verdicts:
            self._found.add(page.source)
        with self._above_bar():
            for line in (*page.log, *reasons.warnings(page)):
                say(f"{places.briefly(page, paged)}: {line}")
            auditing = self.args.command == "audit"  # which speaks once it has seen every page
            if self.args.json and not auditing:
                self._results.print(json.dumps(to_page(self._as_asked(page)).to_dict()))
            for position, verdict in enumerate(() if auditing else page.verdicts, 1):
                if self.args.chosen not in (None, position):
                    continue
                trouble = not verdict.answered or (
                    verdict.mistakes and self.args.command == "check"
                )
                if self.args.all:
                    trouble = not self._all_solutions(verdict, places.briefly(page, paged))
                elif not self.args.json and self.args.command == "rate":
                    self._results.print(terminal.rating(page, position, paged))
                elif not self.args.json and (trouble or not in_bulk):
                    self._results.print(self._described(page, position, paged))
                self.status = max(self.status, bool(trouble))
            if page.error:
                tip = " To wait longer, use --timeout." * (page.error.code == OutOfTime.code)
                say(f"{places.briefly(page, paged)}: {page.error.message}{tip}")
                self.status = 3
        if self._bar is not None:
            self._bar.update()

    def _as_asked(self, page: PageResult) -> PageResult:
        """Without the difficulties that only a report or a sheet wanted."""
        return unrated(page) if self.run.options.rated else page

    def _described(self, page: PageResult, position: int, paged: bool) -> str:
        alone = self.run.total == len(page.verdicts) == 1
        advice = remedies.lines(self._job, page, position, paged, alone)
        return "\n".join([terminal.describe(page, position, paged, self._colour), *advice, ""])

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def summarise(self) -> None:
        for argument, sources in self._inputs().items():
            if not sources & self._found:
                say(f"{argument}: {NO_GRID}")
                self.status = max(self.status, 1)
        passed_over = {d.folder: d.passed_over for d in self.run.documents if d.passed_over}
        for folder, paths in passed_over.items():
            names = [os.path.relpath(path, folder) for path in paths[:MAX_LISTED]]
            names += [f"{len(paths) - MAX_LISTED} more"] * (len(paths) > MAX_LISTED)
            say(f"{folder}: Passed over {count(len(paths), 'file')}: {listed(names)}.")
        written = self.run.written
        if len(written) > MAX_LISTED:
            say(f"Wrote {len(written)} files under {os.path.commonpath(written) or '.'}{os.sep}")
        for path in written if len(written) <= MAX_LISTED else ():
            say(f"Wrote {path}")
        if self.run.total > 1 and (self.args.command != "audit" or self.run.resumed):
            resumed = f" Resumed with {self.run.resumed} done." if self.run.resumed else ""
            say(f"{self.totals}.{resumed}")
        if keeper := self.run.keeper:
            fresh = self.totals.pages - keeper.recalled
            corrected = f" Corrections hold on {count(keeper.corrected, 'page')}."
            had = f"{self.args.keep} had {keeper.recalled} already"
            say(f"Read {count(fresh, 'page')}; {had}.{corrected * bool(keeper.corrected)}")

    def _inputs(self) -> dict[str, set[str]]:
        """Each argument's sources: a folder is one input, however many files it has."""
        inputs: dict[str, set[str]] = {}
        for document in self.run.documents:
            if document.pages:
                inputs.setdefault(document.folder or document.source, set()).add(document.source)
        return inputs

    def _all_solutions(self, verdict: Verdict, place: str) -> bool:
        unread = verdict.status == "unsure" and (verdict.unsettled or verdict.lattice)
        if verdict.status == "unsolvable" or unread:
            say(f"{place}: {reasons.reason(verdict)}")
            return False
        try:
            for solution in islice(solutions(verdict.rules, verdict.givens), self.args.limit):
                if not self._results.print(solution):
                    break
        except OutOfBudget as error:
            say(f"{place}: {error}")
            return False
        return True

    def _above_bar(self) -> AbstractContextManager[object]:
        return nullcontext() if self._bar is None else self._bar.external_write_mode()
