// What the editor's controls do, by touch or by key. An edit goes straight into the log.

import * as desk from "../desk.js";
import { fresh } from "../judging.js";
import { record } from "../keeping/keeper.js";
import { set, state } from "../state.js";
import { task } from "../tasks.js";
import { BLANK } from "../work/board.js";
import * as edits from "../work/edits.js";
import { situation } from "./situation.js";

function log(fields, otherChanges) {
  const { sheet, position } = state.place;
  record({ sheet, position, ...fields }, otherChanges);
}

/** Null is no change, and so nothing to undo. */
export function edit(change) {
  if (change) log({ edit: change });
}

export const select = (selected) => set({ selected });

/** What a digit's key would do in the chosen cell: "print", "pencil", "write", or nothing. */
export function penOf({ slot, board, isLocked }, cell, pencil) {
  if (cell === null || slot.draft) return null;
  if (slot.printing) return "print";
  if (isLocked(cell)) return null;
  if (!pencil) return "write";
  return board.digitAt(cell) === BLANK ? "pencil" : null;
}

export function enter(digit, pencil = state.pencil) {
  const [now, cell] = [situation(), state.selected];
  const pen = penOf(now, cell, pencil);
  if (pen === "print") edit(edits.printing({ [cell]: digit }));
  if (pen === "pencil") edit(edits.pencilling(now.board, cell, digit));
  if (pen === "write") edit(edits.writing(now.board, cell, digit));
}

export function clear() {
  const [now, cell] = [situation(), state.selected];
  const pen = penOf(now, cell, false);
  if (pen === "print") edit(edits.printing({ [cell]: BLANK }));
  if (pen === "write") edit(edits.clearing(now.board, cell));
}

export const togglePencil = () => set({ pencil: !state.pencil });

export const setPrinting = (printing) => log({ turn: { printing } });

export function fillMarks() {
  const { board, remarks } = situation();
  edit(edits.fillingMarks(board, remarks.flags.wrong));
}

export const clearMarks = () => edit(edits.clearingMarks(situation().board));

export const backToRead = () => edit({ reset: true });

export const undo = () => situation().slot.canUndo && step("undo");

export const redo = () => situation().slot.canRedo && step("redo");

/** The cell that changes is chosen, and so brought into view. */
function step(direction) {
  const [{ place }, { board: before }] = [state, situation()];
  log({ step: direction });
  if (state.place !== place) return; // The puzzle itself was undone.
  const { board: after } = situation();
  const rewritten = after.cells.find((cell) => before.digitAt(cell) !== after.digitAt(cell));
  const remarked = after.cells.find((cell) => before.marks[cell] !== after.marks[cell]);
  select(rewritten ?? remarked ?? (after.side === before.side ? state.selected : null));
}

/** An offer is a button under the words: see desk/view.py. */
export function take({ stage, edit: change, write, act }) {
  if (stage !== undefined) log({ turn: { stage } }, { selected: null });
  if (change) edit(change);
  if (write) edit(edits.writing(situation().board, ...write));
  act?.();
}

export function canReveal(now, cell) {
  return penOf(now, cell, false) === "write" && now.isAnswered;
}

export function reveal() {
  const [now, cell] = [situation(), state.selected];
  if (!canReveal(now, cell)) return;
  withView(now.ofPrint, ({ solution }) => {
    const { board } = situation();
    if (!solution || board.print !== now.board.print) return;
    edit(edits.writing(board, cell, solution[cell]));
  });
}

/** Calls `use` with a view that is `known`, or else with one that it waits for. */
export function withView(known, use) {
  if (known) return use(known);
  task({ waiting: "Working…" }, async (signal) => {
    use(await desk.view(situation().slot, "check", signal));
  });
}

export function startDraft(tool = state.tool) {
  log({ edit: { draft: situation().board.rules } }, { tool });
}

export const discardDraft = () => edit({ draft: null });

/** Rules are taken only once `desk` has found nothing wrong with them. The words say what is. */
export function useDraft() {
  const { draft } = situation().slot;
  const adopt = ({ problem }) => {
    if (!problem && situation().slot.draft === draft) edit({ rules: draft, draft: null });
  };
  if (fresh("drafted")) return adopt(fresh("drafted"));
  task({ waiting: "Checking the rules…" }, async (signal) =>
    adopt(await desk.draft(draft, signal)),
  );
}
