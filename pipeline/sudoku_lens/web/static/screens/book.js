// A book: its findings, each of which opens in the editor, and ways to save it.

import { $, button, count, element, keepChildren, onClicks, say } from "../dom.js";
import { fresh, lastReview } from "../judging.js";
import { readStoppedSheets, stoppedSheets } from "../opening.js";
import { atFinding, go, onSheet } from "../places.js";
import { recall, remember } from "../remembered.js";
import { save } from "../saving.js";
import { state } from "../state.js";
import { sheetsOf } from "../work/log.js";
import { isTyped } from "../work/work.js";

const PDFS = { check: "checked", hint: "hinted", solve: "solved" };
const LISTS = ["findings", "corrected", "doubtful", "gridless", "pages"];
const CHECKING = { tone: "hint", headline: "Checking the book…", detail: "" };

let isBackInPlace = false;

onClicks({
  "save-book": () => save("book"),
  "save-files": () => save("files"),
  "save-report": () => save("report"),
  reread: readStoppedSheets,
});

/** Whether the PDF is all that there is to save. */
const isPdfAlready = ({ files, sheets }) =>
  files.length === 1 && (/\.pdf$/i.test(files[0].name) || sheets.some(isTyped));

const idOf = (list, entry) => `${list} ${entry.id}`.replaceAll(" ", "-");

function open(list, entry) {
  const { work } = state;
  remember("place in the list", { work: work.id, top: scrollY, id: idOf(list, entry) });
  go(list === "findings" ? atFinding(work, entry) : onSheet(work, entry.sheet, entry.position));
}

function item(list, entry) {
  const { sheet, where, title, text } = entry;
  const opener = button("", () => open(list, entry));
  opener.id = idOf(list, entry);
  opener.append(element("b", {}, title || where));
  if (title) opener.append(" ", element("small", {}, where));
  if (text) opener.append(" ", element("span", {}, text));
  opener.disabled = sheet === null;
  return element("li", {}, opener);
}

function summaryOf(work, { findings, totals, summary, warnings }) {
  const hasGrids = sheetsOf(work).some((sheet) => sheet.slots.length);
  const allIsWell = hasGrids ? "No findings" : "No grid found";
  return {
    tone: findings.length || !hasGrids ? "doubt" : "good",
    headline: findings.length ? count(findings.length, "finding") : allIsWell,
    detail: [`Read: ${totals}.`, `Checked: ${summary}`, ...warnings].join("\n"),
  };
}

export function show(now, before) {
  const { work, mode } = now;
  const review = lastReview(now);
  const stopped = stoppedSheets(work).length;
  $("book-name").textContent = work.name;
  $("save-book").textContent = `Save the ${PDFS[mode]} PDF`;
  $("save-files").hidden = isPdfAlready(work);
  $("stopped").hidden = !stopped;
  $("stopped-count").textContent = `${count(stopped, "page")} not read yet`;
  // The last review's height is kept while a new one is awaited, so that the list stays in place.
  const summary = review ? summaryOf(work, review) : CHECKING;
  const { tone, headline } = fresh("review", now) ? summary : CHECKING;
  say($("book-status"), { ...summary, tone, headline });
  for (const list of LISTS) {
    const entries = review?.[list] ?? [];
    $(list).hidden = !entries.length;
    keepChildren($(list).lastElementChild, entries, () => entries.map((each) => item(list, each)));
  }
  if (now.place !== before.place) isBackInPlace = false;
  if (review && !isBackInPlace) returnToPlace(work);
}

function returnToPlace(work) {
  const left = recall("place in the list");
  isBackInPlace = true;
  if (left?.work !== work.id) return;
  scrollTo(0, left.top);
  $(left.id)?.focus({ preventScroll: true });
}
