"""The lower layers work without those above them, and without what a browser lacks."""

import json
import subprocess
import sys

import numpy as np

from tests.support import GIVENS, SOLUTION, picture

BARRING = """
import builtins
BARRED = {"PIL", "pillow_heif", "pikepdf", "pypdfium2", "fastapi", "starlette", "uvicorn",
          "subprocess", "multiprocessing"}
usual = builtins.__import__

def barring(name, globals=None, *rest, **named):
    importer = (globals or {}).get("__name__", "")
    if name.split(".")[0] in BARRED and importer.startswith("sudoku_lens"):
        raise ImportError(f"{importer} imports {name}")
    return usual(name, globals, *rest, **named)

builtins.__import__ = barring
"""
AT_THE_DESK = """
import json, numpy
from sudoku_lens.desk import entry, forms, photo, puzzles
from sudoku_lens.vision.pixels import Pixels

rgb = numpy.load("picture.npy")
[verdict] = photo.read(Pixels(rgb, rgb.shape[1::-1])).verdicts
slot = forms.slot_of(verdict)
asked = {mode: json.dumps({"slot": slot, "mode": mode}) for mode in ("solve", "check", "hint")}
views = {mode: entry.answer("view", values.encode(), None) for mode, values in asked.items()}
said = {mode: view["stages"][-1]["headline"] for mode, view in views.items()}
hinted = puzzles.worked(verdict.givens, "hint", "auto")
print(json.dumps([verdict.solution, hinted.hint.cell, said]))
"""


def python(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)


def test_the_desk_solves_checks_and_hints_on_an_array():
    np.save("picture.npy", np.asarray(picture()))
    done = python(BARRING + AT_THE_DESK)
    assert not done.stderr
    solution, cell, said = json.loads(done.stdout)
    row, column = int(cell[1]) - 1, int(cell[3]) - 1
    assert (solution, GIVENS[9 * row + column]) == (SOLUTION, ".")
    hinted = f"{cell} is {SOLUTION[9 * row + column]}"
    assert said == {"solve": "Solved", "check": "No mistakes so far", "hint": hinted}


def test_the_bar_stops_a_layer_that_needs_pillow():
    assert "imports PIL" in python(BARRING + "import sudoku_lens.files.writing").stderr


def test_puzzle_loads_neither_the_api_nor_opencv():
    loaded = python(
        "import importlib, pkgutil, sys, sudoku_lens.puzzle as layer\n"
        "for each in pkgutil.walk_packages(layer.__path__, 'sudoku_lens.puzzle.'):\n"
        "    importlib.import_module(each.name)\n"
        "print(*sys.modules)"
    ).stdout.split()
    assert "sudoku_lens.puzzle.coach.ladder" in loaded
    assert not {"sudoku_lens.api", "cv2", "numpy", "PIL"} & {*loaded}


def test_a_typed_puzzle_is_solved_without_opencv():
    program = (
        f"import sys, sudoku_lens as s; print(s.solve_grid({GIVENS!r}).solution, *sys.modules)"
    )
    solution, *loaded = python(program).stdout.split()
    assert (solution, {"cv2", "PIL"} & {*loaded}) == (SOLUTION, set())
