// What stands in a puzzle's cells now. It needs nothing from `desk`, so a tap shows at once.

import { cellsOf, indexOf, sideOf } from "./rules.js";

export const BLANK = ".";
const DIGITS = "123456789ABCDEFG"; // a grid's characters, whatever symbols the print uses

const boards = new WeakMap();

/** `givens`, `entries` and `marks` have a string for each place. */
export function boardOf(slot) {
  if (!boards.has(slot)) boards.set(slot, madeFrom(slot));
  return boards.get(slot);
}

function madeFrom({ puzzle, changes }) {
  const rules = changes.rules ?? puzzle.rules;
  const givens = Object.assign([...puzzle.givens], changes.givens);
  const entries = Object.assign([...puzzle.entries], changes.entries);
  const marks = Object.assign(marksRead(puzzle), changes.marks);
  const digitAt = (cell) => (givens[cell] === BLANK ? entries[cell] : givens[cell]);
  return {
    rules,
    side: sideOf(rules),
    cells: cellsOf(rules),
    digits: [...DIGITS.slice(0, rules.size)],
    givens,
    entries,
    marks: marks.map((own, cell) => (digitAt(cell) === BLANK ? own : "")),
    digitAt,
    symbolOf: (digit) => rules.symbols[DIGITS.indexOf(digit)] ?? "",
    /** Two boards with the same print have the same solution. */
    print: givens.join("") + JSON.stringify(rules),
    ...typedCells(puzzle, changes, givens),
  };
}

function marksRead({ givens, rules, candidates = {} }) {
  const marks = [...givens].fill("");
  for (const [name, values] of Object.entries(candidates)) {
    marks[indexOf(rules, name)] = values.map((value) => DIGITS[value - 1]).join("");
  }
  return marks;
}

/** The cells in which the picture is `overruled`, and those of them whose clue is `corrected`. */
function typedCells(puzzle, changes, givens) {
  const typed = (name) =>
    Object.entries(changes[name])
      .filter(([cell, digit]) => digit !== BLANK || puzzle[name][cell] !== BLANK)
      .map(([cell]) => Number(cell));
  const cellsNamed = (names) => names.map((name) => indexOf(puzzle.rules, name));
  const hasClue = (cell) => givens[cell] !== BLANK;
  const earlier = cellsNamed(puzzle.changed.map(({ cell }) => cell));
  const accepted = changes.accepted && puzzle.lattice ? cellsNamed(puzzle.doubtful) : [];
  const clues = [...[...earlier, ...accepted].filter(hasClue), ...typed("givens")];
  return {
    overruled: new Set([...clues, ...earlier, ...typed("entries")]),
    corrected: new Set(clues),
  };
}

export const isBlankGrid = ({ givens, rules }) => !/\w/.test(givens) && !rules.cages.length;
