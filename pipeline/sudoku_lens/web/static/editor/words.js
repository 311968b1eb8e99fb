// The words under the board, with a hint's legend and the buttons that go with them.

import { $, button, deafen, element, keepChildren, say } from "../dom.js";
import { fresh } from "../judging.js";
import { BLANK, isBlankGrid } from "../work/board.js";
import { printing } from "../work/edits.js";
import { setPrinting, startDraft, take } from "./actions.js";
import { INSTRUCTIONS } from "./rules.js";

const PATIENCE = 300; // milliseconds for which the last words stay, while new ones are awaited
const UNJUDGED = { tone: "hint", headline: "Not checked yet", detail: "" };
const UNHINTED = { tone: "hint", headline: "Looking for a hint…", detail: "" };
const TYPING = {
  tone: "hint",
  headline: "Type the printed clues",
  detail: "So far there is more than one solution. Press Done when all are in.",
};
const CORRECT_THE_PRINT = { label: "Correct the print", act: () => setPrinting(true) };
const CORRECT_THE_CAGES = { label: "Correct the cages", act: () => startDraft("cage") };
const LEGEND = {
  plain: "candidate",
  pattern: "in the pattern",
  opposite: "true if green is false",
  removed: "removed",
  placed: "the digit",
  strong: "one end is true",
  weak: "not both ends",
};

let overdue = null; // a timer
let lastSaid = { place: null, wasJudged: false };
let offersHadFocus = false;

export function show(shown, now) {
  sayInTime(wordsOf(shown, now), now);
  const offers = offersOf(shown, now.selected);
  $("note").textContent = noteOf(shown, now.selected, offers);
  showLegend(shown.remarks);
  showOffers(offers);
}

/** Null until the last edit has been judged. */
function wordsOf({ slot, stage, finding, isInHint }, now) {
  if (slot.draft) return wordsOnDraft(fresh("drafted", now)?.problem, now.tool);
  if (finding && !isInHint) {
    const nudge = stage?.flags.hinted.length && !finding.cells.length ? stage.detail : "";
    return { tone: "doubt", headline: finding.title, detail: `${finding.text}\n${nudge}` };
  }
  if (!stage) return null;
  if (now.place.finding && !isInHint) {
    return { ...stage, headline: `Mended. ${stage.headline}` };
  }
  if (slot.printing && isBlankGrid(slot.puzzle) && stage.tone === "doubt") return TYPING;
  const warnings = isInHint ? [] : (fresh("look", now)?.warnings ?? []);
  return { ...stage, detail: [stage.detail, ...warnings].join("\n") };
}

function wordsOnDraft(problem, tool) {
  if (!problem) return { tone: "hint", headline: "Correct the rules", detail: INSTRUCTIONS[tool] };
  return {
    tone: "doubt",
    headline: "Not a puzzle yet",
    detail: `${problem} ${INSTRUCTIONS[tool]}`,
  };
}

/** A quick judgement replaces the last words without a blink. A slow one must not leave them up. */
function sayInTime(words, { place, mode }) {
  const meanwhile = mode === "hint" ? UNHINTED : UNJUDGED;
  const mayStay = !words && lastSaid.place === place;
  if (mayStay && !lastSaid.wasJudged) return;
  clearTimeout(overdue);
  lastSaid = { place, wasJudged: Boolean(words) };
  if (mayStay) overdue = setTimeout(() => say($("status"), meanwhile), PATIENCE);
  else say($("status"), words ?? meanwhile);
}

/** What the keys will do, where that is not to write the player's own digit. */
function noteOf({ slot, board, isLocked, isInHint }, selected, offers) {
  if (slot.draft) return "";
  if (slot.printing) return "The keys now change the printed clues.";
  if (selected === null || !isLocked(selected) || isInHint || offers.length > 1) return "";
  return board.givens[selected] === BLANK ? "A clue may be here." : "This is a clue.";
}

function offersOf(shown, selected) {
  const { slot, stage, finding, isInHint } = shown;
  if (slot.draft) return [];
  const ways = slot.printing || isInHint ? [] : waysToCorrect(shown, selected);
  if (!Object.keys(finding?.right ?? {}).length) return [...ways, ...(stage?.offers ?? [])];
  return [...ways, { label: "Put it right", edit: printing(finding.right) }];
}

/** A puzzle with no answer may have been misread, and so may a clue that is chosen. */
function waysToCorrect({ board, isAnswered, isLocked }, selected) {
  if (isAnswered) return selected !== null && isLocked(selected) ? [CORRECT_THE_PRINT] : [];
  if (!board.rules.cages.length) return [CORRECT_THE_PRINT];
  const hasClues = board.cells.some((cell) => board.givens[cell] !== BLANK);
  return hasClues ? [CORRECT_THE_PRINT, CORRECT_THE_CAGES] : [CORRECT_THE_CAGES];
}

/** The last is the one that leads on. It takes the focus, if one of those before it had that. */
function showOffers(offers) {
  const parent = $("offers");
  const hasNoFocus = document.activeElement === document.body;
  offersHadFocus = parent.contains(document.activeElement) || (offersHadFocus && hasNoFocus);
  const made = (offer) => {
    const isLeading = offer === offers.at(-1) && !offer.act;
    return button(offer.label, () => take(offer), isLeading ? "primary" : "");
  };
  if (!keepChildren(parent, offers, () => offers.map(made))) return;
  deafen(parent, parent);
  deafen($("controls"), parent); // They come back where a long reason had its buttons.
  if (offersHadFocus) parent.lastElementChild?.focus();
}

function showLegend({ step, candidates, answers }) {
  const isStrong = ([, , strong]) => strong;
  const isShown = {
    plain: Object.keys(candidates).length,
    pattern: step?.pattern.length,
    opposite: step?.opposite.length,
    removed: step?.removed.length,
    placed: Object.keys(answers).some((cell) => cell in candidates),
    strong: step?.links.some(isStrong),
    weak: step?.links.some((link) => !isStrong(link)),
  };
  const kinds = Object.keys(LEGEND).filter((kind) => isShown[kind]);
  keepChildren($("legend"), kinds, () => kinds.map(legendItem));
}

function legendItem(kind) {
  const isLine = kind === "strong" || kind === "weak";
  const className = isLine ? `line ${kind}` : `mark ${kind}`;
  const sample = element("span", { className }, isLine ? "" : "5");
  return element("li", {}, sample, LEGEND[kind]);
}
