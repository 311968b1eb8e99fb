// The panel that takes the keypad's place while walls, cages and rules are corrected.

import { $, onChoice, onClicks, showChoice } from "../dom.js";
import { set, state } from "../state.js";
import * as drafts from "../work/drafts.js";
import { neighbourOf, parityOf } from "../work/rules.js";
import { discardDraft, edit, useDraft } from "./actions.js";
import { main } from "./boards.js";
import { situation } from "./situation.js";

const STEPS = { left: [0, -1], up: [-1, 0], down: [1, 0], right: [0, 1] };
const PARITIES = ["even", "odd"];

export const INSTRUCTIONS = {
  region: "Tap a cell. An arrow then moves it into the region on that side.",
  cage: "Tap a cell, and type its cage's sum. An arrow moves it into the cage on that side.",
  extra: "Switch a rule on or off. For Even and Odd, tap a cell first.",
};

/** `change` is given the draft and the chosen cell, and gives the new draft. */
function redraft(change) {
  edit({ draft: change(situation().slot.draft, state.selected) });
}

/** The neighbour that the chosen cell would be joined to by an arrow, or null. */
function neighbourTowards(step) {
  if (state.selected === null || state.tool === "extra") return null;
  return neighbourOf(situation().slot.draft, state.selected, step);
}

export function join(step) {
  const other = neighbourTowards(step);
  const joined = state.tool === "cage" ? drafts.inCageOf : drafts.inRegionOf;
  if (other !== null) redraft((draft, cell) => joined(draft, cell, other));
}

function toggle(rule) {
  if (PARITIES.includes(rule)) redraft((draft, cell) => drafts.withParity(draft, cell, rule));
  else redraft((draft) => drafts.switched(draft, rule));
}

onChoice($("rule-tools"), (tool) => set({ tool }));
onChoice($("joins"), (way) => join(STEPS[way]));
onChoice($("extras"), toggle);
onClicks({
  alone: () => redraft((draft, cell) => drafts.inCageOf(draft, cell, cell)),
  uncage: () => redraft(drafts.withoutCage),
  "drop-rules": discardDraft,
  "use-rules": useDraft,
});
$("sum").onfocus = () => $("sum").select();
$("sum").oninput = takeSum;
$("sum").onkeydown = ({ key }) => {
  if (key === "Enter") main.cellAt(state.selected).focus({ preventScroll: true });
};

function takeSum() {
  const sum = Number($("sum").value.replace(/\D/g, ""));
  redraft((draft, cell) => drafts.withSum(draft, cell, sum));
}

/** A digit that is typed on the board starts its cage's sum. Enter leads back. */
export function typeSum(digit) {
  if (state.selected === null) return;
  $("sum").focus();
  $("sum").value = digit;
  $("sum").setSelectionRange(1, 1); // Else it stays selected if the old sum was the same digit.
  takeSum();
}

export function show({ slot: { draft } }, { selected, tool }) {
  if (!draft) return;
  const hasCell = selected !== null;
  const cage = hasCell && drafts.cageAt(draft, selected);
  $("rules").dataset.tool = tool;
  showChoice($("rule-tools"), tool);
  for (const each of $("joins").children) {
    each.disabled = neighbourTowards(STEPS[each.value]) === null;
  }
  for (const each of $("extras").children) {
    const isOfCell = PARITIES.includes(each.value);
    const isOn = isOfCell ? hasCell && parityOf(draft, selected) === each.value : draft[each.value];
    each.setAttribute("aria-pressed", isOn);
    each.disabled = isOfCell && !hasCell;
  }
  $("alone").disabled = $("sum").disabled = !hasCell;
  $("uncage").disabled = !cage;
  const sum = String(cage?.sum || "");
  if ($("sum").value !== sum) $("sum").value = sum;
}
