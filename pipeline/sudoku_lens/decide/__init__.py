"""Readings -> verdict. `verdict` needs no picture, and so no NumPy: typed puzzles use it too."""
