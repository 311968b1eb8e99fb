"""The live view: what to draw over each of a camera's frames."""

from dataclasses import replace
from functools import lru_cache

from sudoku_lens.desk.drawing import drawing
from sudoku_lens.desk.forms import Filming, Json, kept_page
from sudoku_lens.desk.modes import Mode, in_mode
from sudoku_lens.puzzle.rules.choice import AUTO
from sudoku_lens.puzzle.verdict import Verdict
from sudoku_lens.render import summaries
from sudoku_lens.render.colours import paper_colour
from sudoku_lens.render.overlay import marks
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.pixels import Pixels
from sudoku_lens.vision.track.guidance import guidance
from sudoku_lens.vision.track.scene import Scene


class Camera:
    def __init__(self) -> None:
        self._scene = Scene(AUTO)

    def show(self, pixels: Pixels, asked: Filming) -> Json:
        result = self._scene.update(pixels)
        advice = guidance(self._scene, pixels)
        shown = [_shown(replace(each, lattice=None), asked.mode) for each in result.verdicts]
        return {
            **_summary([words for words, _ in shown], advice)._asdict(),
            "puzzles": [
                {"lattice": Lattice.of(verdict.lattice).points.tolist(), "marks": drawn}
                for verdict, (_, drawn) in zip(result.verdicts, shown, strict=True)
                if verdict.lattice and not advice
            ],
            "sheet": kept_page(result, 0) if asked.shutter else None,
        }


def _summary(each: list[summaries.Summary], advice: str | None) -> summaries.Summary:
    """What to do with the camera; or else the words on a puzzle, one beyond doubt if any is."""
    if advice or not each:
        return summaries.Summary("hint", advice or "", "")
    return next((words for words in each if words.tone != "doubt"), each[0])


@lru_cache(maxsize=32)  # a verdict lasts for many frames, and a hint takes thought
def _shown(verdict: Verdict, mode: Mode) -> tuple[summaries.Summary, list[Json]]:
    if verdict.is_full and mode != "solve":
        return summaries.Summary("doubt", "An answer key", ""), []
    shown = in_mode(verdict, mode)
    return summaries.summary(shown), drawing(marks(shown), paper_colour(verdict))
