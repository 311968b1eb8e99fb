// The digits' keys and the tools above them. A key is lit only if it would do what it shows.

import { $, button, keepChildren, onClicks } from "../dom.js";
import { set, state } from "../state.js";
import * as actions from "./actions.js";
import { main } from "./boards.js";

const MOST_ACROSS = 10; // keys in one row

onClicks({
  undo: actions.undo,
  redo: actions.redo,
  clear: actions.clear,
  pencil: actions.togglePencil,
  reveal: actions.reveal,
  done: () => actions.setPrinting(false),
  layer: () => set({ layer: state.layer === "photo" ? "grid" : "photo" }),
  zoom: () => main.zoom.toggle(),
});

$("board").addEventListener("zoom", () => {
  $("zoom").setAttribute("aria-pressed", main.zoom.isClose());
});

export function show(shown, { selected, pencil, layer }) {
  const { slot, board } = shown;
  showKeys(board, actions.penOf(shown, selected, pencil), selected);
  $("keys").classList.toggle("pencil", pencil && !slot.printing);
  $("undo").disabled = !slot.canUndo;
  $("redo").disabled = !slot.canRedo;
  $("clear").disabled = !actions.penOf(shown, selected, false);
  $("reveal").disabled = !actions.canReveal(shown, selected);
  $("pencil").setAttribute("aria-pressed", pencil);
  $("layer").hidden = !slot.puzzle.lattice;
  $("layer").setAttribute("aria-pressed", layer === "photo");
}

function showKeys({ digits, rules, symbolOf, marks }, pen, selected) {
  const key = (digit) => button(symbolOf(digit), () => actions.enter(digit));
  keepChildren($("keys"), rules.symbols, () => digits.map(key));
  const rows = Math.ceil(digits.length / MOST_ACROSS);
  $("keys").style.setProperty("--across", Math.ceil(digits.length / rows));
  digits.forEach((digit, index) => {
    const each = $("keys").children[index];
    each.disabled = !pen;
    each.ariaPressed = pen === "pencil" ? String(marks[selected].includes(digit)) : null;
  });
}
