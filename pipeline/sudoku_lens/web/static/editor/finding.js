// The bar that goes through a book's findings, from the editor or from the corners.

import { $, onClicks } from "../dom.js";
import { lastReview } from "../judging.js";
import { atFinding, go } from "../places.js";
import { state } from "../state.js";

onClicks({
  previous: () => go(atFinding(state.work, neighbours(state).previous)),
  next: () => go(atFinding(state.work, neighbours(state).next)),
});

/** The finding that led here as it now stands, or else another of this grid. Null if all is mended. */
export function standingFinding(now) {
  const { finding, sheet, position } = now.place;
  const findings = lastReview(now)?.findings;
  if (!finding || !findings) return finding ?? null;
  const isOfThisGrid = (each) => each.sheet === sheet && each.position === position;
  return findings.find(({ id }) => id === finding.id) ?? findings.find(isOfThisGrid) ?? null;
}

/** A finding that has been mended is in the list no more, so its place is found by its order. */
function neighbours(now) {
  const { finding } = now.place;
  const all = (lastReview(now)?.findings ?? []).filter(({ sheet }) => sheet !== null);
  const index = all.indexOf(standingFinding(now));
  if (index >= 0) return { previous: all[index - 1], next: all[index + 1], index, all };
  const isEarlier = ({ sheet, position }) =>
    (sheet - finding.sheet || (position ?? -1) - (finding.position ?? -1)) < 0;
  return { previous: all.findLast(isEarlier), next: all.find((f) => !isEarlier(f)), index, all };
}

export function show(now) {
  const { finding } = now.place;
  $("finding").hidden = !finding;
  if (!finding) return;
  const { previous, next, index, all } = neighbours(now);
  $("previous").disabled = !previous;
  $("next").disabled = !next;
  $("finding-place").textContent = finding.where;
  const count =
    index < 0 ? `Mended, ${all.length} left` : `${index + 1} of ${all.length}: ${all[index].title}`;
  $("finding-count").textContent = lastReview(now) ? count : "";
}
