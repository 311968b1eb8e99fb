"""The kinds of file: told by their content when read, and by their ending when written."""

import os
import re
from pathlib import Path
from typing import BinaryIO, Literal, get_args

from sudoku_lens.errors import Damaged, Unsupported
from sudoku_lens.files.opening import decode, open_file

Picture = Literal["JPEG", "PNG", "GIF", "BMP", "WEBP", "TIFF", "AVIF", "HEIF", "PPM", "JPEG2000"]
Format = Picture | Literal["PDF", "CBZ", "VIDEO", "TEXT"]

PAGED = "PDF", "TIFF", "CBZ"  # the kinds that may hold several pages
HEAD = 1024  # bytes that tell a file's kind
FORMATS = (
    "a JPEG, PNG, HEIC, WebP, AVIF, TIFF, BMP, GIF, PNM or JPEG 2000 picture, a PDF or CBZ book, "
    "an MP4, MOV, MKV, WebM or AVI video, or typed puzzles"
)
PICTURE_ENDINGS = "jpe?g|png|hei[cf]|webp|avif|tiff?|bmp|gif|p[nbgp]m|jp[2fx]|j2[kc]"
SIGNATURES: dict[Format, bytes] = {
    "JPEG": rb"\xff\xd8\xff",
    "PNG": rb"\x89PNG",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM.{12}[\x0c-\x7c]\0\0\0",
    "WEBP": rb"RIFF....WEBP",
    "TIFF": rb"II[*+]\0|MM\0[*+]",
    "AVIF": rb"....ftyp(?:....){0,8}?avi[fs]",
    "HEIF": rb"....ftyp(?:he[ivm]|m[is]f1)",
    "VIDEO": rb"\0...(?:ftyp|moov|mdat|wide)|\x1aE\xdf\xa3|RIFF....AVI ",
    # A line of just two sizes, or a typed puzzle under the title "P1" would pass for one.
    "PPM": rb"P[1-6]\s+(?:#[^\n]*\n\s*)*(?:[1-9]\d{0,5}\s+)[1-9]\d{0,5}(?: +255| +65535)?"
    rb"(?: *\r?\n| [^ -~])",
    "JPEG2000": rb"\0\0\0\x0cjP  |\xff\x4f\xff\x51",
    "CBZ": rb"PK\x03\x04",
    "PDF": rb".{0,1000}?%PDF-",
}
ENDINGS: dict[Format, tuple[str, ...]] = {  # of the formats that are written
    "JPEG": (".jpg", ".jpeg"),
    "PNG": (".png",),
    "WEBP": (".webp",),
    "TIFF": (".tif", ".tiff"),
    "PDF": (".pdf",),
    "CBZ": (".cbz",),
}
SAVED_AS: dict[Format, Format] = {
    "HEIF": "JPEG",
    "AVIF": "JPEG",
    "JPEG2000": "JPEG",
    "BMP": "PNG",
    "GIF": "PNG",
    "PPM": "PNG",
    "VIDEO": "PDF",
}


def sniff(file: BinaryIO) -> Format:
    head = file.read(HEAD)
    file.seek(0)
    if not head:
        raise Damaged("The file is empty: copy or download it again.")
    if kind := _signed_as(head):
        return kind
    if re.search("[\0-\x08\x0e-\x19]", decode(head)):
        raise Unsupported(f"Not a kind of file that can be read: use {FORMATS}.")
    return "TEXT"


def kind_of(path: str | os.PathLike[str]) -> Format:
    with open_file(path) as file:
        return sniff(file)


def is_picture(head: bytes) -> bool:
    """Whether a file that starts so is a picture."""
    return _signed_as(head) in get_args(Picture)


def _signed_as(head: bytes) -> Format | None:
    return next((kind for kind, sign in SIGNATURES.items() if re.match(sign, head, re.S)), None)


def format_of(path: Path) -> Format | None:
    return next((kind for kind, ends in ENDINGS.items() if path.suffix.lower() in ends), None)
