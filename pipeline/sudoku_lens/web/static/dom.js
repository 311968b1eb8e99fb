// Small helpers for making and changing elements. Text always goes in as text.

const SVG = "http://www.w3.org/2000/svg";
const DOUBLE_TAP = 350; // milliseconds

const keys = new WeakMap();

export const $ = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const button = (label, onclick, className = "") =>
  element("button", { type: "button", onclick, className }, label);

export function shape(tag, attributes = {}, ...children) {
  const made = document.createElementNS(SVG, tag);
  setAttributes(made, attributes);
  made.append(...children);
  return made;
}

/** Those that are as they should be are left, as the browser would lay the page out again. */
export function setAttributes(target, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (target.getAttribute(name) !== String(value)) target.setAttribute(name, value);
  }
}

export function onClicks(handlers) {
  for (const [id, handler] of Object.entries(handlers)) $(id).onclick = () => handler();
}

/** For a group of buttons, of which the one with this value is on. */
export function showChoice(group, value) {
  for (const each of group.querySelectorAll("button")) {
    each.setAttribute("aria-pressed", each.value === value);
  }
}

export function onChoice(group, handler) {
  for (const each of group.querySelectorAll("button")) each.onclick = () => handler(each.value);
}

let lastTap = { time: -Infinity, path: [] };
addEventListener("pointerup", (event) => {
  lastTap = { time: performance.now(), path: event.composedPath() };
});

/**
 * What has just appeared under a finger must not take the second half of a double tap. It is deaf
 * only if the first half was in `under`, and only for what is left of that moment.
 */
export function deafen(target, under = document.body) {
  const left = lastTap.time + DOUBLE_TAP - performance.now();
  if (left <= 0 || !lastTap.path.includes(under)) return;
  target.animate({ pointerEvents: ["none", "none"] }, left);
}

export function say(status, { tone, headline, detail }) {
  const [title, text] = [status.querySelector("b"), status.querySelector("span")];
  status.dataset.tone = tone;
  if (title.textContent === headline && text.textContent === detail) return;
  [title.textContent, text.textContent] = [headline, detail];
  status.querySelector(".words").scrollTop = 0;
}

/** Asks before something is lost. Gives whether the person pressed the button named `verb`. */
export function confirmed(question, verb) {
  const dialog = $("confirm");
  $("question").textContent = question;
  $("agree").textContent = verb;
  $("agree").onclick = () => dialog.close("agreed");
  $("decline").onclick = () => dialog.close("");
  dialog.returnValue = "";
  dialog.showModal();
  deafen(dialog);
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(dialog.returnValue === "agreed");
  });
}

/** Makes the children anew only if their `key` has changed, so that the focus stays where it is. */
export function keepChildren(parent, key, make) {
  const text = JSON.stringify(key);
  if (keys.get(parent) === text) return false;
  keys.set(parent, text);
  parent.replaceChildren(...make());
  return true;
}

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;
