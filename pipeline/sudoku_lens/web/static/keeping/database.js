// The works in this browser's IndexedDB. Only keeper.js calls this.
//
//   titles   what the list shows of each work. A work without one has been deleted
//   works    its sheets, as they were read
//   files    its files, as bytes: some private windows refuse to store a File
//   log      its entries

import { withIds } from "../work/work.js";
import { migrate } from "./migration.js";

const NAME = "sudoku-lens";
const VERSION = 2;
const BY_WORK = ["titles", "works", "files"];

/** Why there is no database: `cause` is a key of UNKEPT in messages.js. */
const unavailable = (cause) => new Error("There is no database.", { cause });

let connection = null; // a promise
let whenUnblocked = () => {};

export function onUnblocked(listener) {
  whenUnblocked = listener;
}

async function connect() {
  const { openDB } = await import("../libraries/idb.js").catch(() => {
    throw unavailable("uninstalled");
  });
  return new Promise((resolve, reject) => {
    // An older page holds the database in another tab. The opening goes on once that is closed.
    const blocked = () => {
      reject(unavailable("blocked"));
      opening.then(() => {
        connection = opening;
        whenUnblocked();
      });
    };
    // A newer page wants it.
    const blocking = (_, __, event) => event.target.close();
    const opening = openDB(NAME, VERSION, { upgrade, blocked, blocking });
    opening.then(resolve, reject);
  });
}

async function upgrade(database, oldVersion, _, transaction) {
  database.createObjectStore("log", { keyPath: ["work", "at", "tab"] });
  if (oldVersion === 0) for (const name of BY_WORK) database.createObjectStore(name);
  // A migration that fails must leave the work as it was.
  else await migrate(transaction).catch(() => transaction.abort());
}

/** `action` is given the stores by name. A connection that was closed is opened again. */
async function inTransaction(mode, action) {
  try {
    return await once(mode, action);
  } catch (error) {
    if (error.cause || error.name === "QuotaExceededError") throw error;
    connection?.then((database) => database.close()).catch(() => {});
    connection = null;
    return once(mode, action);
  }
}

async function once(mode, action) {
  connection ??= connect();
  const names = [...BY_WORK, "log"];
  const transaction = (await connection).transaction(names, mode);
  const stores = Object.fromEntries(names.map((name) => [name, transaction.objectStore(name)]));
  const [result] = await Promise.all([action(stores), transaction.done]);
  return result;
}

/** Version 1 kept each as a File. */
const asFile = (kept) =>
  kept instanceof File ? kept : new File([kept.bytes], kept.name, { type: kept.type });

const entriesOf = (id) => IDBKeyRange.bound([id], [id, []]);

export const titles = () => inTransaction("readonly", (stores) => stores.titles.getAll());

/** Null if it has been deleted. */
export const logOf = (id) =>
  inTransaction("readonly", async ({ titles, log }) =>
    (await titles.count(id)) ? log.getAll(entriesOf(id)) : null,
  );

/** Null if it has been deleted. */
export const load = (id) =>
  inTransaction("readonly", async ({ works, files, log }) => {
    const work = await works.get(id);
    if (!work) return null;
    const blobs = (await files.get(id)).map(asFile);
    return { ...work, files: withIds(id, blobs), log: await log.getAll(entriesOf(id)) };
  });

export async function add({ files, log, ...work }, title) {
  const asBytes = async ({ name, blob }) => ({
    name,
    type: blob.type,
    bytes: await blob.arrayBuffer(),
  });
  const contents = await Promise.all(files.map(asBytes));
  await inTransaction("readwrite", async (stores) => {
    await stores.files.put(contents, work.id);
    await stores.works.put(work, work.id);
    await stores.titles.put(title, work.id);
  });
}

/** Adds entries to a work, and changes its title. Gives false if it has been deleted. */
export const append = (id, entries, titleChanges) =>
  inTransaction("readwrite", async ({ titles, log }) => {
    const title = await titles.get(id);
    if (!title) return false;
    await Promise.all(entries.map((entry) => log.put(entry)));
    await titles.put({ ...title, ...titleChanges }, id);
    return true;
  });

export const remove = (ids) =>
  inTransaction("readwrite", async (stores) => {
    for (const id of ids) {
      await stores.log.delete(entriesOf(id));
      for (const name of BY_WORK) await stores[name].delete(id);
    }
  });
