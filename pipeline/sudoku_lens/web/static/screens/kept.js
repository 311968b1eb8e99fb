// The list of works that this browser keeps, on the first screen.

import { $, button, confirmed, count, element, keepChildren, onClicks } from "../dom.js";
import { forget, list } from "../keeping/keeper.js";
import { go } from "../places.js";
import { state } from "../state.js";
import { task } from "../tasks.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

const rows = new Map(); // by a work's id
let listed = null; // the titles that the rows show

onClicks({ forget: () => askToDelete(state.titles, "all the work that this browser keeps") });

async function askToDelete(titles, what) {
  if (!(await confirmed(`Delete ${what}? This cannot be undone.`, "Delete"))) return;
  const ids = titles.map(({ id }) => id);
  task({ waiting: "Deleting…", failure: "Could not delete", lasting: true }, () => forget(ids));
}

/** See `progressOf` in keeping/titles.js. */
function inWords({ left, pages, grids, changed }) {
  if (left !== undefined) return left ? `${count(left, "cell")} left` : "Filled in";
  if (grids === 0) return "No grid found";
  const size = pages ? count(pages, "page") : count(grids, "grid");
  return changed ? `${size}, ${count(changed, "grid")} changed` : size;
}

function buttonsOf(title) {
  const { id, name, touched, progress, thumbnail } = title;
  const about = [element("b", {}, name), element("span", {}, inWords(progress))];
  const opener = button("", () => go({ work: id }), "opener");
  opener.append(
    element("img", { src: thumbnail, alt: "" }),
    element("div", {}, ...about, element("time", {}, WHEN.format(touched))),
  );
  const deleter = button("×", () => askToDelete([title], name), "quiet");
  deleter.ariaLabel = `Delete ${name}`;
  return [opener, deleter];
}

/** A row that has not changed is left alone, so that the focus stays and a long list is cheap. */
function showRows(titles) {
  const [works, ids] = [$("works"), new Set(titles.map(({ id }) => id))];
  for (const [id, row] of rows) {
    if (ids.has(id)) continue;
    row.remove();
    rows.delete(id);
  }
  for (const [rank, title] of titles.entries()) {
    const row = rows.get(title.id) ?? element("li");
    rows.set(title.id, row);
    keepChildren(row, title, () => buttonsOf(title));
    if (works.children[rank] !== row) works.insertBefore(row, works.children[rank] ?? null);
  }
}

export function show({ titles, place }, before) {
  if (place !== before.place) list();
  $("kept").hidden = !titles.length;
  if (titles !== listed) showRows(titles);
  listed = titles;
}
