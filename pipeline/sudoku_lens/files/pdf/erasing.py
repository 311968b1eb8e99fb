"""Take a corrected digit out of a page's text, so that a search or a copy finds only the new one.

PDFium knows where each glyph lies, and qpdf edits. So in a scratch copy every glyph is shown by an
operator of its own, marked with its number, and PDFium says which of those lie in the cells.
"""

import io
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Name, Operator, String

from sudoku_lens.files.pdf import reading
from sudoku_lens.files.pdf.placing import Box, copied

SHOWING = "Tj", "TJ", "'", '"'
MARKING = "BMC", "BDC", "EMC"
DEEPEST = 8  # forms within forms
MOST_FORMS = 2000  # that one page draws
MOST_LAYERS = 4  # PDFium shows only one of the glyphs that are printed over each other.

Step = tuple[Any, Operator] | pikepdf.ContentStreamInstruction | pikepdf.ContentStreamInlineImage


def erase(pdf: pikepdf.Pdf, page: pikepdf.Page, boxes: list[Box]) -> None:
    """Remove the letters and digits whose middles are in these boxes. All else stays in place."""
    # Viewers pass over an operator with the wrong operands. A page that has one keeps its text.
    with suppress(IndexError, TypeError, ValueError):
        for _ in range(MOST_LAYERS):
            if not (widths := _glyphs_in(page, boxes)):
                return
            _Editor(pdf, widths).edit_page(page)


def _glyphs_in(page: pikepdf.Page, boxes: list[Box]) -> dict[int, float]:
    with pikepdf.new() as scratch:
        scratch.pages.append(page)
        if not _Editor(scratch, None).edit_page(scratch.pages[0]):
            return {}
        scratch.save(copy := io.BytesIO(), compress_streams=False)
    return reading.marked_glyphs(copy, boxes)


@dataclass(frozen=True)
class _Type:
    code_length: int = 1  # bytes
    size: float = 1
    spacing: float = 0


class _Editor:
    """Numbers a page's glyphs. It removes those that `widths` has, or without any marks all."""

    def __init__(self, pdf: pikepdf.Pdf, widths: Mapping[int, float] | None) -> None:
        self._pdf, self._widths = pdf, widths
        self._glyphs, self._forms, self._edits = count(), count(), 0

    def edit_page(self, page: pikepdf.Page) -> bool:
        if edited := self._edited(page, page.obj.get("/Resources"), _Type(), DEEPEST):
            content, page.obj.Resources = edited
            page.obj.Contents = self._pdf.make_stream(content)
        return bool(edited)

    def _edited(
        self, owner: pikepdf.Page | pikepdf.Object, resources: Any, type_: _Type, depth: int
    ) -> tuple[bytes, Dictionary] | None:
        """New content and resources, if anything changes. Other pages may share the old ones."""
        resources = copied(resources)
        resources.XObject = copied(resources.get("/XObject"))
        steps, saved, edits_before = list[Step](), list[_Type](), self._edits
        for step in pikepdf.parse_content_stream(owner):
            operator, new = str(step.operator), None
            if operator == "q":
                saved.append(type_)
            elif operator == "Q" and saved:
                type_ = saved.pop()
            elif operator == "Do" and depth:
                new = self._form(step.operands[0], resources, type_, depth - 1)
            elif operator in MARKING and self._widths is None:
                new = []
            type_ = _changed(type_, operator, step.operands, resources)
            if operator in SHOWING:
                new = self._shown(operator, list(step.operands), type_)
            steps += [step] if new is None else new
        if self._edits == edits_before:
            return None
        return pikepdf.unparse_content_stream(steps), resources

    def _form(
        self, name: Any, resources: Dictionary, type_: _Type, depth: int
    ) -> list[Step] | None:
        form, number = resources.XObject.get(name), next(self._forms)
        if not isinstance(form, pikepdf.Stream) or form.get("/Subtype") != Name.Form:
            return None
        own = form.get("/Resources", resources)
        if number > MOST_FORMS or not (edited := self._edited(form, own, type_, depth)):
            return None
        kept = {k: v for k, v in form.items() if k not in ("/Filter", "/DecodeParms", "/Length")}
        copy = self._pdf.make_stream(edited[0], kept | {"/Resources": edited[1]})
        resources.XObject[fresh := Name(f"{name}Edited{number}")] = copy
        return [([fresh], Operator("Do"))]

    def _shown(self, operator: str, operands: list[Any], type_: _Type) -> list[Step] | None:
        steps: list[Step] = []
        if operator == '"':
            steps += [(operands[:1], Operator("Tw")), (operands[1:2], Operator("Tc"))]
        if operator in ("'", '"'):
            steps.append(([], Operator("T*")))
        edits_before, run = self._edits, list[Any]()
        for piece in _pieces(operands[-1], type_.code_length):
            if not isinstance(piece, String):
                run.append(piece)
                continue
            number = next(self._glyphs)
            if self._widths is None:
                steps.append(([Name.Span, Dictionary(MCID=number)], Operator("BDC")))
                steps += [([Array([*run, piece])], Operator("TJ")), ([], Operator("EMC"))]
                run, self._edits = [], self._edits + 1
            elif number in self._widths:
                run.append(-1000 * (self._widths[number] + type_.spacing / (type_.size or 1)))
                self._edits += 1
            else:
                run.append(piece)
        return [*steps, ([Array(run)], Operator("TJ"))] if self._edits > edits_before else None


def _changed(type_: _Type, operator: str, operands: Any, resources: Dictionary) -> _Type:
    if operator == "Tf":
        font = copied(copied(resources.get("/Font")).get(operands[0]))
        code_length = 2 if font.get("/Subtype") == Name.Type0 else 1
        return replace(type_, code_length=code_length, size=float(operands[1]))
    if operator in ("Tc", '"'):
        return replace(type_, spacing=float(operands[operator == '"']))
    return type_


def _pieces(shown: Any, code_length: int) -> Iterator[Any]:
    """A string for each glyph, among the numbers that move them."""
    for part in shown.as_list() if isinstance(shown, Array) else [shown]:
        if isinstance(part, String):
            codes = bytes(part)
            yield from (
                String(codes[k : k + code_length]) for k in range(0, len(codes), code_length)
            )
        else:
            yield part
