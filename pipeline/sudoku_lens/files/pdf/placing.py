"""Put a form of marks on a PDF page so that it shows: in place, and above all that is there."""

from contextlib import suppress
from itertools import count
from typing import Any

import pikepdf
from pikepdf import Dictionary, Name

from sudoku_lens.files.pdf.pen import Matrix, make_form

LETTER = [0.0, 0.0, 612.0, 792.0]  # what viewers take for a page that states no size
CLOSERS = {"q": "Q", "BT": "ET", "BMC": "EMC", "BDC": "EMC"}
INVISIBLE = "/Link", "/Popup"  # kinds of annotation that cover nothing
PRINTED_AND_READ_ONLY = 4 + 64  # an annotation's flags
AREAS = "/SudokuLensAreas"  # in a form of marks, the boxes of its grids
ERASED = "/SudokuLensErased"  # and of the cells whose text it replaces

Box = list[float]  # left, bottom, right, top


def shown_box(pdf_page: pikepdf.Page) -> Box:
    """What viewers show. They pass over a CropBox that leaves nothing."""
    media = _box(pdf_page.obj.get("/MediaBox")) or LETTER
    return _overlap(media, _box(pdf_page.obj.get("/CropBox")) or media) or media


def from_display(pdf_page: pikepdf.Page) -> Matrix:
    """From points right and down of the displayed page's corner, to the page's own space."""
    left, bottom, right, top = shown_box(pdf_page)
    return [
        (1, 0, 0, -1, left, top),
        (0, 1, 1, 0, left, bottom),
        (-1, 0, 0, 1, right, bottom),
        (0, -1, -1, 0, right, top),
    ][int(pdf_page.obj.get("/Rotate", 0)) // 90 % 4]


def forms_of(pdf_page: pikepdf.Page) -> Dictionary:
    """A copy of its dictionary of XObjects, which pages may share."""
    return copied(copied(pdf_page.obj.get("/Resources")).get("/XObject"))


def name_for_marks(pdf_page: pikepdf.Page) -> str:
    forms = forms_of(pdf_page)
    return next(name for n in count() if (name := f"/SudokuLens{n}") not in forms)


def copied(dictionary: object) -> Dictionary:
    """Anything that is no dictionary counts as an empty one."""
    return Dictionary(dictionary) if isinstance(dictionary, Dictionary) else Dictionary()  # type: ignore[arg-type]


def place(pdf: pikepdf.Pdf, pdf_page: pikepdf.Page, form: pikepdf.Object) -> None:
    """The marks join the page's content, and are repeated over whatever covers their areas."""
    name, forms = name_for_marks(pdf_page), forms_of(pdf_page)
    forms[name] = form
    pdf_page.obj.Resources = copied(pdf_page.obj.get("/Resources"))
    pdf_page.obj.Resources.XObject = forms
    closers = _balanced(pdf, pdf_page)
    pdf_page.contents_add(b"q\n", prepend=True)
    pdf_page.contents_add(f"\n{closers} Q {name} Do\n".encode())

    areas, covered = boxes_in(form.get(AREAS, [form.BBox])), False
    for note in pdf_page.obj.get("/Annots", ()):
        box = _box(note.get("/Rect")) if isinstance(note, Dictionary) else None
        if box and any(_overlap(box, area) for area in areas):
            if note.get("/Subtype") == Name.Widget:
                _over_field(pdf, note, box, form)
            else:
                covered |= note.get("/Subtype") not in INVISIBLE
    if covered:
        stamp = Dictionary(
            Type=Name.Annot, Subtype=Name.Stamp, Rect=form.BBox, AP=Dictionary(N=form)
        )
        stamp.F, stamp.Contents = PRINTED_AND_READ_ONLY, "Marks by Sudoku Lens"
        pdf_page.obj.Annots = [*pdf_page.obj.Annots.as_list(), pdf.make_indirect(stamp)]


def _over_field(pdf: pikepdf.Pdf, field: pikepdf.Object, box: Box, form: pikepdf.Object) -> None:
    """Viewers draw form fields last of all, so the marks go into the field's own appearance."""
    if "/BG" in (looks := field.get("/MK", Dictionary())):  # for viewers that draw it afresh
        del looks["/BG"]
    appearance = field.get("/AP", Dictionary()).get("/N")
    if isinstance(appearance, pikepdf.Stream):
        appearance.Subtype = Name.Form
        own = pikepdf.Annotation(field).get_page_content_for_appearance(Name.Field, 0, 0, 0)
        forms = Dictionary(XObject=Dictionary(Field=appearance, Marks=form))
        field.AP = Dictionary(N=make_form(pdf, own + b" /Marks Do", box, forms))


def _balanced(pdf: pikepdf.Pdf, pdf_page: pikepdf.Page) -> str:
    """The operators that close what the content leaves open. A `Q` too many is taken out."""
    wanted: list[str] = []
    surplus, restores = set(), count()
    for step in pikepdf.parse_content_stream(pdf_page, " ".join({*CLOSERS, *CLOSERS.values()})):
        operator = str(step.operator)
        number = next(restores) if operator == "Q" else None
        if operator in CLOSERS:
            wanted.append(CLOSERS[operator])
        elif operator in wanted:
            del wanted[-1 - wanted[::-1].index(operator)]
        elif operator == "Q":
            surplus.add(number)
    if surplus:  # viewers ignore it, and would no longer after our own `q`
        restores, steps = count(), pikepdf.parse_content_stream(pdf_page)
        kept = [s for s in steps if str(s.operator) != "Q" or next(restores) not in surplus]
        pdf_page.obj.Contents = pdf.make_stream(pikepdf.unparse_content_stream(kept))
    return " ".join(reversed(wanted))


def boxes_in(values: Any) -> list[Box]:
    return [*filter(None, map(_box, values))]


def _box(values: pikepdf.Object | None) -> Box | None:
    with suppress(TypeError, ValueError):
        x, y, u, v = map(float, values)  # type: ignore[arg-type]
        return [min(x, u), min(y, v), max(x, u), max(y, v)] if x != u and y != v else None
    return None


def _overlap(a: Box, b: Box) -> Box | None:
    box = [max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])]
    return box if box[0] < box[2] and box[1] < box[3] else None
