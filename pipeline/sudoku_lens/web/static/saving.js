// Downloads a picture, a book or its report.

import * as desk from "./desk.js";
import { element } from "./dom.js";
import { set, state } from "./state.js";
import { task } from "./tasks.js";

const ENDINGS = {
  "image/jpeg": "jpg",
  "image/png": "png",
  "image/webp": "webp",
  "image/tiff": "tif",
  "application/pdf": "pdf",
  "application/vnd.comicbook+zip": "cbz",
  "application/zip": "zip",
  "text/html": "html",
};
const TAGS = { solve: "solved", check: "checked", hint: "hint" };
const NOT_JOINED = {
  title: "Saved as separate files, in a ZIP",
  text: "One PDF would lose what these have of their own, such as forms, bookmarks or protection.",
};
const DOUBLE_TAP = 700; // milliseconds
const DOWNLOAD_TIME = 60_000;

let last = null;

/** `wanted` is "picture", "book" (one PDF), "files" (each in its own format) or "report". */
export function save(wanted) {
  const { work, place, mode } = state;
  const isTheSame = last?.wanted === wanted && last.work === work && last.mode === mode;
  if (isTheSame && performance.now() - last.time < DOUBLE_TAP) return;
  last = { wanted, work, mode, time: performance.now() };
  task({ waiting: "Saving…", failure: "Could not save", lasting: true }, async (signal) => {
    const isPicture = wanted === "picture";
    const blob = isPicture
      ? await desk.savePicture(work, place.sheet, mode, signal)
      : await desk.saveWhole(work, wanted, mode, signal);
    const source = work.files[isPicture ? work.sheets[place.sheet].file : 0];
    download(blob, source.name, wanted === "report" ? "report" : TAGS[mode]);
    if (wanted === "book" && blob.type === "application/zip") set({ notice: NOT_JOINED });
  });
}

function download(blob, sourceName, tag) {
  const stem = sourceName.replace(/\.[^.]*$/, "");
  const ending = ENDINGS[blob.type.split(";")[0]];
  const href = URL.createObjectURL(blob);
  element("a", { href, download: `${stem}.${tag}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_TIME);
}
