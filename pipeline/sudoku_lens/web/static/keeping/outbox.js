// Entries on their way to the database. That takes a moment, in which the page may be closed, so
// each is first put in localStorage, which takes none. The next page to open sends what is left.

import { idOf } from "../work/log.js";

const PREFIX = "sudoku-lens entry ";

/** Without localStorage the database may still work, and keeper.js says so if it does not. */
function ifPossible(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export function put(entry) {
  ifPossible(() => localStorage.setItem(PREFIX + idOf(entry), JSON.stringify(entry)));
}

export function remove(entries) {
  for (const entry of entries) ifPossible(() => localStorage.removeItem(PREFIX + idOf(entry)));
}

export function entries() {
  const stored = ifPossible(() => Object.entries(localStorage)) ?? [];
  return stored.filter(([key]) => key.startsWith(PREFIX)).map(([, text]) => JSON.parse(text));
}
