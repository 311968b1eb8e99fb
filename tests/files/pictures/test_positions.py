"""No output holds a GPS position, or a path."""

import base64
import io
import struct
import zlib
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pikepdf
import pillow_heif
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pikepdf import Name
from PIL import Image, PngImagePlugin

import sudoku_lens
from sudoku_lens.errors import TooLarge
from sudoku_lens.files.pictures.positions import without_position
from tests.files.support import (
    ARTIST,
    GPS,
    LATITUDE,
    ORIENTATION,
    XMP,
    digits,
    encoded,
    exif,
    holds_a_position,
    located,
    save_cbz,
    solve,
)
from tests.support import GIVENS, SOLUTION, picture, save_book

pillow_heif.register_heif_opener()
SMALL = Image.fromarray(np.random.default_rng(0).integers(0, 255, (32, 48, 3), np.uint8))
KINDS = ["JPEG", "MPO", "PNG", "WEBP", "TIFF", "AVIF", "HEIF"]


def photo(kind, position):
    tags, xmp = exif(position, orientation=6), XMP if position else b"<a>Latitude</a>"
    if kind == "TIFF":
        tags[700] = xmp
    (text := PngImagePlugin.PngInfo()).add_itxt("XML:com.adobe.xmp", xmp.decode(), zip=True)
    more = {"save_all": True, "append_images": [SMALL]} if kind in ("MPO", "TIFF") else {}
    return encoded(SMALL, kind, exif=tags.tobytes(), xmp=xmp, pnginfo=text, **more)


@pytest.mark.parametrize("kind", KINDS)
def test_only_the_position_goes(kind):
    data = photo(kind, position=True)
    cleaned = without_position(data)
    assert (holds_a_position(data), holds_a_position(cleaned)) == (True, False)
    before, after = (Image.open(io.BytesIO(each)) for each in (data, cleaned))
    assert (GPS in after.getexif(), after.getexif()[ARTIST]) == (False, "Kept")
    assert after.getexif().get(ORIENTATION) == before.getexif().get(ORIENTATION)
    assert after.tobytes() == before.tobytes()
    kept = ElementTree.fromstring(after.info["xmp"])[0][0]
    assert (list(kept.attrib.values()), [child.text for child in kept]) == (["2"], ["Kept"])


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_with_no_position_is_untouched(kind):
    data = photo(kind, position=False)
    assert without_position(data) == data


def segments(opening, content, cut):
    parts = opening + content[:cut], opening + content[cut:]
    return b"".join(b"\xff\xe1" + (len(part) + 2).to_bytes(2) + part for part in parts)


def test_a_position_that_is_cut_between_segments_of_a_jpeg():
    extended = b"http://ns.adobe.com/xmp/extension/\0" + b"0" * 40
    added = segments(b"Exif\0\0", exif().tobytes()[6:], 30)
    added += segments(extended, XMP, XMP.index(b"GPSLatitude") + 6)
    data = b"\xff\xd8" + added + encoded(SMALL, "JPEG")[2:]
    assert Image.open(io.BytesIO(data)).getexif().get_ifd(GPS)
    assert not holds_a_position(without_position(data))


def test_a_position_as_imagemagick_keeps_it_in_a_png():
    tags, text = exif(orientation=6).tobytes(), PngImagePlugin.PngInfo()
    text.add_text("Raw profile type exif", f"\nexif\n{len(tags):8}\n{tags.hex()}\n", zip=True)
    text.add_text("exif:GPSLatitude", LATITUDE.decode())
    cleaned = without_position(encoded(SMALL, "PNG", pnginfo=text))
    assert dict(Image.open(io.BytesIO(cleaned)).getexif()) == {ORIENTATION: 6, ARTIST: "Kept"}
    assert not holds_a_position(cleaned)


@pytest.mark.parametrize(
    ("data", "secret"),
    [
        (XMP.decode().encode("utf-16"), LATITUDE.decode().encode("utf-16-le")),
        (b"<d drone-dji:GpsLongtitude='+7.125' drone-dji:Latitude='+7.125'/>", b"7.125"),
        (b"<e:GPSLatitude><rdf:value>7.125</rdf:value></e:GPSLatitude>", b"7.125"),
        (b"\0\0\0\x1e\xa9xyz\0\x12\x15\xc7+46.8020+007.1250/", b"7.125"),
        (b"\0\0\0\x0cJXL \r\n\x87\n\0\0\0\x11brobExif7.125", b"7.125"),
    ],
    ids=["UTF-16", "drone", "nested", "motion photo", "JPEG XL"],
)
def test_rarer_forms(data, secret):
    cleaned = without_position(data)
    assert (secret in data, secret in cleaned, len(cleaned)) == (True, False, len(data))


@given(st.sampled_from(["JPEG", "PNG"]), st.integers(8, 400), st.binary(min_size=1, max_size=8))
def test_broken_metadata_never_costs_pixels(kind, at, junk):
    data = bytearray(photo(kind, position=True))
    data[at : at + len(junk)] = junk
    assert without_position(bytes(data)).endswith(data[-600:])


def test_tangled_metadata_is_not_searched_without_end():
    headers = b"".join(b"II*\0" + struct.pack("<I", 8 * (500 - k)) for k in range(500))
    with pytest.raises(TooLarge):
        without_position(headers + struct.pack("<H", 5000) + bytes(12 * 5000 + 4))


def test_no_member_of_a_cbz_keeps_one():
    members = {"1.jpg": located(picture()), "2.jpg": located(SMALL), "3.webp": photo("WEBP", True)}
    members |= {"cover": located(SMALL), "@eaDir/1.jpg": located(SMALL), "2.xmp": XMP}
    solve(save_cbz("a.cbz", members), "out.cbz")
    assert not holds_a_position(Path("out.cbz").read_bytes())
    with ZipFile("out.cbz") as book:
        assert book.read("2.jpg") == without_position(members["2.jpg"])


def test_nothing_in_a_pdf_keeps_one():
    jpeg = located(SMALL)
    with pikepdf.open(save_book("plain.pdf", [GIVENS, None, None])) as pdf:
        first, second = (page.Resources.XObject.image for page in pdf.pages[:2])
        first.write(located(picture()), filter=Name.DCTDecode)
        first.Metadata = pdf.make_stream(zlib.compress(XMP), Filter=Name.FlateDecode)
        wrapped = base64.a85encode(zlib.compress(jpeg)) + b"~>"
        second.write(wrapped, filter=[Name.ASCII85Decode, Name.FlateDecode, Name.DCTDecode])
        inline = b"BI /W 48 /H 32 /CS /RGB /BPC 8 /F /DCT ID " + jpeg + b"\nEI"
        pdf.pages[2].Contents = pdf.make_stream(inline)
        pdf.Root.Metadata = pdf.make_stream(XMP, Type=Name.Metadata, Subtype=Name.XML)
        pdf.attachments["photo"] = pikepdf.AttachedFileSpec(pdf, jpeg)
        pdf.save("a.pdf", fix_metadata_version=False)
    solve("a.pdf", "out.pdf")
    assert digits("out.pdf")[0] == SOLUTION
    with pikepdf.open("out.pdf") as pdf:
        assert pdf.pages[1].Resources.XObject.image.read_raw_bytes() == without_position(jpeg)
        assert pdf.attachments["photo"].get_file().read_bytes() == without_position(jpeg)
        assert b"Kept" in pdf.Root.Metadata.read_bytes()
        pdf.save("unpacked.pdf", qdf=True, fix_metadata_version=False)
    assert not holds_a_position(Path("unpacked.pdf").read_bytes())


def test_a_drawn_picture_does_not_remember_one():
    data = located(picture())
    assert not sudoku_lens.draw(data, sudoku_lens.solve_image(data)).getexif()
