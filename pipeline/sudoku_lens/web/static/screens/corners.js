// The screen on which a grid is framed by its corners, and then read or typed over.

import * as desk from "../desk.js";
import { $, onClicks, say } from "../dom.js";
import * as finding from "../editor/finding.js";
import { fresh } from "../judging.js";
import { record } from "../keeping/keeper.js";
import { go } from "../places.js";
import { set, state } from "../state.js";
import { task } from "../tasks.js";
import { readingAgain } from "../work/edits.js";
import { sheetAt, slotAt } from "../work/log.js";
import * as easel from "./easel.js";

// The way from a square's middle to each of its corners.
const SIGNS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const HELP = "Drag each onto an outer corner of the grid. Within half a cell is near enough.";
const WAYS_ON = "Move them, or keep them and type the clues over the picture.";
const FETCHING = { tone: "hint", headline: "Fetching the picture…", detail: "" };
const USUAL_SHARE = 0.6; // of the picture's shorter side, that a grid takes

let begunAt = null; // the place that the easel shows

onClicks({
  "use-corners": readWithin,
  "use-anyway": () => adopt(state.suspect),
  "type-over": typeOver,
});

function readWithin() {
  task({ waiting: "Reading…" }, async (signal) => {
    const found = await desk.readWithin(state.work, state.place.sheet, easel.points, signal);
    if (!found.suspect) return adopt(found);
    set({ suspect: found });
    $("type-over").focus();
  });
}

/** An empty grid between the corners, whose clues the person types. */
function typeOver() {
  const samurai = $("size").value === "samurai";
  const grid = { corners: easel.points, samurai, size: samurai ? 9 : Number($("size").value) };
  task({ waiting: "Working…" }, async (signal) => {
    const found = await desk.blankWithin(state.work, state.place.sheet, grid, signal);
    adopt(found, true);
  });
}

function adopt({ position, slot }, printing = false) {
  const { sheet } = state.place;
  record({ sheet, position, edit: readingAgain(slot, slotAt(state.work, { sheet, position })) });
  if (printing) record({ sheet, position, turn: { printing } }, { layer: "photo" });
  go({ ...state.place, screen: "puzzle", position });
}

/** Round the puzzle that is to be read again; or the grid that was not read; or the middle. */
function firstPoints({ work, place }, { width, height }) {
  const own = slotAt(work, place)?.puzzle.corners;
  if (own) return own;
  const [x, y] = place.finding?.near ?? [width / 2, height / 2];
  // The grids of one page are mostly of one size.
  const [first, second] = sheetAt(work, place.sheet).slots[0]?.puzzle.corners ?? [];
  const side = first ? Math.hypot(second[0] - first[0], second[1] - first[1]) : null;
  const half = (side ?? USUAL_SHARE * Math.min(width, height)) / 2;
  return SIGNS.map(([across, down]) => [x + across * half, y + down * half]);
}

function summary({ work, place, suspect }, warnings) {
  const wrong = (detail) => ({ tone: "doubt", headline: "The corners look wrong", detail });
  if (!easel.isConvex()) return wrong("The outline is crossed or dented.");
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
  const whole = fresh("whole", now);
  if (whole && now.place !== begunAt) {
    easel.begin(whole, firstPoints(now, whole));
    begunAt = now.place;
  }
  const isReady = now.place === begunAt;
  finding.show(now);
  $("whole").toggleAttribute("hidden", !isReady);
  say($("corner-status"), isReady ? summary(now, whole?.warnings ?? []) : FETCHING);
  $("use-anyway").hidden = !now.suspect?.slot;
  $("typing-over").hidden = !now.suspect;
  $("use-corners").hidden = Boolean(now.suspect);
  $("use-corners").disabled = !isReady || !easel.isConvex();
  easel.drawHandles();
}
