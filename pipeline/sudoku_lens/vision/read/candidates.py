"""Which candidates an app shows in each cell: in fixed places, or as a list."""

import numpy as np

from sudoku_lens.puzzle.rules import CLASSIC
from sudoku_lens.vision import networks
from sudoku_lens.vision.geometry import Array
from sudoku_lens.vision.labels import Kind
from sudoku_lens.vision.lattice import Lattice
from sudoku_lens.vision.pixels import Pixels
from sudoku_lens.vision.ranks import median, sigmoid
from sudoku_lens.vision.read import cells
from sudoku_lens.vision.reading import Look

PITCH, SURROUND = 44, 2  # pixels
INSET = 6  # pixels round the part of a cell's picture that sets its paper and its contrast
LEAST_CONTRAST = 40  # distance in RGB; fainter marks are not amplified further
HANDWRITTEN = 2.5  # entries, beyond which the notes beside them are by hand too
WITNESSES = 6  # cells that are asked whether the notes are typeset
SURELY_TYPESET = 0.9  # their average probability, as neat pencil looks much like type
TYPESET = CLASSIC.size  # the network's output after those for the digits


def read_candidates(pixels: Pixels, lattice: Lattice, look: Look) -> Array | None:
    """[cell, digit]: the probability that it is noted there. None unless the notes are typeset."""
    noted, empty = look.kinds[:, Kind.NOTES], np.flatnonzero(look.filled < 0.5)
    witnesses = [cell for cell in np.argsort(-noted)[:WITNESSES] if noted[cell] > 0.5]
    is_on_paper = look.kinds[:, Kind.WRITTEN].sum() > HANDWRITTEN
    if lattice.columns > CLASSIC.size or is_on_paper or not witnesses:
        return None
    quads = (lattice.quad(cell)[[[0, 1], [3, 2]]] for cell in witnesses)
    alone = np.concatenate([cells.cut(pixels.rgb, quad, PITCH, SURROUND) for quad in quads])
    if _asked(alone)[:, TYPESET].mean() < SURELY_TYPESET:
        return None
    best = pixels.detailed(lattice, PITCH)
    seen = _asked(cells.cut(best.rgb, pixels.carried(lattice, best).points, PITCH, SURROUND)[empty])
    candidates = np.zeros((len(noted), TYPESET))
    candidates[empty] = seen[:, :TYPESET] * (seen[:, TYPESET:] > 0.5)
    return candidates


def _asked(rgb: Array) -> Array:
    return sigmoid(networks.run("candidates", pictures(rgb), "logits")[0])


def pictures(rgb: Array) -> Array:
    """Each cell's marks at full strength, whatever their colour and their ground's."""
    inside = slice(INSET, -INSET)
    paper = median(rgb[:, inside, inside][:, ::2, ::2].reshape(len(rgb), -1, 3), axis=1)
    offsets = rgb.astype(np.float32) - paper[:, None, None].astype(np.float32)
    distance = np.sqrt(np.einsum("nyxc,nyxc->nyx", offsets, offsets))
    contrast = distance[:, inside, inside].max(axis=(1, 2), keepdims=True)
    return np.minimum(distance / np.maximum(contrast, LEAST_CONTRAST), 1)
