"""What is made from all of a run's pages: an audit, a sheet, an export and a report."""

import argparse
import json
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from sudoku_lens.batch.inputs import Document
from sudoku_lens.batch.ledger import Output
from sudoku_lens.batch.remedies import Job
from sudoku_lens.batch.shelf import Shelf
from sudoku_lens.cli.streams import Results, say
from sudoku_lens.desk.audit import to_audits
from sudoku_lens.errors import WriteFailed
from sudoku_lens.files import export
from sudoku_lens.puzzle.proof import Proof, proof
from sudoku_lens.render import findings
from sudoku_lens.words import count

UNFIT_TO_PRINT = "unsure", "unsolvable"
LEFT_OUT = {
    "unsure": "not read surely",
    "unsolvable": "with no solution",
    "rules": "other than classic 9x9, which --json has",
    "size": "other than 9x9, which --json has",
}


class Whole:
    """Gathers the pages, and says what it wrote from them and which earlier files it spared."""

    def __init__(
        self, args: argparse.Namespace, documents: list[Document], outputs: list[Output], job: Job
    ) -> None:
        self._args, self._documents, self._outputs, self._job = args, documents, outputs, job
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

        places: dict[str | None, str] = {d.source: d.path for d in self._documents}
        write_report(self.shelf, file, places, found, self._args.timeout, self._job)
        return Counter()

    def _sheet(self, found: Proof, file: BinaryIO) -> Counter[str]:
        from sudoku_lens.files.pdf import sheet

        statuses = Counter[str](item.verdict.status for item in found.puzzles)
        sheet.write([p for p in found.puzzles if p.verdict.status not in UNFIT_TO_PRINT], file)
        return Counter({status: statuses[status] for status in UNFIT_TO_PRINT if statuses[status]})
