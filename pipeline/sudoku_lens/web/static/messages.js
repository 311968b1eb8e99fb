// Waits, errors and warnings. In the editor they stand among the words, clear of the keypad.

import { $, onClicks } from "./dom.js";
import { set, state } from "./state.js";
import { cancel } from "./tasks.js";

const GOOD_NEWS = 2500; // milliseconds for which it shows
const UNKEPT = {
  full: "Its storage is full. Delete some kept work.",
  blocked: "Close the other tabs that have an older Sudoku Lens.",
  off: "Its storage is private or switched off.",
  uninstalled: "Sudoku Lens was installed without reaching npm. Install it again.",
};

onClicks({
  cancel,
  dismiss: () => set({ notice: null }),
  retry: () => (state.notice ?? state.trouble).retry(),
});

export function show(now, before) {
  showBusy(now.busy, now.loading);
  showNotice(now.notice, now.trouble);
  if (now.notice?.good && now.notice !== before.notice) withdrawLater(now.notice);
  $("unkept").hidden = !now.unkept;
  $("unkept").lastElementChild.textContent = UNKEPT[now.unkept] ?? "";
}

/** A task that is waiting for `desk` to load shows how that is going. */
function showBusy(busy, loading) {
  $("busy").hidden = !(busy ?? loading);
  $("cancel").hidden = !busy;
  if ($("busy").hidden) return;
  const { text, done, total } = loading ?? busy;
  const amount = loading ? `${Math.floor((100 * done) / total)}%` : `${done} of ${total}`;
  $("waiting").textContent = total ? `${text} ${amount}` : text;
  if (total) Object.assign($("progress"), { max: total, value: done });
  else $("progress").removeAttribute("value");
}

/** Trouble cannot be dismissed, as it lasts only until `desk` answers. */
function showNotice(notice, trouble) {
  const shown = notice ?? trouble;
  $("notice").hidden = !shown;
  $("notice").classList.toggle("good", Boolean(shown?.good));
  $("notice-title").textContent = shown?.title ?? "";
  $("notice-text").textContent = shown?.text ?? "";
  $("retry").hidden = !shown?.retry;
  $("dismiss").hidden = !notice;
}

function withdrawLater(notice) {
  setTimeout(() => state.notice === notice && set({ notice: null }), GOOD_NEWS);
}
