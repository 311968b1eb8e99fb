// Marks that follow the paper. Frames come a few a second and late; the screen needs sixty, now.

import { $, shape } from "../dom.js";
import { drawMarks, place } from "./marks.js";

// In milliseconds:
const EASE = 45; // in which the marks go most of the way to where the paper should be
const AHEAD = 150; // for which its motion is taken to go on
const STALE = 2000; // after which a frame says nothing of what the camera sees
const JUMP = 2; // cells; from so far the marks are put in place, not eased there

let layers = [];
let drawnAt = 0;

const between = (from, to, share) => from.map((value, k) => value + (to[k] - value) * share);

/** `puzzles` are as they lay at the moment `takenAt`. */
export function follow(puzzles, takenAt) {
  const idle = !layers.length;
  layers = puzzles.map(({ lattice, marks }, k) => {
    const [points, key] = [lattice.flat(2), JSON.stringify(marks)];
    const old = isNear(layers[k], points) ? layers[k] : null;
    return {
      side: lattice.length - 1,
      key,
      group: layers[k]?.key === key ? layers[k].group : shape("g", {}, ...drawMarks(marks)),
      latest: { points, takenAt },
      earlier: old?.latest,
      points: old?.points ?? points,
      heardAt: performance.now(),
    };
  });
  $("overlay").replaceChildren(...layers.map((layer) => layer.group));
  for (const layer of layers) draw(layer);
  if (idle) requestAnimationFrame(animate);
}

function isNear(layer, points) {
  if (layer?.points.length !== points.length) return false;
  const cell = Math.hypot(points[2] - points[0], points[3] - points[1]);
  return points.every((value, k) => Math.abs(value - layer.latest.points[k]) < JUMP * cell);
}

function expected({ earlier, latest }, now) {
  if (!earlier) return latest.points;
  const ahead = Math.min(now - latest.takenAt, AHEAD) / (latest.takenAt - earlier.takenAt);
  return between(earlier.points, latest.points, 1 + Math.min(ahead, 1));
}

function animate(now) {
  if (layers.some((layer) => now - layer.heardAt > STALE)) follow([], now);
  for (const layer of layers) {
    const share = 1 - Math.exp((drawnAt - now) / EASE);
    layer.points = between(layer.points, expected(layer, now), share);
    draw(layer);
  }
  drawnAt = now;
  if (layers.length) requestAnimationFrame(animate);
}

function draw({ group, side, points }) {
  place(group.children, (cell) => {
    const first = 2 * (cell + Math.floor(cell / side));
    const [x, y, rightX, rightY] = points.slice(first, first + 4);
    const [belowX, belowY] = points.slice(first + 2 * (side + 1));
    return `matrix(${rightX - x} ${rightY - y} ${belowX - x} ${belowY - y} ${x} ${y})`;
  });
}
