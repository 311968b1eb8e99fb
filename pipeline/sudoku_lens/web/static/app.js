// Starts the page, and draws it whenever its state changes. docs/development.md has a map.

import { deafen, onChoice, onClicks, showChoice } from "./dom.js";
import * as editor from "./editor/editor.js";
import { followTheWork, isAwaited } from "./judging.js";
import { startKeeping } from "./keeping/keeper.js";
import * as messages from "./messages.js";
import { illustrate, openLink } from "./opening.js";
import { existing, followHistory, leave } from "./places.js";
import { recall, remember } from "./remembered.js";
import * as book from "./screens/book.js";
import * as corners from "./screens/corners.js";
import * as kept from "./screens/kept.js";
import * as live from "./screens/live.js";
import "./screens/start.js";
import { set, state, subscribe } from "./state.js";

const SCREENS = { start: kept, book, corners, puzzle: editor };
// These outlast a reload. They are no part of a place, as Back must not bring answers back.
const REMEMBERED = ["mode", "pencil", "layer", "tool"];

const modeSwitches = document.querySelectorAll(".modes");

function show(now, before) {
  const { screen } = now.place;
  const place = existing(now.work, now.place);
  if (place !== now.place) return set({ place, selected: null });
  Object.assign(document.body.dataset, { screen, mode: now.mode });
  document.body.setAttribute("aria-busy", Boolean(now.busy) || isAwaited(now));
  if (screen !== before.place.screen) {
    deafen(document.body);
    scrollTo(0, 0);
  }
  for (const each of modeSwitches) showChoice(each, now.mode);
  live.show(now, before);
  SCREENS[screen]?.show(now, before);
  messages.show(now, before);
}

function rememberChoices(now, before) {
  for (const name of REMEMBERED) if (now[name] !== before[name]) remember(name, now[name]);
}

for (const each of modeSwitches) onChoice(each, (mode) => set({ mode }));
onClicks({ leave });
subscribe(show);
subscribe(rememberChoices);
subscribe(illustrate);
followTheWork();
set(Object.fromEntries(REMEMBERED.map((name) => [name, recall(name, state[name])])));
startKeeping();
followHistory(openLink);
