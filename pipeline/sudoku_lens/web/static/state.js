// The one state that every screen is drawn from.

export let state = {
  mode: "check",
  place: { screen: "start" }, // see places.js
  work: null, // see work/work.js; this is what is kept
  titles: [], // of the works that this browser keeps
  // What `desk` last said, which may be out of date. See judging.js.
  view: null, // of the puzzle
  look: null, // the sheet's grids, straightened
  whole: null, // all of its picture
  review: null, // of a book
  drafted: null, // of the rules being corrected
  // What the person is doing:
  selected: null, // a cell
  pencil: false,
  layer: "photo", // or "grid"
  tool: "region", // what of the rules is being corrected
  suspect: null, // a reading from corners that look wrong
  // What they are being told. See messages.js.
  loading: null, // how far `desk` is from being ready, where it runs in the browser
  busy: null,
  notice: null,
  trouble: null, // why `desk` has not answered
  unkept: null, // why the work is not being kept
};

const listeners = [];
let announced = state;
let isAnnouncing = false;

/** The listener is given the state, and the state as it last saw it. */
export const subscribe = (listener) => listeners.push(listener);

/** A change that a listener makes is announced once all have heard of the one before. */
export function set(changes) {
  state = { ...state, ...changes };
  if (isAnnouncing) return;
  isAnnouncing = true;
  try {
    while (announced !== state) {
      const before = announced;
      announced = state;
      for (const listener of listeners) listener(announced, before);
    }
  } finally {
    isAnnouncing = false;
  }
}
