// Four handles to drag over a picture, with a magnifier, since a finger hides the very spot.

import { $, setAttributes, shape } from "../dom.js";
import { set } from "../state.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGES_ACROSS = 200; // that cross the picture
const WITH_SHIFT = 8; // nudges at once
const FINGERTIP = 22; // pixels of the screen, in radius
const MARGIN = 0.04; // of the picture, on each side
const ZOOM = 3;

const svg = $("whole");
let size = { width: 1, height: 1 };
/** The corners, clockwise from the top left, in the picture's units. */
export let points = [];

export function begin({ url, width, height }, corners) {
  const margin = MARGIN * Math.max(width, height);
  size = { width, height };
  points = corners.map(([x, y]) => withinPicture(x, y));
  setAttributes($("page"), { href: url, width, height });
  svg.setAttribute("viewBox", `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`);
}

const toPicture = ({ clientX, clientY }) =>
  new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());

/** Whether the outline turns the same way at every corner. */
export function isConvex() {
  const turns = points.map(([x, y], k) => {
    const [[x1, y1], [x2, y2]] = [points[(k + 1) % 4], points[(k + 2) % 4]];
    return Math.sign((x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1));
  });
  return turns.every((turn) => turn && turn === turns[0]);
}

const withinPicture = (x, y) => [
  Math.min(Math.max(x, 0), size.width),
  Math.min(Math.max(y, 0), size.height),
];

function move(k, x, y) {
  points[k] = withinPicture(x, y);
  magnify(points[k]);
  set({ suspect: null });
}

function magnify([x, y]) {
  const loupe = $("loupe");
  loupe.toggleAttribute("hidden", false);
  const span = loupe.clientWidth / svg.getScreenCTM().a / ZOOM;
  loupe.setAttribute("viewBox", `${x - span / 2} ${y - span / 2} ${span} ${span}`);
  $("crosshair").setAttribute("d", `M${x - span} ${y}h${2 * span}M${x} ${y - span}v${2 * span}`);
  // In the corner of the picture that is furthest from the finger:
  loupe.style.justifySelf = x > size.width / 2 ? "start" : "end";
  loupe.style.alignSelf = y > size.height / 2 ? "start" : "end";
}

function makeHandle(name, k) {
  const label = `${name} corner: drag it, or use the arrow keys`;
  const handle = shape("circle", { tabindex: 0, role: "button", "aria-label": label });
  let grip = [0, 0]; // so that the corner does not jump under the finger
  handle.onpointerdown = (event) => {
    const { x, y } = toPicture(event);
    grip = [points[k][0] - x, points[k][1] - y];
    handle.setPointerCapture(event.pointerId);
    magnify(points[k]);
  };
  handle.onpointermove = (event) => {
    const { x, y } = toPicture(event);
    if (handle.hasPointerCapture(event.pointerId)) move(k, x + grip[0], y + grip[1]);
  };
  for (const type of ["lostpointercapture", "blur"]) {
    handle.addEventListener(type, () => $("loupe").toggleAttribute("hidden", true));
  }
  handle.onkeydown = (event) => {
    const step =
      (Math.max(size.width, size.height) / NUDGES_ACROSS) * (event.shiftKey ? WITH_SHIFT : 1);
    const nudge = NUDGES[event.key];
    if (!nudge) return;
    event.preventDefault();
    move(k, points[k][0] + nudge[0] * step, points[k][1] + nudge[1] * step);
  };
  return handle;
}

const handles = NAMES.map(makeHandle);
$("handles").append(...handles);

export function drawHandles() {
  if (!svg.getBoundingClientRect().width) return;
  const r = FINGERTIP / svg.getScreenCTM().a;
  for (const [k, [cx, cy]] of points.entries()) setAttributes(handles[k], { cx, cy, r });
  setAttributes($("outline"), { points: points.join(" "), class: isConvex() ? "" : "crossed" });
}
new ResizeObserver(drawHandles).observe(svg);
