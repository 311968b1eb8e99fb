// Keeps what `desk` says up to date with the work. It follows the edits, and never holds one up.
//
// Each kind of reply has a function that says what is wanted now: nothing, or a `key` that changes
// whenever the reply would, how to `ask`, and any facts to keep with the reply.

import * as desk from "./desk.js";
import { isPassing, isWorthAnotherTry, pause, titleOf } from "./failure.js";
import { set, state, subscribe } from "./state.js";
import { boardOf } from "./work/board.js";
import { revisionOf, sheetAt, slotAt } from "./work/log.js";
import { isTyped } from "./work/work.js";

const RETRY = 1500; // milliseconds
const GOING_ON = "You can go on: digits will be checked when Sudoku Lens is back.";

const keyOf = (...parts) => JSON.stringify(parts);
const puzzleAt = (place) => keyOf(place.work, place.sheet, place.position);
const slotShown = ({ work, place }) => (place.screen === "puzzle" ? slotAt(work, place) : null);

const WANTED = {
  view(now) {
    const { place, mode } = now;
    const slot = slotShown(now);
    if (!slot || slot.draft) return null;
    return {
      key: keyOf(puzzleAt(place), slot.revision, mode),
      facts: { of: puzzleAt(place), mode, board: boardOf(slot) },
      ask: (signal) => desk.view(slot, mode, signal),
    };
  },

  drafted(now) {
    const draft = slotShown(now)?.draft;
    return draft ? { key: keyOf(draft), ask: (signal) => desk.draft(draft, signal) } : null;
  },

  look: (now) => pictureFor("puzzle", desk.look, now),

  whole: (now) => pictureFor("corners", desk.whole, now),

  review({ work, place, busy }) {
    const isBeingRead = busy?.total > 0;
    if ((place.screen !== "book" && !place.finding) || isBeingRead) return null;
    return {
      key: keyOf(work.id, revisionOf(work)),
      facts: { of: work.id },
      ask: (signal) => desk.review(work, signal),
    };
  },
};

/** A picture is costly, so it is asked for only on the screen that shows it. */
function pictureFor(screen, question, { work, place }) {
  const sheet = place.screen === screen ? sheetAt(work, place.sheet) : null;
  if (!sheet || isTyped(sheet)) return null;
  const corners = sheet.slots.map((slot) => slot.puzzle.corners);
  return {
    key: keyOf(work.id, place.sheet, corners),
    ask: (signal) => question(work, place.sheet, signal),
  };
}

/** The reply of this name, unless it is out of date. */
export function fresh(name, now = state) {
  const reply = now[name];
  return reply && reply.key === WANTED[name](now)?.key ? reply : null;
}

/** Whether any reply is still to come. */
export function isAwaited(now) {
  const isGivenUp = (name) => now.trouble?.name === name && now.trouble.isFinal;
  const isDue = (name) => WANTED[name](now) && !fresh(name, now) && !isGivenUp(name);
  return Object.keys(WANTED).some(isDue);
}

/** The last view of the puzzle that is shown, though it may have been edited since. */
export const lastView = ({ view, place }) => (view?.of === puzzleAt(place) ? view : null);

/** The last review of the book that is open, though it may have been edited since. */
export const lastReview = ({ review, place }) => (review?.of === place.work ? review : null);

export function followTheWork() {
  for (const name of Object.keys(WANTED)) follow(name);
}

function follow(name) {
  let asked = null;
  subscribe((now) => {
    const wanted = WANTED[name](now);
    if (wanted?.key === asked?.key) return;
    asked?.stopper.abort();
    asked = wanted && { key: wanted.key, stopper: new AbortController() };
    const isDue = wanted && !fresh(name, now);
    if (isDue) pursue(name, wanted, asked.stopper.signal);
    if (now.trouble?.name === name && (now.trouble.isFinal || !isDue)) set({ trouble: null });
  });
}

/** Asks until there is an answer, or a failure that will not pass. */
async function pursue(name, wanted, signal) {
  const { key, facts, ask } = wanted;
  while (!signal.aborted) {
    try {
      const reply = await ask(signal);
      if (signal.aborted) return;
      const isOver = state.trouble?.name === name;
      set({ [name]: { ...reply, ...facts, key }, trouble: isOver ? null : state.trouble });
      return;
    } catch (failure) {
      if (signal.aborted) return;
      const again = () => {
        set({ trouble: null });
        pursue(name, wanted, signal);
      };
      set({ trouble: { name, ...troubleFrom(failure, again) } });
      if (!isPassing(failure)) return;
      await pause(RETRY);
    }
  }
}

/** Trouble that `isFinal` is not tried again unless the person asks. */
function troubleFrom(failure, again) {
  const isFinal = !isPassing(failure);
  const isPlaying = !isFinal && state.place.screen === "puzzle";
  return {
    title: titleOf(failure),
    text: isPlaying ? GOING_ON : failure.message,
    isFinal,
    retry: isFinal && isWorthAnotherTry(failure) ? again : null,
  };
}
