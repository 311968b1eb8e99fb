// What each cell of a board shows: the person's own digits and marks, and the remarks on them.

import { BLANK, isBlankGrid } from "../work/board.js";
import { cagesOf, diagonalsOf, indexOf, parityOf, placeOf, windowsOf } from "../work/rules.js";
import { padOf } from "./pad.js";

/** The parts of a stage (see desk/view.py) that are drawn. */
export const NO_REMARKS = { flags: {}, answers: {}, candidates: {}, step: null };

const ROLES = ["removed", "pattern", "opposite"]; // of a candidate in a step, the strongest first
const FLAG_WORDS = {
  wrong: "wrong",
  clash: "clashes",
  doubt: "in doubt",
  slip: "its marks leave out the right digit",
  open: "differs between solutions",
  hinted: "part of the hint",
  found: "named by the finding",
  corrected: "corrected",
};

/**
 * `flat` is the straightened photo to draw on, if any. Our sums stand on the printed ones if they
 * are `trusted`, and else in the opposite corner, so that the two can be compared.
 */
export function sceneOf(slot, board, remarks, { flat, trusted }) {
  const rules = slot.draft ?? board.rules;
  const pad = padOf(rules);
  // Marks would only crowd the walls and sums of a draft.
  const marks = slot.draft ? board.marks.map(() => "") : board.marks;
  // In a grid that began empty, no clue is a correction.
  const corrected = isBlankGrid(slot.puzzle) ? new Set() : board.corrected;
  const context = {
    board: { ...board, marks },
    remarks,
    rules,
    pad,
    corrected,
    ...groupsOf(rules),
  };
  const cells = board.givens.map(() => null);
  for (const cell of board.cells) {
    const shown = cellOf(cell, context);
    cells[cell] = flat ? onPhoto(shown, cell, slot, board, flat) : shown;
  }
  return {
    rules,
    pad,
    cells,
    flat,
    links: (remarks.step?.links ?? []).map((link) => linkOf(link, context)),
    isDraft: Boolean(slot.draft),
    sumsAside: Boolean(flat) && (!trusted || Boolean(slot.draft)),
  };
}

function groupsOf(rules) {
  const cages = cagesOf(rules);
  return {
    cageOf: new Map(cages.flatMap((cage) => cage.cells.map((cell) => [cell, cage]))),
    inWindows: new Set(windowsOf(rules).flat()),
    onDiagonals: new Set(diagonalsOf(rules).flat()),
  };
}

function cellOf(cell, context) {
  const { remarks, rules, cageOf, inWindows, corrected } = context;
  const cage = cageOf.get(cell);
  const flags = Object.keys(remarks.flags).filter((flag) => remarks.flags[flag].includes(cell));
  const shown = {
    ...contentOf(cell, context),
    flags: corrected.has(cell) ? [...flags, "corrected"] : flags,
    shades: [inWindows.has(cell) && "window", parityOf(rules, cell)].filter(Boolean),
    sum: cage?.cells[0] === cell ? String(cage.sum || "?") : "",
  };
  return { ...shown, label: labelOf(cell, shown, context) };
}

/** A `digit` of some `kind`, perhaps with another as an `aside`; or else `marks`. */
function contentOf(cell, context) {
  const { board, remarks } = context;
  const [own, answer] = [board.digitAt(cell), remarks.answers[cell]];
  const nothing = { digit: "", kind: "", aside: "", marks: [] };
  if (own !== BLANK) {
    const kind = board.givens[cell] === BLANK ? "entry" : "given";
    return { ...nothing, digit: board.symbolOf(own), kind, aside: board.symbolOf(answer) };
  }
  // A large digit would hide the candidates that are the reason for it.
  const candidates = remarks.candidates[cell];
  if (answer && !candidates) return { ...nothing, digit: board.symbolOf(answer), kind: "answer" };
  const marks = [...(candidates ?? board.marks[cell])].map((digit) => markOf(cell, digit, context));
  return { ...nothing, marks };
}

function markOf(cell, digit, { board, remarks, pad }) {
  const isThis = ([itsCell, itsDigit]) => itsCell === cell && itsDigit === digit;
  const role = ROLES.find((each) => remarks.step?.[each].some(isThis));
  return {
    symbol: board.symbolOf(digit),
    key: pad.keyOf(board.digits.indexOf(digit)),
    role: remarks.answers[cell] === digit ? "placed" : (role ?? ""),
  };
}

function labelOf(cell, { digit, kind, aside, marks, flags, shades }, context) {
  const [row, column] = placeOf(context.rules, cell);
  const whose = { given: "printed", entry: "your", answer: "answer" }[kind];
  const marked = marks.map(({ symbol, role }) => (role ? `${symbol} (${role})` : symbol));
  const cage = context.cageOf.get(cell);
  const words = [
    digit ? `${whose} ${digit}` : "empty",
    marked.length && `marks ${marked.join(" ")}`,
    ...flags.map((flag) => FLAG_WORDS[flag]),
    aside && `should be ${aside}`,
    cage && `cage of ${cage.sum || "?"}`,
    context.onDiagonals.has(cell) && "diagonal",
    ...shades,
  ];
  return `Row ${row + 1}, column ${column + 1}: ${words.filter(Boolean).join(", ")}`;
}

/** The photo has its own digits. A cell is `covered` where it no longer shows what stands there. */
function onPhoto(shown, cell, slot, board, flat) {
  const isOverruled = board.overruled.has(cell);
  const inks = flat.inks[cell];
  const isAnswer = shown.kind === "answer";
  const hasNotes = slot.puzzle.notes.some((name) => indexOf(board.rules, name) === cell);
  const isCluttered = hasNotes || cell in slot.changes.marks || shown.flags.includes("doubt");
  // What we made of a clue that is in doubt stands beside it, to be compared.
  const isGuessed = shown.kind === "given" && !isOverruled && shown.flags.includes("doubt");
  const isMarked = shown.marks.length > 0 || cell in slot.changes.marks;
  return {
    ...shown,
    digit: isOverruled || isAnswer ? shown.digit : "",
    aside: shown.aside || (isGuessed ? shown.digit : ""),
    covered: isOverruled || (isAnswer ? isCluttered || inks.plate : isMarked && !shown.digit),
    inks,
  };
}

function linkOf([start, end, isStrong], { board, rules, pad }) {
  const pointOf = ([cell, digit]) => {
    const [row, column] = placeOf(rules, cell);
    const [x, y] = pad.spotOf(board.digits.indexOf(digit));
    return [column + x, row + y];
  };
  return { path: `M${pointOf(start)}L${pointOf(end)}`, isStrong };
}
