// Draw desk's marks as SVG. Lengths are in cells, from the top left of the mark's own cell.

import { shape } from "../dom.js";

const DIGIT_HEIGHT = 0.72; // of the font's size
const FINER = 100; // browsers lay out text badly at sizes below one unit

function draw({ colour, text, height, x, y, line, fill, width, dash, opacity }) {
  if (fill) return shape("polygon", { points: fill, fill: colour, "fill-opacity": opacity });
  const pen = { stroke: colour, "stroke-linejoin": "round" };
  if (line) {
    const stroke = { ...pen, "stroke-width": width, "stroke-dasharray": dash || "none" };
    return shape("polyline", { points: line, fill: "none", ...stroke });
  }
  const transform = `translate(${x} ${y + height / 2}) scale(${1 / FINER})`;
  const type = { "font-size": (FINER * height) / DIGIT_HEIGHT, "text-anchor": "middle" };
  const ink = { ...pen, fill: colour, "stroke-width": (FINER * width) / 2 };
  return shape("text", { transform, ...type, ...ink }, text);
}

/** A group for each mark, to be moved to its cell by `place`. */
export const drawMarks = (marks) =>
  marks.map((mark) => shape("g", { "data-cell": mark.cell }, draw(mark)));

/** `transformOf` gives a cell's transform. */
export function place(groups, transformOf) {
  for (const group of groups) group.setAttribute("transform", transformOf(+group.dataset.cell));
  return groups;
}
