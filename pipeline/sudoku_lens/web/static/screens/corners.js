// Four corners to drag onto a grid, with a magnifier, since a finger hides the very spot.

import * as desk from "../desk.js";
import { $, onClicks, say, setAttributes, shape } from "../dom.js";
import * as finding from "../editor/finding.js";
import { fresh } from "../judging.js";
import { record } from "../keeping/keeper.js";
import { go } from "../places.js";
import { set, state } from "../state.js";
import { task } from "../tasks.js";
import { boardOf } from "../work/board.js";
import { readingAgain } from "../work/edits.js";
import { sheetAt, slotAt } from "../work/log.js";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const SIGNS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const FINGERTIP = 22; // pixels of the screen, in radius
const ZOOM = 3;
const HELP = "Drag each onto an outer corner of the grid. Within half a cell is near enough.";
const WAYS_ON = "Move them, or keep them and type the clues over the picture.";
const FETCHING = { tone: "hint", headline: "Fetching the picture…", detail: "" };
const USUAL_SHARE = 0.6; // of the picture's shorter side, that a grid takes

const svg = $("whole");
let points = [];
let size = { width: 1, height: 1 };
let begunAt = null; // the place that the points are of

onClicks({
  "use-corners": readWithin,
  "use-anyway": () => adopt(state.suspect),
  "type-over": typeOver,
});

function readWithin() {
  task({ waiting: "Reading…" }, async (signal) => {
    const found = await desk.readWithin(state.work, state.place.sheet, points, signal);
    if (found.suspect) set({ suspect: found });
    else adopt(found);
  });
}

/** An empty grid between the corners, whose clues the person types. */
function typeOver() {
  const samurai = $("size").value === "samurai";
  const grid = { corners: points, samurai, size: samurai ? 9 : Number($("size").value) };
  task({ waiting: "Working…" }, async (signal) => {
    const found = await desk.blankWithin(state.work, state.place.sheet, grid, signal);
    adopt(found, true);
  });
}

function adopt({ position, slot }, printing = false) {
  const { sheet } = state.place;
  const old = slotAt(state.work, { sheet, position });
  record({ sheet, position, edit: readingAgain(slot, old && boardOf(old)) });
  if (printing) record({ sheet, position, turn: { printing } }, { layer: "photo" });
  go({ ...state.place, screen: "puzzle", position });
}

const toPicture = ({ clientX, clientY }) =>
  new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());

/** Whether the outline turns the same way at every corner. */
function isConvex() {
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
    const step = (Math.max(size.width, size.height) / 200) * (event.shiftKey ? 8 : 1);
    const nudge = NUDGES[event.key];
    if (!nudge) return;
    event.preventDefault();
    move(k, points[k][0] + nudge[0] * step, points[k][1] + nudge[1] * step);
  };
  return handle;
}

const handles = NAMES.map(makeHandle);
$("handles").append(...handles);

function drawHandles() {
  if (state.place !== begunAt) return;
  const r = FINGERTIP / svg.getScreenCTM().a;
  for (const [k, [cx, cy]] of points.entries()) setAttributes(handles[k], { cx, cy, r });
  setAttributes($("outline"), { points: points.join(" "), class: isConvex() ? "" : "crossed" });
}
new ResizeObserver(drawHandles).observe(svg);

/** Round the puzzle that is to be read again; or the grid that was not read; or the middle. */
function firstPoints(work, place) {
  const own = slotAt(work, place)?.puzzle.corners;
  if (own) return structuredClone(own);
  const { width, height } = size;
  const [x, y] = place.finding?.near ?? [width / 2, height / 2];
  // The grids of one page are mostly of one size.
  const [first, second] = sheetAt(work, place.sheet).slots[0]?.puzzle.corners ?? [];
  const side = first ? Math.hypot(second[0] - first[0], second[1] - first[1]) : null;
  const half = (side ?? USUAL_SHARE * Math.min(width, height)) / 2;
  return SIGNS.map(([across, down]) => withinPicture(x + across * half, y + down * half));
}

function begin({ work, place }, { url, width, height }) {
  const margin = 0.04 * Math.max(width, height);
  size = { width, height };
  points = firstPoints(work, place);
  begunAt = place;
  setAttributes($("page"), { href: url, width, height });
  svg.setAttribute("viewBox", `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`);
}

function summary({ work, place, suspect }, warnings) {
  const wrong = (detail) => ({ tone: "doubt", headline: "The corners look wrong", detail });
  if (!isConvex()) return wrong("The outline is crossed or dented.");
  if (suspect?.slot) return wrong(`What lies between them does not read as a puzzle. ${WAYS_ON}`);
  if (suspect) return wrong(`No sudoku was read between them. ${WAYS_ON}`);
  if (place.finding?.near && !slotAt(work, place)) {
    return {
      tone: "doubt",
      headline: place.finding.title,
      detail: `${place.finding.text} ${HELP}`,
    };
  }
  const detail = [...warnings, HELP].join(" ");
  const hasPuzzles = sheetAt(work, place.sheet).slots.length > 0;
  if (hasPuzzles) return { tone: "hint", headline: "Place the corners", detail };
  return { tone: "doubt", headline: "No grid found", detail };
}

export function show(now) {
  const look = fresh("look", now);
  if (look && now.place !== begunAt) begin(now, look.whole);
  const isReady = now.place === begunAt;
  finding.show(now);
  svg.toggleAttribute("hidden", !isReady);
  say($("corner-status"), isReady ? summary(now, look?.warnings ?? []) : FETCHING);
  $("use-anyway").hidden = !now.suspect?.slot;
  $("typing-over").hidden = !now.suspect;
  $("use-corners").hidden = Boolean(now.suspect);
  $("use-corners").disabled = !isReady || !isConvex();
  drawHandles();
}
