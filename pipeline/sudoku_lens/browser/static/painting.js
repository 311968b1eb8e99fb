// Paints the shapes of browser/saving.py on a picture, and gives the file.

import { encoded, penFor } from "./pictures.js";

const QUALITY = 0.92;
const FONT_SIZE = 100; // Browsers lay out text badly at sizes below one unit.
const DIGIT_HEIGHT = 0.72 * FONT_SIZE;

/** Without a `bitmap` the shapes are on the bare `ground`. */
export function painted(bitmap, { width, height, scale, type, ground, shapes }) {
  const pen = penFor(Math.round(width * scale), Math.round(height * scale));
  pen.scale(scale, scale);
  pen.fillStyle = ground;
  pen.fillRect(0, 0, width, height);
  pen.imageSmoothingQuality = "high";
  if (bitmap) pen.drawImage(bitmap, 0, 0);
  Object.assign(pen, { font: `${FONT_SIZE}px sans-serif`, textAlign: "center", lineJoin: "round" });
  for (const shape of shapes) {
    pen.save();
    pen.fillStyle = pen.strokeStyle = shape.colour;
    (shape.text ? paintDigit : shape.line ? paintLine : paintFill)(pen, shape);
    pen.restore();
  }
  return encoded(pen, type, QUALITY);
}

function paintDigit(pen, { text, transform, width }) {
  pen.transform(...transform);
  pen.scale(1 / DIGIT_HEIGHT, 1 / DIGIT_HEIGHT);
  pen.fillText(text, 0, DIGIT_HEIGHT / 2);
  if (!width) return;
  pen.lineWidth = (width * DIGIT_HEIGHT) / 2;
  pen.strokeText(text, 0, DIGIT_HEIGHT / 2);
}

function paintLine(pen, { line, width, dash }) {
  Object.assign(pen, { lineWidth: width, lineCap: dash ? "butt" : "round" });
  pen.setLineDash(dash ? [dash] : []);
  pen.stroke(pathThrough(line));
}

function paintFill(pen, { fill, opacity }) {
  pen.globalAlpha = opacity;
  pen.fill(pathThrough(fill));
}

const pathThrough = (points) => new Path2D(`M${points.join(" ")}`);
