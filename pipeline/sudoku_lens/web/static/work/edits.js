// The edit that each thing a player does comes to, or null if it changes nothing. See log.js.

import { BLANK, boardOf } from "./board.js";
import { parityOf, peersOf } from "./rules.js";

/** The player's own digit, which also leaves the pencil marks of the cells that see it. */
export function writing(board, cell, digit) {
  const marks = board.marks[cell] ? { [cell]: "" } : {};
  for (const peer of peersOf(board.rules, cell)) {
    if (board.marks[peer].includes(digit)) marks[peer] = board.marks[peer].replace(digit, "");
  }
  const isAlreadyWritten = board.entries[cell] === digit && board.overruled.has(cell);
  return isAlreadyWritten ? null : { entries: { [cell]: digit }, marks };
}

export function pencilling(board, cell, digit) {
  const marks = board.marks[cell];
  const toggled = marks.includes(digit) ? marks.replace(digit, "") : marks + digit;
  return { marks: { [cell]: [...toggled].sort().join("") } };
}

/** Takes out the player's digit, or else their marks. */
export function clearing(board, cell) {
  if (board.entries[cell] !== BLANK) return { entries: { [cell]: BLANK } };
  return board.marks[cell] ? { marks: { [cell]: "" } } : null;
}

/** Says what is printed in some cells. `clues` has a digit or BLANK for each. */
export function printing(clues) {
  const entries = Object.fromEntries(Object.keys(clues).map((cell) => [cell, BLANK]));
  return { givens: clues, entries };
}

/**
 * Each empty cell gets all that the digits in place allow, or keeps those of its own that they do.
 * Digits that are known `mistakes` rule nothing out.
 */
export function fillingMarks(board, mistakes = []) {
  const empty = board.cells.filter((cell) => board.digitAt(cell) === BLANK);
  return marking(board, empty, (cell) => {
    const own = board.marks[cell];
    return allowedIn(board, cell, mistakes).filter((digit) => !own || own.includes(digit));
  });
}

export const clearingMarks = (board) => marking(board, board.cells, () => []);

function marking(board, cells, marksOf) {
  const changed = cells
    .map((cell) => [cell, marksOf(cell).join("")])
    .filter(([cell, marks]) => marks !== board.marks[cell]);
  return changed.length ? { marks: Object.fromEntries(changed) } : null;
}

function allowedIn(board, cell, mistakes) {
  const peers = peersOf(board.rules, cell).filter((peer) => !mistakes.includes(peer));
  const seen = peers.map(board.digitAt);
  const parity = parityOf(board.rules, cell);
  const hasParity = (index) => !parity || parity === (index % 2 ? "even" : "odd");
  return board.digits.filter((digit, index) => hasParity(index) && !seen.includes(digit));
}

/** A puzzle that is read again keeps its corrections and entries, unless it is now of another size. */
export function readingAgain(read, slot) {
  const board = slot && boardOf(slot);
  if (board?.givens.length !== read.puzzle.givens.length) return { read };
  const own = (name, cells) => Object.fromEntries([...cells].map((c) => [c, board[name][c]]));
  const written = [...board.overruled].filter((cell) => board.givens[cell] === BLANK);
  const hasNoClue = (cell) => read.puzzle.givens[cell] === BLANK || board.corrected.has(cell);
  const marked = board.cells.filter((cell) => board.marks[cell]);
  const { rules } = slot.changes;
  const print = printing(own("givens", board.corrected));
  const entries = { ...print.entries, ...own("entries", written.filter(hasNoClue)) };
  return { read, givens: print.givens, entries, marks: own("marks", marked), rules };
}
