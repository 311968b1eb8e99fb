// The questions that the page asks of `desk`, which keeps nothing: each brings what it needs.

import { ask } from "./carrier.js";
import { sheetAt, sheetsOf } from "./work/log.js";

const named = ({ id, name }) => ({ id, name: name.toWellFormed?.() ?? name });

const slotNow = ({ puzzle, changes, stage }) => ({ puzzle, changes, stage });
const slotUnchanged = ({ puzzle }) => ({ puzzle });
const sent = (sheet, eachSlot) => ({ ...sheet, slots: sheet.slots.map(eachSlot) });

function aboutSheet(question, work, number, eachSlot, more, signal) {
  const sheet = sheetAt(work, number);
  const files = [work.files[sheet.file]];
  const values = { files: files.map(named), sheets: [{ ...sent(sheet, eachSlot), file: 0 }] };
  return ask(question, { ...values, ...more }, { files, signal });
}

function aboutWork(question, work, more, signal) {
  const sheets = sheetsOf(work).map((sheet) => sent(sheet, slotNow));
  const values = { files: work.files.map(named), sheets, ...more };
  return ask(question, values, { files: work.files, signal });
}

/** Reads these sheets of the files, or all if there are none. See `ask` for `onPart`. */
export const read = (files, sheets, onPart, signal) =>
  ask("read", { files: files.map(named), sheets }, { files, onPart, signal });

export const typed = (text, signal) =>
  ask("typed", { text: text.toWellFormed?.() ?? text }, { signal });

export const view = (slot, mode, signal) => ask("view", { slot: slotNow(slot), mode }, { signal });

export const draft = (rules, signal) => ask("draft", { rules }, { signal });

export const frame = (picture, values, signal) => ask("frame", values, { frame: picture, signal });

export const look = (work, sheet, signal) =>
  aboutSheet("look", work, sheet, slotUnchanged, {}, signal);

export const whole = (work, sheet, signal) =>
  aboutSheet("whole", work, sheet, slotUnchanged, {}, signal);

export const readWithin = (work, sheet, corners, signal) =>
  aboutSheet("corners", work, sheet, slotUnchanged, { corners }, signal);

/** `grid` has its `corners`, its `size`, and whether it is a `samurai`. */
export const blankWithin = (work, sheet, grid, signal) =>
  aboutSheet("blank", work, sheet, slotUnchanged, grid, signal);

export const review = (work, signal) => aboutWork("review", work, {}, signal);

export const savePicture = (work, sheet, mode, signal) =>
  aboutSheet("save", work, sheet, slotNow, { wanted: "picture", mode }, signal);

/** `wanted` is "book" (one PDF), "files" (each in its own format) or "report". */
export const saveWhole = (work, wanted, mode, signal) =>
  aboutWork("save", work, { wanted, mode }, signal);
