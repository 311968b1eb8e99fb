// Going from screen to screen, by a tap, by Back and Forward, or by a reload.
//
// A place is an entry in the history. It has a `screen`, and may have a `work`, a `sheet` of that,
// a puzzle's `position` on the sheet, and the `finding` of a book that led there.

import * as keeper from "./keeping/keeper.js";
import { set, state, subscribe } from "./state.js";
import { cancelUnlessLasting, task } from "./tasks.js";
import { sheetAt, slotAt } from "./work/log.js";
import { bestPuzzle } from "./work/work.js";

export const START = { screen: "start" };

/** Where a work opens. */
export const entrance = (work) =>
  work.book ? { screen: "book", work: work.id } : onSheet(work, 0, lastEdited(work));

const lastEdited = (work) => work.log.findLast((entry) => entry.edit)?.position;

/** A sheet on which nothing was found opens for its corners to be placed. */
export function onSheet(work, number, wanted) {
  const sheet = sheetAt(work, number);
  const position = sheet.slots[wanted] ? wanted : bestPuzzle(sheet);
  const screen = sheet.slots.length ? "puzzle" : "corners";
  return { screen, work: work.id, sheet: number, position };
}

/** Shows a work that is in hand, at its entrance unless the place has a screen. */
export function show(work, place = {}) {
  set({ work, ...arrivingAt(place.screen ? existing(work, place) : entrance(work)) });
}

const arrivingAt = (place) => ({ place, selected: null, suspect: null, notice: null });

/** A puzzle that was placed by its corners is gone once that is undone. */
export function existing(work, place) {
  const isGone = place.screen === "puzzle" && !slotAt(work, place);
  return isGone ? onSheet(work, place.sheet) : place;
}

export function go(place) {
  cancelUnlessLasting();
  if (!place.work) return set(arrivingAt(place));
  if (place.work === state.work?.id) return show(state.work, place);
  task({ waiting: "Opening…" }, async (signal) => {
    const work = await keeper.load(place.work);
    signal.throwIfAborted();
    if (work) return show(work, place);
    const notice = state.unkept ? null : { title: "That work is no longer kept", text: "" };
    set({ ...arrivingAt({ ...START }), notice });
  });
}

/** One screen outwards. */
export function leave() {
  const { work, place } = state;
  if (place.screen === "corners" && slotAt(work, place)) go({ ...place, screen: "puzzle" });
  else go(place.sheet !== undefined && work.book ? entrance(work) : START);
}

/**
 * `openLink` is given the end of an address that holds a puzzle. The place that it shows takes
 * over the link's own entry in the history, so Back and Forward return to the same work.
 */
export function followHistory(openLink) {
  subscribe(({ place }, before) => {
    if (place === before.place) return;
    const known = history.state ?? START;
    const hasMoved = ["screen", "work", "sheet"].some((key) => place[key] !== known[key]);
    const isNewEntry = hasMoved && !location.hash;
    history[isNewEntry ? "pushState" : "replaceState"](place, "", location.pathname);
  });
  history.scrollRestoration = "manual"; // A book's list finds its own place again.
  const arrive = () =>
    location.hash.includes("=") ? openLink(location.hash) : go(history.state ?? START);
  addEventListener("popstate", arrive);
  arrive();
}

/** A grid that was seen and not read opens for its own corners, whatever else its sheet has. */
export function atFinding(work, finding) {
  const { sheet, position, near } = finding;
  if (near) return { screen: "corners", work: work.id, sheet, finding };
  return { ...onSheet(work, sheet, position), finding };
}
