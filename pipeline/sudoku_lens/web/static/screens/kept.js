// The list of works that this browser keeps, on the first screen.

import { $, button, confirmed, count, element, keepChildren, onClicks } from "../dom.js";
import { forget, list } from "../keeping/keeper.js";
import { go } from "../places.js";
import { state } from "../state.js";
import { task } from "../tasks.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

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

function item(title) {
  const { id, name, touched, progress, thumbnail } = title;
  const about = [element("b", {}, name), element("span", {}, inWords(progress))];
  const opener = button("", () => go({ work: id }), "opener");
  opener.append(
    element("img", { src: thumbnail, alt: "" }),
    element("div", {}, ...about, element("time", {}, WHEN.format(touched))),
  );
  const deleter = button("×", () => askToDelete([title], name), "quiet");
  deleter.ariaLabel = `Delete ${name}`;
  return element("li", {}, opener, deleter);
}

export function show({ titles, place }, before) {
  if (place !== before.place) list();
  $("kept").hidden = !titles.length;
  keepChildren($("works"), titles, () => titles.map(item));
}
