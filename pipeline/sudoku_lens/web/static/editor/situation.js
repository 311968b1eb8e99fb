// The puzzle in the editor, with what is known of it. The editor's parts are all drawn from this.

import { NO_REMARKS } from "../board/scene.js";
import { fresh, lastView } from "../judging.js";
import { state } from "../state.js";
import { BLANK, boardOf } from "../work/board.js";
import { slotAt } from "../work/log.js";
import { indexOf } from "../work/rules.js";
import { isAnswered } from "../work/work.js";
import { standingFinding } from "./finding.js";

const LASTING_FLAGS = ["wrong", "clash", "doubt"]; // while their cell keeps its digit

export function situation(now = state) {
  const slot = slotAt(now.work, now.place);
  const board = boardOf(slot);
  const stages = fresh("view", now)?.stages;
  const stage = stages?.[Math.min(slot.stage, stages.length - 1)] ?? null;
  const last = lastView(now);
  const finding = standingFinding(now);
  return {
    slot,
    board,
    /** What `desk` says of the board, or null until it has judged the last edit. */
    stage,
    /** Whether the person has gone past a hint's nudge. */
    isInHint: now.mode === "hint" && slot.stage > 0,
    /** The last view, if it is still true of the print. */
    ofPrint: last?.board.print === board.print ? last : null,
    isAnswered: last ? Boolean(last.solution) : isAnswered(slot.puzzle),
    finding,
    remarks: slot.draft ? NO_REMARKS : remarksOf(stage, finding, board, last, now.mode),
    isLocked: (cell) => board.givens[cell] !== BLANK || clueMayBeIn(cell, slot, board, last),
  };
}

function remarksOf(stage, finding, board, last, mode) {
  // The digits that a misprint clashes with are right, so only the misprint is ringed.
  if (finding?.cells.length) return remarksOnFinding(finding);
  return { ...NO_REMARKS, ...(stage ?? stillTrue(last, board, mode)) };
}

export const remarksOnFinding = ({ cells, right }) => ({
  ...NO_REMARKS,
  flags: { found: cells },
  answers: right,
});

/** What the last judgement said of cells that are untouched since, lest the board blink. */
function stillTrue(last, board, mode) {
  if (last?.board.print !== board.print) return {};
  const [stage] = last.stages;
  const isUntouched = (cell) => last.board.digitAt(cell) === board.digitAt(cell);
  const flags = LASTING_FLAGS.map((flag) => [flag, stage.flags[flag].filter(isUntouched)]);
  const isSolving = mode === "solve" && last.mode === "solve";
  const answers = Object.entries(isSolving ? stage.answers : {});
  return {
    flags: Object.fromEntries(flags),
    answers: Object.fromEntries(answers.filter(([cell]) => isUntouched(cell))),
  };
}

/** Whether the picture leaves it open what is printed there. Only the print's pen settles that. */
function clueMayBeIn(cell, { puzzle, changes }, board, last) {
  if (changes.accepted || board.corrected.has(cell)) return false;
  if (last) return !last.solution && last.unsettled.includes(cell);
  return !isAnswered(puzzle) && puzzle.doubtful.some((name) => indexOf(board.rules, name) === cell);
}
