"""Puzzles, pictures and commands that the tests share. Pictures use Pillow's own font."""

import hashlib
import json
import os
import subprocess
import sys
import time
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import sudoku_lens
from tools.synth import camera, sheet, variants
from tools.synth.puzzles import EMPTY
from tools.synth.style import Style

SAMPLES = Path(__file__).parents[1] / "samples"
COMMAND = [sys.executable, "-m", "sudoku_lens"]
GIVENS = "712..6.....62.8..18.47.......3...27...9.....6..15.793.....5..93.4.67.....6...9.8."
SOLUTION = "712436859536298741894715362653941278479382516281567934127854693948673125365129487"
SAMPLE_GIVENS = "".join((SAMPLES / "puzzle.txt").read_text().split())

KINDS = {
    "4x4": {"size": 4},
    "6x6": {"size": 6},
    "12x12": {"size": 12},
    "16x16": {"size": 16, "symbols": tuple("0123456789ABCDEF")},
    "7x7 jigsaw": {"size": 7, "jigsaw": True},
    "diagonal": {"diagonals": True},
    "windoku": {"windows": True},
    "diagonal jigsaw": {"diagonals": True, "jigsaw": True},
    "even-odd": {"even": 0.5, "odd": 0.2},
    "killer": {"killer": 4},
    "6x6 diagonal killer": {"size": 6, "diagonals": True, "killer": 3},
    "samurai": {"samurai": True},
}
VARIETIES = KINDS | {
    "6x6 tall": {"size": 6, "regions": "AABBCC" * 3 + "DDEEFF" * 3},
    "8x8": {"size": 8},
    "10x10": {"size": 10, "symbols": tuple("123456789A")},
    "16x16 lower case": {"size": 16, "symbols": tuple("123456789abcdefg")},
    "jigsaw": {"jigsaw": True},
    "even": {"even": 0.8},
    "odd": {"odd": 0.7},
    "6x6 killer": {"size": 6, "killer": 3},
}

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals and limits")


@cache
def typed(kind):
    """A puzzle of one of the KINDS, as the JSON that is typed, and its solution."""
    rng = np.random.default_rng(0)
    rules, solution = variants.filled(rng, **KINDS[kind])
    givens = variants.givens(rng, rules, solution, 0.55 if len(solution) > 81 else 0)
    return {"givens": givens, "rules": rules.to_dict()}, solution


def drawn(givens=GIVENS, entries=EMPTY, pitch=50, **style):
    return sheet.draw(np.random.default_rng(0), Style(**style), givens, entries, pitch)


def picture(givens=GIVENS, entries=EMPTY, pitch=50, **style):
    return image_of(drawn(givens, entries, pitch, **style).pixels)


@cache
def variety(kind):
    """Rules, givens and solution of one of the VARIETIES."""
    rng = np.random.default_rng(1)
    rules, solution = variants.filled(rng, **VARIETIES[kind])
    share = (
        0 if rules.cages or rules.limits or kind == "diagonal" else 0.5 if rules.size > 9 else 0.36
    )
    return rules, variants.givens(rng, rules, solution, share), solution


def printed(kind, entries=None, blank=False, **style):
    rules, givens, _ = variety(kind)
    givens, pitch = rules.layout.empty if blank else givens, 80 if rules.cages else 60
    return sheet.draw(np.random.default_rng(0), Style(**style), givens, entries, pitch, rules=rules)


def only(image):
    [puzzle] = sudoku_lens.solve_image(image).puzzles
    return puzzle


def image_of(pixels):
    return Image.fromarray(camera.to_bytes(pixels))


def save_book(path, grids):
    """A PDF or TIFF with a grid a page; None makes a blank page."""
    first, *rest = (picture(g) if g else Image.new("RGB", (550, 550), "white") for g in grids)
    first.save(path, save_all=True, append_images=rest)
    return path


def run(*arguments, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)], capture_output=True, timeout=120, **options
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def held(client, name, content):
    """Sends a file to the page's routes, and gives it as their questions name it."""
    id = hashlib.sha256(name.encode(errors="replace") + content).hexdigest()
    client.put("page/file", params={"id": id}, content=content).raise_for_status()
    return {"name": name, "id": id}


def records(text):
    return [json.loads(line) for line in text.splitlines()]


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result
