// The editor's two boards. The main one is worked in. The other stands beside it: a finding's other
// grid, or on a wide screen the photo.

import { createBoard } from "../board/board.js";
import { sceneOf } from "../board/scene.js";
import { $ } from "../dom.js";
import { fresh } from "../judging.js";
import { set, state } from "../state.js";
import { BLANK, boardOf } from "../work/board.js";
import { slotAt } from "../work/log.js";
import { cagesOf, regionOf } from "../work/rules.js";
import { select } from "./actions.js";
import { remarksOnFinding, situation } from "./situation.js";

const WIDE = matchMedia("(min-width: 62rem) and (min-height: 36rem) and (min-aspect-ratio: 6 / 5)");
const KEYS = "The puzzle. Keys: arrows, digits, Delete, P for pencil, R to reveal, H for a hint";

export const main = createBoard($("board"), tapOnMain, KEYS);
const other = createBoard($("other-board"), tapOnOther);
let watchedBefore = "";

WIDE.onchange = () => set({});

function tapOnMain(cell, event) {
  select(cell);
  main.zoom.afterTap(event);
  main.zoom.keepInView();
}

function tapOnOther(cell) {
  if (!situation().finding?.beside) select(cell);
  if (state.selected !== null) main.cellAt(state.selected).focus({ preventScroll: true });
}

export function show(shown, now, before) {
  const { slot, board, remarks } = shown;
  const wantsPhoto = now.layer === "photo" && Boolean(slot.puzzle.lattice);
  const flat = wantsPhoto ? fresh("look", now)?.flats[now.place.position] : null;
  const sceneOn = (picture) =>
    sceneOf(slot, board, remarks, { flat: picture, trusted: shown.isAnswered });
  const partner = partnerOf(shown, now);
  const hasTwin = wantsPhoto && WIDE.matches && !partner;
  const lit = litCells(shown, now);

  $("other").hidden = !partner && !hasTwin;
  $("stage").classList.toggle("paired", Boolean(partner));
  $("caption").textContent = partner ? shown.finding.name : "";
  $("other-caption").textContent = partner ? shown.finding.beside.name : "";
  const scene = sceneOn(hasTwin ? null : flat);
  main.show(scene, now.selected, lit);
  if (partner) other.show(partner, null);
  if (hasTwin) other.show(sceneOn(flat), now.selected, lit);

  const watched = watchedCells(remarks, now.selected);
  const demands = demandsOf(scene, shown, now);
  const hasMoved = now.place !== before.place;
  const isNews = hasMoved || now.work !== before.work || String(watched) !== watchedBefore;
  watchedBefore = String(watched);
  for (const each of $("other").hidden ? [main] : [main, other]) {
    each.zoom.demand(demands, () => watched.map(each.cellAt).filter(Boolean));
    if (hasMoved) each.zoom.reset();
    if (isNews) each.zoom.keepInView();
  }
}

/** The scene of the finding's other grid. On a phone it makes way once a cell is chosen. */
function partnerOf({ finding, slot }, { work, selected }) {
  const hasRoom = WIDE.matches || (selected === null && !slot.draft);
  const its = finding?.beside && hasRoom ? slotAt(work, finding.beside) : null;
  if (!its) return null;
  const { givens } = finding.beside;
  const shown = { ...its, changes: { ...its.changes, givens: [...givens], entries: {} } };
  const remarks = remarksOnFinding(finding.beside);
  remarks.flags.hinted = finding.cells;
  return sceneOf(shown, { ...boardOf(shown), corrected: new Set() }, remarks, {});
}

/** The chosen cell's region or cage while those are corrected, and else the cells with its digit. */
function litCells({ slot, board }, { selected, tool }) {
  if (selected === null) return new Set();
  if (slot.draft) {
    const cage = cagesOf(slot.draft).find(({ cells }) => cells.includes(selected));
    return new Set({ region: regionOf(slot.draft, selected), cage: cage?.cells }[tool]);
  }
  const digit = board.digitAt(selected);
  return new Set(board.cells.filter((cell) => digit !== BLANK && board.digitAt(cell) === digit));
}

/** The cells to keep in view: the chosen one, or else those that the words are about. */
function watchedCells({ flags, candidates }, selected) {
  if (selected !== null) return [selected];
  return [...(flags.hinted ?? []), ...(flags.found ?? []), ...Object.keys(candidates).map(Number)];
}

function demandsOf(scene, { slot, remarks }, { pencil }) {
  const reasons = {
    hint: Object.keys(remarks.candidates).length > 0,
    pencil: pencil && !slot.printing,
    marks: scene.cells.some((cell) => cell?.marks.length),
  };
  return {
    side: Math.sqrt(scene.cells.length),
    isCaged: scene.rules.cages.length > 0,
    forMarks: scene.pad.least,
    showsMarks: Object.keys(reasons).find((reason) => reasons[reason]),
  };
}
