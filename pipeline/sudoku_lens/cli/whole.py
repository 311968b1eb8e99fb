"""What is made from all of a run's pages: an audit, a sheet, an export and a report."""

import argparse
import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from sudoku_lens.batch import books
from sudoku_lens.batch.inputs import Document
from sudoku_lens.batch.ledger import Output
from sudoku_lens.batch.remedies import Job
from sudoku_lens.batch.shelf import Shelf
from sudoku_lens.cli.streams import Results, say
from sudoku_lens.desk.audit import to_audits
from sudoku_lens.errors import WriteFailed
from sudoku_lens.files import export
from sudoku_lens.puzzle.proof import Proof, proof
from sudoku_lens.render import findings, places
from sudoku_lens.render.sheet import Design, contents, most_on_a_page
from sudoku_lens.words import count

UNFIT_TO_PRINT = {
    "unsure": "not read surely",
    "unsolvable": "with no solution",
    "multiple": "with several solutions",
    "duplicate": "repeating an earlier one",
}
LEFT_OUT = {
    "unsure": "not read surely",
    "rules": "other than classic 9x9, which --json has",
    "size": "other than 9x9, which --json has",
}


class Whole:
    """Gathers the pages, and says what it wrote from them and which earlier files it spared."""

    def __init__(
        self, args: argparse.Namespace, documents: list[Document], outputs: list[Output], job: Job
    ) -> None:
        self._args, self._documents, self._outputs, self._job = args, documents, outputs, job
        self._press = None
        if args.sheet:
            design = Design.of(args.paper or "a4", args.per_page, args.title or "", args.only)
            self._press = books.press(design)
        self.shelf = Shelf()
        self.written: list[Path] = []
        self.spared: list[Path] = []

    def conclude(self) -> int:
        """Gives the exit status. An output that cannot be written costs only itself."""
        args, auditing = self._args, self._args.command == "audit"
        found = proof(self.shelf if auditing or args.report or args.sheet else ())
        if auditing:
            self._print(found)
        status = int(auditing and bool(found.faults))
        writers: dict[str, Callable[[Proof, BinaryIO], Counter[str]]] = {
            "export": self._export,
            "report": self._report,
            "sheet": self._sheet,
        }
        for output in self._outputs:
            if not self.shelf.has_grids and output.holds_something():
                self.spared.append(output.path)
                continue
            if output.role == "sheet" and not self._say_what_is_unfit(found, output.path):
                status = max(status, 1)
                continue
            try:
                with output.writing() as file:
                    left_out = writers[output.role](found, file)
            except WriteFailed as error:
                say(f"sudoku-lens: {error}")
                status = error.exit_status
                continue
            self.written.append(output.path)
            for why, number in left_out.items():
                say(f"{output.path} leaves out {count(number, 'puzzle')} {LEFT_OUT[why]}.")
        return status

    def _print(self, found: Proof) -> None:
        inputs: dict[str | None, str] = {d.source: d.folder or d.source for d in self._documents}
        results = Results(go_on_without_reader=bool(self._outputs))
        audits = (json.dumps(audit.to_dict()) for audit in to_audits(found, inputs))
        for line in audits if self._args.json else findings.lines(found):
            results.print(line)

    def _export(self, found: Proof, file: BinaryIO) -> Counter[str]:
        if self._args.command != "audit":
            return export.write(self.shelf, file, self._args.export.suffix)
        export.write_audit(found, file)
        return Counter()

    def _report(self, found: Proof, file: BinaryIO) -> Counter[str]:
        from sudoku_lens.batch.reporting import write_report

        files: dict[str | None, str] = {d.source: d.path for d in self._documents}
        write_report(self.shelf, file, files, found, self._args.timeout, self._job)
        return Counter()

    def _sheet(self, found: Proof, file: BinaryIO) -> Counter[str]:
        assert self._press
        design, fit = self._press.design, contents(found).fit
        self._press.write(fit, file)
        rooms = (most_on_a_page(item.verdict.rules, design, "puzzles") for item in fit)
        if design.per_page and (large := sum(room < design.per_page for room in rooms)):
            say(f"To be legible, {count(large, 'puzzle')} had more room than --per-page gives.")
        return Counter()

    def _say_what_is_unfit(self, found: Proof, path: Path) -> bool:
        """Whether any puzzle is left for the sheet."""
        fit, unfit = contents(found)
        for why, items in unfit.items():
            say(f"{path} leaves out {count(len(items), 'puzzle')} {UNFIT_TO_PRINT[why]}:")
            for item in items:
                say(f"  {places.where(*item.place, item.line, item.verdict.number)}")
        if not fit:
            say(f"No puzzle is fit to print, so {path} is not written.")
        return bool(fit)
