// Keeps the works in this browser, and its tabs in step. Nothing is deleted unless a person asks.
// What cannot be stored stays in memory and is tried again, and `state.unkept` says why.

import { set, state } from "../state.js";
import { newEntry, withEntries } from "../work/log.js";
import * as database from "./database.js";
import * as outbox from "./outbox.js";
import { newTitle, progressOf } from "./titles.js";

const otherTabs = new BroadcastChannel("sudoku-lens");
const unsaved = new Map(); // by a work's id: its `entries` and `title`, and the `work` if it is new
let recent = []; // entries of any tab, which may be missing from a work that is being loaded
let saving = Promise.resolve();
let isSaveQueued = false;

function unsavedOf(id) {
  if (!unsaved.has(id)) unsaved.set(id, { work: null, entries: [], title: {} });
  return unsaved.get(id);
}

/** Ends when the work has been stored, or could not be. */
export function keep(work) {
  Object.assign(unsavedOf(work.id), { work, title: newTitle(work) });
  return saveSoon();
}

/** Adds an entry to the open work's log. It is drawn and safe before this returns. */
export function record(fields, otherChanges = {}) {
  const entry = newEntry(state.work, fields);
  const work = withEntries(state.work, [entry]);
  outbox.put(entry);
  recent.push(entry);
  unsavedOf(work.id).entries.push(entry);
  otherTabs.postMessage({ entry });
  retitle(work.id, { touched: entry.at, progress: progressOf(work) });
  set({ work, ...otherChanges });
}

export function retitle(id, changes) {
  const waiting = unsavedOf(id);
  waiting.title = { ...waiting.title, ...changes };
  saveSoon();
}

/** Null if it is not kept. */
export async function load(id) {
  const work = unsaved.get(id)?.work ?? (await database.load(id).catch(complain));
  return work ? withEntries(work, [...outbox.entries(), ...recent]) : null;
}

export async function forget(ids) {
  await saving;
  const stored = ids.filter((id) => !unsaved.get(id)?.work);
  if (stored.length) await database.remove(stored);
  otherTabs.postMessage({ deleted: ids });
  drop(ids);
  await saveSoon(); // There may be room now.
}

function drop(ids) {
  for (const id of ids) unsaved.delete(id);
  outbox.remove(outbox.entries().filter((entry) => ids.includes(entry.work)));
  recent = recent.filter((entry) => !ids.includes(entry.work));
  if (!ids.includes(state.work?.id)) return;
  const notice = state.place.work ? { title: "That work is no longer kept", text: "" } : null;
  set({ work: null, notice, place: state.place.work ? { screen: "start" } : state.place });
}

/** One save runs at a time, and takes all that is waiting when its turn comes. */
function saveSoon() {
  if (!isSaveQueued) saving = saving.then(saveAll);
  isSaveQueued = true;
  return saving;
}

async function saveAll() {
  isSaveQueued = false;
  const failures = [];
  for (const id of [...unsaved.keys()]) await save(id).catch((error) => failures.push(error));
  if (failures.length) complain(failures[0]);
  else if (state.unkept) set({ unkept: null });
  if (!state.place.work) await list();
}

async function save(id) {
  const waiting = unsaved.get(id);
  if (!waiting) return;
  if (waiting.work) await database.add(waiting.work, waiting.title);
  waiting.work = null;
  const [entries, title] = [[...waiting.entries], waiting.title];
  if (!(await database.append(id, entries, title))) return drop([id]);
  outbox.remove(entries);
  waiting.entries.splice(0, entries.length);
  if (!waiting.entries.length && waiting.title === title) unsaved.delete(id);
}

function complain(error) {
  const isFull = error.name === "QuotaExceededError";
  set({ unkept: isFull ? "full" : (error.cause ?? "off") });
}

/** Brings `state.titles` up to date, newest first. */
export async function list() {
  const stored = (await database.titles().catch(complain)) ?? [];
  const titles = new Map(stored.map((title) => [title.id, title]));
  for (const [id, { work, title }] of unsaved) {
    if (work || titles.has(id)) titles.set(id, { ...titles.get(id), ...title });
  }
  set({ titles: [...titles.values()].sort((one, other) => other.touched - one.touched) });
}

function hear({ entry, deleted }) {
  if (deleted) drop(deleted);
  if (entry) recent.push(entry);
  if (entry && state.work) set({ work: withEntries(state.work, [entry]) });
  if (!state.place.work) list();
}

/** A browser may freeze a tab that is out of sight, which then hears nothing. */
async function catchUp() {
  const id = state.work?.id;
  if (!state.place.work) list();
  if (!id || unsaved.get(id)?.work) return;
  const log = await database.logOf(id).catch(() => []);
  if (!log) drop([id]);
  else if (state.work) set({ work: withEntries(state.work, [...log, ...outbox.entries()]) });
}

export function startKeeping() {
  otherTabs.onmessage = ({ data }) => hear(data);
  document.addEventListener("visibilitychange", () => document.hidden || catchUp());
  database.onUnblocked(saveSoon);
  for (const entry of outbox.entries()) unsavedOf(entry.work).entries.push(entry);
  saveSoon();
}
