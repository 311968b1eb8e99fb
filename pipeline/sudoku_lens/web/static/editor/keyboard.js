// The editor by keyboard. Any key that it has no use for is left to the browser.

import { $ } from "../dom.js";
import { set, state } from "../state.js";
import { cellAt, placeOf } from "../work/rules.js";
import * as actions from "./actions.js";
import { main } from "./boards.js";
import { join, typeSum } from "./rules.js";
import { situation } from "./situation.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const COMMANDS = {
  delete: actions.clear,
  backspace: actions.clear,
  0: actions.clear,
  ".": actions.clear,
  escape: () => actions.select(null),
  p: actions.togglePencil,
  r: actions.reveal,
  m: actions.fillMarks,
  h: nextOfHint,
  z: () => main.zoom.toggle(),
};

addEventListener("keydown", (event) => {
  const isElsewhere = event.target.closest?.("input, dialog");
  if (state.place.screen !== "puzzle" || isElsewhere || event.altKey) return;
  const action = event.ctrlKey || event.metaKey ? shortcutFor(event) : actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
});

// Tab chooses the cell that it comes to. A tap or click has its own handler.
$("board").addEventListener("keyup", ({ key, target }) => {
  const cell = main.indexOf(target);
  if (key === "Tab" && cell >= 0) actions.select(cell);
});

function shortcutFor({ key, shiftKey }) {
  return { z: shiftKey ? actions.redo : actions.undo, y: actions.redo }[key.toLowerCase()];
}

function actionFor(event) {
  const { slot, board } = situation();
  const arrow = ARROWS[event.key];
  if (arrow) return slot.draft && event.shiftKey ? () => join(arrow) : () => move(board, arrow);
  if (slot.draft && state.tool === "cage" && /^\d$/.test(event.key))
    return () => typeSum(event.key);
  const typed = digitTyped(event, board);
  if (!typed) return COMMANDS[event.key.toLowerCase()];
  return () => actions.enter(typed.digit, state.pencil !== typed.isShifted);
}

/** Shift swaps pen and pencil, unless the keyboard needs it for that digit, as a French one does. */
function digitTyped({ key, code, shiftKey }, { digits, symbolOf }) {
  // A symbol of two characters is typed by its letter: A for 10.
  const keyFor = (digit) => (symbolOf(digit).length > 1 ? digit : symbolOf(digit)).toLowerCase();
  const digitFor = (text) => digits.find((digit) => keyFor(digit) === text?.toLowerCase());
  if (digitFor(key)) return { digit: digitFor(key), isShifted: shiftKey && !/\d/.test(key) };
  const unshifted = shiftKey && digitFor(/^Digit(\d)$/.exec(code)?.[1]);
  return unshifted ? { digit: unshifted, isShifted: true } : null;
}

/** Round the edge, and over a samurai's gaps. */
function move({ rules, side }, [down, across]) {
  let cell = state.selected === null ? 0 : null;
  let [row, column] = placeOf(rules, state.selected ?? 0);
  while (cell === null) {
    [row, column] = [(row + down + side) % side, (column + across + side) % side];
    cell = cellAt(rules, row, column);
  }
  actions.select(cell);
  main.cellAt(cell).focus({ preventScroll: true });
}

function nextOfHint() {
  if (state.mode !== "hint") return set({ mode: "hint" });
  const { slot, stage, isAnswered } = situation();
  const offer = isAnswered && !slot.printing && stage?.offers.at(-1);
  if (offer) actions.take(offer);
}
