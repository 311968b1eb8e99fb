// Brings the database from version 1, which had no log.
//
// There each slot had its puzzle as it was `read` and as it stood `now`, and a work's `past` had a
// sheet as it `was` before each change that could be undone. Each change becomes an edit.

import { newTitle } from "./titles.js";

export async function migrate(transaction) {
  const [titles, works, log] = ["titles", "works", "log"].map((n) => transaction.objectStore(n));
  for (const { id, touched } of await titles.getAll()) {
    const whole = migrated(await works.get(id));
    const { log: entries, ...work } = whole;
    await works.put(work, id);
    await titles.put(newTitle(whole, touched), id);
    for (const entry of entries) await log.put(entry);
  }
}

function migrated({ id, name, sheets, past }) {
  const histories = sheets.map((sheet, number) => [
    ...past.filter((change) => change.sheet === number).map((change) => change.was),
    sheet,
  ]);
  const log = histories
    .flatMap((history, sheet) => entriesOf(history).map((entry) => ({ sheet, ...entry })))
    .map((entry, at) => ({ work: id, at, tab: "", ...entry }));
  const book = sheets.length > 1 || /\.pdf$/i.test(name);
  return { id, name, book, sheets: histories.map(asFirstRead), log };
}

/** A book's ratings were kept in `now`, and are slow to make again. */
function readingOf({ read, now, key }) {
  return { puzzle: isSame(read, now) ? now : read, key };
}

const isSame = (one, other) =>
  JSON.stringify({ ...one, difficulty: null }) === JSON.stringify({ ...other, difficulty: null });

const asFirstRead = ([first]) => ({ ...first, slots: first.slots.map(readingOf) });

/** `history` is one sheet, as it stood at each time. */
function entriesOf(history) {
  const unedited = history[0].slots.map((slot) => ({ ...slot, now: slot.read }));
  const edits = history.flatMap(({ slots }, time) =>
    slots.flatMap((slot, position) => {
      const edit = editBetween((history[time - 1]?.slots ?? unedited)[position], slot);
      return edit ? [{ position, edit }] : [];
    }),
  );
  const stages = history.at(-1).slots.map(({ stage }, position) => ({ position, turn: { stage } }));
  return [...edits, ...stages.filter(({ turn }) => turn.stage)];
}

function editBetween(before, after) {
  if (!before || !isSame(before.read, after.read)) {
    return { read: readingOf(after), standing: after.now };
  }
  return isSame(before.now, after.now) ? null : { standing: after.now };
}
