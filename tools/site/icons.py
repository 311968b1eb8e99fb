"""The page's icon as a PNG, which a home screen needs. A phone rounds its corners."""

from pathlib import Path

from PIL import Image, ImageDraw

SIDES = 192, 512  # pixels
UNITS, FINE = 32, 64  # along a side, as in icon.svg; and the pixels in which one is drawn
BLUE, YELLOW = "#1d4ed8", "#fcd34d"
LINES, START, END, HALF_WIDTH = (13, 19), 7, 25, 0.8


def write(folder: Path) -> None:
    image = Image.new("RGB", (UNITS * FINE,) * 2, BLUE)
    pen = ImageDraw.Draw(image)
    pen.rectangle([FINE * line for line in LINES for _ in "xy"], YELLOW)
    for line in LINES:
        for box in (line, START, line, END), (START, line, END, line):
            edges = [FINE * (at + HALF_WIDTH * (1 if k > 1 else -1)) for k, at in enumerate(box)]
            pen.rounded_rectangle(edges, FINE * HALF_WIDTH, "white")
    for side in SIDES:
        image.resize((side, side), Image.Resampling.LANCZOS).save(folder / f"icon-{side}.png")
