import io
import struct
import zlib

import numpy as np
import pillow_heif
import pytest
from PIL import Image

import sudoku_lens
from tests.support import GIVENS, picture

pillow_heif.register_heif_opener()
T = Image.Transpose
STORED = {2: T.FLIP_LEFT_RIGHT, 3: T.ROTATE_180, 4: T.FLIP_TOP_BOTTOM, 5: T.TRANSPOSE}
STORED |= {6: T.ROTATE_90, 7: T.TRANSVERSE, 8: T.ROTATE_270}


def encoded(image, kind, **options):
    data = io.BytesIO()
    image.save(data, kind, **options)
    return data.getvalue()


def only_puzzle(source):
    [puzzle] = sudoku_lens.solve_image(source).puzzles
    assert (puzzle.status, puzzle.givens) == ("solved", GIVENS)
    return puzzle


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "HEIF", "WEBP", "AVIF", "TIFF", "BMP", "GIF"])
def test_formats_are_told_by_content(kind, tmp_path):
    path = tmp_path / "caf\u00e9 (1).txt"
    path.write_bytes(encoded(picture(), kind))
    only_puzzle(path)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF"])
@pytest.mark.parametrize("orientation", STORED)
def test_corners_are_in_the_full_upright_picture(orientation, kind):
    wide = Image.new("RGB", (2400, 1200), "white")
    wide.paste(picture(pitch=100), (1200, 0))
    exif = Image.Exif()
    exif[274] = orientation
    puzzle = only_puzzle(encoded(wide.transpose(STORED[orientation]), kind, exif=exif))
    assert np.allclose(
        puzzle.corners, [(1300, 100), (2200, 100), (2200, 1000), (1300, 1000)], atol=5
    )


def test_modes():
    plain = picture(paper=(255, 255, 255))
    grey = np.asarray(plain.convert("L"))
    ink = Image.new("RGBA", plain.size)
    ink.putalpha(Image.fromarray(255 - grey))
    only_puzzle(encoded(ink, "PNG"))
    only_puzzle(encoded(plain.convert("CMYK"), "JPEG"))
    only_puzzle(encoded(Image.fromarray(grey.astype(np.uint16) * 257), "PNG"))
    only_puzzle(encoded(Image.fromarray(grey / np.float32(255)), "TIFF"))
    only_puzzle(encoded(Image.fromarray(grey > 190), "TIFF", compression="group4"))
    only_puzzle(grey)
    only_puzzle(np.asarray(plain) / 255)


def png_header(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT")


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (b"", "damaged"),
        (encoded(picture(), "JPEG")[:9000], "damaged"),
        (b"PK\x03\x04\0\0", "unsupported"),
        (png_header(16320, 12240), "damaged"),  # 200 MP passes the limit, and has no pixels
        (png_header(17000, 17000), "too_large"),
        (png_header(90000, 90000), "too_large"),
    ],
    ids=["empty", "cut", "zip", "200MP", "289MP", "8GP"],
)
def test_bad_files(data, code):
    with pytest.raises(sudoku_lens.SudokuLensError) as raised:
        sudoku_lens.solve_image(data)
    assert raised.value.code == code


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (5, 900), (64, 64)])
def test_tiny_pictures_hold_no_puzzle(size):
    assert sudoku_lens.solve_image(Image.new("RGB", size, "white")).puzzles == ()
