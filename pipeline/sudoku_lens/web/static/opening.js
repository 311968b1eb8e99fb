// Makes a work of files, typed text or a link, keeps it, and shows it.

import * as desk from "./desk.js";
import { isWorthAnotherTry } from "./failure.js";
import * as keeper from "./keeping/keeper.js";
import { thumbnailOf } from "./keeping/titles.js";
import { show } from "./places.js";
import { set, state } from "./state.js";
import { task } from "./tasks.js";
import { isBlankGrid } from "./work/board.js";
import { sheetAt, sheetsOf } from "./work/log.js";
import { isTyped, nameOf, newId, newWork, withIds } from "./work/work.js";

const MOST_MEGABYTES = 200;
const STOPPED = { code: "stopped", message: "The reading stopped before it came to this page." };

const byName = (one, other) => one.name.localeCompare(other.name, "en", { numeric: true });

/** Several files are the pages of one book, in the order of their names. */
export function openFiles(chosen) {
  if (!chosen.length) return;
  const sorted = [...chosen].sort(byName);
  const name = nameOf(sorted);
  const about = { waiting: `Reading ${name}…`, failure: `Could not read ${name}` };
  return task(about, async (signal) => {
    const id = newId();
    const files = withIds(id, await inMemory(sorted));
    const { sheets, book } = await readAll(files, signal);
    if (!book && sheets[0].error) throw new Error(sheets[0].error.message);
    await begin(newWork(id, files, sheets, { book }), signal);
  });
}

/** A copy stays readable when the file on disk is moved or changed. */
async function inMemory(files) {
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_MEGABYTES * 2 ** 20) {
    throw new Error(`The limit is ${MOST_MEGABYTES} MB: use the command line for more.`);
  }
  const copy = async (file) => new File([await file.arrayBuffer()], file.name, { type: file.type });
  return Promise.all(files.map(copy));
}

/** If a book's reading is cut short, what was read is kept, and the rest can be tried again. */
async function readAll(files, signal) {
  const read = [];
  let plan = null;
  const onPart = (part) => {
    plan ??= part;
    if (part.sheet) read.push(part.sheet);
    showProgress(read.length, plan.coming.length);
  };
  await desk.read(files, [], onPart, signal).catch((failure) => {
    if (signal.aborted || !read.length) throw failure;
  });
  const unread = (page) => ({ ...page, line: null, error: STOPPED, slots: [] });
  return { sheets: [...read, ...plan.coming.slice(read.length).map(unread)], book: plan.book };
}

function showProgress(done, total) {
  if (total > 1 && state.busy) set({ busy: { ...state.busy, done, total } });
}

/** The numbers of the sheets that another reading might succeed with. */
export const stoppedSheets = (work) =>
  sheetsOf(work).flatMap(({ error }, number) =>
    error && isWorthAnotherTry(error) ? [number] : [],
  );

export function readStoppedSheets() {
  task({ waiting: "Reading…", failure: "Could not read them" }, (signal) => {
    const { work } = state;
    const numbers = stoppedSheets(work);
    const pages = numbers.map((n) => ({
      file: work.sheets[n].file,
      number: work.sheets[n].number,
    }));
    let done = 0;
    const onPart = ({ sheet }) => {
      if (sheet && !signal.aborted) keeper.record({ sheet: numbers[done++], reread: sheet });
      showProgress(done, numbers.length);
    };
    return numbers.length && desk.read(work.files, pages, onPart, signal);
  });
}

export function openText(text) {
  const about = { waiting: "Reading…", failure: "Could not use this text" };
  task(about, (signal) => beginTyped(text, {}, signal));
}

/** A link that has been opened before leads to the work that was made of it then. */
export function openLink(link) {
  task({ waiting: "Opening…", failure: "Could not open the link" }, async (signal) => {
    await keeper.list();
    const known = state.titles.find((title) => title.link === link);
    const work = known && (await keeper.load(known.id));
    signal.throwIfAborted();
    return work ? show(work) : beginTyped(link, { link }, signal);
  });
}

async function beginTyped(text, more, signal) {
  const { sheets } = await desk.typed(text, signal);
  const id = newId();
  const files = withIds(id, [new File([text], "puzzle.txt", { type: "text/plain" })]);
  const lone = sheets.length === 1 ? sheets[0].slots[0].puzzle : null;
  const name = lone ? `Typed ${lone.rules.kind} puzzle` : "Typed puzzles";
  await begin(newWork(id, files, sheets, { name, ...more }), signal);
  if (lone && isBlankGrid(lone)) keeper.record({ sheet: 0, position: 0, turn: { printing: true } });
}

/** A camera's frame, and the sheet that all the frames so far have settled. */
export function openFrame(frame, sheet) {
  const blobs = [new File([frame], "camera.jpg", { type: frame.type })];
  if (!sheet.slots.length) return openFiles(blobs);
  const id = newId();
  const work = newWork(id, withIds(id, blobs), [sheet]);
  return task({ waiting: "Keeping…" }, (signal) => begin(work, signal));
}

async function begin(work, signal) {
  await keeper.keep(work);
  signal.throwIfAborted();
  set({ pencil: false, layer: "photo" });
  show(work);
  if (work.book) illustrateBook(work);
}

/** A book's screen shows no page, so its first is fetched. If that fails, its sketch stays. */
async function illustrateBook(work) {
  const [cover] = work.sheets;
  if (isTyped(cover) || cover.error) return;
  const whole = await desk.whole(work, 0).catch(() => null);
  if (whole) keeper.retitle(work.id, { thumbnail: await thumbnailOf(whole.url) });
}

/** Any other work's thumbnail is the grid that was last shown of it, or all of it if it has none. */
export async function illustrate({ work, place, look, whole }, before) {
  if (!work || work.book) return;
  const grid = look !== before.look && look.flats[place.position];
  const all = whole !== before.whole && !sheetAt(work, 0).slots.length && whole;
  const picture = grid || all;
  if (picture) keeper.retitle(work.id, { thumbnail: await thumbnailOf(picture.url) });
}
