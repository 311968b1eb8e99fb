// A work is some files and all that has been done with them.
//
// Its `sheets` are the files' pages as they were read, each with a slot for each puzzle. They never
// change: all that a person does is added to its `log`. See log.js.

export const newId = () => crypto.getRandomValues(new Uint32Array(2)).join("-");

/** The files with the ids by which `desk` is told of them. */
export const withIds = (workId, blobs) =>
  blobs.map((blob, number) => ({ id: `${workId}-${number}`, name: blob.name, blob }));

export const nameOf = (files) =>
  files.length > 1 ? `${files[0].name} and ${files.length - 1} more` : files[0].name;

/** `more` may give it a `name`, say that it is a `book`, or have the `link` that it came from. */
export function newWork(id, files, sheets, more = {}) {
  return { id, name: nameOf(files), book: sheets.length > 1, ...more, files, sheets, log: [] };
}

export const isTyped = (sheet) => sheet.line !== null;

export const isAnswered = ({ status }) => status === "solved" || status === "complete";

/** The position of the puzzle to open a sheet on: the best read, and an answer key only if alone. */
export function bestPuzzle({ slots }) {
  const trouble = ({ puzzle, key }) => {
    if (key) return Number.MAX_VALUE;
    return isAnswered(puzzle) ? 0 : 1 + puzzle.doubtful.length + puzzle.conflicts.length;
  };
  const troubles = slots.map(trouble);
  return Math.max(0, troubles.indexOf(Math.min(...troubles)));
}
