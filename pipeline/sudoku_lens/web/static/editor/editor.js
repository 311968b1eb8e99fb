// The editor: the board, the words on it and the keypad, all in view at once.

import { $, button, deafen, keepChildren, onClicks } from "../dom.js";
import { fresh } from "../judging.js";
import { go } from "../places.js";
import { save } from "../saving.js";
import { state } from "../state.js";
import { sheetAt } from "../work/log.js";
import { isTyped } from "../work/work.js";
import * as actions from "./actions.js";
import * as boards from "./boards.js";
import { copyLink, copyText } from "./clipboard.js";
import * as finding from "./finding.js";
import "./keyboard.js";
import * as keypad from "./keypad.js";
import * as rules from "./rules.js";
import { situation } from "./situation.js";
import * as words from "./words.js";

const fromMenu = (action) => () => {
  $("menu").close();
  action();
};

onClicks({
  save: () => save("picture"),
  more() {
    $("menu").showModal();
    deafen($("menu"));
  },
  "close-menu": () => $("menu").close(),
  "fill-marks": fromMenu(actions.fillMarks),
  "clear-marks": fromMenu(actions.clearMarks),
  "edit-print": fromMenu(() => actions.setPrinting(true)),
  "edit-rules": fromMenu(actions.startDraft),
  "place-corners": fromMenu(() => go({ ...state.place, screen: "corners" })),
  "as-read": fromMenu(actions.backToRead),
  "copy-text": fromMenu(() => actions.withView(fresh("view"), copyText)),
  "copy-link": fromMenu(() => actions.withView(fresh("view"), copyLink)),
});

export function show(now, before) {
  const shown = situation(now);
  const sheet = sheetAt(now.work, now.place.sheet);
  const { draft, printing } = shown.slot;
  // A step's reason takes the keypad's room on a phone, until a cell is chosen.
  const isReasoning = Boolean(shown.remarks.step);
  Object.assign(document.body.dataset, {
    doing: draft ? "rules" : printing ? "print" : "play",
    reason: !isReasoning ? "" : now.selected === null && !printing ? "alone" : "with-keys",
  });
  $("place-corners").hidden = isTyped(sheet);
  showTabs(sheet.slots, now.place, before.place);
  finding.show(now);
  words.show(shown, now);
  keypad.show(shown, now);
  rules.show(shown, now);
  boards.show(shown, now, before);
}

function showTabs(slots, place, placeBefore) {
  const labels = slots.map(({ key, puzzle }, position) => {
    return `${key ? "Answer key" : "Puzzle"} ${puzzle.number ?? position + 1}`;
  });
  const tab = (label, position) => button(label, () => go({ ...state.place, position }));
  keepChildren($("tabs"), labels, () => labels.map(tab));
  $("tabs").hidden = slots.length < 2 || Boolean(place.finding);
  for (const [position, each] of [...$("tabs").children].entries()) {
    each.setAttribute("aria-pressed", position === place.position);
  }
  if (place !== placeBefore)
    $("tabs").children[place.position].scrollIntoView({ inline: "center" });
}
