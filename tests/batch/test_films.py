"""A video of turning pages is a book."""

import json
import os
import re
import shutil
import struct
import tracemalloc
from functools import cache
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw

import sudoku_lens
from sudoku_lens.batch import films
from sudoku_lens.files import video
from sudoku_lens.puzzle import grid
from sudoku_lens.puzzle.rules.choice import AUTO
from tests.support import GIVENS, SAMPLE_GIVENS, SOLUTION, drawn, posix_only, run
from tools import film
from tools.synth import camera, clips

RATE = 10
MISPRINT = grid.put(SAMPLE_GIVENS, SAMPLE_GIVENS.index("."), SAMPLE_GIVENS[0])
WRONG_KEY = grid.put(SOLUTION, 3, "1")
BOOK = [GIVENS, MISPRINT, WRONG_KEY]


@pytest.fixture(scope="module")
def leafed(tmp_path_factory):
    """With hands, blur and turning pages. The first page is shown again at the end."""
    path, rng = tmp_path_factory.mktemp("film") / "clip.mp4", np.random.default_rng(0)
    pages = film.leafing(rng, [drawn(each, pitch=40) for each in (*BOOK, GIVENS)], RATE)
    film.save(path, (frame for frame, _ in clips.filmed(rng, pages)), RATE)
    return path


@pytest.fixture
def clip(leafed):
    return shutil.copy(leafed, "clip.mp4")


@cache
def still(givens):
    return camera.to_bytes(drawn(givens, pitch=32).pixels) if givens else still(GIVENS) * 0 + 255


def slides(name, *grids, frames=6):
    film.save(Path(name), (still(each) for each in grids for _ in range(frames)), RATE)
    return name


def givens(pages):
    return [puzzle["givens"] for page in pages for puzzle in page["puzzles"]]


def test_each_puzzle_is_a_page_once_and_goes_through_every_output(cli, clip):
    result = cli("solve", clip, "--json", "--report", "r.html", "--sheet", "s.pdf")
    assert givens(result.pages) == BOOK
    assert [(page["page"], page["output"]) for page in result.pages] == [
        (number, "clip.solved.pdf") for number in (1, 2, 3)
    ]
    for page in result.pages:  # The frame at its time shows it, where its corners say.
        [puzzle] = page["puzzles"]
        frame = video.frame_at(clip, page["time"]).rgb
        [again] = sudoku_lens.solve_image(frame).puzzles
        assert again.givens == puzzle["givens"]
        assert np.allclose(again.corners, puzzle["corners"], atol=3)
    solved = [page.get_textpage() for page in pypdfium2.PdfDocument("clip.solved.pdf")]
    [first] = next(sudoku_lens.solve_pages("clip.solved.pdf", jobs=0)).puzzles
    assert (len(solved), grid.merge(first.givens, first.entries)) == (3, SOLUTION)
    html = Path("r.html").read_text()
    assert re.findall("<h3>clip.mp4, page (.).*: (.*)</h3>", html) == [
        ("2", "No solution"),
        ("3", "Wrong key"),
    ]
    assert html.count('<img alt="As printed"') == 2
    assert len(pypdfium2.PdfDocument("s.pdf")) == 2


def test_it_is_audited_and_mended_without_being_watched_again(cli, clip, monkeypatch):
    [audit] = cli("audit", clip, "--json", "--keep", "k.jsonl", "--pages", "1,3").pages
    assert [(each["code"], each["cells"]) for each in audit["findings"]] == [
        ("wrong_key", ["r1c4"])
    ]
    monkeypatch.setattr(films, "_apart", None)
    os.rename(clip, "other.mp4")
    cli("audit", "other.mp4", "--keep", "k.jsonl", "--set", "p3:r1c4=4")
    pages = cli("check", "other.mp4", "--keep", "k.jsonl", "--json").pages
    assert givens(pages) == [GIVENS, MISPRINT, SOLUTION]
    assert all(page["time"] is not None for page in pages)


def test_saved_results_correct_the_same_moments(cli):
    slides("a.avi", GIVENS, MISPRINT)
    Path("r.jsonl").write_text(
        cli("solve", "a.avi", "--json", "--pages", "1", "--set", "r1c4=4").out
    )
    pages = cli("solve", "--from", "r.jsonl", "--json").pages
    assert givens(pages) == [grid.put(GIVENS, 3, "4"), MISPRINT]
    assert "the last page is 2" in cli("solve", "a.avi", "--pages", "3").err


def test_python_reads_counts_and_writes_it():
    data = Path(slides("a.mov", GIVENS, None, SAMPLE_GIVENS)).read_bytes()
    first, second = pages = list(sudoku_lens.solve_pages(data, jobs=0))
    assert 0 <= first.time < 0.6 < 1.2 <= second.time < 1.8
    assert sudoku_lens.count_pages("a.mov") == 2
    sudoku_lens.write_book("a.mov", pages, "out.pdf")
    assert len(pypdfium2.PdfDocument("out.pdf")) == 2
    with pytest.raises(sudoku_lens.SudokuLensError, match="another file"):
        sudoku_lens.write_book(slides("b.mov", SAMPLE_GIVENS), pages, "b.pdf")
    with pytest.raises(sudoku_lens.SudokuLensError, match="a video"):
        sudoku_lens.solve_image(data)


def with_index_first(data):
    """An MP4 as it is saved for streaming. Its offsets move by the length of the index."""
    start, index = data.index(b"mdat") - 4, bytearray(data[data.rindex(b"moov") - 4 :])
    table = index.index(b"stco") + 8
    for place in range(table + 4, table + 4 + 4 * int.from_bytes(index[table : table + 4]), 4):
        struct.pack_into(">I", index, place, struct.unpack_from(">I", index, place)[0] + len(index))
    return data[:start] + index + data[start : -len(index)]


@pytest.mark.parametrize("name", ["a.mp4", "a.mkv", "a.avi", "a.webm"])
def test_a_cut_off_video_gives_what_it_has_and_an_error(name):
    data = Path(slides(name, GIVENS, SAMPLE_GIVENS, SOLUTION, frames=13)).read_bytes()
    data = with_index_first(data) if name == "a.mp4" else data
    Path(name).write_bytes(data)
    assert len([*video.frames(name, RATE)]) == 39
    Path(name).write_bytes(data[: len(data) * 6 // 10])
    for _ in range(1 + (name == "a.mp4")):
        done = run("solve", name, "--json", "--keep", "k.jsonl")
        *pages, last = map(json.loads, done.stdout.splitlines())
        assert givens(pages)[:2] == [GIVENS, SAMPLE_GIVENS]
        assert (done.returncode, last["page"], last["error"]["code"]) == (3, None, "damaged")
        assert [line.split()[0] for line in done.stderr.splitlines()[:2]] == [f"{name}:", "Wrote"]


def test_a_video_without_its_index_is_only_an_error():
    Path("a.mp4").write_bytes(Path(slides("a.mp4", GIVENS)).read_bytes()[:9000])
    done = run("solve", "a.mp4", GIVENS)
    assert (done.returncode, "solved" in done.stdout) == (3, True)
    assert done.stderr.startswith("a.mp4: The video is cut off")


def test_a_filmed_puzzle_has_its_printed_number_in_the_report_and_on_the_sheet(cli):
    def captioned(number, givens):
        page = Image.fromarray(np.pad(still(givens), ((32, 0), (0, 0), (0, 0)), "edge"))
        ImageDraw.Draw(page).text((32, 30), f"No. {number}", "black", font_size=22)
        return [np.asarray(page)] * 6

    book = enumerate([GIVENS, MISPRINT, SAMPLE_GIVENS[::-1]], 41)
    film.save(Path("a.avi"), (frame for each in book for frame in captioned(*each)), RATE)
    result = cli("solve", "a.avi", "--json", "--report", "r.html", "--sheet", "s.pdf")
    assert [page["puzzles"][0]["number"] for page in result.pages] == ["41", "42", "43"]
    assert "No. 42: No solution" in Path("r.html").read_text()
    assert "  a.avi, page 2, grid 1, No. 42" in result.err
    sheet = sudoku_lens.solve_pages("s.pdf", jobs=0)
    assert [[puzzle.number for puzzle in page.puzzles] for page in sheet] == [["41", "43"]] * 2


def test_a_phones_rotation_is_applied():
    frames = (np.pad(np.rot90(still(GIVENS)), ((0, 0), (0, 64), (0, 0))) for _ in range(6))
    film.save(Path("a.mp4"), frames, RATE)
    data = bytearray(Path("a.mp4").read_bytes())
    struct.pack_into(">5i", data, data.rindex(b"tkhd") + 44, 0, 2**16, 0, -(2**16), 0)
    [page] = sudoku_lens.solve_pages(bytes(data), jobs=0)
    assert np.allclose(page.puzzles[0].corners[0], (32, 32), atol=3)


def test_a_video_with_no_puzzle_says_so(cli):
    result = cli("solve", slides("a.avi", None), "--json")
    assert (result.status, givens(result.pages), len(result.pages)) == (1, [], 1)
    assert os.listdir() == ["a.avi"]


@posix_only
def test_its_name_is_only_a_name_and_a_folder_passes_it_over(cli):
    os.mkdir("photos")
    name = os.fsdecode(b"photos/concat:%d\xff")
    os.rename(slides("a.avi", GIVENS), name)
    assert [page.puzzles[0].givens for page in sudoku_lens.solve_pages(name, jobs=0)] == [GIVENS]
    assert "holds no pictures" in cli("solve", "photos").err
    assert "must end in .pdf" in cli("solve", name, "-o", "a.png").err


def test_memory_does_not_grow_with_its_length():
    def peak(frames):
        slides("a.avi", GIVENS, frames=frames)
        tracemalloc.start()
        films.watch("a.avi", "builtin", AUTO, 60)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(6)  # It loads the networks.
    assert peak(60) < peak(6) + 3 * still(GIVENS).nbytes
