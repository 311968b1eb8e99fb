// A work's log, and the sheets that it adds up to. Entries are only ever added, by any tab.
//
// An entry has the `work`, the time it was made `at`, the `tab` that made it, and a `sheet`. Then it
// has either that sheet as it was `reread`, or a puzzle's `position` and one of:
//
//   edit   a change that can be undone. See `withEdit`
//   step   "undo" or "redo"
//   turn   what the person has turned to: the `stage` of a hint, or whether they are `printing`
//
// Browsers keep entries in this form, so a change to it needs a migration.

import { newId } from "./work.js";

const THIS_TAB = newId();
const BY_CELL = ["givens", "entries", "marks"];

/** It sorts after all that this tab has seen, even if the clock has been put back. */
export function newEntry(work, fields) {
  const at = Math.max(Date.now(), (work.log.at(-1)?.at ?? 0) + 1);
  return { work: work.id, at, tab: THIS_TAB, ...fields };
}

export const idOf = ({ work, at, tab }) => `${work} ${at} ${tab}`;

/** The work with those of the entries that are its own, and that it lacks. */
export function withEntries(work, entries) {
  const all = new Map(work.log.map((entry) => [idOf(entry), entry]));
  for (const entry of entries) if (entry.work === work.id) all.set(idOf(entry), entry);
  if (all.size === work.log.length) return work;
  const inOrder = (one, other) => one.at - other.at || (one.tab < other.tab ? -1 : 1);
  return { ...work, log: [...all.values()].sort(inOrder) };
}

/** A number that grows with each entry that can change a judgement. */
export const revisionOf = ({ log }) => log.filter((entry) => !entry.turn).length;

const worked = new WeakMap(); // for each work, the sheets that have been added up

/** A sheet as it now stands. */
export function sheetAt(work, number) {
  if (!worked.has(work)) worked.set(work, []);
  worked.get(work)[number] ??= addedUp(work, number);
  return worked.get(work)[number];
}

export const sheetsOf = (work) => work.sheets.map((_, number) => sheetAt(work, number));

export const slotAt = (work, { sheet, position }) => sheetAt(work, sheet).slots[position];

function addedUp(work, number) {
  const entries = work.log.filter((entry) => entry.sheet === number);
  const sheet = entries.findLast((entry) => entry.reread)?.reread ?? work.sheets[number];
  const slots = [];
  for (let position = 0; ; position++) {
    const history = historyOf(entries.filter((entry) => entry.position === position));
    const slot = slotAfter(sheet.slots[position], history);
    if (!slot) break;
    slots.push(slot);
  }
  // A puzzle that was placed by its corners cannot be taken from before another that was.
  for (const slot of slots.slice(sheet.slots.length, -1)) slot.canUndo = slot.edits > 1;
  return { ...sheet, slots };
}

/** One puzzle's edits that stand, and those that could be redone. */
function historyOf(entries) {
  const history = { done: [], undone: [], revision: 0, stage: 0, printing: false };
  for (const { edit, step, turn } of entries) {
    if (turn) {
      Object.assign(history, turn);
      continue;
    }
    const { done, undone } = history;
    if (step === "undo") undone.push(...done.splice(-1));
    if (step === "redo") done.push(...undone.splice(-1));
    if (edit) {
      done.push(edit);
      undone.length = 0;
    }
    history.revision += 1;
    history.stage = 0;
  }
  return history;
}

/** `read` is missing if the puzzle's first edit is to place it by its corners. */
function slotAfter(read, { done, undone, ...turned }) {
  const slot = done.reduce(withEdit, read && unchanged(read, read.puzzle));
  if (!slot) return null;
  const edits = done.length;
  return { ...slot, ...turned, edits, canUndo: edits > 0, canRedo: undone.length > 0 };
}

function unchanged(read, puzzle) {
  const changes = { givens: {}, entries: {}, marks: {}, rules: null, accepted: false };
  return { read, key: read.key, puzzle, changes, draft: null };
}

/**
 * An edit may first start the puzzle afresh: as it was `read` from new corners, `reset` to its
 * reading, or as an earlier release had it `standing`. Then it may set:
 *
 *   givens, entries, marks   each by cell; "." clears a digit, and "" the marks
 *   rules, accepted          see desk/changes.py
 *   draft                    the rules being corrected, or null
 */
function withEdit(before, edit) {
  const read = edit.read ?? before?.read;
  if (!read) return null;
  const isAfresh = edit.read || edit.reset || edit.standing;
  const slot = isAfresh ? unchanged(read, edit.standing ?? read.puzzle) : before;
  for (const name of BY_CELL) Object.assign(slot.changes[name], edit[name]);
  if (edit.rules) slot.changes.rules = edit.rules;
  if (edit.accepted) slot.changes.accepted = true;
  if ("draft" in edit) slot.draft = edit.draft;
  return slot;
}
